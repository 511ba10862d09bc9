//! Finds the interval of time during which a path is inside an obstacle.

use core::hint::select_unpredictable as select;

use super::obstacle::Band;
use super::{Form, Line, Moment, Motion, Obstacle};
use crate::math::{cross, dot, length, rescale, root, xy};

/// The open interval between two moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub(crate) from: Moment,
    pub(crate) to: Moment,
}

impl Span {
    const ALWAYS: Self = Self { from: Moment::BEFORE, to: Moment::AFTER };

    /// The intersection of the two intervals, unless it is empty.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Option<Self> {
        let (from, to) = (self.from.max(other.from), self.to.min(other.to));
        (from < to).then_some(Self { from, to })
    }

    /// The interval during which `line` is strictly between `low` and `high`.
    #[inline]
    pub(super) fn between(line: Line, low: i64, high: i64) -> Option<Self> {
        if line.speed == 0 {
            return line.rests_between(low, high).then_some(Self::ALWAYS);
        }
        let [first, last] = select(line.speed > 0, [low, high], [high, low]);
        Some(Self { from: line.when(first), to: line.when(last) })
    }

    fn in_box(path: &Motion, low: [i64; 2], high: [i64; 2]) -> Option<Self> {
        let [x, y] = xy(|k| Self::between(path.0[k], low[k], high[k]));
        x?.and(y?)
    }
}

impl Band {
    /// The interval during which `path` is in the band, with both sides moved in by `inset` fine units.
    pub(super) fn span(self, path: &Motion, inset: i64) -> Option<Span> {
        let inset = i128::from(inset) * i128::from(length(self.normal));
        let (level, speed) =
            (dot(self.normal, path.place(Moment::START)), dot(self.normal, path.speed()));
        let (low, high) =
            (i128::from(self.low) + inset - level, i128::from(self.high) - inset - level);
        if speed == 0 {
            return (low < 0 && 0 < high).then_some(Span::ALWAYS);
        }
        let [a, b] = [low, high].map(|way| Moment::START.later(way, speed));
        Some(Span { from: a.min(b), to: a.max(b) })
    }
}

/// The closest approach of a straight path to a point, in fine units.
pub(super) struct Approach {
    /// The distance along the path to its closest approach.
    pub(super) ahead: i64,
    /// The distance from the point at the closest approach.
    pub(super) miss: i64,
    /// The path's speed is `pace / per` fine units a tick.
    pace: i128,
    per: i128,
}

impl Approach {
    /// Finds the closest approach of a path that starts at `offset` from the point. `speed` must not be zero.
    pub(super) fn new(offset: [i64; 2], speed: [i64; 2]) -> Self {
        let heading = rescale(speed, 48);
        let unit = i128::from(length(heading));
        let axis = usize::from(speed[0] == 0);
        Self {
            ahead: (-dot(offset, heading) / unit) as i64,
            miss: (cross(offset, heading).abs() / unit) as i64,
            pace: unit,
            per: (heading[axis] / speed[axis]).into(),
        }
    }

    /// Half the length of the chord that the path cuts from a circle round the point. `radius` must be at
    /// least `miss`.
    pub(super) fn half_chord(&self, radius: i64) -> i64 {
        root(i128::from(radius).pow(2) - i128::from(self.miss).pow(2))
    }

    /// The time at which the path has covered `distance`, if it sets out at `start`.
    pub(super) fn when(&self, start: Moment, distance: i64) -> Moment {
        start.later(i128::from(distance) * self.per, self.pace)
    }
}

impl Obstacle {
    /// The part of `within` for which `path` is inside.
    pub(crate) fn span(&self, path: &Motion, within: Span) -> Option<Span> {
        let boxed = Span::in_box(path, self.low, self.high)?.and(within)?;
        match self.form {
            Form::Sharp => Some(boxed),
            _ if path.speed() == [0; 2] => {
                (self.depth(path.place(within.from)) > 0).then_some(boxed)
            }
            Form::Slope(across, along) => {
                let along = along.map_or(Some(Span::ALWAYS), |band| band.span(path, 0));
                boxed.and(across.span(path, 0)?)?.and(along?)
            }
            Form::Round(radius) => self.round_span(path, radius)?.and(boxed),
        }
    }

    /// The interval during which `path` is in a rounded box, which is the union of two crossed boxes and four
    /// discs.
    fn round_span(&self, path: &Motion, radius: i64) -> Option<Span> {
        let core = [self.low.map(|edge| edge + radius), self.high.map(|edge| edge - radius)];
        let bars = xy(|axis| {
            let pick = |core: [i64; 2], outer: [i64; 2]| {
                xy(|k| if k == axis { outer[k] } else { core[k] })
            };
            Span::in_box(path, pick(core[0], self.low), pick(core[1], self.high))
        });
        let discs = [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().take(if core[0] == core[1] {
            1
        } else {
            4
        });
        let discs = discs.filter_map(|corner| {
            let pass = Approach::new(xy(|k| path.0[k].at - core[corner[k]][k]), path.speed());
            let half = (pass.miss < radius).then(|| pass.half_chord(radius))?;
            let [from, to] = [-half, half].map(|way| pass.when(Moment::START, pass.ahead + way));
            Some(Span { from, to })
        });
        let both = |a: Span, b: Span| Span { from: a.from.min(b.from), to: a.to.max(b.to) };
        bars.into_iter().flatten().chain(discs).reduce(both)
    }
}
