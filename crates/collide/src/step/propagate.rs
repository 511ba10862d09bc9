//! Passes the stops at time 0 back along rows of plain boxes that are flush.
//!
//! In a crowd, most bodies are flush with what blocks them already. The solver would pass a stop back
//! one body in each round. But a plain box can only slow down, so the result is a minimum that does
//! not depend on the order. What is left of the moves then seldom reaches another body.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::clip::Slides;
use super::flush::{Flush, FlushPair};
use super::rows::{Coupled, Course, Row};
use super::table::Table;
use crate::math::Both;
use crate::short_cuts::ShortCut;
use crate::store::{Flags, Interest, Space};

#[derive(Default)]
pub(super) struct Scratch {
    pending: Vec<u32>,
    /// The pairs in which a box still follows the other.
    followers: Vec<FlushPair>,
    /// For each of those, the high 32 bits are its turn, and the low 32 its place.
    order: Vec<u64>,
}

/// Marks the plain boxes whose contacts at time 0 the solver has to take round by round.
///
/// A body that does more than slide can tell in which round its neighbour stops. So that neighbour is
/// marked, and all that it moves toward, and so on. A shove can go any way, through all that touches.
/// Two soft bodies do not block each other, so no mark spreads through a soft crowd.
#[inline(never)]
pub(super) fn couple(
    space: &Space,
    table: &Table,
    slides: &[Slides],
    flush: &[Flush],
    rows: &mut [Row],
    scratch: &mut Scratch,
) {
    if !space.short_cuts.are_on() {
        return;
    }
    let pending = &mut scratch.pending;
    let blocked = slides.iter().flat_map(|slides| &slides.list).map(|slide| slide.row);
    let nudged = flush.iter().flat_map(|flush| &flush.nudged).copied();
    let nudged = nudged.chain(blocked.filter(|&row| rows[row as usize].course == Course::Unknown));
    pending.extend(nudged.filter(|&row| rows[row as usize].flags.has(Flags::NUDGES)));
    pending.iter().for_each(|&row| rows[row as usize].coupled = Coupled::ByNudge);
    for &number in flush.iter().flat_map(|flush| &flush.coupled) {
        let row = &mut rows[number as usize];
        let shoves = row.flags.has(Flags::UNSTOPPABLE) && row.delta != [0; 2];
        // A body with a nudge may be blocked by one that it touches, if that one stands.
        let coupled = if shoves {
            Coupled::ByShove
        } else if row.flags.has(Flags::NUDGES) {
            Coupled::ByNudge
        } else {
            Coupled::Yes
        };
        if row.coupled < coupled {
            row.coupled = coupled;
            pending.push(number);
        }
    }
    while let Some(number) = pending.pop() {
        let Row { bounds, delta, coupled, slot, flags, .. } = rows[number as usize];
        let ahead = if coupled == Coupled::Yes {
            bounds.sweep(delta.both(i32::signum))
        } else {
            bounds.grow([1; 2])
        };
        let coupled = if coupled == Coupled::ByShove { coupled } else { Coupled::Yes };
        table.near(space, bounds, Interest::of(space.config(slot)), |other| {
            let row = &mut rows[other as usize];
            let are_soft = flags.has(Flags::SOFT) && row.flags.has(Flags::SOFT);
            if !are_soft && row.bounds.overlaps(ahead) && row.coupled < coupled {
                row.coupled = coupled;
                pending.push(other);
            }
        });
    }
}

/// Holds each plain box to the move of any that it is flush behind.
#[inline(never)]
pub(super) fn stops(space: &Space, flush: &[Flush], rows: &mut [Row], scratch: &mut Scratch) {
    let Scratch { followers, order, .. } = scratch;
    followers.resize(flush.iter().map(|flush| flush.plain).sum(), FlushPair::default());
    // One pass in any order stops most boxes for good.
    let mut count = 0;
    for flush in flush {
        for &pair in &flush.pairs[..flush.plain] {
            followers[count] = pair;
            count += usize::from(follow(rows, pair));
        }
    }
    // The others are taken leaders first: from the high end for those that go up an axis, and from the
    // low end for those that go down it.
    order.clear();
    order.extend(followers[..count].iter().zip(0..).map(|(pair, place)| {
        let (high, axis) = (&rows[pair.rows[1] as usize], usize::from(pair.axis) % 2);
        let edge = high.bounds.min[axis];
        u64::from(select(high.delta[axis] > 0, -edge, edge).abs_diff(i32::MIN)) << 32 | place
    }));
    order.sort_unstable();
    order.iter().for_each(|&key| _ = follow(rows, followers[key as u32 as usize]));
    let is_held =
        |row: &&Row| row.kept != row.sides.clip(row.delta) && row.course == Course::Cached;
    space.short_cuts.count(ShortCut::Propagate, || rows.iter().filter(is_held).count());
}

/// Holds each box of a pair to the move of the other, and says whether one still follows the other.
#[inline(always)]
fn follow(rows: &mut [Row], FlushPair { rows: pair, axis }: FlushPair) -> bool {
    let axis = usize::from(axis) % 2;
    let [low, high] = pair.both(|row| rows[row as usize].kept[axis]);
    let [low, high] = [low.min(high.max(0)), high.max(low.min(0))];
    (rows[pair[0] as usize].kept[axis], rows[pair[1] as usize].kept[axis]) = (low, high);
    (low > 0) | (high < 0)
}
