//! The first pass: one row for each active body, in the order of where they are.
//!
//! Later passes work on rows, so that bodies that are near each other are near in memory too.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::table::{Item, Table};
use super::{BLOCK, threads};
use crate::Groups;
use crate::geometry::{Bounds, Hull, Path};
use crate::math::xy;
use crate::short_cuts::ShortCut;
use crate::solver::{SLACK, Solution};
use crate::store::{BodyState, Classes, Flags, Sides, Space};
use crate::tiles::Survey;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) bounds: Bounds,
    /// The move that the body asks for, with any soft pushes.
    pub(super) delta: [i32; 2],
    /// What is left of `delta` after the hits on flush faces, as far as the passes so far have found.
    pub(super) kept: [i32; 2],
    /// Where the body ends, if its course is not straight.
    pub(super) end: [i32; 2],
    /// A copy of [`BodyState::masks`].
    pub(super) masks: [Groups; 2],
    pub(super) slot: u32,
    /// The place of the body's latest outcome in the solution, once it is [`Course::Solved`].
    pub(super) outcome: u32,
    pub(super) flags: Flags,
    /// The sides that the body hits while its course is cached or renewed, and the slot of their grid.
    pub(super) sides: Sides,
    pub(super) grid: u16,
    pub(super) course: Course,
    pub(super) coupled: Coupled,
    /// Whether the body is soft, and queues.
    pub(super) queues: bool,
}

/// What is known of a body's way among the solids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Course {
    /// The tile cache covers the move, so the body goes straight on by `kept`.
    Cached,
    /// A quad has found the same, and gives the next cache.
    Renewed,
    /// The slide kernel has found that the body goes straight on by `kept`.
    Straight,
    /// The slide kernel has taken the body past something, or into it.
    Bent,
    /// Nothing is known, and unless the kernel can tell, the solver has to.
    Unknown,
    Solved,
    /// The body goes where its carrier does.
    Attached,
}

/// Whether a body's contacts at time 0 are left to the solver.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Coupled {
    No,
    /// The body may do more than slide, or what it does at time 0 may matter to one that can.
    Yes,
    /// Besides, the body may be nudged at time 0, into any that it touches.
    ByNudge,
    /// Besides, an unstoppable body may shove it at time 0.
    ByShove,
}

impl Row {
    const EMPTY: Self = Self {
        bounds: Bounds::ORIGIN,
        delta: [0; 2],
        kept: [0; 2],
        end: [0; 2],
        masks: [Groups::NONE; 2],
        slot: 0,
        outcome: 0,
        flags: Flags::NONE,
        sides: Sides::NONE,
        course: Course::Unknown,
        coupled: Coupled::No,
        grid: 0,
        queues: false,
    };

    /// The row takes the sides of the tile cache even if that misses. `clip` then takes them back.
    #[inline(always)]
    fn new(space: &Space, state: &BodyState, slot: u32) -> Self {
        let has_short_cuts = space.short_cuts.are_on();
        let BodyState { hull, velocity, cache, masks, flags, .. } = state;
        let (delta, coupled) =
            (velocity.raw(), select(flags.has(Flags::PLAIN), Coupled::No, Coupled::Yes));
        let (bounds, masks, flags, grid) = (hull.bounds, *masks, *flags, cache.grid);
        let mut row =
            Self { bounds, delta, kept: delta, masks, slot, flags, grid, coupled, ..Self::EMPTY };
        if Survey::is_long(delta) || !has_short_cuts {
            row.flags.set(Flags::LONG, has_short_cuts);
            row.flags.set(Flags::PLAIN, false);
            row.coupled = Coupled::Yes;
        } else if !flags.has(Flags::SOFT) {
            // The move of a soft body is not known until it has been pushed.
            (row.sides, row.kept) = (cache.sides, cache.sides.clip(delta));
            row.course = select(cache.covers(bounds.min, delta), Course::Cached, Course::Unknown);
        }
        row.queues = flags.has(Flags::SOFT) && space.config(slot).queues;
        if flags.has(Flags::ATTACHED) {
            (row.course, row.sides) = (Course::Attached, Sides::NONE);
        }
        row
    }

    #[inline(always)]
    pub(super) fn is_round(&self) -> bool {
        self.flags.has(Flags::ROUND)
    }

    #[inline(always)]
    pub(super) fn is_long(&self) -> bool {
        self.flags.has(Flags::LONG)
    }

    #[inline(always)]
    pub(super) fn hull(&self) -> Hull {
        Hull { bounds: self.bounds, radius: select(self.is_round(), self.bounds.size()[0] >> 1, 0) }
    }

