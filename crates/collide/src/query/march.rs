//! The short cut for most rays and cast boxes: from line to line of a grid, up to the first full tile.
//!
//! It is exact, and gives up wherever the rules are subtle: at a corner, along a line, at a shaped
//! tile, or near a wall or a body.

use core::hint::select_unpredictable as select;

use super::Find;
use crate::geometry::{Bounds, Moment};
use crate::math::{Both, xy};
use crate::model::Cells;
use crate::space::Space;
use crate::{Cell, Filter, GridId, Groups, Normal};

/// The first hit on a tile.
#[derive(Clone, Copy)]
pub(super) struct Halt {
    pub(super) time: Moment,
    pub(super) find: Find,
    pub(super) normal: Normal,
    /// How far the move has come by then, to the nearest step.
    pub(super) way: [i32; 2],
}

/// It takes the full search to tell.
pub(super) struct Unsure;

/// The first hit of a box on a move. A ray is a box of no size.
#[inline(always)]
pub(super) fn march(
    space: &Space,
    bounds: Bounds,
    way: [i32; 2],
    filter: Filter,
) -> Result<Option<Halt>, Unsure> {
    let mut first: Option<Halt> = None;
    for (key, grid) in space.grids.iter().filter(|_| filter.solids) {
        if grid.overhang != [0; 2] || (filter.sensors && grid.sensed != Groups::NONE) {
            return Err(Unsure);
        }
        let Some((axis, cell)) = first_tile(grid, bounds, way, filter.groups)? else { continue };
        let square = grid.square(cell);
        let distance =
            (square.min[axis] - bounds.max[axis]).max(bounds.min[axis] - square.max[axis]);
        let time = Moment { n: distance.into(), d: way[axis].abs().into() };
        if first.is_none_or(|first| time < first.time) {
            let across = i64::from(way[1 - axis]);
            let ends = [
                distance * way[axis].signum(),
                (2 * across * time.n + time.d).div_euclid(2 * time.d) as i32,
            ];
            first = Some(Halt {
                time,
                find: (GridId(key).into(), Some(cell), grid.tile(cell.kind).surface.groups, false),
                normal: Normal::along(axis, -way[axis].signum()),
                way: [ends[axis], ends[1 - axis]],
            });
        }
    }
    let has_more = (filter.solids && !space.walls.is_empty()) || filter.takes_bodies(space);
    let area = || bounds.sweep(first.map_or(way, |first| first.way)).grow([1; 2]);
    if has_more && filter.finds_beside_tiles(space, area()) { Err(Unsure) } else { Ok(first) }
}

/// One axis of a march. Times are scaled by the product of the two speeds, so that they are whole.
#[derive(Clone, Copy)]
struct Lane {
    /// The column or row that the front is in, and the way to the next, also in the list of cells.
    front: i32,
    sign: i32,
    stride: i32,
    /// When the front enters the next, and how long it takes to pass one.
    next: i64,
    period: i64,
    /// How much later than the front the back passes a place.
    lag: i64,
    /// When the front leaves the grid.
    out: i64,
    is_still: bool,
    has_length: bool,
}

impl Lane {
    #[inline(always)]
    fn new(grid: &Cells, axis: usize, bounds: Bounds, way: [i32; 2]) -> Result<Self, Unsure> {
        let (length, is_back) = (bounds.size()[axis], way[axis] < 0);
        // The step of the box that leads. That of a ray is the one that it goes into.
        let ahead = i32::from(length == 0);
        let lead = select(is_back, bounds.min[axis] - ahead, bounds.max[axis] - 1 + ahead);
        let (front, rest) = grid.split(axis, lead - grid.origin[axis]);
        let (size, count) = (grid.size[axis] as u32, grid.count[axis] as u32);
        if front >= count {
            return Err(Unsure);
        }
        let pace = i64::from(way[1 - axis].abs().max(1));
        let next = i64::from(select(is_back, rest, size - 1 - rest) + ahead as u32) * pace;
        let (period, sign) = (i64::from(size) * pace, way[axis] >> 31 | 1);
        Ok(Self {
            front: front as i32,
            sign,
            stride: sign * [1, grid.count[0]][axis],
            next,
            period,
            lag: i64::from(length) * pace,
            out: next + period * i64::from(select(is_back, front, count - 1 - front)),
            is_still: way[axis] == 0,
            has_length: length != 0,
        })
    }

