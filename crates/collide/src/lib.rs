//! Exact 2D collision for top-down games, in integers.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod error;
mod math;
mod shapes;

pub use error::Error;
pub use math::{Angle, Fx, Vec2};
pub use shapes::{Circle, Rect};
