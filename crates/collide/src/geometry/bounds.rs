use crate::limits::MAX_COORDINATE;
use crate::math::{Both, xy};
use crate::{Circle, Fx, Hitbox, Rect, Vec2};

/// A box by its two corners, in subpixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bounds {
    pub(crate) min: [i32; 2],
    pub(crate) max: [i32; 2],
}

impl Bounds {
    pub(crate) const ORIGIN: Self = Self { min: [0; 2], max: [0; 2] };

    /// The range of coordinates.
    pub(crate) const WORLD: Self =
        Self { min: [-MAX_COORDINATE.raw(); 2], max: [MAX_COORDINATE.raw(); 2] };

    #[inline]
    pub(crate) fn point(at: [i32; 2]) -> Self {
        Self { min: at, max: at }
    }

    /// The smallest box that holds both points.
    #[inline]
    pub(crate) fn around(a: [i32; 2], b: [i32; 2]) -> Self {
        Self { min: xy(|k| a[k].min(b[k])), max: xy(|k| a[k].max(b[k])) }
    }

    #[inline]
    pub(crate) fn size(self) -> [i32; 2] {
        xy(|k| self.max[k] - self.min[k])
    }

    /// The length of the longer side.
    #[inline]
    pub(crate) fn extent(self) -> i32 {
        self.size()[0].max(self.size()[1])
    }

    #[inline]
    pub(crate) fn shift(self, by: [i32; 2]) -> Self {
        Self { min: xy(|k| self.min[k] + by[k]), max: xy(|k| self.max[k] + by[k]) }
    }

    #[inline]
    pub(crate) fn grow(self, by: [i32; 2]) -> Self {
        Self { min: xy(|k| self.min[k] - by[k]), max: xy(|k| self.max[k] + by[k]) }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: xy(|k| self.min[k].min(other.min[k])),
            max: xy(|k| self.max[k].max(other.max[k])),
        }
    }

    /// The intersection of the two boxes. Its size is negative on an axis where they are apart.
    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            min: xy(|k| self.min[k].max(other.min[k])),
            max: xy(|k| self.max[k].min(other.max[k])),
        }
    }

    /// The box that holds this one before and after a move.
    #[inline]
    pub(crate) fn sweep(self, by: [i32; 2]) -> Self {
        Self { min: xy(|k| self.min[k] + by[k].min(0)), max: xy(|k| self.max[k] + by[k].max(0)) }
    }

    /// The Minkowski difference: the displacements at which this box overlaps `other`. On the edges of the
    /// result, the two only touch.
    #[inline]
    pub(crate) fn zone(self, other: Self) -> Self {
        Self { min: xy(|k| other.min[k] - self.max[k]), max: xy(|k| other.max[k] - self.min[k]) }
    }

    /// The Minkowski sum: the box that holds this one at every displacement in `by`.
    #[inline]
    pub(crate) fn spread(self, by: Self) -> Self {
        Self { min: xy(|k| self.min[k] + by.min[k]), max: xy(|k| self.max[k] + by.max[k]) }
    }

    /// Whether the two share a point, edges included.
    #[inline]
    pub(crate) fn touches(self, other: Self) -> bool {
        let [x, y] = xy(|k| (self.min[k] <= other.max[k]) & (other.min[k] <= self.max[k]));
        x & y
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        let [x, y] = xy(|k| (self.min[k] < other.max[k]) & (other.min[k] < self.max[k]));
        x & y
    }

    #[inline]
    pub(crate) fn holds(self, other: Self) -> bool {
        let holds = |k: usize| self.min[k] <= other.min[k] && other.max[k] <= self.max[k];
        holds(0) && holds(1)
    }
}

impl From<Rect> for Bounds {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { min: rect.position().raw(), max: [rect.right().raw(), rect.bottom().raw()] }
    }
}

impl From<Bounds> for Rect {
    #[inline]
    fn from(bounds: Bounds) -> Self {
        Self::at(Vec2::from_raw(bounds.min), Vec2::from_raw(bounds.size()))
    }
}

/// A box with round corners: a plain box if the radius is 0, and a circle if it is half the size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hull {
    pub(crate) bounds: Bounds,
    pub(crate) radius: i32,
}

impl Hull {
    #[inline]
    pub(crate) fn sharp(bounds: Bounds) -> Self {
        Self { bounds, radius: 0 }
    }

    /// The top left corner of a box, or the centre of a circle.
    #[inline]
    pub(crate) fn position(self) -> Vec2 {
        Vec2::from_raw(self.bounds.min.both(|edge| edge + self.radius))
    }

    #[inline]
    pub(crate) fn shift(self, by: [i32; 2]) -> Self {
        Self { bounds: self.bounds.shift(by), ..self }
    }

    /// The centre of the hull, in fine units.
    pub(crate) fn middle(self) -> [i64; 2] {
        xy(|k| (i64::from(self.bounds.min[k]) + i64::from(self.bounds.max[k])) * (super::FINE / 2))
    }
}

impl From<Hitbox> for Hull {
    #[inline]
    fn from(hitbox: Hitbox) -> Self {
        let radius = if let Hitbox::Circle(circle) = hitbox { circle.radius.raw() } else { 0 };
        Self { bounds: hitbox.bounds().into(), radius }
    }
}

impl From<Hull> for Hitbox {
    fn from(hull: Hull) -> Self {
        match hull.radius {
            0 => Self::Rect(hull.bounds.into()),
            radius => {
                Self::Circle(Circle { center: hull.position(), radius: Fx::from_raw(radius) })
            }
        }
    }
}
