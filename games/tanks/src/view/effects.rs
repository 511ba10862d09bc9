//! Turns a battle's cues into explosions, sparks, shakes and sounds.

use jostle::{Burst, Camera, Canvas, Color, Fx, Particles, Pen, Rng, Sound, Tick, Timer, Vec2};

use super::art::{Art, around};
use super::palette::*;
use crate::battle::{Battle, Cue, Malware, PowerUp, Side};
use crate::layout::{Bit, FIELD};
use crate::sounds;

const RUBBLE: Burst =
    Burst::new(8, &[GOLD, ORANGE, RED, MAROON]).speed(Fx::ratio(3, 2)).spread(150);
const SHARDS: Burst = Burst::new(8, &[WHITE, SILVER, STEEL]).speed(Fx::ratio(3, 2)).spread(150);
const SPARKS: Burst = Burst::new(4, &[WHITE, GOLD]).speed(Fx::px(2)).ticks(12).size(1).spread(140);
const STATIC: Burst = Burst::new(10, &[WHITE, CYAN, BLUE]).speed(Fx::px(2)).ticks(18);
const DEBRIS: Burst = Burst::new(22, &[WHITE, GOLD, ORANGE, RED, SLATE])
    .speed(Fx::px(3))
    .ticks(36)
    .size(3)
    .drag(Fx::ratio(1, 10));
const CONFETTI: Burst =
    Burst::new(36, &[WHITE, LIME, CYAN, GREEN, BLUE]).speed(Fx::px(3)).ticks(60);

/// The most scorch marks that stay on the board.
const SCORCHES: usize = 24;
/// All of these are in ticks.
const LONGEST_FLASH: i32 = 40;
const LABEL_TICKS: u32 = 50;
const GLARE_TICKS: u32 = 14;
const OUT_TICKS: u32 = 180;

#[derive(Clone, Debug, Hash)]
pub(crate) struct Effects {
    pub(crate) camera: Camera,
    particles: Particles,
    flashes: Vec<Flash>,
    labels: Vec<(Vec2, Label, Timer)>,
    scorches: Vec<Vec2>,
    /// A colour over the whole field, which fades.
    glare: (Color, Timer),
    /// The seat of a player who is out, and for how long a notice says so.
    pub(crate) out: (usize, Timer),
    rng: Rng,
}

/// A clip of `effects.png` that plays once. It waits while its age is negative.
#[derive(Clone, Copy, Debug, Hash)]
struct Flash {
    clip: &'static str,
    at: Vec2,
    age: i32,
}

