//! Reduces a test between two shapes to one between a point and a region: their Minkowski difference.
//!
//! A body overlaps a piece exactly when its displacement is inside the piece grown by the body's
//! own shape. That region is convex, and open: its edge is touching, not overlapping.
//!
//! ```text
//!   ┌─────┐     ╭─────╮     ┌──╲         ╱╲
//!   │     │     │     │     │   ╲       ╱ ╱
//!   │     │     │     │      ╲   │     ╱ ╱
//!   └─────┘     ╰─────╯       ╲──┘     ╲╱
//!    Sharp       Round      Slope, for a box and for a circle
//! ```

use super::{FINE, Hull, Piece};
use crate::math::{Both, between, div_up, dot, length, rescale, xy};

/// How deep a path may graze a curve or a slope unhindered, in fine units: 1/160,000 px.
///
/// A slide along a curve or a slope has to be rounded, and that error must not count as a new hit. No user
/// can see the allowance: where a body ends is tested exactly, and boxes and axis-aligned faces have none.
pub(crate) const GRAZE: i64 = 8;

/// The displacements at which a body overlaps a piece, in fine units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    /// `low` and `high` are the corners of the region's bounding box.
    pub(crate) low: [i64; 2],
    pub(crate) high: [i64; 2],
    pub(crate) form: Form,
    /// The outward normal of a polygon's edge, or zero. If it is not zero, only sides that face this way
    /// block.
    pub(crate) outward: [i64; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    /// The region is the whole bounding box.
    Sharp,
    /// The region is the bounding box, with its corners rounded to this radius.
    Round(i64),
    /// The region is the part of the bounding box that is in the band across the slope. For a circle, it must
    /// also be in the second band, which spans the slope's length.
    Slope(Band, Option<Band>),
}

/// The points `p` with `low < normal · p < high`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    pub(crate) normal: [i64; 2],
    pub(crate) low: i64,
    pub(crate) high: i64,
}

/// A direction and a distance that take a point out of an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    /// The penetration depth, in fine units. It is positive exactly if the point is inside.
    pub(crate) depth: i64,
    pub(crate) normal: [i64; 2],
}

impl Obstacle {
    #[inline]
    pub(crate) fn new(body: Hull, piece: Piece) -> Self {
        let form = match (piece.slope, body.radius + piece.hull.radius) {
            (Some(ends), _) => Self::slope(body, ends),
            (None, 0) => Form::Sharp,
            (None, radius) => Form::Round(i64::from(radius) * FINE),
        };
        Self {
            low: between(body.bounds.max, piece.hull.bounds.min).both(|subpixels| subpixels * FINE),
            high: between(body.bounds.min, piece.hull.bounds.max)
                .both(|subpixels| subpixels * FINE),
            form,
            outward: piece.outward,
        }
    }

    fn slope(body: Hull, [from, to]: [[i32; 2]; 2]) -> Form {
        // The tangent is scaled up to 24 bits, so that rounding its length makes no difference.
        let tangent = rescale(between(from, to), 24);
        let normal = [tangent[1], -tangent[0]];
        let [from, to] = [from, to].map(|end| xy(|k| i64::from(end[k]) * FINE - body.middle()[k]));
        let reach = if body.radius == 0 {
            dot(normal.both(i64::abs), body.bounds.size().map(|size| i64::from(size) * FINE / 2))
        } else {
            let square = (i128::from(body.radius) * i128::from(FINE)).pow(2) * dot(normal, normal);
            (square - 1).isqrt() + 1
        };
        let band = |normal, low: i128, high: i128| {
            // Only a piece far beyond any move is clamped, and it stays out of reach.
            let [low, high] =
                [low, high].map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
            Band { normal, low, high }
        };
        let across = band(normal, dot(normal, from) - reach, dot(normal, from) + reach);
        Form::Slope(
            across,
            (body.radius > 0).then(|| band(tangent, dot(tangent, from), dot(tangent, to))),
        )
    }

