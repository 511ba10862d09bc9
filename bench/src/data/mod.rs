//! The seeded input that every contender gets.
//!
//! Lengths are in pixels. Each is a multiple of 1/256, so floats and fixed point start out equal.

mod cases;
mod casts;
mod crowd;
mod growth;
mod lights;
mod map;
#[cfg(feature = "maps")]
mod map_file;
mod props;
mod random;
mod sprites;

pub use cases::{Case, TRAPS, Trap};
pub use casts::Casts;
pub use crowd::{Crowd, Form, Options, Steering};
pub use growth::{GROWTH, Growth, Task};
pub use lights::Lights;
pub use map::Map;
pub use props::{HERO_SENSOR, NUDGE, PILLAR_RADIUS, Prop, Props, RAM_SPEED, SLOPE, SMALL_TILE};
pub use random::Random;
pub use sprites::{Clear, Sprites};

/// A position or a move.
pub type Point = [f32; 2];

/// The side of a tile.
pub const TILE: i32 = 16;
/// The side of a walking box, and the diameter of a walking circle.
pub const BODY: i32 = 12;
/// The side of a shot.
pub const SHOT: i32 = 4;
/// The longest move of a walking body in one tick.
pub const TOP_SPEED: i32 = 3;

/// A box, from its top left.
#[derive(Clone, Copy, PartialEq)]
pub struct Area {
    pub at: Point,
    pub size: [i32; 2],
}

impl Area {
    pub fn square(at: Point, side: i32) -> Self {
        Self { at, size: [side; 2] }
    }
}

/// The nearest multiple of 1/256.
pub fn snap(length: f64) -> f32 {
    ((length * 256.0).round() / 256.0) as f32
}

pub fn distance(a: Point, b: Point) -> f64 {
    let [dx, dy] = [0, 1].map(|axis| f64::from(a[axis] - b[axis]));
    (dx * dx + dy * dy).sqrt()
}
