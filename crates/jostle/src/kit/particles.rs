//! Sparks, dust and debris.

use jostle_collide::{Angle, Fx, Rect, Vec2};
use jostle_draw::saved::intern;
use jostle_draw::{Canvas, Color, deserialize_checked};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Rng, Timer};

/// The most particles at once. More push out the oldest.
const MOST: usize = 1024;

/// One kind of spray of [`Particles`]. Make it a `const`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Burst {
    count: u16,
    #[serde(deserialize_with = "load_colors")]
    colors: Colors,
    speed: Fx,
    ticks: u16,
    size: u8,
    drag: Fx,
    gravity: Vec2,
    spread: u16,
}

/// With this name, serde does not try to borrow the colours from the text that it reads.
type Colors = &'static [Color];

fn load_colors<'de, D: Deserializer<'de>>(from: D) -> Result<Colors, D::Error> {
    Ok(intern(Vec::<Color>::deserialize(from)?))
}

impl Burst {
    /// So many particles, each of which goes through `colors` as it ages.
    pub const fn new(count: u16, colors: &'static [Color]) -> Self {
        let (speed, drag) = (Fx::ONE, Fx::ratio(1, 16));
        Self { count, colors, speed, ticks: 24, size: 2, drag, gravity: Vec2::ZERO, spread: 90 }
    }

    /// The top speed at the start, in pixels a tick. The slowest have a third of it. The default is 1.
    #[must_use]
    pub const fn speed(self, speed: Fx) -> Self {
        Self { speed, ..self }
    }

    /// The longest life, in ticks. The shortest is half of it. The default is 24.
    #[must_use]
    pub const fn ticks(self, ticks: u16) -> Self {
        Self { ticks, ..self }
    }

    /// The side of a new particle in pixels, which shrinks to 1. The default is 2.
    #[must_use]
    pub const fn size(self, size: u8) -> Self {
        Self { size, ..self }
    }

    /// The share of its speed that a particle loses in each tick. The default is 1/16.
    #[must_use]
    pub const fn drag(self, drag: Fx) -> Self {
        Self { drag, ..self }
    }

    /// What is added to the velocity in each tick. The default is nothing.
    #[must_use]
    pub const fn gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }
    }

    /// How wide a [`spray`](Particles::spray) is, in degrees. The default is 90.
    #[must_use]
    pub const fn spread(self, degrees: u16) -> Self {
        Self { spread: degrees, ..self }
    }
}

/// Sparks, dust and debris, which collide with nothing.
///
/// They have a random stream of their own, so a new effect never changes the course of a game.
///
/// ```
/// # use jostle::*;
/// const SPARKS: Burst = Burst::new(12, &[Color::WHITE, Color::hex(0xffb030)]).speed(Fx::px(2));
///
/// let mut particles = Particles::new(7);
/// particles.burst(Vec2::px(40, 40), &SPARKS);
/// particles.tick();
/// particles.draw(&mut Canvas::new(80, 80));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Particles {
    alive: Vec<Particle>,
    rng: Rng,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Particle {
    at: Vec2,
    velocity: Vec2,
    life: Timer,
    kind: Burst,
}

deserialize_checked!(
    Particles { alive: Vec<Particle>, rng: Rng },
    alive.len() <= MOST,
    "there are too many particles"
);

impl Particles {
    /// No particles yet.
    pub fn new(seed: u64) -> Self {
        Self { alive: Vec::new(), rng: Rng::new(seed).stream("particles") }
    }

    /// Throws particles from `at` in all directions.
    pub fn burst(&mut self, at: Vec2, kind: &Burst) {
        self.spray(at, Vec2::RIGHT, &kind.spread(360));
    }

    /// Throws particles from `at` in a fan round `direction`, such as a hit's normal.
    pub fn spray(&mut self, at: Vec2, direction: Vec2, kind: &Burst) {
        let count = usize::from(kind.count).min(MOST);
        self.alive.drain(..(self.alive.len() + count).saturating_sub(MOST));
        let (half, longest) = (i32::from(kind.spread / 2), i32::from(kind.ticks));
        for _ in 0..count {
            let angle = direction.angle() + Angle::degrees(self.rng.range(-half..half + 1));
            let velocity = Vec2::from_angle(angle, self.rng.between(kind.speed / 3..kind.speed));
            let life = Timer::new(self.rng.range(longest / 2..longest + 1).unsigned_abs());
            self.alive.push(Particle { at, velocity, life, kind: *kind });
        }
    }

    /// Moves on by one tick.
    pub fn tick(&mut self) {
        self.alive.retain_mut(|particle| {
            particle.at += particle.velocity;
            particle.velocity += particle.kind.gravity - particle.velocity * particle.kind.drag;
            particle.life.tick();
            particle.life.is_running()
        });
    }

    /// Draws them all, through the screen's camera.
    pub fn draw(&self, screen: &mut Canvas) {
        for Particle { at, life, kind, .. } in &self.alive {
            let stage = (life.progress() * kind.colors.len() as i32).floor() as usize;
            let side = Fx::from(i32::from(kind.size)).lerp(Fx::ONE, life.progress()).round();
            if let Some(&color) = kind.colors.get(stage) {
                screen.fill_rect(Rect::centered(*at, Vec2::px(side, side)), color);
            }
        }
    }

    /// Whether all have died away.
    pub fn is_empty(&self) -> bool {
        self.alive.is_empty()
    }

    /// Removes them all, as for a new level.
    pub fn clear(&mut self) {
        self.alive.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DUST: Burst = Burst::new(50, &[Color::WHITE]).ticks(10);

    #[test]
    fn a_spray_keeps_to_its_side_and_dies_away() {
        let mut particles = Particles::new(1);
        particles.spray(Vec2::px(16, 16), Vec2::UP, &DUST);
        (0..4).for_each(|_| particles.tick());
        assert_eq!(particles.alive.len(), 50);
        assert!(particles.alive.iter().all(|particle| particle.at.y < Fx::px(16)));

        let mut screen = Canvas::new(32, 32);
        particles.draw(&mut screen);
        assert!(screen.image().pixels().contains(&Color::WHITE));
        (0..6).for_each(|_| particles.tick());
        assert!(particles.is_empty());
    }

    #[test]
    fn their_number_is_capped() {
        let mut particles = Particles::new(1);
        (0..100).for_each(|_| particles.burst(Vec2::ZERO, &DUST));
        assert_eq!(particles.alive.len(), MOST);
    }
}
