//! Writes the events of a step, in order.
//!
//! In a crowd, nearly all are hits at time 0 on flush boxes and on the sides in a tile cache. No pass
//! logs those. Here each becomes a note of eight bytes, the notes are counting-sorted by body, and each
//! is written out once, in its place among the events that were logged.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;
use core::ops::Range;

use super::clip::Slides;
use super::flush::{Flush, FlushPair, are_sliding_boxes};
use super::rows::{Course, Row};
use super::table::Table;
use super::threads;
use super::tile_hits::TileHits;
use crate::math::Both;
use crate::model::{Key, Log, Record};
use crate::solver::Solution;
use crate::store::{Flags, Sides, Space};
use crate::{BodyId, EventKind, GridId, Id, Normal, Time};

/// An event at time 0. The high 32 bits are the slot of its body, and the low 32 are one of these:
///
/// | Low half | Event |
/// | --- | --- |
/// | `other << 2 \| side` | A hit on a flush box, by its slot |
/// | `LOGGED \| place` | The event at that place in the log |
/// | `CACHED \| place << 2 \| side` | A hit on a side in the body's tile cache, by its place in [`TileHits`] |
type Note = u64;

const LOGGED: u32 = 1 << 31;
const CACHED: u32 = 3 << 30;

#[inline(always)]
fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
fn split(both: u64) -> (u32, u32) {
    ((both >> 32) as u32, both as u32)
}

#[derive(Default)]
pub(super) struct Scratch {
    /// The events of the kernel, the solver and the sensors, in any order.
    pub(super) log: Log,
    notes: Vec<Note>,
    sorted: Vec<Note>,
    /// Where the next note of each slot goes in `sorted`.
    places: Vec<u32>,
    tile_hits: TileHits,
    /// For each logged event after time 0, the high 32 bits are most of its time, and the low 32 its place.
    late: Vec<u64>,
}

impl Scratch {
    /// Logs the hits and crushes that still hold, from the kernel and the solver.
    #[inline(never)]
    pub(super) fn collect(
        &mut self,
        space: &Space,
        table: &Table,
        rows: &[Row],
        slides: &[Slides],
        solution: &Solution,
    ) {
        self.log.clear();
        for Slides { list, log, .. } in slides {
            for slide in list {
                let row = &rows[slide.row as usize];
                if row.course != Course::Solved && !row.flags.has(Flags::SILENT) {
                    slide
                        .hits
                        .clone()
                        .for_each(|place| self.log.copy(&log.records[place as usize], log));
                }
            }
        }
        let number = |slot: u32| table.row_of[slot as usize];
        // The solver's own report of a hit that the rule for flush boxes gives too is left out.
        let is_flush_hit = |record: &Record| {
            let (Id::Body(other), EventKind::Hit) = (record.other, record.kind) else {
                return false;
            };
            let numbers = [record.body, other].both(|id| number(id.0.slot));
            let (pair, is_flush) = FlushPair::new(rows, numbers);
            let normal = Normal::along(pair.axis.into(), if pair.rows == numbers { -1 } else { 1 });
            is_flush
                && record.normal == normal
                && pair.is_hit(rows)
                && are_sliding_boxes(space, numbers.both(|row| &rows[row as usize]))
        };
        for (outcome, place) in solution.outcomes.iter().zip(0..) {
            if outcome.events.is_empty() || rows[number(outcome.slot) as usize].outcome != place {
                continue;
            }
            for record in outcome.events.clone().map(|place| &solution.log.records[place as usize])
            {
                if !record.normal.0.contains(&0) || !is_flush_hit(record) {
                    self.log.copy(record, &solution.log);
                }
            }
        }
    }

    /// Adds all events to `out`, in order. The bodies are still where they started.
    #[inline(never)]
    pub(super) fn write(
        &mut self,
        space: &Space,
        table: &Table,
        rows: &[Row],
        flush: &[Flush],
        out: &mut Log,
    ) {
        let first = out.records.len();
        out.cells.clone_from(&self.log.cells);
        self.tile_hits.find(space, rows, flush.len(), &mut out.cells);
        let count = self.note(rows, flush);
        self.sort(count, space.states.len());
        self.write_notes(space, table, flush.len(), out);

        // The notes of a body are in order, but for those of logged events.
        for record in self.log.records.iter().filter(|record| record.time == Time::START) {
            let end = core::mem::take(&mut self.places[record.body.0.slot as usize]);
            if let Some(last) = end.checked_sub(1) {
                out.records[first..][own_notes(&self.sorted, last as usize)].sort_unstable();
            }
        }
        self.late.sort_unstable();
        for ties in self.late.chunk_by(|a, b| split(*a).0 == split(*b).0) {
            let first = out.records.len();
            out.records.extend(ties.iter().map(|&tie| self.log.records[split(tie).1 as usize]));
            out.records[first..].sort_unstable();
        }
    }

