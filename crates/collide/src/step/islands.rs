//! Groups the bodies that may still meet into islands, and gives the solver those in which any do.
//!
//! An island is solved by itself. If a path then turns out to leave the bounds that it was paired by,
//! the missing pairs are added, and the islands that they join are solved again as one.

use alloc::vec::Vec;
use core::mem;

use super::clip::Slides;
use super::floors::Riders;
use super::meetings::{Meetings, is_linked};
use super::pairs::Candidates;
use super::rows::{Coupled, Course, Row};
use super::sets::Sets;
use super::table::Table;
use super::threads;
use crate::math::Both;
use crate::short_cuts::ShortCut;
use crate::solver::{Solution, Solver, Start, Strays};
use crate::store::{Flags, Sides, Space};

#[derive(Default)]
pub(super) struct Islands {
    pub(super) solution: Solution,
    pub(super) strays: Strays,
    meetings: Vec<Meetings>,
    parts: Vec<Part>,
    sets: Sets,
    /// The pairs of the islands that are to be solved, each after the row that names its island.
    tasks: Vec<(u32, [u32; 2])>,
}

#[derive(Default)]
struct Part {
    solver: Solver,
    solution: Solution,
}

impl Islands {
    /// Solves what has to be, and gives every row that moves by itself its final course.
    #[inline(never)]
    pub(super) fn solve(
        &mut self,
        space: &Space,
        riders: &Riders,
        table: &Table,
        candidates: &[Candidates],
        slides: &[Slides],
        rows: &mut [Row],
    ) {
        let Self { solution, strays, meetings, parts, sets, tasks } = self;
        let (meetings, parts) =
            (threads::first(meetings, candidates.len()), threads::first(parts, candidates.len()));
        solution.clear();
        strays.clear();
        let inputs = meetings.iter_mut().zip(candidates).zip(slides);
        threads::each(inputs, &|((meetings, candidates), slides)| {
            meetings.find(space, rows, candidates, slides)
        });
        sets.reset(rows.len());
        meetings.iter().flat_map(|part| &part.links).for_each(|&link| sets.join(link));

        let mut known = 0;
        loop {
            sets.list_busy(meetings, tasks);
            let first = solution.outcomes.len();
            solve_tasks(space, riders, table, rows, tasks, parts, solution);
            for outcome in &solution.outcomes[first..] {
                let number = table.row_of[outcome.slot as usize] as usize;
                let row = &rows[number];
                let is_within = match (row.flags.has(Flags::PLAIN), row.is_long()) {
                    (true, _) => outcome.has_only_slowed(),
                    (_, true) => solution.is_straight(outcome),
                    _ => outcome.is_within(table.reaches[number]),
                };
                if !is_within {
                    strays.add_path(space, solution, outcome);
                }
            }
            let near = |area, interest, visit: &mut dyn FnMut(u32)| {
                table.near(space, area, interest, |row| visit(table.slots[row as usize]))
            };
            if !strays.search(space, near, |slots| {
                is_linked(space, table, rows, slots.both(|slot| table.row_of[slot as usize]))
            }) {
                break;
            }
            space.short_cuts.count(ShortCut::Merge, || 1);
            for slots in &strays.pairs[mem::replace(&mut known, strays.pairs.len())..] {
                let link = slots.both(|slot| table.row_of[slot as usize]);
                sets.join(link);
                meetings[0].links.push(link);
                meetings[0].busy.push(link[0]);
            }
        }
        record(table, solution, rows);
    }
}

/// Solves each island of `tasks`, and adds the results to `solution`.
fn solve_tasks(
    space: &Space,
    riders: &Riders,
    table: &Table,
    rows: &[Row],
    tasks: &[(u32, [u32; 2])],
    parts: &mut [Part],
    solution: &mut Solution,
) {
    let start = |slot: u32| {
        let row = &rows[table.row_of[slot as usize] as usize];
        let is_in_the_open = row.course <= Course::Renewed && row.sides == Sides::NONE;
        let kept = if row.coupled == Coupled::No { row.kept } else { row.delta };
        Start {
            delta: row.delta,
            kept,
            velocity: riders.own_velocity(space, slot).raw(),
            is_bystander: false,
            is_in_the_open,
        }
    };
    // An island belongs to the part that its first task is in.
    let boundary = |place: usize| match place.checked_sub(1) {
        Some(last) => place + tasks[place..].partition_point(|task| task.0 == tasks[last].0),
        None => 0,
    };
    mem::swap(solution, &mut parts[0].solution);
    let ranges = threads::ranges(tasks.len(), parts.len());
    threads::each(parts.iter_mut().zip(ranges), &|(part, range)| {
        let tasks = &tasks[boundary(range.start)..boundary(range.end)];
        space.prefetch(tasks.iter().flat_map(|task| task.1).map(|row| rows[row as usize].slot));
        for island in tasks.chunk_by(|a, b| a.0 == b.0) {
            let pairs = island.iter().map(|task| task.1.both(|row| table.slots[row as usize]));
            part.solver.solve(space, pairs, start, &mut part.solution);
            space.short_cuts.count(ShortCut::Island, || usize::from(space.short_cuts.are_on()));
        }
    });
    mem::swap(solution, &mut parts[0].solution);
    parts[1..].iter_mut().for_each(|part| solution.append(&mut part.solution));
}

/// Writes into the rows what the solver has found. A later outcome replaces an earlier.
fn record(table: &Table, solution: &Solution, rows: &mut [Row]) {
    for (outcome, place) in solution.outcomes.iter().zip(0..) {
        let row = &mut rows[table.row_of[outcome.slot as usize] as usize];
        (row.course, row.outcome, row.sides) = (Course::Solved, place, Sides::NONE);
        (row.kept, row.end) = (outcome.kept, outcome.end);
    }
    debug_assert!(
        rows.iter().all(|row| row.course != Course::Unknown),
        "a body was neither slid nor solved"
    );
}