#[derive(Clone, Copy, Debug, Hash)]
enum Label {
    Points(u32),
    Name(&'static str),
}

impl Effects {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            camera: Camera::new(FIELD),
            particles: Particles::new(seed),
            flashes: Vec::new(),
            labels: Vec::new(),
            scorches: Vec::new(),
            glare: (WHITE, Timer::default()),
            out: (0, Timer::default()),
            rng: Rng::new(seed).stream("effects"),
        }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::new(self.rng.bits());
    }

    /// Moves on by one tick, and takes in what the battle did in it.
    pub(crate) fn update(&mut self, battle: &Battle, tick: &mut Tick) {
        self.drift();
        for &cue in &battle.cues {
            self.show(cue);
            sounds_of(cue).iter().for_each(|sound| tick.play(sound));
        }
    }

    /// Moves on by one tick in which nothing new happens.
    pub(crate) fn drift(&mut self) {
        self.camera.follow(FIELD);
        self.particles.tick();
        self.glare.1.tick();
        self.out.1.tick();
        self.labels.retain_mut(|(_, _, life)| !life.tick());
        self.flashes.iter_mut().for_each(|flash| flash.age += 1);
        self.flashes.retain(|flash| flash.age < LONGEST_FLASH);
    }

    /// Now and then, a firework.
    pub(crate) fn celebrate(&mut self) {
        if self.rng.chance(1, 14) {
            let at =
                Vec2::new(self.rng.between(FIELD.x..FIELD.w), self.rng.between(FIELD.y..FIELD.h));
            self.particles.burst(at, &CONFETTI);
        }
    }

    fn show(&mut self, cue: Cue) {
        match cue {
            Cue::Fired(at, _) => self.flash("muzzle", at),
            Cue::Broke(at, normal, bit) => {
                self.flash("spark", at);
                self.particles.spray(
                    at,
                    normal * 1,
                    if bit == Bit::Silicon { &SHARDS } else { &RUBBLE },
                );
            }
            Cue::Bounced(at, normal) => self.particles.spray(at, normal * 1, &SPARKS),
            Cue::Struck(at, normal, _) => {
                self.flash("muzzle", at);
                self.particles.spray(at, normal * 1, &SPARKS);
            }
            Cue::Cancelled(at) | Cue::Absorbed(at) => self.flash("zap", at),
            Cue::Dented(at) => {
                self.flash("spark", at);
                self.particles.burst(at, &SPARKS);
            }
            Cue::Destroyed(at, kind) => {
                self.explode(at, if kind == Malware::Boss { 14 } else { 0 });
                self.label(at, Label::Points(kind.spec().points));
            }
            Cue::PlayerLost(at) => {
                self.explode(at, 2);
                self.glare = (RED, Timer::new(GLARE_TICKS));
            }
            Cue::PlayerOut(seat) => self.out = (seat, Timer::new(OUT_TICKS)),
            Cue::CoreLost(at) => self.explode(at, 9),
            Cue::Collected(at, power) => {
                self.particles.burst(at, &STATIC);
                self.label(at, Label::Name(power.name()));
                match power {
                    PowerUp::Clear => self.glare = (WHITE, Timer::new(GLARE_TICKS)),
                    PowerUp::Freeze => self.glare = (CYAN, Timer::new(GLARE_TICKS)),
                    _ => {}
                }
            }
            Cue::Slammed => self.camera.shake(4, 16),
            Cue::Arriving | Cue::Dashed | Cue::Dropped | Cue::ExtraLife => {}
            Cue::WindUp | Cue::Traced => {}
        }
    }

    fn flash(&mut self, clip: &'static str, at: Vec2) {
        self.flashes.push(Flash { clip, at, age: 0 });
    }

    /// One blast, and so many more round it, one after the other.
    fn explode(&mut self, at: Vec2, echoes: i32) {
        self.flash("blast", at);
        for echo in 1..=echoes {
            let at = at + self.rng.direction() * (6 + echo);
            self.flashes.push(Flash { clip: "blast", at, age: -4 * echo });
        }
        self.particles.burst(at, &DEBRIS);
        self.camera.shake(2 + echoes.min(2) as u8, 10 + 5 * echoes as u16);
        self.scorches.drain(..(self.scorches.len() + 1).saturating_sub(SCORCHES));
        self.scorches.push(at);
    }

    fn label(&mut self, at: Vec2, label: Label) {
        let at = Vec2::new(at.x.clamp(Fx::px(20), FIELD.w - 20), at.y.max(Fx::px(24)));
        self.labels.push((at, label, Timer::new(LABEL_TICKS)));
    }

    pub(super) fn draw_scorches(&self, art: &Art, screen: &mut Canvas) {
        for at in &self.scorches {
            let look = art.props.look("scorch", 0).turn(at.x.floor() + at.y.floor());
            screen.sprite(look.alpha(130), around(*at, 16));
        }
    }

    pub(super) fn draw(&self, art: &Art, screen: &mut Canvas) {
        self.draw_particles(screen);
        for &Flash { clip, at, age } in &self.flashes {
            if let Ok(age) = u32::try_from(age)
                && Some(age) < art.effects.ticks(clip)
            {
                screen.sprite(art.effects.look(clip, age), around(at, 32));
            }
        }
        let pen = Pen::new(WHITE).font(&art.font).centered().outline(INK);
        for (at, label, life) in &self.labels {
            let at = *at - Vec2::px(0, 8 + life.elapsed().min(24) as i32 / 3);
            match label {
                Label::Points(points) => screen.text(points, at, pen),
                Label::Name(name) => screen.text(name, at, pen.color(GOLD)),
            }
        }
    }

    pub(super) fn draw_particles(&self, screen: &mut Canvas) {
        self.particles.draw(screen);
    }

    pub(super) fn draw_glare(&self, screen: &mut Canvas) {
        let (color, timer) = self.glare;
        if timer.is_running() {
            screen.fade(color.alpha(timer.left() as u8 * 7));
        }
    }
}

fn sounds_of(cue: Cue) -> &'static [Sound] {
    use sounds::*;
    match cue {
        Cue::Fired(_, Side::Antivirus) => &[FIRE],
        Cue::Fired(_, Side::Malware) => &[ENEMY_FIRE],
        Cue::Broke(..) => &[CRUMBLE],
        Cue::Struck(_, _, Side::Antivirus) => &[CLINK],
        Cue::Struck(_, _, Side::Malware) | Cue::PlayerOut(_) => &[],
        Cue::Bounced(..) => &[BOUNCE],
        Cue::Cancelled(_) => &[CANCEL],
        Cue::Absorbed(_) => &[ABSORB],
        Cue::Dented(_) => &[DENT],
        Cue::Destroyed(_, Malware::Boss) | Cue::PlayerLost(_) | Cue::CoreLost(_) => {
            &[DISASTER, THUD]
        }
        Cue::Destroyed(..) => &[EXPLODE, THUD],
        Cue::Arriving => &[ARRIVE],
        Cue::Dashed => &[DASH],
        Cue::Dropped => &[DROPPED],
        Cue::Collected(..) => &[COLLECT],
        Cue::ExtraLife => &[EXTRA_LIFE],
        Cue::WindUp => &[WIND_UP],
        Cue::Traced => &[TRACED],
        Cue::Slammed => &[THUD, CRUMBLE],
    }
}