    /// When the front next enters a cell.
    #[inline(always)]
    fn due(&self) -> i64 {
        if self.is_still { i64::MAX } else { self.next }
    }

    /// How many columns or rows the box covers at a time, behind that of its front.
    #[inline(always)]
    fn trail(&self, now: i64) -> i32 {
        let (mut left, mut count) = (self.next - self.period + self.lag, 0);
        while self.has_length && left > select(self.is_still, 0, now) {
            (left, count) = (left - self.period, count + 1);
        }
        count
    }
}

/// The axis on which a box first hits a tile, and the cell.
#[inline(always)]
fn first_tile(
    grid: &Cells,
    bounds: Bounds,
    way: [i32; 2],
    groups: Groups,
) -> Result<Option<(usize, Cell)>, Unsure> {
    let (mut x, mut y) = (Lane::new(grid, 0, bounds, way)?, Lane::new(grid, 1, bounds, way)?);
    let kinds = &grid.kinds[..];
    let blocks = |place: i32| grid.blocks(kinds[place as u32 as usize])[0].intersects(groups);
    let mut place = y.front * grid.count[0] + x.front;

    let (columns, rows) = (x.trail(0), y.trail(0));
    grid.get([x.front - columns * x.sign, y.front - rows * y.sign]).ok_or(Unsure)?;
    for row in 0..rows + 1 {
        if (0..columns + 1).any(|column| blocks(place - column * x.stride - row * y.stride)) {
            return Err(Unsure);
        }
    }
    let is_on_line = |lane: &Lane| lane.is_still & (lane.next == lane.period) & !lane.has_length;
    let is_on_line = is_on_line(&x) | is_on_line(&y);
    let end = i64::from(way[0].abs().max(1)) * i64::from(way[1].abs().max(1));
    let [out_x, out_y] = [&x, &y].both(|lane| select(lane.is_still, end, lane.out));
    let until = end.min(out_x).min(out_y);

    let (mut due, mut before) = ([x.due(), y.due()], -1);
    loop {
        let (is_y, now) = (due[1] < due[0], due[0].min(due[1]));
        if now >= until {
            // Once its front is out of the grid, a ray is gone. A box may still brush the last cells.
            return if until == end || !x.has_length { Ok(None) } else { Err(Unsure) };
        }
        place += select(is_y, y.stride, x.stride);
        x.front += select(is_y, 0, x.sign);
        y.front += select(is_y, y.sign, 0);
        let trail = select(is_y, x.trail(now), y.trail(now));
        let (stride, sign) = (select(is_y, x.stride, y.stride), select(is_y, x.sign, y.sign));
        if blocks(place) || (1..trail + 1).any(|back| blocks(place - back * stride)) {
            let cells = (0..trail + 1).filter(|back| blocks(place - back * stride)).map(|back| {
                let (column, row) = (
                    x.front - select(is_y, back * sign, 0),
                    y.front - select(is_y, 0, back * sign),
                );
                Cell { column, row, kind: grid.kind(column, row) }
            });
            let mut is_subtle = (due[0] == due[1]) | (now == before) | is_on_line;
            let first = cells
                .inspect(|cell| is_subtle |= grid.blocks(cell.kind)[1].intersects(groups))
                .min();
            return if is_subtle { Err(Unsure) } else { Ok(first.map(|cell| (is_y.into(), cell))) };
        }
        let passed = [select(is_y, 0, x.period), select(is_y, y.period, 0)];
        (x.next, y.next) = (x.next + passed[0], y.next + passed[1]);
        (due, before) = (xy(|k| due[k] + passed[k]), now);
    }
}
