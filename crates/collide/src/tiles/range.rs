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
    #[inline(always)]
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
#[inline(always)]
pub(crate) fn cached_cells(
    grid: &Cells,
    Hull { bounds, radius }: Hull,
    normal: Normal,
    blocking: Groups,
) -> ([Cell; 2], u8) {
    // These are the first and the last subpixel along the side, just outside the body.
    // A circle touches only at its middle.
    let inset = (radius - 1).max(0);
    let [columns, rows] = xy(|k| {
        let sign = normal.0[k] >> 30;
        let inset = select(sign == 0, inset, 0);
        let [low, high] = [bounds.min[k] - sign + inset, bounds.max[k] - 1 - sign - inset];
        let ends = [select(sign < 0, high, low), select(sign > 0, low, high)];
        xy(|end| grid.line_at(k, ends[end]).min(grid.count[k] - 1).max(0))
    });
    let cells = xy(|end| {
        let (column, row) = (columns[end], rows[end]);
        Cell { column, row, kind: grid.kind_at((row * grid.count[0] + column) as usize) }
    });
    let [first, last] = xy(|end| grid.masks(cells[end].kind).full.intersects(blocking));
    let differ = (columns[0] != columns[1]) | (rows[0] != rows[1]);
    ([cells[usize::from(!first)], cells[1]], 1 + u8::from(first & last & differ))
}
