//! Turns contacts into events.

use alloc::vec::Vec;
use core::mem;

use super::island::{Island, walk_back};
use super::mover::Mover;
use crate::geometry::{Moment, Side};
use crate::model::{Log, Record};
use crate::sort::sort;
use crate::{Cell, EventKind, Id, Normal, Response};

/// The events of one island.
#[derive(Default)]
pub(super) struct Reporter {
    pub(super) log: Log,
    /// For each hit on a solid, its place in the log, and the place here of the mover's hit before it.
    hits: Vec<(usize, u32)>,
    /// The contacts that are being reported, in the order of their events.
    sorted: Vec<((Id, Normal), Option<Cell>, Response)>,
}

/// A hit of a mover, with no cells. At the end of the tick, the mover is where it was rounded to.
#[inline]
pub(super) fn hit(
    mover: &Mover,
    now: Moment,
    other: Id,
    normal: Normal,
    response: Response,
) -> Record {
    let way = if now.n == now.d { mover.end } else { mover.motion.rounded(now) };
    Record {
        response,
        ..Record::hit(now.into(), mover.id, mover.hull.shift(way).position(), other, normal)
    }
}

impl Reporter {
    pub(super) fn clear(&mut self) {
        self.log.clear();
        self.hits.clear();
    }

    /// Logs one hit for each side of each solid that a mover has reached, with its cells.
    pub(super) fn solid_hits(&mut self, island: &mut Island, number: u32, now: Moment) {
        let Self { log, hits, sorted } = self;
        let mover = &mut island.movers[number as usize];
        if !mover.has_events {
            return;
        }
        sorted.clear();
        for &(solid, side) in
            &island.contacts[mover.contacts.start as usize..mover.contacts.end as usize]
        {
            let solid = &island.solids[solid as usize];
            sorted.push(((solid.id, Normal::toward(side.normal())), solid.cell, solid.response));
        }
        sort(sorted);
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            let ((other, normal), place) = (same[0].0, log.records.len());
            let response = same.iter().map(|contact| contact.2).fold(Response::Slide, Ord::max);
            log.push(
                hit(mover, now, other, normal, response),
                same.iter().filter_map(|contact| contact.1),
            );
            let mut earlier = walk_back(hits, mover.last_hit);
            if response != Response::Bounce && earlier.any(|old| repeats(log, old, place)) {
                log.records.pop();
            } else {
                drop(earlier);
                let previous = mem::replace(&mut mover.last_hit, hits.len() as u32);
                hits.push((place, previous));
            }
        }
    }

    /// Logs a hit for each body of a pair that does not ignore the other. A side is reported once in
    /// a tick, unless it is hit `again` by a bounce.
    #[inline]
    pub(super) fn pair_hit(
        &mut self,
        island: &mut Island,
        number: u32,
        side: Side,
        now: Moment,
        again: bool,
    ) {
        let bit = match side {
            Side::Level { axis, sign, .. } => 1 << (2 * axis + usize::from(sign > 0)),
            Side::Slanted([x, y]) => 16 << (2 * usize::from(x > 0) + usize::from(y > 0)),
        };
        let pair = &mut island.pairs[number as usize];
        if pair.reported & bit == 0 || again {
            pair.reported |= bit;
            self.log.records.extend(hits_of(island, number, side, now).map(|(hit, _)| hit));
        }
    }

    /// Lets the two bodies of a pair go into each other. If they block each other, that is a crush.
    pub(super) fn drop_pair(&mut self, island: &mut Island, number: u32, side: Side, now: Moment) {
        island.pairs[number as usize].dropped = true;
        if island.pairs[number as usize].is_mutual() {
            let crushed = hits_of(island, number, side, now).filter(|(_, other)| other.unstoppable);
            self.log
                .records
                .extend(crushed.map(|(hit, _)| Record { kind: EventKind::Crush, ..hit }));
        }
    }
}

/// The hit of each body of a pair that does not ignore the other, and that other.
#[inline]
fn hits_of(
    island: &Island,
    pair: u32,
    side: Side,
    now: Moment,
) -> impl Iterator<Item = (Record, &Mover)> {
    let (pair, normal) = (&island.pairs[pair as usize], Normal::toward(side.normal()));
    (0..2)
        .filter(|&own| {
            pair.responses[own] != Response::Ignore && island[pair.movers[own]].has_events
        })
        .map(move |own| {
            let (mover, other) = (&island[pair.movers[own]], &island[pair.movers[1 - own]]);
            (hit(mover, now, other.id.into(), [normal, -normal][own], pair.responses[own]), other)
        })
}

/// Whether the event at place `new` is the hit at `old` once more, as happens again and again in a wedge.
fn repeats(log: &Log, old: usize, new: usize) -> bool {
    let (old, new) = (&log.records[old], &log.records[new]);
    let facing = |record: &Record| record.normal.0.map(i32::signum);
    let same_curve =
        !old.normal.0.contains(&0) && facing(old) == facing(new) && old.time == new.time;
    (old.other, old.response) == (new.other, new.response)
        && (old.normal == new.normal || same_curve)
        && log.cells_of(old) == log.cells_of(new)
}