    #[inline(always)]
    pub(super) fn is_straight(&self) -> bool {
        self.course <= Course::Straight
    }

    /// How far a body that moves by itself gets.
    #[inline(always)]
    pub(super) fn end(&self) -> [i32; 2] {
        select(self.is_straight(), self.kept, self.end)
    }

    /// The way that a body which moves by itself has gone.
    #[inline]
    pub(super) fn path<'a>(&self, solution: &'a Solution) -> Path<'a> {
        match self.course {
            Course::Solved => solution.path(&solution.outcomes[self.outcome as usize]),
            _ => Path::slid(self.kept, self.end()),
        }
    }
}

/// Sorts the active bodies into the table by their reach, and makes their rows in that order.
/// Each part lists its rows whose moves the tile cache does not cover.
#[inline(never)]
pub(super) fn gather(
    space: &Space,
    table: &mut Table,
    rows: &mut Vec<Row>,
    missed: &mut [Vec<u32>],
) {
    table.sort(&space.states, missed.len(), |state, slot| {
        let is_active = state.flags.has(Flags::ACTIVE);
        let whole = Item { class: 0, bounds: Bounds::WORLD.grow([1 << 24; 2]), margin: 0 };
        is_active.then(|| if space.short_cuts.are_on() { item(space, state, slot) } else { whole })
    });
    rows.resize(table.slots.len(), Row::EMPTY);
    threads::each(threads::split(rows, missed.len()).zip(missed), &|((first, rows), missed)| {
        // Which rows have missed is as good as random, so they are listed without a branch.
        let (mut count, mut number) = (0, first as u32);
        missed.resize(rows.len(), 0);
        let (states, list) = (space.states.as_slice(), missed.as_mut_slice());
        for (rows, slots) in rows.chunks_mut(BLOCK).zip(table.slots[first..].chunks(BLOCK)) {
            space.prefetch(slots.iter().copied());
            for (row, &slot) in rows.iter_mut().zip(slots) {
                (*row, list[count]) = (Row::new(space, &states[slot as usize], slot), number);
                (count, number) = (count + usize::from(row.course == Course::Unknown), number + 1);
            }
        }
        missed.truncate(count);
        space.short_cuts.count(ShortCut::TileCache, || {
            rows.iter().filter(|row| row.course == Course::Cached).count()
        });
    });
}

/// A body's *reach* is the box that it is expected to stay in. It is paired with all whose reach
/// touches its own.
#[inline(always)]
fn item(space: &Space, state: &BodyState, slot: u32) -> Item {
    let (class, bounds) = (state.class, state.hull.bounds);
    if !state.flags.has(Flags::ROAMS) {
        return Item { class, bounds: bounds.sweep(state.velocity.raw()), margin: 0 };
    }
    roaming_item(space, state, slot)
}

#[inline(never)]
fn roaming_item(space: &Space, state: &BodyState, slot: u32) -> Item {
    let (class, bounds) = (state.class, state.hull.bounds);
    let ways = roaming(space, space.owner(slot));
    let margin = ways.max[0].max(ways.max[1]).max(-ways.min[0]).max(-ways.min[1]);
    if state.flags.has(Flags::SOFT) && !Classes::may_cross(class) && margin <= bounds.extent() {
        Item { class, bounds, margin }
    } else {
        Item { class, bounds: bounds.spread(ways), margin: 0 }
    }
}

/// The displacements that a body which moves by itself is expected to stay within.
#[inline]
fn roaming(space: &Space, slot: u32) -> Bounds {
    let (state, margin) = (space.state(slot), margin(space, slot));
    let delta @ [x, y] = state.velocity.raw();
    if space.config(slot).mass > 0 && x.abs().max(y.abs()) <= state.hull.bounds.extent() / 4 {
        // A body with a mass may be pushed any way, and mostly by those that are about as fast.
        return Bounds::ORIGIN.grow([x.abs().max(y.abs()) + margin; 2]);
    }
    if state.hull.radius == 0 || Survey::is_long(delta) || x.abs().max(y.abs()) > state.hull.radius
    {
        return Bounds::ORIGIN.sweep(delta).grow([margin; 2]);
    }
    // A slide along any one slant ends on the circle whose diameter is the move.
    let radius = (x.abs().max(y.abs()) + x.abs().min(y.abs()) / 2 + 1) / 2;
    Bounds::point(xy(|k| delta[k] >> 1)).grow([radius + 1 + margin; 2])
}

/// How far to any side of its move a body is expected to get.
#[inline]
pub(super) fn margin(space: &Space, slot: u32) -> i32 {
    space.config(slot).soft.raw() + SLACK * i32::from(space.state(slot).hull.radius > 0)
}
