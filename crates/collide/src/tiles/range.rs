//! Makes a tile cache from a survey, and tells the hits of the moves that a cache covers.

use core::hint::select_unpredictable as select;

use super::Survey;
use crate::geometry::{Bounds, Hull};
use crate::math::{Both, xy};
use crate::model::{BodyConfig, Cells};
use crate::store::{Index, Sides, Space, TileCache};
use crate::{Cell, Fx, Groups, Normal};

impl Survey {
    /// The cache for more moves like the surveyed one, once the body is at `end`.
    #[inline]
    pub(crate) fn cache(&self, space: &Space, body: &BodyConfig, end: [i32; 2]) -> TileCache {
        self.try_cache(space, body, end).unwrap_or(TileCache::NONE)
    }

    #[inline]
    fn try_cache(&self, space: &Space, body: &BodyConfig, end: [i32; 2]) -> Option<TileCache> {
        let (start, here) = (self.hull.bounds.min, Bounds::point(end));
        let allowed = Index::cell_of(self.hull.bounds.shift(end))
            .intersection(Bounds::WORLD.shift([-self.hull.radius; 2]));
        let mut range = self.range.intersection(allowed.shift(xy(|k| -start[k])));

        // On each axis that was stopped, the full tiles that the next move would press on become a side.
        let (mut signs, mut grid) = ([0; 2], None);
        for axis in (0..2).filter(|&axis| end[axis] != self.delta[axis]) {
            let (Some((slot, [low, high])), across) = (self.wall(end, axis), 1 - axis) else {
                continue;
            };
            let is_narrow = self.hull.radius > 0
                || self.hull.bounds.size()[across] <= space.grids[slot.into()].size[across];
            // A nudge is the solver's business, and `cached_cells` lists two cells of one grid at most.
            if body.nudge > Fx::ZERO || !is_narrow || *grid.get_or_insert(slot) != slot {
                return None;
            }
            signs[axis] = self.delta[axis].signum();
            let (min, max) = (
                xy(|k| if k == axis { end[k] } else { low }),
                xy(|k| if k == axis { end[k] } else { high }),
            );
            range = range.intersection(Bounds { min, max });
        }

        // Nothing else may be in the range, nor flush with it beyond a side.
        for &(zone, tile_of) in &self.solids {
            let beyond = select(tile_of == grid, [0; 2], signs);
            self.exclude(&mut range, end, zone.sweep(beyond.both(|sign| -sign)));
        }
        for &(zone, is_box) in &self.sensors {
            if is_box && zone.overlaps(here) {
                range = range.intersection(self.core(zone));
            } else {
                self.exclude(&mut range, end, zone);
            }
        }
        range
            .holds(here)
            .then(|| TileCache::new(range.shift(start), Sides::stopping(signs), grid.unwrap_or(0)))
    }

    /// The slot of the grid whose full tiles a body at `end` presses on along `axis`, and how far the body can
    /// go across that axis and still press on them.
    #[inline]
    fn wall(&self, end: [i32; 2], axis: usize) -> Option<(u16, [i32; 2])> {
        let (is_forward, across) = (self.delta[axis] > 0, 1 - axis);
        let is_beside = |&(_, [low, high]): &(u16, [i32; 2])| (low..=high).contains(&end[across]);
        // The tiles come in order along the wall, so one pass joins them up.
        let mut wall = None::<(u16, [i32; 2])>;
        for &(zone, tile_of) in &self.solids {
            let is_flush = select(is_forward, zone.min[axis], zone.max[axis]) == end[axis];
            let (Some(slot), core) = (tile_of.filter(|_| is_flush), self.core(zone)) else {
                continue;
            };
            match &mut wall {
                Some((own, [_, high])) if *own == slot && core.min[across] <= *high + 1 => {
                    *high = core.max[across]
                }
                Some(wall) if is_beside(wall) => break,
                _ => wall = Some((slot, [core.min[across], core.max[across]])),
            }
        }
        wall.filter(is_beside)
    }

    /// Cuts `range` back until it is clear of `zone`, on the axis that would get to the zone last.
    /// If `end` is in the zone, that cuts `end` off.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn exclude(&self, range: &mut Bounds, end: [i32; 2], zone: Bounds) {
        if !zone.overlaps(*range) {
            return;
        }
        let is_ahead = xy(|k| zone.min[k] >= end[k]);
        let [x, y] = xy(|k| {
            let gap = (zone.min[k] - end[k]).max(end[k] - zone.max[k]);
            let is_coming = select(is_ahead[k], self.delta[k] > 0, self.delta[k] < 0);
            let time =
                select(is_coming, i64::from(gap) * i64::from(self.delta[1 - k].abs()), i64::MAX);
            select(gap < 0, -1, time)
        });
        for (k, is_cut) in [x >= y, x < y].into_iter().enumerate() {
            range.max[k] = select(is_cut & is_ahead[k], zone.min[k], range.max[k]);
            range.min[k] = select(is_cut & !is_ahead[k], zone.max[k], range.min[k]);
        }
    }
}

/// The one or two cells that a body hits on a side in its tile cache, and how many they are.
/// Full tiles in `blocking` stop the body.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn cached_cells(
    grid: &Cells,
    Hull { bounds, radius }: Hull,
    normal: Normal,
    blocking: Groups,
) -> ([Cell; 2], u8) {
    // The side is one subpixel outside the body. A circle touches it only at its middle.
    let (axis, inset) = (usize::from(normal.0[0] == 0), (radius - 1).max(0));
    let (is_ahead, across) = (normal.0[0] + normal.0[1] < 0, 1 - axis);
    let edge = select(is_ahead, bounds.max[axis], bounds.min[axis] - 1);
    let line = grid.split(axis, edge - grid.origin[axis]).0 as i32;
    let ends = [bounds.min[across] + inset, bounds.max[across] - 1 - inset];
    let ends = ends.both(|end| grid.split(across, (end - grid.origin[across]).max(0)).0 as i32);
    let ends = [ends[0], ends[1].min(grid.count[across] - 1)];
    let at = |end: i32| (select(axis == 0, line, end), select(axis == 0, end, line));
    let kinds = ends.both(|end| {
        let (column, row) = at(end);
        grid.kind_at(row.wrapping_mul(grid.count[0]).wrapping_add(column) as u32 as usize)
    });
    let [first, last] = kinds.both(|kind| grid.masks(kind).full.intersects(blocking));
    let cell = |end: i32, kind: u32| Cell { column: at(end).0, row: at(end).1, kind: kind as u16 };
    let kinds = kinds.both(u32::from);
    let lowest = cell(select(first, ends[0], ends[1]), select(first, kinds[0], kinds[1]));
    ([lowest, cell(ends[1], kinds[1])], 1 + u8::from(first & last & (ends[0] != ends[1])))
}
