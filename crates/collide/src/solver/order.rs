//! Writes the events of a step, in order.
//!
//! In a crowd, nearly all are hits at time 0 on flush bodies and tiles. Those are only noted while
//! the step is worked out. Here the notes are counting-sorted by body, and each is written out once,
//! in its place among the events that were logged. No loop branches on what a body has hit.

use alloc::vec::Vec;

use super::Solver;
use crate::model::{Key, Log, Record, Sides};
use crate::sort::sort;
use crate::space::Space;
use crate::{BodyId, EventKind, GridId, Id, Response, Time};

/// An event at time 0: the slot of its body, above one of these.
///
/// | Low half | Event |
/// | --- | --- |
/// | `other << 2 \| side` | A hit on a flush body, by its slot |
/// | `LOGGED \| place` | One in [`Sorter::logged`] |
/// | `TILES \| side` | A hit on the tiles that the body leans on |
type Note = u64;

const LOGGED: u32 = 1 << 31;
const TILES: u32 = !3;

#[inline(always)]
fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
fn split(both: u64) -> (usize, u32) {
    ((both >> 32) as usize, both as u32)
}

#[derive(Default)]
pub(super) struct Sorter {
    notes: Vec<Note>,
    sorted: Vec<Note>,
    /// Where each body's notes end in `sorted`.
    ends: Vec<u32>,
    /// The places in `sorted` of the hits on tiles.
    leans: Vec<u32>,
    /// How much of `sorted` and of `leans` is in use.
    counts: [usize; 2],
    logged: Vec<Record>,
    /// For each logged event after time 0, most of its time, above its place in `logged`.
    late: Vec<u64>,
}

impl Sorter {
    /// Notes the hits of two bodies that are flush on `axis`, the lower first, if they have hit.
    #[inline(always)]
    pub(super) fn note_flush(&mut self, [a, b]: [u32; 2], axis: u32, is_hit: bool) {
        self.notes.extend_from_slice(&[join(a, b << 2 | axis), join(b, a << 2 | (3 - axis))]);
        self.notes.truncate(self.notes.len() - 2 * usize::from(!is_hit));
    }

    /// The axis of the hit that is noted for two bodies, if there is one. It looks through all notes.
    pub(super) fn flush_axis(&self, [a, b]: [u32; 2]) -> Option<usize> {
        let note = self.notes.iter().find(|&note| note & !3 == join(a, b << 2))?;
        Some(usize::from(Sides::NORMALS[*note as usize % 4].0[0] == 0))
    }

    pub(super) fn clear(&mut self) {
        self.notes.clear();
        self.logged.clear();
        self.late.clear();
    }

    /// Takes the events from `first` on out of the log.
    fn take(&mut self, log: &mut Log, first: usize) {
        self.logged.extend(log.records.drain(first..));
        for (record, place) in self.logged.iter().zip(0..) {
            match record.time {
                Time::START => self.notes.push(join(record.body.0.slot, LOGGED | place)),
                Time(time) => self.late.push(join((time >> (Time::BITS - 31)) as u32, place)),
            }
        }
        self.late.sort_unstable();
    }

    /// Sorts the notes, with those of the `sides` that each slot leans on.
    #[inline(never)]
    fn sort(&mut self, sides: impl ExactSizeIterator<Item = Sides>) {
        let Self { notes, sorted, ends, leans, .. } = self;
        ends.clear();
        ends.resize(sides.len(), 0);
        notes.iter().for_each(|&note| ends[split(note).0] += 1);
        // Each body writes two notes for tiles, and the next body overwrites those that it did not need.
        sorted.resize(notes.len() + 2 * sides.len(), 0);
        leans.resize(2 * sides.len(), 0);
        let (mut next, mut leant) = (0, 0);
        for ((sides, end), slot) in sides.zip(ends.iter_mut()).zip(0..) {
            (*end, next) = (next as u32, next + *end as usize);
            let ([a, b], count) = sides.numbers();
            sorted[next..next + 2].copy_from_slice(&[join(slot, TILES | a), join(slot, TILES | b)]);
            leans[leant..leant + 2].copy_from_slice(&[next as u32, next as u32 + 1]);
            (next, leant) = (next + count, leant + count);
        }
        self.counts = [next, leant];
        for &note in notes.iter() {
            let end = &mut ends[split(note).0];
            sorted[*end as usize] = note;
            *end += 1;
        }
        let mut place = 1;
        while place < next {
            if sorted[place] < sorted[place - 1] {
                let own = own_notes(&sorted[..next], place);
                place = own.end;
                sorted[own].sort_unstable();
            }
            place += 1;
        }
    }
}

/// The places of all notes of the body whose note is at `place`.
fn own_notes(sorted: &[Note], place: usize) -> core::ops::Range<usize> {
    let is_own = |note: &&Note| split(**note).0 == split(sorted[place]).0;
    let (before, after) = sorted.split_at(place);
    place - before.iter().rev().take_while(is_own).count()
        ..place + after.iter().take_while(is_own).count()
}

impl Solver {
    /// Puts the log in order from `first` on, with the hits that were only noted.
    #[inline(never)]
    pub(super) fn write_events(&mut self, space: &Space, first: usize) {
        let Self { log, sorter, movers, generations, .. } = self;
        sorter.take(log, first);
        sorter.sort(movers.iter().map(|mover| mover.sides));
        let (notes, leans) =
            (&sorter.sorted[..sorter.counts[0]], &sorter.leans[..sorter.counts[1]]);

        let id = |slot: usize| BodyId(Key { slot: slot as u32, generation: generations[slot] });
        log.records.extend(notes.iter().map(|&note| {
            let (slot, what) = split(note);
            if what.wrapping_sub(LOGGED) < TILES - LOGGED {
                return sorter.logged[(what - LOGGED) as usize];
            }
            Record {
                time: Time::START,
                body: id(slot),
                other: Id::Body(id(core::hint::select_unpredictable(
                    what < LOGGED,
                    what as usize >> 2,
                    slot,
                ))),
                kind: EventKind::Hit,
                normal: Sides::NORMALS[what as usize % 4],
                response: Response::Slide,
                position: movers[slot].hull().position(),
                cells: [0; 2],
            }
        }));
        let records = &mut log.records[first..];
        for &place in leans {
            let record = &mut records[place as usize];
            let mover = &movers[split(notes[place as usize]).0];
            let cells =
                space.grids[mover.grid].leant_on(mover.hull(), record.normal, mover.blocking);
            record.other = GridId(space.grids.key(mover.grid)).into();
            record.cells = cells.store(&mut log.cells);
        }
        for record in sorter.logged.iter().filter(|record| record.time == Time::START) {
            let end = core::mem::take(&mut sorter.ends[record.body.0.slot as usize]);
            if let Some(place) = end.checked_sub(1) {
                sort(&mut records[own_notes(notes, place as usize)]);
            }
        }
        for ties in sorter.late.chunk_by(|a, b| split(*a).0 == split(*b).0) {
            let first = log.records.len();
            log.records.extend(ties.iter().map(|&tie| sorter.logged[split(tie).1 as usize]));
            sort(&mut log.records[first..]);
        }
    }
}
