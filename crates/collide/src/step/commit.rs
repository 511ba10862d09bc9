//! The last pass, and the only one that changes the world.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::clip::Slides;
use super::rows::{Course, Row};
use super::table::Table;
use super::threads;
use crate::geometry::Bounds;
use crate::sensors::Sensors;
use crate::solver::Solution;
use crate::store::{Flags, Space};
use crate::{Error, Id, Vec2};

/// Refuses a step in which a body would leave the range of coordinates, and names the lowest slot.
/// A body that stayed in its tile cache is in range, though what it carries might not be.
#[inline(never)]
pub(super) fn check_range(
    space: &Space,
    table: &Table,
    rows: &[Row],
    slides: &[Slides],
    solution: &Solution,
) -> Result<(), Error> {
    let slid = slides.iter().flat_map(|slides| &slides.list).map(|slide| &rows[slide.row as usize]);
    let solved = solution.outcomes.iter().filter_map(|outcome| table.row(rows, outcome.slot));
    let near_the_edge =
        slid.chain(solved).filter(|row| !Bounds::WORLD.holds(row.bounds.shift(row.end())));
    let carriers = space
        .attached
        .iter()
        .filter_map(Id::slots)
        .filter_map(|[carrier, _]| table.row(rows, carrier));
    let errors = near_the_edge
        .chain(carriers)
        .filter_map(|row| Some((row.slot, space.check_range(row.slot, row.end()).err()?)));
    errors.min_by_key(|&(slot, _)| slot).map_or(Ok(()), |(_, error)| Err(error))
}

/// Moves the bodies, and notes what they have entered and left.
#[inline(never)]
pub(super) fn apply(
    space: &mut Space,
    table: &Table,
    rows: &[Row],
    slides: &[Slides],
    solution: &Solution,
    sensors: &mut Sensors,
    moves: &mut Vec<[i32; 2]>,
) {
    // A body that stayed in its tile cache keeps that, and its cell of the index.
    // The moves are read at random, so they are first copied out of the rows into a small list.
    moves.clear();
    threads::extend(moves, rows, slides.len(), |row| {
        select(row.course == Course::Cached, row.kept, [0; 2])
    });
    threads::each(threads::split(&mut space.states, slides.len()), &|(first, states)| {
        for (state, &row) in states.iter_mut().zip(&table.row_of[first..]) {
            let Some(&way) = moves.get(row as usize) else { continue };
            state.hull.bounds = state.hull.bounds.shift(way);
            state.flags.set(Flags::ALONE, false);
            state.flags.set(Flags::SENSED, true);
        }
    });
    space.may_be_alone = false;
    space.prefetch(solution.outcomes.iter().map(|outcome| outcome.slot));
    space.prefetch(
        slides.iter().flat_map(|slides| &slides.list).map(|slide| rows[slide.row as usize].slot),
    );
    for (outcome, place) in solution.outcomes.iter().zip(0..) {
        if table.row(rows, outcome.slot).is_some_and(|row| row.outcome == place) {
            space.shift(outcome.slot, outcome.end);
            space.states[outcome.slot as usize].velocity = Vec2::from_raw(outcome.velocity);
        }
    }
    for slide in slides.iter().flat_map(|slides| &slides.list) {
        let row = &rows[slide.row as usize];
        if row.course != Course::Solved {
            space.shift(row.slot, row.end());
        }
        let state = &mut space.states[row.slot as usize];
        if slide.cache.holds(slide.corner, state.hull.bounds.min) {
            state.cache = slide.cache;
        }
    }
    for (number, quad) in slides.iter().flat_map(|slides| &slides.renewed) {
        let row = &rows[*number as usize];
        if row.course != Course::Solved {
            space.shift(row.slot, row.kept);
        }
        let (state, cache) =
            (&mut space.states[row.slot as usize], quad.cache(row.bounds, row.end()));
        if cache.holds(row.bounds.min, state.hull.bounds.min) {
            state.cache = cache;
        }
    }
    let attached = core::mem::take(&mut space.attached);
    for [carrier, cargo] in attached.iter().filter_map(Id::slots) {
        space.shift(cargo, table.row(rows, carrier).map_or([0; 2], Row::end));
    }
    space.attached = attached;
    for outcome in solution.outcomes.iter().filter(|outcome| outcome.gone.is_some()) {
        space.reappear(outcome.slot);
    }
    sensors.commit(&mut space.inside);
}
