//! The quick way to renew a tile cache: a look at a *quad* of two by two cells, with hardly a branch.
//!
//! The cells are the one that the body's back is in, and those ahead of it. On each axis, one line of
//! the grid runs between them. Which cells are solid, and where the body is against the two lines,
//! decide the move. So the answer is in a table.
//!
//! ```text
//!   ┌───────┬───────┐
//!   │  ■→   │ next  │     The body may cross a line unless a tile is ahead of it there.
//!   ├──↓────┼───────┤     If one is, and the move reaches it, that is a side.
//!   │ next  │corner │
//!   └───────┴───────┘
//! ```

use core::hint::select_unpredictable as select;

use super::cached_cells;
use super::lane::{LONGEST, Lane, rules};
use crate::geometry::{Bounds, Hull, Moment};
use crate::limits::{MAX_COORDINATE, MAX_LENGTH};
use crate::math::xy;
use crate::model::{BodyConfig, Cells, Log, Record};
use crate::store::{BodyState, Flags, Index, Sides, Space, TileCache};
use crate::{CellList, GridId, Groups, Response, Time, Vec2};

/// The displacements that a quad covers at most, in subpixels.
const REACH: Bounds = Bounds { min: [-2 * LONGEST; 2], max: [2 * LONGEST; 2] };

/// How far from its move a body looks where there is no grid.
const OPEN: i32 = 16 * 256;

/// No quad takes a body out of the range of coordinates, if its corner is this near to the origin.
const SAFE: i32 = MAX_COORDINATE.raw() - 2 * MAX_LENGTH.raw();

/// A move within a quad, which meets nothing but the faces of full tiles.
#[derive(Clone, Copy)]
pub(crate) struct Quad {
    /// The displacements at which the body is beside a tile of each side, and meets nothing else.
    /// The end is not among them if the body slides off a side.
    range: Bounds,
    pub(crate) end: [i32; 2],
    /// The sides that stop the move, and the slot of their grid.
    pub(crate) sides: Sides,
    pub(crate) grid: u16,
}

impl Quad {
    /// Works out a move, unless anything but full tiles is near it or it may hit the corner of one.
    #[inline]
    pub(crate) fn new(
        space: &Space,
        state: &BodyState,
        config: &BodyConfig,
        delta: [i32; 2],
    ) -> Option<Self> {
        let is_safe = state.hull.bounds.min.iter().all(|at| (-SAFE..SAFE).contains(at));
        if !(is_safe
            && delta.iter().all(|part| (-LONGEST..LONGEST).contains(part))
            && state.flags.has(Flags::SENSED))
        {
            return None;
        }
        let mut grids = space.grids.iter();
        let mut quad = match grids.next() {
            Some((key, grid)) => Self::of_grid(key.slot, grid, state.hull, config, delta)?,
            None => Self::open(delta),
        };
        for (key, grid) in grids {
            quad = quad.and_grid(key.slot, grid, state.hull, config, delta)?;
        }
        // A nudge may take the body round what it hits, and an unstoppable body goes through.
        let goes_on = state.flags.has(Flags::NUDGES) | state.flags.has(Flags::UNSTOPPABLE);
        let area = || quad.area(state.hull.bounds);
        let is_unsure = (goes_on && quad.sides != Sides::NONE)
            || (space.wall_index.may_touch(state.hull.bounds.spread(REACH))
                && has_wall(space, area(), config));
        (!is_unsure).then_some(quad)
    }

    /// The move of a body at `corner` that its cache covers.
    #[inline(always)]
    pub(crate) fn cached(cache: &TileCache, corner: [i32; 2], delta: [i32; 2]) -> Self {
        let range = cache.range(corner).shift(xy(|k| -corner[k]));
        Self { range, end: cache.sides.clip(delta), sides: cache.sides, grid: cache.grid }
    }

    #[inline(always)]
    fn open(delta: [i32; 2]) -> Self {
        Self {
            range: Bounds::ORIGIN.sweep(delta).grow([OPEN; 2]),
            end: delta,
            sides: Sides::NONE,
            grid: 0,
        }
    }

