use core::fmt;

use crate::{Error, Fx, Vec2};

/// An axis-aligned box, given by its top left corner and its size.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The left edge.
    pub x: Fx,
    /// The top edge.
    pub y: Fx,
    /// The width.
    pub w: Fx,
    /// The height.
    pub h: Fx,
}

impl Rect {
    /// A box from whole pixels or [`Fx`] values. For floats, use `Rect::try_from([x, y, w, h])`.
    #[inline]
    pub fn new(x: impl Into<Fx>, y: impl Into<Fx>, w: impl Into<Fx>, h: impl Into<Fx>) -> Self {
        Self { x: x.into(), y: y.into(), w: w.into(), h: h.into() }
    }

    /// A box of whole pixels, for constants.
    pub const fn px(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x: Fx::px(x), y: Fx::px(y), w: Fx::px(w), h: Fx::px(h) }
    }

    /// The box of this size whose top left corner is at `position`.
    pub const fn at(position: Vec2, size: Vec2) -> Self {
        Self { x: position.x, y: position.y, w: size.x, h: size.y }
    }

    /// The box of this size round `center`.
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self::at(center - size / 2, size)
    }

    /// The top left corner.
    pub const fn position(self) -> Vec2 {
        Vec2 { x: self.x, y: self.y }
    }

    /// The width and the height.
    pub const fn size(self) -> Vec2 {
        Vec2 { x: self.w, y: self.h }
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.position() + self.size() / 2
    }

    /// The right edge.
    #[inline]
    pub fn right(self) -> Fx {
        self.x + self.w
    }

    /// The bottom edge.
    #[inline]
    pub fn bottom(self) -> Fx {
        self.y + self.h
    }

    /// The same box, moved.
    #[inline]
    pub fn translate(self, by: Vec2) -> Self {
        Self::at(self.position() + by, self.size())
    }

    /// The box with `margin` added on every side. A negative margin shrinks it.
    pub fn grow(self, margin: impl Into<Fx>) -> Self {
        let margin = margin.into();
        Self::new(self.x - margin, self.y - margin, self.w + margin * 2, self.h + margin * 2)
    }

    /// Whether the point is in the box. The left and top edges count, and the other two do not.
    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Whether the boxes share any area. Touching is not overlapping.
    pub fn overlaps(self, other: Self) -> bool {
        self.x.max(other.x) < self.right().min(other.right())
            && self.y.max(other.y) < self.bottom().min(other.bottom())
    }
}

impl From<[i32; 4]> for Rect {
    fn from([x, y, w, h]: [i32; 4]) -> Self {
        Self::px(x, y, w, h)
    }
}

/// Rounds each part once. NaN and a value that does not fit are errors.
impl TryFrom<[f64; 4]> for Rect {
    type Error = Error;

    fn try_from([x, y, w, h]: [f64; 4]) -> Result<Self, Error> {
        Ok(Self::at([x, y].try_into()?, [w, h].try_into()?))
    }
}

/// Rounds each part once. NaN and a value that does not fit are errors.
impl TryFrom<[f32; 4]> for Rect {
    type Error = Error;

    fn try_from(parts: [f32; 4]) -> Result<Self, Error> {
        parts.map(f64::from).try_into()
    }
}

impl fmt::Debug for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}, {}, {}]", self.x, self.y, self.w, self.h)
    }
}
