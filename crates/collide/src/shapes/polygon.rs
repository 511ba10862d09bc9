//! Exact tests on the points of a polygon.

use alloc::vec::Vec;

use crate::math::{between, cross, dot};
use crate::sort::sort;
use crate::{Error, Vec2};

pub(crate) type Edge = [[i32; 2]; 2];

/// Gives a polygon's edges in order, ending with the one from its last point to its first.
pub(crate) fn edges(points: &[Vec2]) -> impl Iterator<Item = Edge> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| [a.raw(), b.raw()])
}

/// Drops repeated points, refuses an outline that meets itself, and orders the rest clockwise.
pub(crate) fn tidy(points: &mut Vec<Vec2>) -> Result<(), Error> {
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    if points.len() < 3 {
        return Err(Error::TooFewPoints);
    }
    if let Some([from, _]) = crossing(points) {
        return Err(Error::SelfCrossing(Vec2::from_raw(from)));
    }
    let area: i128 = edges(points).map(|[a, b]| cross(a.map(i64::from), b.map(i64::from))).sum();
    if area < 0 {
        points.reverse();
    }
    Ok(())
}

/// Finds an edge that meets another anywhere but at a shared end.
fn crossing(points: &[Vec2]) -> Option<Edge> {
    // This is a sweep along x: the edges are sorted from the left, and each is compared only with those that
    // start within its range.
    let with_left = |(number, edge @ [a, b]): (usize, Edge)| (a[0].min(b[0]), number, edge);
    let mut sorted: Vec<_> = edges(points).enumerate().map(with_left).collect();
    sort(&mut sorted);
    sorted.iter().enumerate().find_map(|(place, &(_, i, edge @ [a, b]))| {
        let mut near = sorted[place + 1..].iter().take_while(|(left, ..)| *left <= a[0].max(b[0]));
        let clashes = |&(_, j, other @ [c, d]): &(i32, usize, Edge)| {
            if ![1, points.len() - 1].contains(&i.abs_diff(j)) {
                return meet(edge, other);
            }
            let (own, theirs) = (between(a, b), between(c, d));
            cross(own, theirs) == 0 && dot(own, theirs) < 0
        };
        near.any(clashes).then_some(edge)
    })
}

fn meet(one: Edge, other: Edge) -> bool {
    let straddles = |[a, b]: Edge, ends: Edge| {
        let [c, d] = ends.map(|end| cross(between(a, b), between(a, end)).signum());
        c * d <= 0
    };
    let reaches = |[a, b]: Edge, [c, d]: Edge| (0..2).all(|k| a[k].max(b[k]) >= c[k].min(d[k]));
    reaches(one, other) && reaches(other, one) && straddles(one, other) && straddles(other, one)
}

/// Whether an edge passes to the right of `point`, which is given in `1 / scale` of a subpixel. A point is
/// inside a polygon if an odd number of its edges do. A point on an edge may count as inside or as outside.
pub(crate) fn passes_right_of([a, b]: Edge, point: [i64; 2], scale: i64) -> bool {
    let from_a = [0, 1].map(|k| point[k] - i64::from(a[k]) * scale);
    let edge = between(a, b);
    (from_a[1] < 0) != (from_a[1] < edge[1] * scale) && (cross(edge, from_a) > 0) == (edge[1] > 0)
}
