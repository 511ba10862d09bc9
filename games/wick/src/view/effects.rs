//! Sparks, puffs, blasts and rings: one for each thing that happens in sight.

use jostle::{Burst, Canvas, Color, Ease, Fx, Light, Particles, Sprite, Timer, Vec2};

use super::art::Art;
use super::palette::{
    AMBER, CORAL, CREAM, FOAM, GOLD, LEAF, LILAC, LIME, PINK, RED, SKY, STONE, SURF, VIOLET, WOOD,
};
use crate::rules::{Cue, CueKind, Ground, SEATS, Species};

/// With this many effects playing, the horde's own hits and deaths add no more.
const CROWDED: usize = 120;
/// How many of those may throw particles in one tick.
const BURSTS_PER_TICK: u8 = 3;
/// How many blasts may light the night at once.
const MOST_LIGHTS: usize = 4;

const FALL: Vec2 = Vec2 { x: Fx::ZERO, y: Fx::ratio(1, 16) };
const OUCH: Burst = Burst::new(12, &[Color::WHITE, RED]).speed(Fx::px(2));
const CINDERS: Burst =
    Burst::new(20, &[Color::WHITE, GOLD, AMBER, CORAL]).speed(Fx::px(4)).ticks(36);
const SMOKE: Burst =
    Burst::new(2, &[GOLD, CORAL, RED]).gravity(Vec2 { x: Fx::ZERO, y: Fx::ratio(-1, 16) });
const MENDING: Burst = Burst::new(10, &[Color::WHITE, PINK, RED]).ticks(36);
const GIANT_GOO: Burst =
    Burst::new(90, &[Color::WHITE, LILAC, VIOLET]).speed(Fx::px(7)).size(5).ticks(70);

const fn debris(count: u16, colors: &'static [Color]) -> Burst {
    Burst::new(count, colors).speed(Fx::px(2)).gravity(FALL)
}

#[derive(Clone, Debug, Hash)]
pub(super) struct Effects {
    playing: Vec<Effect>,
    particles: Particles,
    bursts_left: u8,
    since_hurt: [u32; SEATS],
}

#[derive(Clone, Debug, Hash)]
struct Effect {
    shape: Shape,
    at: Vec2,
    life: Timer,
}

#[derive(Clone, Copy, Debug, Hash)]
enum Shape {
    Spark,
    Puff,
    Poof,
    Sparkle,
    Splash,
    Star,
    /// A ball of fire with this radius.
    Blast(Fx),
    /// A ring that spreads to this radius.
    Ring(Fx, Color),
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            playing: Vec::new(),
            particles: Particles::new(0),
            bursts_left: 0,
            since_hurt: [u32::MAX; SEATS],
        }
    }
}

impl Effects {
    pub(super) fn tick(&mut self) {
        self.playing.retain_mut(|effect| !effect.life.tick());
        self.particles.tick();
        self.bursts_left = BURSTS_PER_TICK;
        self.since_hurt = self.since_hurt.map(|ticks| ticks.saturating_add(1));
    }

    pub(super) fn add(&mut self, &Cue { at, kind }: &Cue) {
        match kind {
            CueKind::Killed(Species::Giant) => {
                self.play(Shape::Blast(Fx::px(64)), at, Some(GIANT_GOO))
            }
            CueKind::Hit(_) | CueKind::Bounced(_) => self.play_if_room(Shape::Spark, at, None),
            CueKind::Killed(Species::Beetle) => {
                self.play_if_room(Shape::Poof, at, Some(debris(8, &[SURF, SKY])))
            }
            CueKind::Killed(species) => self.play_if_room(Shape::Puff, at, Some(remains(species))),
            CueKind::Slammed => {
                self.play_if_room(Shape::Spark, at, Some(debris(2, &[CREAM, STONE])))
            }
            CueKind::Splash => self.play_if_room(Shape::Splash, at, Some(debris(3, &[FOAM, SURF]))),
            CueKind::LanternBitten => self.play_if_room(Shape::Spark, at, Some(SMOKE)),
            CueKind::Blast(radius) => {
                self.play(Shape::Blast(radius), at, Some(debris(6, &[GOLD, CORAL])))
            }
            CueKind::Ring(radius) => self.play(Shape::Ring(radius, CREAM), at, None),
            CueKind::Flare(radius) => self.play(Shape::Ring(radius, AMBER), at, Some(CINDERS)),
            CueKind::Stomp(radius) => {
                self.play(Shape::Ring(radius, CORAL), at, Some(debris(24, &[CREAM, WOOD])))
            }
            CueKind::Smashed(Ground::Tree) => {
                self.play(Shape::Poof, at, Some(debris(14, &[LIME, LEAF]).size(3)))
            }
            CueKind::Smashed(_) => self.play(Shape::Poof, at, Some(debris(14, &[STONE]).size(4))),
            CueKind::CrateBroke => {
                self.play(Shape::Puff, at, Some(debris(8, &[AMBER, WOOD]).size(3)))
            }
            CueKind::Hurt(seat) | CueKind::Down(seat) => {
                self.since_hurt[usize::from(seat)] = 0;
                self.play(Shape::Star, at, Some(OUCH));
            }
            CueKind::Healed(_) | CueKind::Revived(_) => {
                self.play(Shape::Sparkle, at, Some(MENDING))
            }
            CueKind::Joined(_) | CueKind::Left(_) => self.play(Shape::Poof, at, None),
            CueKind::CardTaken(_) => self.play(Shape::Ring(Fx::px(28), GOLD), at, None),
            CueKind::ShrineWoke | CueKind::ShrineTaken => {
                self.play(Shape::Ring(Fx::px(60), SURF), at, None)
            }
            CueKind::Fired(_)
            | CueKind::Ember(_)
            | CueKind::LevelUp
            | CueKind::CardMoved(_)
            | CueKind::Tide(_)
            | CueKind::GiantCame => {}
        }
    }

