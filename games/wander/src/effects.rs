//! Puffs, sparkles and splashes. They are only for the eye: no rule reads them.

use jostle::{Burst, Canvas, Color, Fx, Particles, Sheet, Timer, Vec2};

use crate::palette::{AMBER, FOAM, GOLD, LILAC, RED, SURF, VIOLET};

const FALL: Vec2 = Vec2 { x: Fx::ZERO, y: Fx::ratio(1, 16) };
const GOO: Burst = Burst::new(14, &[LILAC, VIOLET]).speed(Fx::px(3)).size(3).gravity(FALL);
const GLITTER: Burst = Burst::new(16, &[Color::WHITE, GOLD, AMBER]).speed(Fx::px(2)).ticks(36);
const DROPS: Burst = Burst::new(8, &[FOAM, SURF]).speed(Fx::ratio(3, 2)).gravity(FALL);
const OUCH: Burst = Burst::new(10, &[Color::WHITE, RED]).speed(Fx::px(2));

#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    Dust,
    Splash,
    Poof,
    Bump,
    Ouch,
    Defeat,
    Sparkle,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Effects {
    sheet: Sheet,
    playing: Vec<Playing>,
    particles: Particles,
}

#[derive(Clone, Debug, Hash)]
struct Playing {
    clip: &'static str,
    at: Vec2,
    life: Timer,
}

impl Effects {
    pub(crate) fn new(sheet: &Sheet, seed: u64) -> Self {
        Self { sheet: sheet.clone(), playing: Vec::new(), particles: Particles::new(seed) }
    }

    /// Starts an effect, centred on `at`.
    pub(crate) fn add(&mut self, effect: Effect, at: Vec2) {
        let (clip, burst) = match effect {
            Effect::Dust => ("dust", None),
            Effect::Splash => ("splash", Some(DROPS)),
            Effect::Poof => ("poof", None),
            Effect::Bump => ("star", None),
            Effect::Ouch => ("star", Some(OUCH)),
            Effect::Defeat => ("poof", Some(GOO)),
            Effect::Sparkle => ("sparkle", Some(GLITTER)),
        };
        let life = Timer::new(self.sheet.ticks(clip).unwrap_or(0));
        self.playing.push(Playing { clip, at, life });
        if let Some(burst) = burst {
            self.particles.burst(at, &burst);
        }
    }

    pub(crate) fn tick(&mut self) {
        self.playing.retain_mut(|playing| !playing.life.tick());
        self.particles.tick();
    }

    /// Draws what lies on the ground, under the actors.
    pub(crate) fn draw_low(&self, screen: &mut Canvas) {
        self.draw_clips(screen, true);
    }

    /// Draws what is in the air.
    pub(crate) fn draw_high(&self, screen: &mut Canvas) {
        self.draw_clips(screen, false);
        self.particles.draw(screen);
    }

    fn draw_clips(&self, screen: &mut Canvas, low: bool) {
        let half_frame = self.sheet.frames()[0].size() / 2;
        for Playing { clip, at, life } in &self.playing {
            if matches!(*clip, "dust" | "splash") == low {
                screen.sprite(self.sheet.look(clip, life.elapsed()), *at - half_frame);
            }
        }
    }
}
