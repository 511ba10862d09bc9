//! The short cut for the most common move: no other body is near, and either nothing at all is in
//! the way, or a box slides by at most a cell among full tiles.
//!
//! The cells that the move could touch become the bits of one word, eight to a row, counted from
//! the back of the box in the direction of the move. Each axis crosses at most one line of the
//! grid, so each has one question: is a bit set beyond that line, in the rows or columns that the
//! box covers just then?

use core::hint::select_unpredictable as select;

use crate::geometry::{Bounds, Moment};
use crate::math::xy;
use crate::model::{Actor, Cells, Log, Record};
use crate::sort::sort;
use crate::space::Space;
use crate::{BodyId, Cell, EventKind, GridId, Groups, Normal, Response, Time, Vec2};

/// The bits of the first column, and of the first row. The next is this many bits further.
const FIRST: [u64; 2] = [0x0101_0101_0101_0101, 0xFF];
const STRIDE: [u32; 2] = [1, 8];

/// A move that needs no solver.
#[derive(Clone, Copy)]
pub(crate) struct Glide<'a> {
    pub(crate) end: [i32; 2],
    start: [i32; 2],
    wish: [i32; 2],
    /// The grid that it comes near, and the column and row of bit 0.
    grid: Option<(GridId, &'a Cells, [i32; 2])>,
    /// The cells that block each axis.
    hits: [u64; 2],
    /// Whether that is by a corner alone.
    cornered: bool,
}

impl<'a> Glide<'a> {
    /// `None` if it takes the solver to tell.
    #[inline(always)]
    pub(crate) fn new(space: &'a Space, actor: &Actor, wish: [i32; 2]) -> Option<Self> {
        let Actor { manner, hull, .. } = actor;
        let start = hull.bounds.min;
        let mut glide = Self { end: wish, start, wish, grid: None, hits: [0; 2], cornered: false };
        if manner.unstoppable {
            return Some(glide);
        }
        let groups = manner.responses.solid();
        if space.is_cluttered(hull.bounds.sweep(wish), groups[0]) {
            return None;
        }
        for (key, grid) in space.grids.iter() {
            let lanes = Lane::both(grid, hull.bounds, wish);
            let solid = read(grid, &lanes, groups)?;
            if solid == 0 {
                continue;
            }
            let is_fast = (lanes[0].speed > grid.size[0]) | (lanes[1].speed > grid.size[1]);
            let starts_inside = solid & !(lanes[0].next | lanes[1].next) != 0;
            if is_fast
                | starts_inside
                | glide.grid.is_some()
                | (hull.radius | manner.nudge.raw() != 0)
            {
                return None;
            }
            (glide.hits, glide.cornered) = hits(solid, &lanes);
            glide.end =
                xy(|k| if glide.hits[k] == 0 { wish[k] } else { lanes[k].gap * lanes[k].sign });
            glide.grid = Some((GridId(key), grid, xy(|k| lanes[k].back)));
        }
        Some(glide)
    }

    /// The longest move on an axis that is never too fast: the shortest side of any cell.
    pub(super) fn top_speed(space: &Space) -> i32 {
        space.grids.iter().flat_map(|(_, grid)| grid.size).min().unwrap_or(i32::MAX)
    }

    /// Only what faces do to the move at its very start.
    pub(super) fn at_start(mut self) -> Self {
        for axis in 0..2 {
            if self.cornered || self.end[axis] != 0 {
                (self.end[axis], self.hits[axis]) = (self.wish[axis], 0);
            }
        }
        self
    }

