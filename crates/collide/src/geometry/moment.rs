use core::cmp::Ordering;

use crate::Time;
use crate::math::divide;

/// A time within the tick, as an exact fraction. The denominator is positive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub(crate) n: i64,
    pub(crate) d: i64,
}

impl Moment {
    pub(crate) const BEFORE: Self = Self { n: -1, d: 1 };
    pub(crate) const START: Self = Self { n: 0, d: 1 };
    pub(crate) const END: Self = Self { n: 1, d: 1 };
    pub(crate) const AFTER: Self = Self { n: 2, d: 1 };

    /// A time that cannot be kept as an exact fraction is rounded to this many parts of a tick. The fastest
    /// body covers less than a fine unit in one part.
    const PARTS: i64 = 1 << 40;

    #[inline]
    pub(crate) fn new(n: i64, d: i64) -> Self {
        Self { n: n * (d >> 63 | 1), d: d.abs() }
    }

    /// Adds `distance / speed` to this time. The result is rounded to [`Self::PARTS`], and clamped to
    /// `BEFORE..=AFTER`.
    pub(crate) fn later(self, distance: i128, speed: i128) -> Self {
        let parts = i128::from(Self::PARTS);
        let start = match self {
            Self { n, d: Self::PARTS } | Self { n: n @ 0, .. } => n.into(),
            Self { n, d } => divide(i128::from(n) * parts, d.into()),
        };
        let sum = start + divide(distance * parts, speed);
        Self { n: sum.clamp(-parts, 2 * parts) as i64, d: Self::PARTS }
    }

    /// Gives how far a move of `subpixels` has come at this time, to the nearest subpixel, halves upward. The
    /// time must be within the tick, and a ratio of two lengths in subpixels, or the product could overflow.
    #[inline(always)]
    pub(crate) fn share_of(self, subpixels: i32) -> i32 {
        // Adding the length keeps the dividend positive, which makes the division quicker.
        let (way, length) = (i64::from(subpixels), i64::from(subpixels).abs());
        let twice = 2 * (way * self.n + length * self.d) + self.d;
        ((twice as u64 / (2 * self.d as u64)) as i64 - length) as i32
    }

    /// The time half way between this one and `other`, rounded to [`Self::PARTS`].
    pub(crate) fn midway(self, other: Self) -> Self {
        Self { n: self.later(0, 1).n.midpoint(other.later(0, 1).n), d: Self::PARTS }
    }
}

impl From<Moment> for Time {
    #[inline]
    fn from(moment: Moment) -> Self {
        if moment.n <= 0 {
            return Self::START;
        }
        if moment.n < 1 << (64 - Self::BITS) {
            return Self(((moment.n as u64) << Self::BITS) / moment.d as u64);
        }
        Self((((moment.n as u128) << Self::BITS) / moment.d as u128) as u64)
    }
}

impl Ord for Moment {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (i128::from(self.n) * i128::from(other.d)).cmp(&(i128::from(other.n) * i128::from(self.d)))
    }
}

impl PartialOrd for Moment {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Moment {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Moment {}