    #[inline]
    fn of_grid(
        slot: u32,
        grid: &Cells,
        hull: Hull,
        config: &BodyConfig,
        delta: [i32; 2],
    ) -> Option<Self> {
        let lanes =
            (Lane::new(grid, 0, hull.bounds, delta[0]), Lane::new(grid, 1, hull.bounds, delta[1]));
        let (Some(x), Some(y)) = lanes else {
            return (!grid.bounds().touches(hull.bounds.spread(REACH))).then(|| Self::open(delta));
        };
        let (noticed, blocking) = (config.responses.noticed(), config.responses.blocking());
        let (mut solid, mut full, mut shaped) = (0, Groups::NONE, Groups::NONE);
        for kind in grid.two_by_two([x.first, y.first]) {
            let masks = grid.masks(kind);
            solid = 2 * solid + usize::from(masks.full.intersects(blocking));
            (full, shaped) = (full | masks.full, shaped | masks.shaped);
        }
        let special = config.responses.at_least(Response::Bounce) | noticed & !blocking;
        if shaped.intersects(noticed) || full.intersects(special) {
            return None;
        }
        let (sides, [x_rule, y_rule]) = rules(solid, &x, &y)?;
        let grip = hull.radius.max(1);
        let ([left, right], x_end) = x.follow(x_rule, grip, y.arrives())?;
        let ([top, bottom], y_end) = y.follow(y_rule, grip, x.arrives())?;
        let range = Bounds { min: [left, top], max: [right, bottom] };
        Some(Self { range, end: [x_end, y_end], sides: *sides, grid: slot.try_into().ok()? })
    }

    /// Takes in one more grid. Only one may stop the move, and the others must have room for all of it.
    #[inline(never)]
    fn and_grid(
        self,
        slot: u32,
        grid: &Cells,
        hull: Hull,
        config: &BodyConfig,
        delta: [i32; 2],
    ) -> Option<Self> {
        let other = Self::of_grid(slot, grid, hull, config, delta)?;
        let [first, second] =
            if other.sides == Sides::NONE { [self, other] } else { [other, self] };
        let range = first.range.intersection(second.range);
        (second.sides == Sides::NONE).then_some(Self { range, ..first })
    }

    /// The box that a body in `bounds` stays in, during this move and all that the next cache covers.
    #[inline(always)]
    pub(crate) fn area(&self, bounds: Bounds) -> Bounds {
        bounds.spread(self.range.union(Bounds::point(self.end)))
    }

    /// Whether the body is flush with all its sides from the start, as in a move that a cache covers.
    #[inline(always)]
    pub(crate) fn is_flush(&self) -> bool {
        self.sides.clip(self.end) == self.end
    }

    /// The cache for more moves like this one, for a body that has gone from `bounds` by `end`.
    #[inline(always)]
    pub(crate) fn cache(&self, bounds: Bounds, end: [i32; 2]) -> TileCache {
        let corners = self.range.shift(bounds.min).intersection(Index::cell_of(bounds.shift(end)));
        let [x, y] = xy(|k| (self.range.min[k] <= end[k]) & (end[k] <= self.range.max[k]));
        select(x & y, TileCache::new(corners, self.sides, self.grid), TileCache::NONE)
    }

    /// Logs the hit on each side, in no order.
    #[inline]
    pub(crate) fn log_hits(&self, space: &Space, slot: u32, delta: [i32; 2], log: &mut Log) {
        let state = space.state(slot);
        for normal in self.sides {
            let (axis, key) = (usize::from(normal.0[0] == 0), space.grids.key(self.grid.into()));
            let (time, position, touching) = match self.end[axis] {
                0 => (Time::START, state.hull.position(), state.hull),
                _ => self.arrival(state.hull, delta, axis),
            };
            let (cells, count) =
                cached_cells(&space.grids[key.slot], touching, normal, state.masks[1]);
            let hit = Record::hit(time, state.id(slot), position, GridId(key).into(), normal);
            let cells = CellList::few(cells, count).store(&mut log.cells);
            log.records.push(Record { cells, ..hit });
        }
    }

    /// When and where the body comes up to its side on `axis`, and a hull that touches what it does then.
    #[inline(always)]
    fn arrival(&self, hull: Hull, delta: [i32; 2], axis: usize) -> (Time, Vec2, Hull) {
        let (time, across) = (Moment::new(self.end[axis].into(), delta[axis].into()), 1 - axis);
        let way = i64::from(delta[across]) * time.n;
        let (whole, part) = (way.div_euclid(time.d) as i32, way.rem_euclid(time.d));
        let swept = Bounds::ORIGIN.sweep(self.end);
        let at = |is_over: bool| {
            let aside = (whole + i32::from(is_over)).max(swept.min[across]).min(swept.max[across]);
            hull.shift(xy(|k| select(k == axis, self.end[k], aside)))
        };
        // A body that is between two subpixels has both of them covered. A circle's centre is in the first.
        let bounds = at(false).bounds.union(at(part > 0).bounds);
        let radius = hull.radius + i32::from(hull.radius > 0 && bounds != at(false).bounds);
        (time.into(), at(2 * part >= time.d).position(), Hull { bounds, radius })
    }
}

/// Whether a wall that the body notices touches `area`.
#[inline(never)]
fn has_wall(space: &Space, area: Bounds, config: &BodyConfig) -> bool {
    let mut is_found = false;
    space.wall_parts(area, config.responses.noticed(), |_| is_found = true);
    is_found
}