    /// Logs the hits, in order.
    #[inline(always)]
    pub(crate) fn log(&self, body: BodyId, log: &mut Log) {
        let Some((grid_id, grid, back)) = self.grid else { return };
        let sign = xy(|k| self.wish[k] >> 31 | 1);
        let cell = |bit: u32| {
            let (column, row) =
                (back[0] + (bit % 8) as i32 * sign[0], back[1] + (bit / 8) as i32 * sign[1]);
            Cell { column, row, kind: grid.kind(column, row) }
        };
        // Of two hits at one time, the one with the lower normal is the first.
        let [x, y] = xy(|k| i64::from(self.end[k].abs()) * i64::from(self.wish[1 - k].abs()));
        let mut is_y =
            (self.hits[0] == 0) | ((self.hits[1] != 0) & (2 * x + i64::from(sign[0] < 0) > 2 * y));
        for _ in 0..usize::from(self.hits[0] != 0) + usize::from(self.hits[1] != 0) {
            let (bits, first) = (select(is_y, self.hits[1], self.hits[0]), log.cells.len());
            let (low, high) = (bits.trailing_zeros(), 63 - bits.leading_zeros());
            let reversed = select(is_y, sign[0], sign[1]) < 0;
            let count = if bits & !(1 << low | 1 << high) == 0 {
                // One cell or two: writing two costs less than asking which.
                log.cells.extend_from_slice(&[
                    cell(select(reversed, high, low)),
                    cell(select(reversed, low, high)),
                ]);
                1 + usize::from(low != high)
            } else {
                log.cells.extend((low..=high).filter(|bit| bits >> bit & 1 == 1).map(cell));
                sort(&mut log.cells[first..]);
                log.cells.len() - first
            };
            let (time, way) = match select(is_y, self.end[1], self.end[0]) {
                0 => (Time::START, [0; 2]),
                _ => self.when_blocked(is_y.into()),
            };
            log.records.push(Record {
                time,
                body,
                other: grid_id.into(),
                kind: EventKind::Hit,
                normal: select(is_y, Normal::along(1, -sign[1]), Normal::along(0, -sign[0])),
                response: Response::Slide,
                position: Vec2::from_raw(xy(|k| self.start[k] + way[k])),
                cells: [first as u32, (first + count) as u32],
            });
            is_y = !is_y;
        }
    }

    /// When an axis is blocked, and how far the box has come by then.
    #[inline]
    fn when_blocked(self, axis: usize) -> (Time, [i32; 2]) {
        let time = Moment::new(self.end[axis].into(), self.wish[axis].into());
        let way = xy(|k| time.share_of(self.wish[k]).clamp(self.end[k].min(0), self.end[k].max(0)));
        (time.into(), way)
    }
}

/// The cells that block. `None` if there are too many to read, or if one that blocks is not a full
/// tile to slide along.
#[inline(always)]
fn read(grid: &Cells, [x, y]: &[Lane; 2], [blocking, turning]: [Groups; 2]) -> Option<u64> {
    let (mut solid, mut all) = (0, [Groups::NONE; 2]);
    let mut note = |bit: u32, kind: u16| {
        let [groups, shaped] = grid.blocks(kind);
        solid |= u64::from(groups.intersects(blocking)) << bit;
        all = [all[0] | groups, all[1] | shaped];
    };
    let is_inside =
        |lane: &Lane, count: i32| (lane.back as u32).max(lane.front as u32) < count as u32;
    if (x.span | y.span < 2) & is_inside(x, grid.count[0]) & is_inside(y, grid.count[1]) {
        // With no loop there is no branch to guess wrong. Reading a cell twice does no harm.
        note(0, grid.kind(x.back, y.back));
        note(x.span, grid.kind(x.front, y.back));
        note(8 * y.span, grid.kind(x.back, y.front));
        note(8 * y.span + x.span, grid.kind(x.front, y.front));
    } else if x.span | y.span < 8 {
        for (column, row) in
            (0..y.span + 1).flat_map(|row| (0..x.span + 1).map(move |column| (column, row)))
        {
            if let Some(cell) =
                grid.get([x.back + column as i32 * x.sign, y.back + row as i32 * y.sign])
            {
                note(8 * row + column, cell.kind);
            }
        }
    } else {
        return None;
    }
    ((all[0] & turning) | (all[1] & blocking) == Groups::NONE).then_some(solid)
}

