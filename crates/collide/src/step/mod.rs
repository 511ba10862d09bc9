//! Moves every body at once, as a pipeline of passes. `docs/solver.md` follows one tick through them.
//!
//! Each pass is a function, and its signature says what it reads and writes. Those that take a list
//! of outputs split their work into as many parts, for threads. Only the last pass changes the world
//! for good.

mod batch;
mod clip;
mod commit;
mod events;
mod floors;
mod flush;
mod islands;
mod level;
mod meetings;
mod pairs;
mod propagate;
mod rows;
mod sense;
mod sets;
mod soft;
mod table;
mod threads;
mod tile_hits;

use alloc::vec::Vec;

use crate::Error;
use crate::model::Log;
use crate::store::Space;
use rows::Row;
use table::Table;

/// How many bodies a pass prefetches at a time.
const BLOCK: usize = 64;

/// The working memory of a step.
#[derive(Default)]
pub(crate) struct Step {
    riders: floors::Riders,
    table: Table,
    rows: Vec<Row>,
    missed: Vec<Vec<u32>>,
    candidates: Vec<pairs::Candidates>,
    slides: Vec<clip::Slides>,
    flush: Vec<flush::Flush>,
    propagate: propagate::Scratch,
    islands: islands::Islands,
    sense: sense::Scratch,
    events: events::Scratch,
    moves: Vec<[i32; 2]>,
}

impl Step {
    /// Makes a step, and adds its events to `out`, in order. After an error, the world is as it was.
    pub(crate) fn run(&mut self, space: &mut Space, out: &mut Log) -> Result<(), Error> {
        let Self {
            riders,
            table,
            rows,
            missed,
            candidates,
            slides,
            flush,
            propagate,
            islands,
            sense,
            events,
            moves,
        } = self;
        let parts = threads::parts(space.states.len());
        let (missed, candidates) =
            (threads::first(missed, parts), threads::first(candidates, parts));
        let (slides, flush) = (threads::first(slides, parts), threads::first(flush, parts));

        riders.board(space);
        rows::gather(space, table, rows, missed);
        if let Err(error) = pairs::find(space, table, rows, candidates) {
            riders.swap(space);
            return Err(error);
        }
        soft::push(space, candidates, rows);
        clip::against_solids(space, missed, rows, slides);
        flush::find(space, rows, candidates, flush);
        propagate::couple(space, table, slides, flush, rows, propagate);
        propagate::stops(space, flush, rows, propagate);
        islands.solve(space, riders, table, candidates, slides, rows);
        riders.swap(space);
        commit::check_range(space, table, rows, slides, &islands.solution)?;

        events.collect(space, table, rows, slides, &islands.solution);
        sense::watch(space, table, rows, candidates, slides, islands, sense, &mut events.log);
        events.write(space, table, rows, flush, out);
        commit::apply(space, table, rows, slides, &islands.solution, &mut sense.sensors, moves);
        Ok(())
    }
}
