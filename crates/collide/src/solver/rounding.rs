//! Rounds where each body ends to whole subpixels, so that nothing overlaps and nothing is held up.
//!
//! Among boxes, the nearest place always fits. Beside a curve or a slope it may be a hair inside, so
//! it is tested exactly. Of two bodies that clash, the one that came further toward the other gives
//! way. It looks for a place that is just clear, and only if there is none, further and further back
//! along its path. That ends at the latest where it started.
//!
//! A shoved body sees all this from the unstoppable body, so for it "back" is on along the shove.

use alloc::vec::Vec;
use core::mem;

use super::NONE;
use super::island::Island;
use super::mover::Mover;
use super::placement::{Blocker, Place, Search, clash};
use super::report::{Reporter, hit};
use crate::Normal;
use crate::geometry::{FINE, Moment, Side};
use crate::math::Both;
use crate::store::Space;

#[derive(Default)]
pub(super) struct Scratch {
    places: Vec<Place>,
    /// The movers to test next, and those that have been given another end.
    suspects: Vec<u32>,
    moves: Vec<(u32, Place, [i32; 2])>,
}

/// Sets the end of every mover.
pub(super) fn round_ends(
    space: &Space,
    island: &mut Island,
    scratch: &mut Scratch,
    reporter: &mut Reporter,
) {
    let Scratch { places, suspects, moves } = scratch;
    for (mover, number) in island.movers.iter_mut().zip(0..) {
        mover.end = mover.motion.rounded(Moment::END);
        if mover.is_inexact || mover.is_near_curve {
            suspects.push(number);
        }
    }
    if suspects.is_empty() {
        return;
    }
    places.clear();
    places.extend(island.movers.iter().map(Place::new));
    // All that do not fit choose at once, from where the others are, so their order does not matter.
    while !suspects.is_empty() {
        add_neighbours(island, suspects);
        for number in suspects.drain(..) {
            let mut search = Search::new(space, island, places, number);
            if let Some(end) = search.better_end() {
                moves.push((number, search.own, end));
            }
        }
        for (number, place, end) in moves.drain(..) {
            (places[number as usize], island[number].end) = (place, end);
            if place.is_pinned && crusher(island, number).is_some() {
                places[number as usize] = Place::new(&island[number]);
                island[number].end = island[number].motion.rounded(Moment::END);
                crush(island, reporter, number);
                report_blocker(island, reporter, number, &place);
            }
            suspects.push(number);
        }
    }
    for (number, place) in (0..).zip(places) {
        if place.distance(island[number].end) > i128::from(2 * FINE).pow(2) {
            report_blocker(island, reporter, number, place);
        }
    }
}

/// Adds to a list the movers that are paired with those in it.
fn add_neighbours(island: &mut Island, list: &mut Vec<u32>) {
    let mark = island.next_mark();
    list.iter().for_each(|&mover| island[mover].mark = mark);
    for place in 0..list.len() {
        let mut neighbours = island.neighbours(list[place]);
        while let Some((_, other)) = neighbours.next(island) {
            if mem::replace(&mut island[other].mark, mark) != mark {
                list.push(other);
            }
        }
    }
}

/// An unstoppable body that has come to where a mover started, and their pair.
fn crusher(island: &Island, number: u32) -> Option<(u32, u32)> {
    let is_crushing =
        |other: &Mover| other.unstoppable && clash(&island[number], [0; 2], other).is_some();
    island.blockers(number).find(|&(_, other)| is_crushing(&island[other]))
}

/// Lets each such body crush a mover that has found no other place.
fn crush(island: &mut Island, reporter: &mut Reporter, number: u32) {
    while let Some((pair, other)) = crusher(island, number) {
        let side = Side::Slanted(island[other].delta.both(i64::from));
        let side = if island.pairs[pair as usize].end_of(number) == 0 { side } else { side.flip() };
        reporter.drop_pair(island, pair, side, Moment::END);
    }
}

/// Reports a hit on what a mover has last given way to, unless the mover has been told of that.
fn report_blocker(island: &mut Island, reporter: &mut Reporter, number: u32, place: &Place) {
    let mover = &island[number];
    let Some(Blocker { normal, source, .. }) = place.blocker else { return };
    match source {
        Ok((pair, _)) if island.pairs[pair as usize].reported == 0 || mover.turns == 0 => {
            let side = Side::Slanted(normal);
            let side =
                if island.pairs[pair as usize].end_of(number) == 0 { side } else { side.flip() };
            reporter.pair_hit(island, pair, side, Moment::END, false);
        }
        Err(solid) if mover.last_hit == NONE && mover.has_events => {
            let solid = &island.solids[solid as usize];
            let record = hit(mover, Moment::END, solid.id, Normal::toward(normal), solid.response);
            reporter.log.push(record, solid.cell.into_iter());
        }
        _ => {}
    }
}
