//! What a body remembers of the solids round it, so that most moves need not look at them.
//!
//! A body stays among the same cells for many ticks, and one that slides along a wall hits it in
//! each. Its *berth* is the box of places over which that holds.
//!
//! ```text
//!   ┌ ─ ─ ─ ┐         ┌ ─ ┐███
//!     ■ →               ■→ ███
//!   └ ─ ─ ─ ┘         └ ↓ ┘███
//!   in the open       leaning on a wall
//! ```

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::Space;
use crate::geometry::Bounds;
use crate::math::xy;
use crate::model::{Actor, Cells, Key, Leeway, Sides};
use crate::{GridId, Groups};

/// How far a berth among walls reaches from where it was found, in steps.
const MARGIN: i32 = 16 * 256;

/// The tiles that a move leans on, and nothing else happens to it.
#[derive(Clone, Copy)]
pub(crate) struct Lean {
    /// Names nothing if there are no sides.
    pub(crate) grid: GridId,
    pub(crate) sides: Sides,
    /// On each axis, all ones, or 0 if the tiles stop it.
    free: [i8; 2],
    /// The body has nothing to do with any other, or with a sensor.
    pub(crate) aloof: bool,
}

impl Lean {
    pub(crate) const NONE: Self = Self {
        grid: GridId(Key { slot: 0, generation: 0 }),
        sides: Sides::NONE,
        free: [-1; 2],
        aloof: false,
    };

    /// What is left of the move.
    #[inline(always)]
    pub(crate) fn rest(&self, wish: [i32; 2]) -> [i32; 2] {
        xy(|k| wish[k] & i32::from(self.free[k]))
    }
}

/// The moves of one body that all lean on the same tiles, or on none.
#[derive(Clone, Copy)]
struct Berth {
    /// The range of a [`Leeway`]: where it starts, and how far it goes on.
    from: [i32; 2],
    span: [u32; 2],
    /// The [`Berths::revision`] that it was found in, or 0 once the body has left it.
    revision: u32,
    lean: Lean,
}

impl Berth {
    const NONE: Self = Self { from: [0; 2], span: [0; 2], revision: 0, lean: Lean::NONE };

    #[inline(always)]
    fn spans(&self, axis: usize, value: i32) -> bool {
        value.wrapping_sub(self.from[axis]) as u32 <= self.span[axis]
    }

    #[inline(always)]
    fn holds(&self, corner: [i32; 2], wish: [i32; 2]) -> bool {
        let place = self.lean.rest(corner);
        let [x, y] = xy(|k| self.spans(k, place[k].wrapping_add(wish[k])));
        x & y
    }
}

/// The berth of each body's slot, which the body is in. It is a cache.
#[derive(Clone)]
pub(crate) struct Berths {
    slots: Vec<Berth>,
    /// Never 0.
    revision: u32,
}

impl Default for Berths {
    fn default() -> Self {
        Self { slots: Vec::new(), revision: 1 }
    }
}

impl Berths {
    /// How a move goes, if it stays in the body's berth. It is then within every limit, too.
    #[inline(always)]
    pub(crate) fn get(&self, slot: u32, bounds: Bounds, wish: [i32; 2]) -> Option<Lean> {
        let (lean, holds) = self.peek(slot, bounds, wish);
        holds.then_some(lean)
    }

    /// The same, with no branch: how moves in the berth go, and whether this is one of them.
    #[inline(always)]
    pub(crate) fn peek(&self, slot: u32, bounds: Bounds, wish: [i32; 2]) -> (Lean, bool) {
        let berth = &self.slots[slot as usize];
        (berth.lean, (berth.revision == self.revision) & berth.holds(bounds.min, wish))
    }

    /// For a body that is new, or has changed in more than its place.
    #[inline]
    pub(super) fn forget(&mut self, slot: u32) {
        self.slots[slot as usize].revision = 0;
    }

    /// For a body that has moved `by` so much to `corner`, whether its berth holds that or not.
    #[inline]
    pub(crate) fn follow(&mut self, slot: u32, corner: [i32; 2], by: [i32; 2]) {
        let berth = &mut self.slots[slot as usize];
        let [x, y] = xy(|k| select(berth.lean.free[k] == 0, by[k] == 0, berth.spans(k, corner[k])));
        berth.revision = select(x & y, berth.revision, 0);
    }

    /// Makes room for so many slots.
    pub(super) fn fit(&mut self, slots: usize) {
        self.slots.resize(slots, Berth::NONE);
    }

    /// For a change of any solid, or of the census. It takes constant time.
    pub(crate) fn forget_all(&mut self) {
        self.revision = self.revision.checked_add(1).unwrap_or_else(|| {
            self.slots.fill(Berth::NONE);
            1
        });
    }
}

impl Space {
    /// How a body's move goes among the solids, if at most it leans on the tiles of one grid.
    /// The body keeps its berth if it then makes the move, or a part of it on each axis.
    #[inline(always)]
    pub(crate) fn lean(&mut self, slot: u32, bounds: Bounds, wish: [i32; 2]) -> Option<Lean> {
        self.berths.get(slot, bounds, wish).or_else(|| self.find_berth(slot, wish))
    }

