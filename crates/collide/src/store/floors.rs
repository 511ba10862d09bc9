//! Finding the floor that a body stands on, and the bodies that stand on a floor.

use super::classes::FLOORS;
use super::{Flags, Interest, Space};
use crate::geometry::{Bounds, Hull};
use crate::limits::MAX_LENGTH;
use crate::math::xy;
use crate::model::Cells;
use crate::{Cell, GridId, Groups, Vec2};

/// The floor that a body stands on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ground {
    Body(u32),
    Cell(GridId, Cell),
}

/// The sum of two moves, cut to the longest that is allowed.
#[inline]
pub(crate) fn plus(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    xy(|k| (a[k] + b[k]).clamp(-MAX_LENGTH.raw(), MAX_LENGTH.raw()))
}

/// The centre of a hull, rounded down to a subpixel.
#[inline]
fn centre(Hull { bounds, .. }: Hull) -> [i32; 2] {
    xy(|k| bounds.min[k] + (bounds.size()[k] >> 1))
}

impl Cells {
    /// The cell under the centre of a hull, if its kind is a floor.
    #[inline(always)]
    fn floor_under(&self, hull: Hull) -> Option<Cell> {
        let centre = centre(hull);
        let cell = self.get(xy(|k| self.split(k, centre[k] - self.origin[k]).0 as i32))?;
        (self.floor(cell.kind).riders != Groups::NONE).then_some(cell)
    }
}

impl Space {
    /// Whether a kind of tile in any grid is a floor.
    #[inline]
    pub(crate) fn has_floor_tiles(&self) -> bool {
        self.grids.iter().any(|(_, grid)| !grid.floors.is_empty())
    }

    /// The one floor that carries a body. A floor that is a body comes before any tile.
    #[inline]
    pub(crate) fn ground(&self, slot: u32) -> Option<Ground> {
        let flags = self.state(slot).flags;
        if !flags.has(Flags::ACTIVE) || flags.has(Flags::ATTACHED) {
            return None;
        }
        let is_near = self.classes.has_floors()
            && self.body_index.may_touch_any(self.state(slot).hull.bounds, |class| class == FLOORS);
        let body = is_near.then(|| self.floor_body(slot)).flatten();
        body.map(Ground::Body).or_else(|| self.floor_cell(slot))
    }

    /// What a floor adds to a move, besides its own move.
    #[inline]
    pub(crate) fn drift(&self, ground: Ground) -> [i32; 2] {
        match ground {
            Ground::Body(floor) => self.config(floor).floor.drift.raw(),
            Ground::Cell(grid, cell) => self.grids[grid.0.slot].floor(cell.kind).drift.raw(),
        }
    }

    /// A body's move, with the drift of any floor that it stands on.
    #[inline]
    pub(crate) fn with_drift(&self, slot: u32, delta: [i32; 2]) -> [i32; 2] {
        self.ground(slot).map_or(delta, |ground| plus(delta, self.drift(ground)))
    }

    /// The smallest floor under a body's centre. Of two as small, what they are decides, and not their ids.
    /// A floor stands on no other, or two could carry each other.
    #[inline(never)]
    fn floor_body(&self, slot: u32) -> Option<u32> {
        let config = Some(self.config(slot)).filter(|config| !config.is_floor())?;
        let (dot, mut best) = (Hull::dot(Vec2::from_raw(centre(self.state(slot).hull))), None);
        let rank = |floor: u32| {
            let state = self.state(floor);
            let [width, height] = state.hull.bounds.size();
            (
                i64::from(width) * i64::from(height),
                state.hull,
                state.velocity,
                self.config(floor),
                floor,
            )
        };
        self.floors_near(dot.bounds, |floor| {
            let carries = self.config(floor).floor.riders.intersects(config.groups)
                && self.state(floor).hull.overlaps(dot)
                && !self.is_ignored([slot, floor], [slot, floor]);
            if carries && best.is_none_or(|best| rank(floor) < rank(best)) {
                best = Some(floor);
            }
        });
        best
    }

    /// The cell under a body's centre, if its kind carries the body. Of those in several grids, the drift decides.
    #[inline]
    fn floor_cell(&self, slot: u32) -> Option<Ground> {
        let mut best = None;
        for (key, grid) in self.grids.iter().filter(|(_, grid)| !grid.floors.is_empty()) {
            let Some(cell) = grid.floor_under(self.state(slot).hull) else { continue };
            let floor = grid.floor(cell.kind);
            if floor.riders.intersects(self.config(slot).groups)
                && best.is_none_or(|best| self.drift(best) <= floor.drift.raw())
            {
                best = Some(Ground::Cell(GridId(key), cell));
            }
        }
        best
    }

    /// Whether a cell that would carry a body in `groups` touches `area`.
    #[inline]
    pub(crate) fn has_floor_cell_in(&self, area: Bounds, groups: Groups) -> bool {
        self.has_floor_tiles() && self.finds_floor_cell(area, groups)
    }

    #[inline(never)]
    fn finds_floor_cell(&self, area: Bounds, groups: Groups) -> bool {
        let mut is_found = false;
        for (_, grid) in self.grids.iter().filter(|(_, grid)| !grid.floors.is_empty()) {
            grid.touching(
                area,
                |kind| grid.floor(kind).riders.intersects(groups),
                |_| is_found = true,
            );
        }
        is_found
    }

    /// Visits at least the active floors that touch `area`.
    #[inline]
    pub(crate) fn floors_near(&self, area: Bounds, visit: impl FnMut(u32)) {
        self.body_index.near(area, |class| class == FLOORS, visit);
    }

    /// Visits the bodies that a cell carries, each with that cell.
    pub(crate) fn cell_riders(&self, mut visit: impl FnMut(u32, Ground)) {
        for (key, grid) in self.grids.iter().filter(|(_, grid)| !grid.floors.is_empty()) {
            for (state, slot) in self.states.iter().zip(0..) {
                if let Some(cell) = grid.floor_under(state.hull)
                    && self.ground(slot) == Some(Ground::Cell(GridId(key), cell))
                {
                    visit(slot, Ground::Cell(GridId(key), cell));
                }
            }
        }
    }

    /// Visits the bodies that a floor carries, in any order.
    pub(crate) fn riders(&self, floor: u32, mut visit: impl FnMut(u32)) {
        let bounds = self.state(floor).hull.bounds;
        let interest = Interest { groups: Groups::NONE, noticed: self.config(floor).floor.riders };
        self.bodies_near(bounds, interest, |slot| {
            if self.state(slot).hull.bounds.touches(bounds)
                && self.ground(slot) == Some(Ground::Body(floor))
            {
                visit(slot);
            }
        });
    }
}
