//! An index of the edges of a polygon or a chain with many points.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use jostle_collide::{Rect, Vec2};

use crate::map::placement::enclose;

/// The index has at most so many buckets a side, and about so many entries.
const MOST_BUCKETS: usize = 256;
const MOST_ENTRIES: usize = 1 << 22;

/// A point, in the raw units of [`Fx`](jostle_collide::Fx).
type Point = [i64; 2];

/// Tells whether a box overlaps a shape, from only the edges that are near it.
pub(super) struct Outline {
    edges: Vec<[Point; 2]>,
    is_closed: bool,
    bounds: Rect,
    /// The buckets form a square of this side, over `bounds`. Each lists the edges that cross it.
    side: i64,
    buckets: Vec<Vec<u32>>,
    /// For each height that was asked about, where the edges cross it, from the left.
    crossings: BTreeMap<i64, Vec<i32>>,
}

fn raw(point: Vec2) -> Point {
    [point.x.raw().into(), point.y.raw().into()]
}

/// Where the line of an edge that is not level has this height, rounded down.
fn x_at([a, b]: [Point; 2], y: i64) -> i64 {
    a[0] + ((y - a[1]) * (b[0] - a[0]) * (b[1] - a[1]).signum()).div_euclid((b[1] - a[1]).abs())
}

impl Outline {
    pub(super) fn new(points: &[Vec2], is_closed: bool) -> Self {
        let ends = points.iter().skip(1).chain(points.first().filter(|_| is_closed));
        let edges: Vec<_> = points.iter().zip(ends).map(|(&a, &b)| [raw(a), raw(b)]).collect();
        let side =
            (MOST_ENTRIES / points.len()).min(4 * points.len().isqrt()).clamp(1, MOST_BUCKETS);
        let (bounds, buckets) = (enclose(points), vec![Vec::new(); side * side]);
        let (side, crossings) = (side as i64, BTreeMap::new());
        let mut outline = Self { edges, is_closed, bounds, side, buckets, crossings };
        for (index, edge @ [a, b]) in outline.edges.clone().into_iter().enumerate() {
            let (top, bottom) = (a[1].min(b[1]), a[1].max(b[1]));
            for row in outline.span(1, top, bottom) {
                let (start, length) = outline.steps(1);
                let heights = [row, row + 1].map(|row| (start + row * length).clamp(top, bottom));
                let [from, to] =
                    if top == bottom { [a[0], b[0]] } else { heights.map(|y| x_at(edge, y)) };
                for column in outline.span(0, from.min(to), from.max(to) + 1) {
                    outline.buckets[(row * side + column) as usize].push(index as u32);
                }
            }
        }
        outline
    }

    /// Where the buckets begin along an axis, and how long each is.
    fn steps(&self, axis: usize) -> (i64, i64) {
        (raw(self.bounds.position())[axis], raw(self.bounds.size())[axis] / self.side + 1)
    }

    /// The columns, or the rows, of the buckets from one coordinate to another.
    fn span(&self, axis: usize, from: i64, to: i64) -> RangeInclusive<i64> {
        let (start, length) = self.steps(axis);
        (from - start).div_euclid(length).max(0)
            ..=(to - start).div_euclid(length).min(self.side - 1)
    }

    /// Whether the shape reaches into `area`. One that only touches it does not.
    pub(super) fn overlaps(&mut self, area: Rect) -> bool {
        let (low, high) = (raw(area.position()), raw(area.position() + area.size()));
        let cuts = |&index: &u32| {
            let [a, b] = self.edges[index as usize];
            // Both products stay far inside 64 bits, as a world keeps every edge short.
            let side = |[x, y]: Point| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
            let sides = [low, high, [low[0], high[1]], [high[0], low[1]]].map(side);
            (0..2).all(|k| a[k].max(b[k]) > low[k] && a[k].min(b[k]) < high[k])
                && sides.iter().any(|&side| side < 0)
                && sides.iter().any(|&side| side > 0)
        };
        let in_row = |row: i64| {
            let mut columns = self.span(0, low[0], high[0]);
            columns.any(|column| self.buckets[(row * self.side + column) as usize].iter().any(cuts))
        };
        self.span(1, low[1], high[1]).any(in_row)
            || (self.is_closed && self.bounds.overlaps(area) && self.encloses(raw(area.center())))
    }

    /// Whether a point that lies on no edge is inside the polygon.
    fn encloses(&mut self, [x, y]: Point) -> bool {
        let crossings = self.crossings.entry(y).or_insert_with(|| {
            let crossing = self.edges.iter().filter(|[a, b]| (a[1] > y) != (b[1] > y));
            let mut crossings: Vec<_> = crossing.map(|&edge| x_at(edge, y) as i32).collect();
            crossings.sort_unstable();
            crossings
        });
        crossings.partition_point(|&crossing| i64::from(crossing) < x) % 2 == 1
    }
}
