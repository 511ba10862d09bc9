use std::ops::Range;

/// A whole-pixel position.
pub(crate) type Pixel = [i32; 2];

/// A rectangle of whole pixels. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) right: i32,
    pub(crate) bottom: i32,
}

impl Area {
    #[inline]
    pub(crate) fn new([left, top]: Pixel, [width, height]: [i32; 2]) -> Self {
        Self { left, top, right: left.saturating_add(width), bottom: top.saturating_add(height) }
    }

    #[inline]
    pub(crate) fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub(crate) fn grow(self, margin: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left - margin,
            top: top - margin,
            right: right + margin,
            bottom: bottom + margin,
        }
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// The columns, as indices. The area must lie inside an image.
    #[inline]
    pub(crate) fn columns(self) -> Range<usize> {
        self.left as usize..self.right as usize
    }

    /// The rows, as indices. The area must lie inside an image.
    #[inline]
    pub(crate) fn rows(self) -> Range<usize> {
        self.top as usize..self.bottom as usize
    }
}
