//! The shapes of bodies and solids.

mod circle;
mod rect;

pub use circle::Circle;
pub use rect::Rect;
