//! A body's displacement as a linear function of time.
//!
//! Positions are never advanced. On each axis a body is at `at + speed × time`, and a contact swaps
//! one such line for another. A follower takes its leader's line, and two that meet head-on rest
//! where their lines cross. So among sliding boxes the numbers stay small, and nothing is rounded
//! before the end of the tick.

use core::cmp::Ordering;

use super::{Bounds, Moment};
use crate::limits::MAX_LENGTH;
use crate::math::{Both, div_down, xy};

/// A subpixel has this many fine units. The number has every divisor up to 10, so most simple fractions of a
/// subpixel are whole.
pub(crate) const FINE: i64 = 5040;

/// [`Line::per`] is at most this, which is the highest speed at which two bodies can meet, in subpixels a
/// tick.
const MAX_PER: i64 = 2 * MAX_LENGTH.wide();

/// How far a body has come on one axis: `at + part / per + speed × time`, in fine units.
///
/// A body's own line has a `part` only while it rests. The difference of two lines may have both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Line {
    pub(crate) at: i64,
    pub(crate) speed: i64,
    part: u32,
    per: u32,
}

impl Line {
    #[inline]
    pub(crate) const fn new(at: i64, speed: i64) -> Self {
        Self { at, speed, part: 0, per: 1 }
    }

    #[inline]
    pub(crate) fn shift(self, by: i64) -> Self {
        Self { at: self.at + by, ..self }
    }

    /// This line as seen from `other`.
    #[inline]
    pub(crate) fn minus(self, other: Self) -> Self {
        let (at, speed) = (self.at - other.at, self.speed - other.speed);
        if other.part == 0 {
            return Self { at, speed, ..self };
        }
        if self.part == 0 {
            return Self { at: at - 1, speed, part: other.per - other.part, per: other.per };
        }
        // Both lines are at rest, so their difference is only compared with whole numbers. A half can then
        // stand for any fraction.
        let times = |a: u32, b: u32| u64::from(a) * u64::from(b);
        match times(self.part, other.per).cmp(&times(other.part, self.per)) {
            Ordering::Equal => Self::new(at, 0),
            Ordering::Greater => Self { at, speed, part: 1, per: 2 },
            Ordering::Less => Self { at: at - 1, speed, part: 1, per: 2 },
        }
    }

    /// The time at which the line is at `place`. Its speed must not be zero. The result is exact between
    /// [`Moment::BEFORE`] and [`Moment::END`].
    #[inline]
    pub(crate) fn when(self, place: i64) -> Moment {
        let way = place - self.at;
        if self.part == 0 {
            return Moment::new(way, self.speed);
        }
        let (reach, per) = (self.speed.abs() + 2, i64::from(self.per));
        Moment::new(way.clamp(-reach, reach) * per - i64::from(self.part), self.speed * per)
    }

    /// Whether a line with no speed lies strictly between `low` and `high`.
    #[inline]
    pub(crate) fn rests_between(self, low: i64, high: i64) -> bool {
        low < self.at + i64::from(self.part != 0) && self.at < high
    }

    /// The line's value at `time`, rounded down to a fine unit.
    #[inline]
    pub(crate) fn place(self, time: Moment) -> i64 {
        self.at + travel(self.speed, time).0
    }

    /// The line that rests where this one is at `time`, and whether that is exact.
    pub(crate) fn halt(self, time: Moment) -> (Self, bool) {
        if self.speed == 0 {
            return (self, true);
        }
        let (whole, rest) = travel(self.speed, time);
        let rested = Self::new(self.at + whole, 0);
        if rest == 0 {
            return (rested, true);
        }
        let common = gcd(rest, time.d);
        match time.d / common {
            per @ ..=MAX_PER => {
                (Self { part: (rest / common) as u32, per: per as u32, ..rested }, true)
            }
            _ => (rested, false),
        }
    }

    /// The line that leaves this one at `time` with another speed, and whether that is exact.
    /// If it is not, it errs by less than a fine unit, toward the sign of `bias`.
    pub(crate) fn turn(self, time: Moment, speed: i64, bias: i64) -> (Self, bool) {
        if speed == self.speed {
            return (self, true);
        }
        if speed == 0 {
            let (line, exact) = self.halt(time);
            return (line.shift(i64::from(!exact && bias > 0)), exact);
        }
        let [change, part, per] =
            [self.speed - speed, self.part.into(), self.per.into()].map(i128::from);
        let n = change * i128::from(time.n) * per + part * i128::from(time.d);
        let d = i128::from(time.d) * per;
        let way = div_down(n + i128::from(bias > 0) * (d - 1), d);
        (Self::new(self.at + way as i64, speed), way * d == n)
    }
}