    /// How many ticks ago a seat's hero was last hit.
    pub(super) fn since_hurt(&self, seat: usize) -> u32 {
        self.since_hurt[seat]
    }

    fn play(&mut self, shape: Shape, at: Vec2, burst: Option<Burst>) {
        let ticks = match shape {
            Shape::Spark => 8,
            Shape::Puff | Shape::Star => 14,
            Shape::Blast(_) => 18,
            _ => 22,
        };
        self.playing.push(Effect { shape, at, life: Timer::new(ticks) });
        burst.inspect(|burst| self.particles.burst(at, burst));
    }

    /// Plays an effect of which there can be hundreds in a tick.
    fn play_if_room(&mut self, shape: Shape, at: Vec2, burst: Option<Burst>) {
        if self.playing.len() < CROWDED {
            let burst = burst.filter(|_| self.bursts_left > 0);
            self.bursts_left -= u8::from(burst.is_some());
            self.play(shape, at, burst);
        }
    }

    /// Adds the light of the newest blasts and flares.
    pub(super) fn shine(&self, screen: &mut Canvas) {
        let lights = self.playing.iter().rev().filter_map(|&Effect { shape, at, life }| {
            let (Shape::Blast(radius) | Shape::Ring(radius, AMBER)) = shape else { return None };
            Some(Light::new(at, radius + 24, GOLD.alpha(fading(life))))
        });
        lights.take(MOST_LIGHTS).for_each(|light| screen.light(light));
    }

    pub(super) fn draw(&self, screen: &mut Canvas, art: &Art) {
        for &Effect { shape, at, life } in &self.playing {
            let frames = match shape {
                Shape::Spark => &art.sparks[0..4],
                Shape::Puff => &art.sparks[4..8],
                Shape::Poof => &art.effects[0..5],
                Shape::Sparkle => &art.effects[5..10],
                Shape::Splash => &art.effects[10..15],
                Shape::Star => &art.effects[20..25],
                Shape::Blast(radius) => {
                    screen.sprite(frame(&art.blast, life).look().centered().zoom(radius / 24), at);
                    continue;
                }
                Shape::Ring(radius, color) => {
                    let radius = radius * Ease::CubicOut.at(life.progress());
                    for (inset, color) in [(0, Color::WHITE), (1, color), (2, color), (5, color)] {
                        screen.stroke_circle(at, radius - inset, color.alpha(fading(life)));
                    }
                    continue;
                }
            };
            screen.sprite(frame(frames, life).look().centered(), at);
        }
        self.particles.draw(screen);
    }
}

/// What a creature bursts into.
fn remains(species: Species) -> Burst {
    match species {
        Species::Slime => debris(4, &[LIME, LEAF]),
        Species::Crab => debris(4, &[CORAL, RED]),
        Species::Puffer => debris(4, &[Color::WHITE, PINK]),
        _ => debris(2, &[LILAC, VIOLET]),
    }
}

fn frame(frames: &[Sprite], life: Timer) -> &Sprite {
    &frames[(life.progress() * frames.len() as i32).floor() as usize]
}

fn fading(life: Timer) -> u8 {
    255 - (Ease::QuadIn.at(life.progress()) * 255).floor() as u8
}
