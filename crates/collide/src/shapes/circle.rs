use crate::{Fx, Rect, Vec2};

/// A disc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// Half the width.
    pub radius: Fx,
}

impl Circle {
    /// A circle round `(x, y)`, from whole pixels or [`Fx`] values.
    pub fn new(x: impl Into<Fx>, y: impl Into<Fx>, radius: impl Into<Fx>) -> Self {
        Self { center: Vec2::new(x, y), radius: radius.into() }
    }

    /// A circle round `center`.
    pub fn at(center: Vec2, radius: impl Into<Fx>) -> Self {
        Self { center, radius: radius.into() }
    }

    /// The smallest box that holds the circle.
    pub fn bounds(self) -> Rect {
        Rect::at(self.center, Vec2::ZERO).grow(self.radius)
    }
}
