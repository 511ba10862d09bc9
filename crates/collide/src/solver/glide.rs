//! The short cut for the most common move: no other body is near, and either nothing at all is in
//! the way, or a box slides by at most a cell among full tiles.
//!
//! The cells that the move could touch become the bits of one word, eight to a row. Each axis
//! crosses at most one line of the grid, so each has one question: is a bit set beyond that line,
//! in the rows or columns that the box covers just then?

use crate::geometry::{Bounds, Moment};
use crate::math::xy;
use crate::model::{Actor, Cells, Log, Record};
use crate::space::Space;
use crate::{BodyId, EventKind, GridId, Groups, Normal, Response, Vec2};

/// How far a body gets, with its hits logged. `None` if it takes the solver to tell.
#[inline]
pub(crate) fn glide(
    space: &Space,
    id: BodyId,
    actor: &Actor,
    wish: [i32; 2],
    log: &mut Log,
) -> Option<[i32; 2]> {
    let (manner, reach) = (&actor.manner, actor.hull.bounds.sweep(wish));
    let blocking = if manner.unstoppable { Groups::NONE } else { manner.responses.blocking() };
    let mut walled = false;
    space.wall_parts(reach, blocking, |wall| walled |= !wall.surface.sensor);
    if walled {
        return None;
    }
    let mut found = None;
    for (key, grid) in space.grids.iter() {
        let patch = Patch::read(
            grid,
            reach.grow(grid.overhang),
            blocking,
            manner.responses.at_least(Response::Bounce),
        )?;
        if patch.solid != 0 && found.replace((GridId(key), grid, patch)).is_some() {
            return None;
        }
    }
    let Some((grid_id, grid, patch)) = found else { return Some(wish) };
    let is_plain = actor.hull.radius == 0 && manner.nudge.raw() == 0;
    if !is_plain || wish[0].abs() > grid.size[0] || wish[1].abs() > grid.size[1] {
        return None;
    }
    let lanes = xy(|axis| Lane::new(grid, &patch, axis, actor.hull.bounds, wish[axis]));
    if patch.solid & lanes[0].held & lanes[1].held != 0 {
        return None;
    }
    let hits = hits(patch.solid, &lanes);
    let end = xy(|k| if hits[k] == 0 { wish[k] } else { lanes[k].gap as i32 * wish[k].signum() });
    let first = log.records.len();
    for axis in (0..2).filter(|&axis| hits[axis] != 0) {
        let Lane { gap, speed, .. } = lanes[axis];
        let so_far = |k: usize| {
            let nearest = (2 * i64::from(wish[k]) * gap + speed).div_euclid(2 * speed) as i32;
            nearest.clamp(end[k].min(0), end[k].max(0))
        };
        let (mut bits, start) = (hits[axis], log.cells.len() as u32);
        while bits != 0 {
            let bit = bits.trailing_zeros() as i32;
            log.cells.extend(grid.get([patch.first[0] + bit % 8, patch.first[1] + bit / 8]));
            bits &= bits - 1;
        }
        log.records.push(Record {
            time: Moment::new(gap, speed).into(),
            body: id,
            other: grid_id.into(),
            kind: EventKind::Hit,
            normal: Normal::along(axis, -wish[axis].signum()),
            response: Response::Slide,
            position: Vec2::from_raw(
                actor.hull.bounds.shift(if gap == 0 { [0; 2] } else { xy(so_far) }).min,
            ),
            cells: [start, log.cells.len() as u32],
        });
    }
    if let [a, b] = &mut log.records[first..]
        && (a.time, a.normal) > (b.time, b.normal)
    {
        core::mem::swap(a, b);
    }
    Some(end)
}