    /// Makes a note of each event at time 0, and says how many there are.
    /// Each is written whether it is needed or not, and then kept or overwritten, with no branch.
    #[inline(never)]
    fn note(&mut self, rows: &[Row], flush: &[Flush]) -> usize {
        let pairs: usize = flush.iter().map(|flush| flush.pairs.len()).sum();
        let most = 2 * pairs + self.tile_hits.list().len() + self.log.records.len() + 1;
        self.notes.resize(self.notes.len().max(most), 0);
        let (notes, mut count) = (&mut self.notes[..], 0);
        let mut add = |note: Note, is_needed: bool| {
            notes[count] = note;
            count += usize::from(is_needed);
        };
        for flush in flush {
            for &pair in &flush.pairs {
                let ([low, high], axis, is_hit) = (
                    pair.rows.both(|row| &rows[row as usize]),
                    u32::from(pair.axis),
                    pair.is_hit(rows),
                );
                add(join(low.slot, high.slot << 2 | axis), is_hit & !low.flags.has(Flags::SILENT));
                add(
                    join(high.slot, low.slot << 2 | (3 - axis)),
                    is_hit & !high.flags.has(Flags::SILENT),
                );
            }
        }
        self.late.clear();
        for (record, place) in self.log.records.iter().zip(0..) {
            add(join(record.body.0.slot, LOGGED | place), record.time == Time::START);
            if record.time != Time::START {
                self.late.push(join((record.time.0 >> (Time::BITS - 31)) as u32, place));
            }
        }
        for (hit, place) in self.tile_hits.list().iter().zip(0..) {
            add(join(hit.slot, CACHED | place << 2 | u32::from(hit.side)), true);
        }
        count
    }

    #[inline(never)]
    fn sort(&mut self, count: usize, slots: usize) {
        let Self { notes, sorted, places, .. } = self;
        places.clear();
        places.resize(slots, 0);
        notes[..count].iter().for_each(|&note| places[split(note).0 as usize] += 1);
        let mut sum = 0;
        for place in places.iter_mut() {
            (*place, sum) = (sum, sum + *place);
        }
        sorted.resize(count, 0);
        for &note in &notes[..count] {
            let place = &mut places[split(note).0 as usize];
            sorted[*place as usize] = note;
            *place += 1;
        }
        // A body has few notes. While many are out of order, passes without a branch are the quickest cure.
        for _ in 0..3 {
            if bubble(sorted) < count / 16 {
                break;
            }
        }
        let mut place = 1;
        while place < count {
            if sorted[place] < sorted[place - 1] {
                let own = own_notes(sorted, place);
                place = own.end;
                sorted[own].sort_unstable();
            }
            place += 1;
        }
    }

    /// Writes the event of each note.
    #[inline(never)]
    fn write_notes(&self, space: &Space, table: &Table, parts: usize, out: &mut Log) {
        let (states, generations) = (space.states.as_slice(), table.generations.as_slice());
        let (logged, tile_hits) = (self.log.records.as_slice(), self.tile_hits.list_or_one());
        threads::extend(&mut out.records, &self.sorted, parts, move |&note| {
            let (slot, what) = split(note);
            if what & CACHED == LOGGED {
                return logged[(what - LOGGED) as usize];
            }
            let (state, is_tile, place) =
                (&states[slot as usize], what >= CACHED, (what & !CACHED) >> 2);
            let tile = &tile_hits[select(is_tile, place, 0) as usize];
            let other = select(is_tile, slot, what >> 2);
            let key = Key {
                slot: select(is_tile, tile.grid.0.slot, other),
                generation: select(is_tile, tile.grid.0.generation, generations[other as usize]),
            };
            let other = if is_tile { Id::Grid(GridId(key)) } else { Id::Body(BodyId(key)) };
            let normal = Sides::NORMALS[what as usize % 4];
            let hit =
                Record::hit(Time::START, state.id(slot), state.hull.position(), other, normal);
            Record { cells: select(is_tile, tile.cells, [0; 2]), ..hit }
        });
    }
}

/// Makes one pass of a bubble sort, and gives the number of swaps.
fn bubble(notes: &mut [Note]) -> usize {
    let Some(&(mut highest)) = notes.first() else { return 0 };
    let mut swaps = 0;
    for place in 1..notes.len() {
        let note = notes[place];
        swaps += usize::from(note < highest);
        (notes[place - 1], highest) = (note.min(highest), note.max(highest));
    }
    notes[notes.len() - 1] = highest;
    swaps
}

/// The places of all notes of the body whose note is at `place`.
fn own_notes(sorted: &[Note], place: usize) -> Range<usize> {
    let is_own = |note: &&Note| split(**note).0 == split(sorted[place]).0;
    let (before, after) = sorted.split_at(place);
    place - before.iter().rev().take_while(is_own).count()
        ..place + after.iter().take_while(is_own).count()
}
