//! The first thing that a line hits.
//!
//! A ray is stopped where there is something on both of its sides. So it goes along an outer edge,
//! but not along the seam of two solids, or between two corners that touch.
//!
//! ```text
//!   ───────────────▶       ────▶█████        ╲ ███
//!       █████                   █████       ███▶
//! ```

use alloc::vec::Vec;

use super::quick::first_tile;
use super::{Find, Halt};
use crate::geometry::{Bounds, FINE, Hull, Moment, Motion, Piece};
use crate::math::{between, cross, dot, xy};
use crate::sort::sort;
use crate::store::{Part, Space};
use crate::tiles::Unsure;
use crate::{Error, Filter, Impact, Normal, Shape, Vec2, World, limits};

/// The closed interval of time during which a ray touches a piece.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Touch {
    from: Moment,
    find: Find,
    normal: Normal,
    to: Moment,
    /// Whether the piece is to the left of the ray, and to the right.
    sides: [bool; 2],
}

struct Ray {
    start: [i32; 2],
    way: [i64; 2],
}

impl<T: Copy> World<T> {
    /// The first thing that the line between two points hits.
    ///
    /// Things that touch count as one: a ray along the seam between two hits them, and a ray along
    /// an outer edge misses. A ray that starts inside something hits it at time 0.
    #[inline]
    pub fn ray(
        &self,
        from: impl TryInto<Vec2, Error: Into<Error>>,
        to: impl TryInto<Vec2, Error: Into<Error>>,
        filter: impl Into<Filter>,
    ) -> Result<Option<Impact<T>>, Error> {
        let (from, to) = (from.try_into().map_err(Into::into)?, to.try_into().map_err(Into::into)?);
        limits::point(from)?;
        limits::movement(to - from)?;
        let (space, start, filter) = (&self.space, from.raw(), filter.into());
        let way = to - from;
        Ok(match first_tile(space, Bounds::point(start), way.raw(), filter) {
            Ok(halt) => self.impact(from, halt),
            Err(Unsure) => self.impact(from, Ray { start, way: way.wide() }.halt(space, filter)),
        })
    }
}

impl Ray {
    fn motion(&self) -> Motion {
        Motion::straight(self.way.map(|part| part as i32))
    }

    fn halt(&self, space: &Space, filter: Filter) -> Option<Halt> {
        let Touch { from: time, find, normal, .. } = self.first_hit(space, filter)?;
        Some(Halt { time, find, normal, way: self.motion().rounded(time) })
    }

    fn first_hit(&self, space: &Space, filter: Filter) -> Option<Touch> {
        let (mut first, mut grazes) = (None::<Touch>, Vec::new());
        let point = Bounds::point(self.start);
        let stretches = self.motion().stretches(point, Moment::START, Moment::END);
        for (number, (area, until)) in stretches.take_while(|_| self.way != [0; 2]).enumerate() {
            filter.search(space, area, |part| {
                let mut offer = |touch: Touch| match touch.sides {
                    [true, true] => first = Some(first.map_or(touch, |first| first.min(touch))),
                    _ => grazes.push(touch),
                };
                if number == 0 && self.starts_inside(&part) {
                    let (from, to, normal) =
                        (Moment::START, Moment::END, Normal::against(self.way));
                    offer(Touch { from, find: part.find(), normal, to, sides: [true; 2] });
                }
                part.placed.pieces(area, false, |piece| {
                    self.touch(&part, piece).filter(|touch| touch.from <= until).map(&mut offer);
                });
            });
            if let Some(hit) = first.into_iter().chain(pinch(&mut grazes)).min() {
                return Some(hit);
            }
        }
        None
    }

    /// Whether the ray starts strictly inside a polygon, and not on one of its edges.
    fn starts_inside(&self, part: &Part<'_>) -> bool {
        let (mut on_edge, area) = (false, Bounds::point(self.start));
        let is_polygon = matches!(part.placed.shape, Shape::Polygon(_)) && !part.is_one_way();
        if is_polygon {
            part.placed.pieces(area, false, |edge| {
                on_edge |= edge
                    .slope
                    .is_none_or(|[a, b]| cross(between(a, b), between(a, self.start)) == 0);
            });
        }
        is_polygon && !on_edge && part.placed.surrounds(self.start.map(|at| i64::from(at) * FINE))
    }