/// The cells that block each axis.
#[inline]
fn hits(solid: u64, lanes: &[Lane; 2]) -> [u64; 2] {
    let when = |condition: bool, bits: u64| u64::from(condition).wrapping_neg() & bits;
    // Times are compared by cross-multiplying: `distance / speed` on the one axis and on the other.
    let sooner = xy(|k| lanes[k].gap * lanes[1 - k].speed < lanes[1 - k].gap * lanes[k].speed);
    let if_other_moves = xy(|k| {
        let (own, other) = (&lanes[k], &lanes[1 - k]);
        let left = other.leave * own.speed <= own.gap * other.speed;
        solid & own.next & (other.held & !when(left, other.tail) | when(sooner[1 - k], other.next))
    });
    let mut hits = xy(|k| {
        let (own, other) = (&lanes[k], &lanes[1 - k]);
        let if_other_halts =
            solid & own.next & other.held & !when(other.leave <= other.gap, other.tail);
        if sooner[1 - k] & (if_other_moves[1 - k] != 0) {
            if_other_halts
        } else {
            if_other_moves[k]
        }
    });
    let corner = solid & lanes[0].next & lanes[1].next;
    if (corner != 0) & (hits == [0; 2]) & (sooner == [false; 2]) {
        hits[usize::from(lanes[1].speed <= lanes[0].speed)] = corner;
    }
    hits
}

/// The cells under a box.
struct Patch {
    /// The column and row of bit 0.
    first: [i32; 2],
    solid: u64,
}

impl Patch {
    /// `None` if there are too many, or if one that blocks is not a full tile to slide along.
    #[inline]
    fn read(grid: &Cells, area: Bounds, blocking: Groups, turning: Groups) -> Option<Self> {
        let first = xy(|k| grid.line_at(k, area.min[k]));
        let last = xy(|k| grid.line_at(k, area.max[k] - 1));
        let span = xy(|k| last[k] - first[k]);
        let (mut solid, mut odd) = (0, false);
        let mut read = |column: i32, row: i32| {
            let [groups, shaped] = grid.blocks([first[0] + column, first[1] + row]);
            solid |= u64::from(groups.intersects(blocking)) << (row * 8 + column);
            odd |= shaped.intersects(blocking)
                | (groups.intersects(turning) & groups.intersects(blocking));
        };
        match span[0] | span[1] {
            // With no loop there is no branch to guess wrong. Reading a cell twice does no harm.
            0..2 => {
                [[0, 0], [span[0], 0], [0, span[1]], span].into_iter().for_each(|[x, y]| read(x, y))
            }
            2..8 => {
                (0..=span[1]).for_each(|row| (0..=span[0]).for_each(|column| read(column, row)))
            }
            _ => return None,
        }
        (!odd).then_some(Self { first, solid })
    }
}

/// One axis of a move, in columns or rows of a [`Patch`].
struct Lane {
    speed: i64,
    /// Those that the box is in at the start.
    held: u64,
    /// The one that its front enters, if any, and after what distance.
    next: u64,
    gap: i64,
    /// The one that its back is in, and after what distance it has left that.
    tail: u64,
    leave: i64,
}

impl Lane {
    #[inline(always)]
    fn new(grid: &Cells, patch: &Patch, axis: usize, bounds: Bounds, wish: i32) -> Self {
        let (low, high) =
            (grid.line_at(axis, bounds.min[axis]), grid.line_at(axis, bounds.max[axis] - 1));
        let edge = |line: i32| grid.origin[axis] + line * grid.size[axis];
        let lines = |from: i32, to: i32| {
            let [from, to] = [from, to].map(|line| (line - patch.first[axis]) as u32 & 7);
            match axis {
                0 => ((2u64 << to) - (1 << from)) * 0x0101_0101_0101_0101,
                _ => (256u64 << (8 * to)).wrapping_sub(1 << (8 * from)),
            }
        };
        let (next, gap, tail, leave) = if wish > 0 {
            (high + 1, edge(high + 1) - bounds.max[axis], low, edge(low + 1) - bounds.min[axis])
        } else {
            (low - 1, bounds.min[axis] - edge(low), high, bounds.max[axis] - edge(high))
        };
        Self {
            speed: wish.abs().into(),
            held: lines(low, high),
            next: if gap < wish.abs() { lines(next, next) } else { 0 },
            gap: gap.into(),
            tail: lines(tail, tail),
            leave: leave.into(),
        }
    }
}