/// `speed × time`, as a whole number and a remainder over the time's denominator.
#[inline]
fn travel(speed: i64, time: Moment) -> (i64, i64) {
    let (way, d) = (i128::from(speed) * i128::from(time.n), time.d);
    // The start, the end and all times on curves have a power of two as their denominator, so a shift can
    // replace the division.
    if d & (d - 1) == 0 {
        return ((way >> (d.trailing_zeros() % 64)) as i64, way as i64 & (d - 1));
    }
    let whole = div_down(way, d.into()) as i64;
    (whole, (way as i64).wrapping_sub(whole.wrapping_mul(d)))
}

/// Converts fine units to subpixels, rounding down.
#[inline]
fn whole_subpixels(fine: i64) -> i32 {
    let negative = fine >> 63;
    (((fine ^ negative) as u64 / FINE as u64) as i64 ^ negative) as i32
}

/// Converts a displacement from subpixels to fine units.
#[inline]
pub(crate) fn fine(subpixels: [i32; 2]) -> [i64; 2] {
    subpixels.both(|part| i64::from(part) * FINE)
}

/// The whole subpixels at the corners of the square that holds `point`, which is in fine units.
/// The nearest comes first, and of two that are as near, the one with the higher coordinates.
#[inline]
pub(crate) fn lattice_near(point: [i64; 2]) -> impl Iterator<Item = [i32; 2]> {
    let nearest = point.both(|fine| whole_subpixels(fine + FINE / 2));
    let rest = xy(|k| point[k] - fine(nearest)[k]);
    let [x, y] = rest.both(|rest| rest.signum() as i32);
    let [second, third] =
        if rest[0].abs() > rest[1].abs() { [[x, 0], [0, y]] } else { [[0, y], [x, 0]] };
    let count = (1 + x.abs()) * (1 + y.abs());
    let offsets = [[0, 0], second, third, [x, y]].into_iter().take(count as usize);
    offsets.map(move |offset| xy(|k| nearest[k] + offset[k]))
}

/// The greatest common divisor of two positive numbers.
fn gcd(mut a: i64, mut b: i64) -> i64 {
    let twos = (a | b).trailing_zeros();
    (a, b) = (a >> a.trailing_zeros(), b >> b.trailing_zeros());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a << twos
}

/// A [`Line`] for each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion(pub(crate) [Line; 2]);

impl Motion {
    pub(crate) const STILL: Self = Self([Line::new(0, 0); 2]);

    /// The motion that covers `delta` subpixels at a constant speed over the whole tick.
    #[inline]
    pub(crate) fn straight(delta: [i32; 2]) -> Self {
        Self(fine(delta).both(|speed| Line::new(0, speed)))
    }

    #[inline]
    pub(crate) fn minus(&self, other: &Self) -> Self {
        Self(xy(|k| self.0[k].minus(other.0[k])))
    }

    #[inline]
    pub(crate) fn speed(&self) -> [i64; 2] {
        xy(|k| self.0[k].speed)
    }

    #[inline]
    pub(crate) fn place(&self, time: Moment) -> [i64; 2] {
        xy(|k| self.0[k].place(time))
    }

    /// The displacement at `time`, to the nearest subpixel. Halves go toward +∞ on both sides of zero,
    /// because any other rule would round two flush bodies into each other.
    #[inline]
    pub(crate) fn rounded(&self, time: Moment) -> [i32; 2] {
        self.place(time).both(|fine| whole_subpixels(fine + FINE / 2))
    }

    /// The box that `bounds` stays within, on this motion, between two times.
    #[inline]
    pub(crate) fn sweep(&self, bounds: Bounds, from: Moment, to: Moment) -> Bounds {
        let (a, b) = (self.place(from), self.place(to));
        Bounds {
            min: xy(|k| bounds.min[k] + whole_subpixels(a[k].min(b[k]))),
            max: xy(|k| bounds.max[k] + whole_subpixels(a[k].max(b[k]) + FINE - 1)),
        }
    }

    /// Cuts the sweep between two times into short stretches, and gives the box and the end time of each. A
    /// long diagonal move searches these boxes, which cover far less than its whole bounding box.
    #[inline]
    pub(crate) fn stretches(
        self,
        bounds: Bounds,
        from: Moment,
        to: Moment,
    ) -> impl Iterator<Item = (Bounds, Moment)> {
        const SHORTEST: i32 = 32 * 256;
        let stride = i64::from(bounds.extent().max(SHORTEST)) * FINE;
        let speed = self.0[0].speed.abs().max(self.0[1].speed.abs());
        let mut start = Some(from);
        core::iter::from_fn(move || {
            let from = start?;
            let end =
                if speed <= stride { to } else { from.later(stride.into(), speed.into()).min(to) };
            start = (end < to).then_some(end);
            Some((self.sweep(bounds, from, end), end))
        })
    }
}
