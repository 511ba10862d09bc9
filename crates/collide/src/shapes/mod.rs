//! The shapes of bodies and solids.

mod circle;
mod mask;
pub(crate) mod polygon;
mod rect;
mod shape;

pub use circle::Circle;
pub use mask::Mask;
pub use rect::Rect;
pub use shape::{Hitbox, Shape};
