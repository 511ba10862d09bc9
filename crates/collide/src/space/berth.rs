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
    /// That of a [`Leeway`].
    range: Bounds,
    /// The [`Berths::revision`] that it was found in.
    revision: u32,
    lean: Lean,
}

impl Berth {
    const NONE: Self =
        Self { range: Bounds { min: [1; 2], max: [0; 2] }, revision: 0, lean: Lean::NONE };

    #[inline(always)]
    fn holds(&self, corner: [i32; 2], wish: [i32; 2]) -> bool {
        let place = self.lean.rest(corner);
        let [x, y] = xy(|k| place[k].wrapping_add(wish[k]));
        let Bounds { min, max } = self.range;
        (min[0] <= x) & (x <= max[0]) & (min[1] <= y) & (y <= max[1])
    }
}

/// The berth of each body's slot, which the body is in. It is a cache.
#[derive(Clone, Default)]
pub(crate) struct Berths {
    slots: Vec<Berth>,
    revision: u32,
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
        self.slots[slot as usize].range = Berth::NONE.range;
    }

    /// For a body that has moved `by` so much to `corner`, whether its berth holds that or not.
    #[inline]
    pub(crate) fn follow(&mut self, slot: u32, corner: [i32; 2], by: [i32; 2]) {
        let Berth { range, lean, .. } = &mut self.slots[slot as usize];
        let [x, y] = xy(|k| {
            let is_within = (range.min[k] <= corner[k]) & (corner[k] <= range.max[k]);
            select(lean.free[k] == 0, by[k] == 0, is_within)
        });
        range.max[0] = select(x & y, range.max[0], i32::MIN);
    }

    /// Makes room for so many slots.
    pub(super) fn fit(&mut self, slots: usize) {
        self.slots.resize(slots, Berth::NONE);
    }

    /// For a change of any solid, or of the census. It takes constant time.
    pub(crate) fn forget_all(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        if self.revision == 0 {
            self.slots.fill(Berth::NONE);
        }
    }
}

impl Space {
    /// How a body's move goes among the solids, if at most it leans on the tiles of one grid.
    /// The body keeps its berth if it then makes the move, or a part of it on each axis.
    #[inline(always)]
    pub(crate) fn lean(&mut self, slot: u32, bounds: Bounds, wish: [i32; 2]) -> Option<Lean> {
        self.berths.get(slot, bounds, wish).or_else(|| self.find_berth(slot, wish))
    }

    #[inline(never)]
    fn find_berth(&mut self, slot: u32, wish: [i32; 2]) -> Option<Lean> {
        let actor @ Actor { manner, hull, .. } = &self.bodies[slot];
        let (grid, Leeway { sides, range }) = match self.grids.sole() {
            Some((key, grid)) if grid.is_tame && self.walls.is_empty() => {
                (key, grid.lean(hull.bounds, wish, manner.responses.solid())?)
            }
            _ => self.leeway(actor, wish)?,
        };
        if manner.unstoppable || (hull.radius | manner.nudge.raw() != 0 && sides != Sides::NONE) {
            return None;
        }
        let aloof = self.census.is_aloof(actor);
        let lean = Lean { grid: GridId(grid), sides, free: sides.free(), aloof };
        let mut berth = Berth { range, revision: self.berths.revision, lean };
        // A move past the end of a wall leans on it, but leaves the berth.
        berth.range.max[0] = select(berth.holds(hull.bounds.min, wish), range.max[0], i32::MIN);
        self.berths.slots[slot as usize] = berth;
        Some(lean)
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
            match grid.lean(bounds, wish, groups)? {
                Leeway { sides: Sides::NONE, range } => corners = corners.intersection(range),
                leeway => leant.replace((key, leeway)).is_none().then_some(())?,
            }
        }
        let (key, Leeway { sides, mut range }) =
            leant.unwrap_or((Lean::NONE.grid.0, Leeway { sides: Sides::NONE, range: corners }));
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
        is_clear.then_some((key, Leeway { sides, range }))
    }

    /// Whether a wall, or a hitbox that reaches out of its cell, may block these groups in `area`.
    #[inline(always)]
    pub(crate) fn is_cluttered(&self, area: Bounds, groups: Groups) -> bool {
        let is_overhung = |grid: &Cells| grid.overhang != [0; 2] && grid.is_overhung(area, groups);
        (!self.walls.is_empty() && self.is_walled(area, groups))
            || self.grids.iter().any(|(_, grid)| is_overhung(grid))
    }

    #[inline(never)]
    fn is_walled(&self, area: Bounds, groups: Groups) -> bool {
        let mut walled = false;
        self.wall_parts(area, groups, |wall| walled |= !wall.surface.sensor);
        walled
    }
}
