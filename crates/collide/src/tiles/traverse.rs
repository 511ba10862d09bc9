//! Grid traversal for rays and cast boxes: from line to line of a grid, up to the first full tile.
//!
//! It is exact, and gives up wherever the rules are subtle: at a corner, along a line, or at a shaped
//! tile.

use core::hint::select_unpredictable as select;

use crate::geometry::{Bounds, Moment};
use crate::math::xy;
use crate::model::Cells;
use crate::{Cell, Groups, Normal};

/// The first hit on a tile.
#[derive(Clone, Copy)]
pub(crate) struct TileHit {
    pub(crate) time: Moment,
    pub(crate) cell: Cell,
    pub(crate) normal: Normal,
    /// How far the move has come by then, to the nearest subpixel.
    pub(crate) way: [i32; 2],
}

/// It takes the full search to tell.
pub(crate) struct Unsure;

/// The first hit of a moving box on the solid tiles in `groups`. A ray is a box of no size.
#[inline(always)]
pub(crate) fn traverse(
    grid: &Cells,
    bounds: Bounds,
    way: [i32; 2],
    groups: Groups,
) -> Result<Option<TileHit>, Unsure> {
    if grid.overhang != [0; 2] {
        return Err(Unsure);
    }
    let Some((is_y, cell)) = first_tile(grid, bounds, way, groups)? else { return Ok(None) };
    // This puts the axis of the hit first, or back again.
    let turn = |[x, y]: [i32; 2]| [select(is_y, y, x), select(is_y, x, y)];
    let square = grid.square(cell);
    let gaps = xy(|k| (square.min[k] - bounds.max[k]).max(bounds.min[k] - square.max[k]));
    let ([gap, _], [along, across]) = (turn(gaps), turn(way));
    let (time, sign) = (Moment { n: gap.into(), d: along.abs().into() }, along >> 31 | 1);
    let normal = Normal(turn(Normal::along(0, -sign).0));
    Ok(Some(TileHit { time, cell, normal, way: turn([gap * sign, time.share_of(across)]) }))
}

/// The high 32 bits are a cell's row, and the low 32 its number. Adding moves both at once.
type Place = i64;

#[inline(always)]
fn is_solid(grid: &Cells, place: Place, groups: Groups) -> bool {
    grid.masks(grid.kind_at(place as u32 as usize)).solid.intersects(groups)
}

/// One axis of a traversal. Times are scaled by the product of the two speeds, so that they are whole.
#[derive(Clone, Copy)]
struct Lane {
    /// The column or row that the front starts in, and how many the box covers behind that.
    front: i32,
    trail: i32,
    sign: i32,
    /// The way to the next cell.
    stride: Place,
    /// When the front enters the next, and how long it takes to pass one.
    next: i64,
    period: i64,
    /// How much later than the front the back passes a place.
    lag: i64,
    /// When the front leaves the grid.
    out: i64,
    /// The move is a ray that runs along a line of the grid.
    is_on_line: bool,
}

impl Lane {
    const NEVER: i64 = i64::MAX;

    #[inline(always)]
    fn new(grid: &Cells, axis: usize, bounds: Bounds, way: [i32; 2]) -> Result<Self, Unsure> {
        let (length, is_back) = (bounds.size()[axis], way[axis] < 0);
        // This is the subpixel of the box that leads. That of a ray is the one that it goes into.
        let ahead = i32::from(length == 0);
        let lead = select(is_back, bounds.min[axis] - ahead, bounds.max[axis] - 1 + ahead);
        let (front, rest) = grid.split(axis, lead - grid.origin[axis]);
        let (size, count) = (grid.size[axis], grid.count[axis] as u32);
        if front >= count {
            return Err(Unsure);
        }
        let gap = select(is_back, rest as i32, size - 1 - rest as i32) + ahead;
        let (pace, is_still) = (i64::from(way[1 - axis].abs().max(1)), way[axis] == 0);
        let (next, period) = (i64::from(gap) * pace, i64::from(size) * pace);
        let out = next + period * i64::from(select(is_back, front, count - 1 - front));
        let sign = way[axis] >> 31 | 1;
        Ok(Self {
            front: front as i32,
            trail: if length == 0 { 0 } else { grid.split(axis, gap + length - 1).0 as i32 },
            sign,
            stride: i64::from(sign) * [1, 1 << 32 | i64::from(grid.count[0])][axis],
            next: select(is_still, Self::NEVER, next),
            period,
            lag: i64::from(length) * pace,
            out: select(is_still, Self::NEVER, out),
            is_on_line: is_still & (length == 0) & (gap == size),
        })
    }