    /// The same for a single move, unless the body may meet another. If it `may_arrive`, the move
    /// need not start in its berth. This then gives the way there too, and the move has to be made.
    #[inline(always)]
    pub(crate) fn lean_alone(
        &mut self,
        slot: u32,
        wish: [i32; 2],
        may_arrive: bool,
    ) -> Option<(Lean, [i32; 2])> {
        let aloof = self.census.is_aloof(&self.bodies[slot]);
        if !aloof {
            self.is_alone(slot, wish).then_some(())?;
            if let Some(lean) = self.berths.get(slot, self.bodies[slot].hull.bounds, wish) {
                return Some((lean, [0; 2]));
            }
        }
        self.enter_berth(slot, wish, aloof, may_arrive)
    }

    #[inline(never)]
    fn find_berth(&mut self, slot: u32, wish: [i32; 2]) -> Option<Lean> {
        let aloof = self.census.is_aloof(&self.bodies[slot]);
        self.enter_berth(slot, wish, aloof, false).map(|(lean, _)| lean)
    }

    #[inline(always)]
    fn enter_berth(
        &mut self,
        slot: u32,
        wish: [i32; 2],
        aloof: bool,
        may_arrive: bool,
    ) -> Option<(Lean, [i32; 2])> {
        let actor @ Actor { manner, hull, .. } = &self.bodies[slot];
        let (grid, Leeway { sides, range, gap }) = match self.tame_grid() {
            Some((key, grid)) => (key, grid.lean(*hull, wish, manner.responses.solid())?),
            None => self.leeway(actor, wish)?,
        };
        let lean = Lean { grid: GridId(grid), sides, free: sides.free(), aloof };
        let span = xy(|k| range.max[k].wrapping_sub(range.min[k]) as u32);
        let berth = Berth { from: range.min, span, revision: self.berths.revision, lean };
        // A move past the end of a wall leaves the berth. It leans on the wall, but might not get to it.
        let stays = berth.holds(hull.bounds.min, wish);
        let is_unsure = (gap != [0; 2]) & !(may_arrive & stays);
        if manner.unstoppable || (manner.nudge.raw() != 0 && sides != Sides::NONE) || is_unsure {
            return None;
        }
        self.berths.slots[slot as usize] =
            Berth { revision: select(stays, berth.revision, 0), ..berth };
        Some((lean, gap))
    }

    /// The grid that a move leans on, and the leeway among all grids and walls.
    #[inline(never)]
    fn leeway(&self, actor: &Actor, wish: [i32; 2]) -> Option<(Key, Leeway)> {
        let (bounds, groups) = (actor.hull.bounds, actor.manner.responses.solid());
        let corner = Bounds::around(bounds.min, bounds.min);
        let (mut corners, mut leant) = (corner.grow([MARGIN; 2]), None);
        for (key, grid) in
            self.grids.iter().filter(|(_, grid)| grid.bounds().touches(bounds.grow([MARGIN; 2])))
        {
            match grid.lean(actor.hull, wish, groups)? {
                Leeway { gap, .. } if gap != [0; 2] => return None,
                Leeway { sides: Sides::NONE, range, .. } => corners = corners.intersection(range),
                leeway => leant.replace((key, leeway)).is_none().then_some(())?,
            }
        }
        let (key, Leeway { sides, mut range, gap }) = leant.unwrap_or((
            Lean::NONE.grid.0,
            Leeway { sides: Sides::NONE, range: corners, gap: [0; 2] },
        ));
        // Nothing else may be where a move would go, even on an axis that the tiles stop.
        let is_near = corners.holds(corner.shift(wish));
        for (k, (wish, free)) in wish.into_iter().zip(sides.free()).enumerate() {
            let from = if free == 0 { bounds.min[k] } else { 0 };
            if free == 0 {
                corners.min[k] = corners.min[k].max(from + 2 * wish.min(0));
                corners.max[k] = corners.max[k].min(from + 2 * wish.max(0));
            }
            range.min[k] = range.min[k].max(corners.min[k] - from);
            range.max[k] = range.max[k].min(corners.max[k] - from);
        }
        let area = Bounds { max: xy(|k| corners.max[k] + bounds.size()[k]), ..corners };
        let is_clear = is_near && Bounds::WORLD.holds(area) && !self.is_cluttered(area, groups[0]);
        is_clear.then_some((key, Leeway { sides, range, gap }))
    }

    /// Whether a wall, or a hitbox that reaches out of its cell, may block these groups in `area`.
    #[inline(always)]
    pub(crate) fn is_cluttered(&self, area: Bounds, groups: Groups) -> bool {
        self.tame_grid().is_none() && self.has_clutter(area, groups)
    }

    /// The only solid that there is, if that is a tame grid.
    #[inline(always)]
    fn tame_grid(&self) -> Option<(Key, &Cells)> {
        self.grids.sole().filter(|(_, grid)| grid.is_tame && self.walls.is_empty())
    }

    #[inline(never)]
    fn has_clutter(&self, area: Bounds, groups: Groups) -> bool {
        let is_overhung = |grid: &Cells| grid.overhang != [0; 2] && grid.is_overhung(area, groups);
        let mut walled = false;
        self.wall_parts(area, groups, |wall| walled |= !wall.surface.sensor);
        walled || self.grids.iter().any(|(_, grid)| is_overhung(grid))
    }
}
