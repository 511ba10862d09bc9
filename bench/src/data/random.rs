use std::f64::consts::TAU;

use super::{Point, snap};

/// A linear congruential generator, simple enough to repeat the data in any language.
#[derive(Clone)]
pub struct Random(pub u32);

impl Random {
    /// At least 0, and less than 1.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(self.0 >> 8) / f64::from(1 << 24)
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    /// A move in any direction.
    pub fn vector(&mut self, shortest: f64, longest: f64) -> Point {
        let (angle, length) = (self.unit() * TAU, self.between(shortest, longest));
        [angle.cos(), angle.sin()].map(|part| snap(part * length))
    }
}