    /// The obstacle for a whole move. A box that the body starts inside is smaller on every side by
    /// that depth, so the body can leave it or move along it, and never gets deeper.
    #[inline]
    pub(crate) fn for_move(body: Hull, piece: Piece) -> Self {
        let mut obstacle = Self::new(body, piece);
        if matches!(obstacle.form, Form::Sharp) && obstacle.outward == [0; 2] {
            let depth = obstacle.box_depth([0; 2]).max(0);
            obstacle.low = obstacle.low.both(|edge| edge + depth);
            obstacle.high = obstacle.high.both(|edge| edge - depth);
        }
        obstacle
    }

    #[inline]
    fn box_depth(&self, point: [i64; 2]) -> i64 {
        let [x, y] = xy(|k| (point[k] - self.low[k]).min(self.high[k] - point[k]));
        x.min(y)
    }

    /// Whether `point` is strictly inside the region. The test is exact.
    #[inline]
    pub(crate) fn holds(&self, point: [i64; 2]) -> bool {
        self.box_depth(point) > 0
            && match self.form {
                Form::Sharp => true,
                Form::Round(radius) => self.corner(point, radius).is_none_or(|centre| {
                    let offset = xy(|k| point[k] - centre[k]);
                    dot(offset, offset) < i128::from(radius).pow(2)
                }),
                Form::Slope(across, along) => {
                    across.holds(point) && along.is_none_or(|band| band.holds(point))
                }
            }
    }

    /// The penetration depth of `point`: positive if it is inside, and otherwise 0.
    #[inline]
    pub(crate) fn depth(&self, point: [i64; 2]) -> i64 {
        if self.holds(point) { self.way_out(point, [0; 2]).depth } else { 0 }
    }

    /// The centre of the round corner that `point` is nearest to, unless it is beside a flat side.
    pub(crate) fn corner(&self, point: [i64; 2], radius: i64) -> Option<[i64; 2]> {
        let nearest = xy(|k| point[k].clamp(self.low[k] + radius, self.high[k] - radius));
        (nearest[0] != point[0] && nearest[1] != point[1]).then_some(nearest)
    }

    /// Gives the shortest way out for a point within the bounding box. Of several that are as short, it picks
    /// the one that `speed` points along most.
    pub(crate) fn way_out(&self, point: [i64; 2], speed: [i64; 2]) -> Exit {
        let side = |axis: usize, sign: i64| Exit {
            depth: if sign < 0 {
                point[axis] - self.low[axis]
            } else {
                self.high[axis] - point[axis]
            },
            normal: xy(|k| if k == axis { sign } else { 0 }),
        };
        let mut exits = [side(0, -1), side(0, 1), side(1, -1), side(1, 1)].map(Some);
        let mut slanted = [None; 2];
        match self.form {
            Form::Sharp => {}
            Form::Round(radius) => {
                if let Some(centre) = self.corner(point, radius) {
                    let normal = xy(|k| point[k] - centre[k]);
                    return Exit { depth: radius - length(normal), normal: rescale(normal, 30) };
                }
            }
            Form::Slope(across, along) => {
                if let Some(along) = along {
                    if let Some(outside) =
                        along.exits(point).into_iter().find(|exit| exit.depth <= 0)
                    {
                        return outside;
                    }
                    exits = [None; 4];
                }
                slanted = across.exits(point).map(Some);
            }
        }
        // Behind a polygon's edge lies the polygon's inside, so that direction is no way out.
        let open = |exit: &Exit| exit.depth <= 0 || dot(exit.normal, self.outward) >= 0;
        let exits = slanted.into_iter().chain(exits).flatten().filter(open);
        exits.min_by_key(|exit| (exit.depth, -dot(exit.normal, speed))).unwrap_or(side(1, -1))
    }
}

impl Band {
    fn holds(self, point: [i64; 2]) -> bool {
        (i128::from(self.low) + 1..self.high.into()).contains(&dot(self.normal, point))
    }

    /// The ways out through the low side and the high side.
    fn exits(self, point: [i64; 2]) -> [Exit; 2] {
        let (level, unit) = (dot(self.normal, point), length(self.normal).into());
        let exit = |way: i128, sign: i64| Exit {
            depth: div_up(way, unit) as i64,
            normal: self.normal.both(|part| part * sign),
        };
        [exit(level - i128::from(self.low), -1), exit(i128::from(self.high) - level, 1)]
    }
}