    /// How many columns or rows a box covers at a time, behind that of its front.
    #[inline(always)]
    fn trail_at(self, now: i64) -> i32 {
        if self.next == Self::NEVER {
            return self.trail;
        }
        let mut left = self.next - self.period + self.lag - now;
        let mut count = i32::from(left > 0);
        while left > self.period {
            (left, count) = (left - self.period, count + 1);
        }
        count
    }
}

/// The cell of the first tile that a box hits, and whether it does so on the y axis.
#[inline(always)]
fn first_tile(
    grid: &Cells,
    bounds: Bounds,
    way: [i32; 2],
    groups: Groups,
) -> Result<Option<(bool, Cell)>, Unsure> {
    let (mut x, mut y) = (Lane::new(grid, 0, bounds, way)?, Lane::new(grid, 1, bounds, way)?);
    let is_ray = bounds.min == bounds.max;
    let mut place = i64::from(y.front) << 32 | i64::from(y.front * grid.count[0] + x.front);

    grid.get([x.front - x.trail * x.sign, y.front - y.trail * y.sign]).ok_or(Unsure)?;
    for row in 0..i64::from(y.trail) + 1 {
        for column in 0..i64::from(x.trail) + 1 {
            if is_solid(grid, place - column * x.stride - row * y.stride, groups) {
                return Err(Unsure);
            }
        }
    }
    let end = i64::from(way[0].abs().max(1)) * i64::from(way[1].abs().max(1));
    let (until, mut before) = (end.min(x.out).min(y.out), -1);
    let (is_y, now, trail, back) = loop {
        let (is_y, now) = (y.next < x.next, x.next.min(y.next));
        if now >= until {
            // Once its front is out of the grid, a ray is gone. A box may still brush the last cells.
            return if until == end || is_ray { Ok(None) } else { Err(Unsure) };
        }
        place += select(is_y, y.stride, x.stride);
        let trail = if is_ray { 0 } else { select(is_y, x, y).trail_at(now) };
        let (trail, back) = (i64::from(trail), -select(is_y, x.stride, y.stride));
        // Most boxes are across one cell or two, and then this asks no question about which.
        let is_hit = is_solid(grid, place, groups);
        if is_hit | (!is_ray && is_solid(grid, place + trail * back, groups))
            || (trail > 1
                && (1..trail).any(move |behind| is_solid(grid, place + behind * back, groups)))
        {
            break (is_y, now, trail, back);
        }
        x.next += select(is_y, 0, x.period);
        y.next += select(is_y, y.period, 0);
        before = now;
    };

    let mut is_subtle = (x.next == y.next) | (now == before) | x.is_on_line | y.is_on_line;
    let (mut first, mut kind) = (Place::MAX, 0u32);
    // A box takes at least two turns, so that their number is seldom a surprise.
    for behind in 0..trail.max(i64::from(!is_ray)) + 1 {
        let place = place + behind.min(trail) * back;
        let own = grid.kind_at(place as u32 as usize);
        let is_solid = grid.masks(own).solid.intersects(groups);
        is_subtle |= is_solid & !grid.masks(own).full.intersects(groups);
        let is_first = is_solid & (place < first);
        (first, kind) = (select(is_first, place, first), select(is_first, own.into(), kind));
    }
    let row = (first >> 32) as i32;
    let cell = Cell { column: first as i32 - row * grid.count[0], row, kind: kind as u16 };
    if is_subtle { Err(Unsure) } else { Ok(Some((is_y, cell))) }
}