/// The cells that block each axis, and whether it is a corner that does.
#[inline(always)]
fn hits(solid: u64, lanes: &[Lane; 2]) -> ([u64; 2], bool) {
    let when = |condition: bool, bits: u64| u64::from(condition).wrapping_neg() & bits;
    // Times are compared by cross-multiplying: a distance on one axis by the speed on the other.
    let scaled = |k: usize, distance: i32| i64::from(distance) * i64::from(lanes[1 - k].speed);
    let arrives = xy(|k| scaled(k, lanes[k].gap));
    let ahead = xy(|k| solid & lanes[k].next);
    // What an axis meets if the other is still moving, and if the other has been blocked.
    let free = xy(|k| {
        let (o, other) = (1 - k, &lanes[1 - k]);
        let behind = when(scaled(o, other.leave) <= arrives[k], FIRST[o]);
        ahead[k] & !(behind | when(arrives[o] >= arrives[k], other.next))
    });
    let mut hits = xy(|k| {
        let (o, other) = (1 - k, &lanes[1 - k]);
        let held = ahead[k] & !(other.next | when(other.leave <= other.gap, FIRST[o]));
        select((arrives[o] < arrives[k]) & (free[o] != 0), held, free[k])
    });
    let cornered =
        (arrives[0] == arrives[1]) & (hits[0] | hits[1] == 0) & (ahead[0] & ahead[1] != 0);
    if cornered {
        let corner = ahead[0] & ahead[1];
        hits = if lanes[1].speed <= lanes[0].speed { [0, corner] } else { [corner, 0] };
    }
    (hits, cornered)
}

/// One axis of a move, in columns or rows.
struct Lane {
    sign: i32,
    speed: i32,
    /// The one that the back of the box starts in, and the one that its front would end in.
    back: i32,
    front: i32,
    span: u32,
    /// The bits of the one that its front enters, if any, and after what distance.
    next: u64,
    gap: i32,
    /// After what distance its back has left the first.
    leave: i32,
}

impl Lane {
    #[inline(always)]
    fn both(grid: &Cells, bounds: Bounds, wish: [i32; 2]) -> [Self; 2] {
        let ([dx, dy], [w, h]) = (wish, grid.size);
        match grid.shifts {
            Some([x, y]) => [
                Self::new(grid, 0, bounds, dx, |n| n >> x),
                Self::new(grid, 1, bounds, dy, |n| n >> y),
            ],
            None => [
                Self::new(grid, 0, bounds, dx, |n| n.div_euclid(w)),
                Self::new(grid, 1, bounds, dy, |n| n.div_euclid(h)),
            ],
        }
    }

    /// `cells` says how many whole cells a distance is.
    #[inline(always)]
    fn new(
        grid: &Cells,
        axis: usize,
        bounds: Bounds,
        wish: i32,
        cells: impl Fn(i32) -> i32,
    ) -> Self {
        // A move toward lower coordinates is worked out in the mirror, where step `n` is `!n`.
        let (mirror, size, length) = (wish >> 31, grid.size[axis], bounds.size()[axis]);
        let back = (bounds.min[axis] - grid.origin[axis] + ((length - 1) & mirror)) ^ mirror;
        let (speed, front) = (wish.abs(), back + length - 1);
        let (first, last, reached) = (cells(back), cells(front), cells(front + speed));
        let span = (reached - first) as u32;
        Self {
            sign: mirror | 1,
            speed,
            back: first ^ mirror,
            front: reached ^ mirror,
            span,
            next: (u64::from(reached != last) * FIRST[axis]).wrapping_shl(span * STRIDE[axis]),
            gap: (last + 1) * size - 1 - front,
            leave: (first + 1) * size - back,
        }
    }
}
