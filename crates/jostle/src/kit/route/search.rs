//! The search for a route: A* over a lattice, and then straight lines where they fit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use jostle_collide::{Fx, Rect, Vec2};

const MOST_NODES: i64 = 1 << 24;

/// The steps from a node of the lattice to its neighbours, in columns and rows.
const STEPS: [[isize; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// A column and a row.
type Node = [usize; 2];

/// Why there is no [`Route`](crate::Route).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// The body does not fit at the start or at the goal, or cannot get from one to the other.
    #[error("no route leads there")]
    NoWay,
    /// The spacing is under 1 px.
    #[error("a route's spacing of {0} px is under 1")]
    Spacing(i32),
    /// The area holds too many nodes.
    #[error("a route's lattice of {0} nodes is past the limit of {MOST_NODES}")]
    TooLarge(i64),
}

/// A search over a lattice, which has a column and a row through the start and through the goal.
pub(super) struct Search<F> {
    body: Rect,
    goal: Vec2,
    /// The x of each column and the y of each row, in rising order.
    lines: [Vec<Fx>; 2],
    fits: F,
}

impl<F: FnMut(Rect) -> bool> Search<F> {
    pub(super) fn new(
        area: Rect,
        body: Rect,
        goal: Vec2,
        spacing: [i32; 2],
        fits: F,
    ) -> Result<Self, RouteError> {
        if let Some(&spacing) = spacing.iter().find(|&&spacing| spacing < 1) {
            return Err(RouteError::Spacing(spacing));
        }
        let room = (area.size() - body.size()).floor();
        let counts = [0, 1].map(|axis| (room[axis].div_euclid(spacing[axis]) + 1).max(1));
        let total = i64::from(counts[0]) * i64::from(counts[1]);
        if total > MOST_NODES {
            return Err(RouteError::TooLarge(total));
        }
        let lines = [(0, [area.x, body.x, goal.x]), (1, [area.y, body.y, goal.y])];
        let lines = lines.map(|(axis, [first, ends @ ..])| {
            let regular = (0..counts[axis]).map(|line| first + Fx::px(line * spacing[axis]));
            let mut lines: Vec<_> = regular.collect();
            for end in ends {
                if let Err(place) = lines.binary_search(&end) {
                    lines.insert(place, end);
                }
            }
            lines
        });
        Ok(Self { body, goal, lines, fits })
    }

    /// The waypoints, from the first turn to the goal.
    pub(super) fn run(mut self) -> Result<Vec<Vec2>, RouteError> {
        let (start, goal) = (self.body.position(), self.goal);
        if !(self.is_clear(start, start) && self.is_clear(goal, goal)) {
            return Err(RouteError::NoWay);
        }
        if self.is_clear(start, goal) {
            return Ok(vec![goal]);
        }
        let turns = self.turns().ok_or(RouteError::NoWay)?;

        // A turn is left out if the body can go straight to the next one instead.
        let mut waypoints = Vec::new();
        for pair in turns.windows(2) {
            if !self.is_clear(waypoints.last().copied().unwrap_or(start), pair[1]) {
                waypoints.push(pair[0]);
            }
        }
        waypoints.push(goal);
        Ok(waypoints)
    }

    /// The places where a shortest way over the lattice turns, and then the goal.
    fn turns(&mut self) -> Option<Vec<Vec2>> {
        let [start, goal] = [self.body.position(), self.goal].map(|at| self.node_at(at));
        let columns = self.lines[0].len();
        let index = |[column, row]: Node| row * columns + column;
        let before = |node: Node, step: u8| shifted(node, STEPS[usize::from(step)].map(|by| -by));
        // For each node that is reached, this holds the step by which the shortest way enters it.
        let mut entries: Vec<Option<u8>> = vec![None; columns * self.lines[1].len()];
        let mut open = BinaryHeap::new();
        let (mut node, mut travelled) = (start, 0);
        while node != goal {
            for (next, step) in STEPS.map(|by| shifted(node, by)).into_iter().zip(0..) {
                let is_inside = (0..2).all(|axis| next[axis] < self.lines[axis].len());
                if is_inside && next != start && entries[index(next)].is_none() {
                    let left = octile_distance(self.place(next), self.goal);
                    let total =
                        travelled + octile_distance(self.place(node), self.place(next)) + left;
                    open.push(Reverse((total, left, next, step)));
                }
            }
            // A step is tried only when its turn comes, since asking `fits` is what costs time.
            (node, travelled) = loop {
                let Reverse((total, left, next, step)) = open.pop()?;
                let entry = &mut entries[index(next)];
                if entry.is_none()
                    && self.is_clear(self.place(before(next, step)), self.place(next))
                {
                    *entry = Some(step);
                    break (next, total - left);
                }
            };
        }

        let (mut turns, mut onward) = (Vec::new(), None);
        while let Some(step) = entries[index(node)] {
            // A diagonal step that is not square has a slope of its own, so it ends in turns.
            let leg = self.place(node) - self.place(before(node, step));
            let heading = (step, (leg.x != Fx::ZERO && leg.y != Fx::ZERO).then_some(leg));
            if onward.replace(heading) != Some(heading) {
                turns.push(self.place(node));
            }
            node = before(node, step);
        }
        turns.reverse();
        Some(turns)
    }

    /// Whether the body fits all along a straight line.
    fn is_clear(&mut self, from: Vec2, to: Vec2) -> bool {
        let leg = to - from;
        let pieces = leg.x.abs().min(leg.y.abs()).floor().max(1);
        self.are_clear(from, leg, 0..pieces, pieces)
    }

    /// Whether the body fits along some of the equal pieces of a leg.
    ///
    /// It asks about the box round them all, and if that is blocked, about each half. One piece
    /// rises by about a pixel, so its box is hardly more than what the body sweeps.
    fn are_clear(&mut self, from: Vec2, leg: Vec2, some: Range<i32>, pieces: i32) -> bool {
        // The ends are rounded outward, so that the box holds the exact line.
        let [(x, w), (y, h)] = [leg.x, leg.y].map(|length| {
            let [a, b] = [some.start, some.end].map(|end| i64::from(length.raw()) * i64::from(end));
            let low = a.min(b).div_euclid(pieces.into());
            let high = -(-a.max(b)).div_euclid(pieces.into());
            (Fx::from_raw(low as i32), Fx::from_raw((high - low) as i32))
        });
        let swept = Rect::at(from + Vec2::new(x, y), self.body.size() + Vec2::new(w, h));
        let middle = some.start.midpoint(some.end);
        (self.fits)(swept)
            || (some.len() > 1
                && self.are_clear(from, leg, some.start..middle, pieces)
                && self.are_clear(from, leg, middle..some.end, pieces))
    }

    fn node_at(&self, at: Vec2) -> Node {
        [(0, at.x), (1, at.y)].map(|(axis, at)| self.lines[axis].partition_point(|&line| line < at))
    }

    fn place(&self, [column, row]: Node) -> Vec2 {
        Vec2::new(self.lines[0][column], self.lines[1][row])
    }
}

/// A step before the first column or row wraps round, and so lands outside the lattice.
fn shifted(node: Node, by: [isize; 2]) -> Node {
    [0, 1].map(|axis| node[axis].wrapping_add_signed(by[axis]))
}

/// The length of a way of straight and diagonal steps, in a unit that makes it a whole number.
/// A diagonal counts as 99/70 of a side.
fn octile_distance(from: Vec2, to: Vec2) -> u64 {
    let [x, y] = [to.x.raw().abs_diff(from.x.raw()), to.y.raw().abs_diff(from.y.raw())];
    u64::from(x.max(y)) * 70 + u64::from(x.min(y)) * 29
}