    fn touch(&self, part: &Part<'_>, piece: Piece) -> Option<Touch> {
        let Hull { bounds, radius } = piece.hull;
        let mut touch = match piece.slope {
            Some(ends) => self.edge(part.find(), ends, piece.outward)?,
            None if bounds.size().contains(&0) => {
                self.edge(part.find(), [bounds.min, bounds.max], piece.outward)?
            }
            None if radius > 0 => self.disc(part.find(), piece.hull)?,
            None => self.block(part.find(), bounds)?,
        };
        let one_way = part.surface.one_way.wide();
        if one_way != [0; 2]
            && (touch.from < Moment::START || dot(touch.normal.0.map(i64::from), one_way) <= 0)
        {
            return None;
        }
        // A touch that ends at time 0 counts only if the ray goes into a polygon through that edge. In any
        // other such touch, the ray is leaving the piece.
        let enters = dot(self.way, piece.outward) < 0 && touch.to == Moment::START;
        if touch.from < Moment::START {
            (touch.from, touch.normal) = (Moment::START, Normal::against(self.way));
        }
        (touch.from < Moment::END && (touch.to > Moment::START || enters)).then_some(touch)
    }

    fn block(&self, find: Find, bounds: Bounds) -> Option<Touch> {
        let (low, high) = (between(self.start, bounds.min), between(self.start, bounds.max));
        let [x, y] = xy(|k| match self.way[k] {
            0 => (low[k] <= 0 && 0 <= high[k]).then_some([Moment::BEFORE, Moment::AFTER]),
            way @ 1.. => Some([low[k], high[k]].map(|edge| Moment::new(edge, way))),
            way => Some([high[k], low[k]].map(|edge| Moment::new(edge, way))),
        });
        let (x, y) = (x?, y?);
        let (from, to) = (x[0].max(y[0]), x[1].min(y[1]));
        let corners =
            [low, high, [low[0], high[1]], [high[0], low[1]]].map(|corner| cross(self.way, corner));
        let sides = [corners.iter().any(|&side| side < 0), corners.iter().any(|&side| side > 0)];
        let normal = match x[0].cmp(&y[0]) {
            core::cmp::Ordering::Equal => Normal::against(self.way),
            order => Normal::along(
                usize::from(order.is_lt()),
                -self.way[usize::from(order.is_lt())].signum() as i32,
            ),
        };
        (from <= to).then_some(Touch { from, find, normal, to, sides })
    }

    fn edge(&self, find: Find, ends: [[i32; 2]; 2], outward: [i64; 2]) -> Option<Touch> {
        let [a, b] = ends.map(|end| between(self.start, end));
        let (edge, levels) = (between(ends[0], ends[1]), [a, b].map(|end| cross(self.way, end)));
        if levels == [0; 2] {
            // The ray is collinear with the edge. If the edge is a polygon's, the inside is opposite to
            // `outward`.
            let axis = usize::from(self.way[0] == 0);
            let [a, b] = [a, b].map(|end| Moment::new(end[axis], self.way[axis]));
            let (inside, normal) = (-cross(self.way, outward), Normal::against(self.way));
            return Some(Touch {
                from: a.min(b),
                find,
                normal,
                to: a.max(b),
                sides: [inside < 0, inside > 0],
            });
        }
        if levels[0].signum() == levels[1].signum() {
            return None;
        }
        let approach = cross(self.way, edge);
        let time = Moment::new(cross(a, edge) as i64, approach as i64);
        let normal =
            Normal::toward([-edge[1], edge[0]].map(|part| part * approach.signum() as i64));
        let sides = [levels.iter().any(|&side| side < 0), levels.iter().any(|&side| side > 0)];
        Some(Touch { from: time, find, normal, to: time, sides })
    }

    fn disc(&self, find: Find, hull: Hull) -> Option<Touch> {
        /// Square roots are taken this many bits finer than a subpixel.
        const BITS: u32 = 10;
        let (centre, square) =
            (between(self.start, hull.position().raw()), dot(self.way, self.way));
        let (ahead, level) = (dot(centre, self.way), cross(self.way, centre));
        let depth = i128::from(hull.radius).pow(2) * square - level.pow(2);
        let half = (depth << (2 * BITS)).checked_isqrt()?;
        let [from, to] = [-half, half]
            .map(|half| Moment::new(((ahead << BITS) + half) as i64, (square << BITS) as i64));
        let point = self.motion().place(from.clamp(Moment::START, Moment::END));
        let normal = Normal::toward(xy(|k| point[k] - centre[k] * FINE));
        Some(Touch {
            from,
            find,
            normal,
            to,
            sides: [depth > 0 || level < 0, depth > 0 || level > 0],
        })
    }
}

/// Finds where the ray is first pinched: the touch that gives an unbroken run of grazes something on both
/// sides of the ray.
fn pinch(grazes: &mut Vec<Touch>) -> Option<Touch> {
    sort(grazes);
    grazes.dedup();
    let (mut until, mut sides) = (Moment::BEFORE, [false; 2]);
    let closing = grazes.iter().find(|touch| {
        sides = xy(|side| touch.sides[side] || (sides[side] && touch.from <= until));
        until = until.max(touch.to);
        sides == [true; 2]
    });
    closing.copied()
}
