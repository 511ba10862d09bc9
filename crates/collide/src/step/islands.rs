//! Groups the bodies that may still meet into islands, and gives the solver those in which any do.
//!
//! An island is solved by itself. If a path then turns out to leave the bounds that it was paired by,
//! the missing pairs are added, and the islands that they join are solved again as one.

use alloc::vec::Vec;
use core::mem;

use super::clip::Slides;
use super::pairs::{Candidates, Kind, kind};
use super::rows::{Course, Entangled, Row};
use super::table::Table;
use super::threads;
use crate::geometry::Bounds;
use crate::math::{Both, between, stays_away, xy};
use crate::short_cuts::ShortCut;
use crate::solver::{Solution, Solver, Start, Strays};
use crate::store::{Flags, Sides, Space};

#[derive(Default)]
pub(super) struct Islands {
    pub(super) solution: Solution,
    pub(super) strays: Strays,
    parts: Vec<Part>,
    sets: Sets,
    /// The pairs of the islands that are to be solved, each after the row that names its island.
    tasks: Vec<(u32, [u32; 2])>,
}

#[derive(Default)]
struct Part {
    /// The rows of two bodies that may meet. A body that needs the solver by itself is paired with itself.
    links: Vec<[u32; 2]>,
    /// A row of each link in which something is expected to happen.
    busy: Vec<u32>,
    solver: Solver,
    solution: Solution,
}

impl Islands {
    /// Solves what has to be, and gives every row that moves by itself its final course.
    #[inline(never)]
    pub(super) fn solve(
        &mut self,
        space: &Space,
        table: &Table,
        candidates: &[Candidates],
        slides: &[Slides],
        rows: &mut [Row],
    ) {
        let Self { solution, strays, parts, sets, tasks } = self;
        let parts = threads::first(parts, candidates.len());
        solution.clear();
        strays.clear();
        let inputs = parts.iter_mut().zip(candidates).zip(slides);
        threads::each(inputs, &|((part, candidates), slides)| {
            part.link(space, rows, candidates, slides)
        });
        sets.reset(rows.len());
        parts.iter().flat_map(|part| &part.links).for_each(|&link| sets.join(link));

        let mut known = 0;
        loop {
            sets.list_busy(parts, tasks);
            let first = solution.outcomes.len();
            solve_tasks(space, table, rows, tasks, parts, solution);
            for outcome in &solution.outcomes[first..] {
                let number = table.row_of[outcome.slot as usize] as usize;
                let row = &rows[number];
                let is_within = match (row.flags.has(Flags::PLAIN), row.is_long) {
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
            space.short_cuts.count(ShortCut::Merge, 1);
            for slots in &strays.pairs[mem::replace(&mut known, strays.pairs.len())..] {
                let link = slots.both(|slot| table.row_of[slot as usize]);
                sets.join(link);
                parts[0].links.push(link);
                parts[0].busy.push(link[0]);
            }
        }
        record(table, slides, solution, rows);
    }
}

impl Part {
    /// Lists the candidates that may still meet.
    #[inline(never)]
    fn link(&mut self, space: &Space, rows: &[Row], candidates: &Candidates, slides: &Slides) {
        self.links.resize(candidates.plain.len(), [0; 2]);
        let mut count = 0;
        for &pair in &candidates.plain {
            self.links[count] = pair;
            count += usize::from(may_meet(pair.both(|row| &rows[row as usize])));
        }
        self.links.truncate(count);
        self.links.extend(&candidates.mixed);

        self.busy.resize(self.links.len(), 0);
        let mut count = 0;
        for &pair in &self.links {
            self.busy[count] = pair[0];
            count += usize::from(
                is_busy(pair.both(|row| &rows[row as usize])) | !space.short_cuts.are_on(),
            );
        }
        self.busy.truncate(count);
        for slide in &slides.list {
            // What the kernel found on the way does not hold for a body that a flush one has slowed.
            let row = &rows[slide.row as usize];
            if row.course == Course::Unknown
                || (row.course == Course::Bent && row.kept != slide.kept)
            {
                self.links.push([slide.row; 2]);
                self.busy.push(slide.row);
            }
        }
    }
}

/// Whether two plain boxes have to be solved together, if either is solved.
#[inline(always)]
fn may_meet([a, b]: [&Row; 2]) -> bool {
    let are_entangled = (a.start.min(b.start) > Entangled::No) & a.bounds.touches(b.bounds);
    a.bounds.sweep(a.kept).overlaps(b.bounds.sweep(b.kept)) | are_entangled
}

/// Whether something may happen between two bodies, even if no third one comes into it.
#[inline(always)]
fn is_busy([a, b]: [&Row; 2]) -> bool {
    // A body that the solver would start with its whole move has some speed between that and `kept`.
    let speeds = |row: &Row| {
        Bounds::around(row.kept, if row.start > Entangled::No { row.delta } else { row.kept })
    };
    let [own, theirs] = [speeds(a), speeds(b)];
    let ways = theirs.zone(own).union(Bounds::ORIGIN);
    let may_hit = a.bounds.zone(b.bounds).overlaps(ways);
    !(a.is_straight() & b.is_straight())
        | (may_hit && !(a.is_round && b.is_round && circles_miss(a, b)))
}

/// Whether two circles that go straight on stay more than a subpixel apart.
#[inline]
fn circles_miss(a: &Row, b: &Row) -> bool {
    let [own, theirs] = [a.hull(), b.hull()];
    let offset = between(own.position().raw(), theirs.position().raw());
    stays_away(offset, between(b.kept, a.kept), own.radius + theirs.radius + 1)
}

/// Whether the pass that links has linked two rows that block each other.
fn is_linked(space: &Space, table: &Table, rows: &[Row], pair: [u32; 2]) -> bool {
    let [a, b] = pair.both(|row| table.reaches[row as usize]);
    a.touches(b)
        && match kind(space, table, rows, pair) {
            Kind::Plain => may_meet(pair.both(|row| &rows[row as usize])),
            kind => kind == Kind::Mixed,
        }
}

/// Solves each island of `tasks`, and adds the results to `solution`.
fn solve_tasks(
    space: &Space,
    table: &Table,
    rows: &[Row],
    tasks: &[(u32, [u32; 2])],
    parts: &mut [Part],
    solution: &mut Solution,
) {
    let start = |slot: u32| {
        let row = &rows[table.row_of[slot as usize] as usize];
        let is_in_the_open = row.course == Course::Cached && row.sides == Sides::NONE;
        let kept = if row.start == Entangled::No { row.kept } else { row.delta };
        Start {
            delta: row.delta,
            kept,
            velocity: space.state(slot).velocity.raw(),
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
            space.short_cuts.count(ShortCut::Island, usize::from(space.short_cuts.are_on()));
        }
    });
    mem::swap(solution, &mut parts[0].solution);
    parts[1..].iter_mut().for_each(|part| solution.append(&mut part.solution));
}

/// Writes into the rows what the solver and the kernel have found. A later outcome replaces an earlier.
fn record(table: &Table, slides: &[Slides], solution: &Solution, rows: &mut [Row]) {
    for (outcome, place) in solution.outcomes.iter().zip(0..) {
        let row = &mut rows[table.row_of[outcome.slot as usize] as usize];
        (row.course, row.outcome, row.sides) = (Course::Solved, place, Sides::NONE);
        (row.kept, row.end) = (outcome.kept, outcome.end);
    }
    for slide in slides.iter().flat_map(|slides| &slides.list) {
        let row = &mut rows[slide.row as usize];
        debug_assert!(row.course != Course::Unknown, "a body was neither slid nor solved");
        // A corner that is hit at time 0 takes from the move too.
        row.kept =
            xy(|k| if row.course == Course::Bent && row.end[k] == 0 { 0 } else { row.kept[k] });
    }
}

/// A union-find structure over the rows.
#[derive(Default)]
struct Sets {
    /// For each row, another of its island, which leads on to the one that names the island.
    parents: Vec<u32>,
    is_busy: Vec<bool>,
}

impl Sets {
    fn reset(&mut self, rows: usize) {
        self.parents.clear();
        self.parents.extend(0..rows as u32);
        self.is_busy.resize(rows, false);
    }

    #[inline]
    fn join(&mut self, link: [u32; 2]) {
        let [a, b] = link.both(|row| self.root(row));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    #[inline]
    fn root(&mut self, mut row: u32) -> u32 {
        // Two hops at a time reach most roots at once, and halve the way for the next search.
        loop {
            let next = self.parents[self.parents[row as usize] as usize];
            self.parents[row as usize] = next;
            if self.parents[next as usize] == next {
                return next;
            }
            row = next;
        }
    }

    /// Lists by island the links of each that has a busy row, and forgets that those rows are busy.
    fn list_busy(&mut self, parts: &mut [Part], tasks: &mut Vec<(u32, [u32; 2])>) {
        for row in parts.iter_mut().flat_map(|part| part.busy.drain(..)) {
            let root = self.root(row);
            self.is_busy[root as usize] = true;
        }
        tasks.resize(parts.iter().map(|part| part.links.len()).sum(), (0, [0; 2]));
        let mut count = 0;
        parts.iter().flat_map(|part| &part.links).for_each(|&link| {
            let root = self.root(link[0]);
            tasks[count] = (root, link);
            count += usize::from(self.is_busy[root as usize]);
        });
        tasks.truncate(count);
        tasks.iter().for_each(|task| self.is_busy[task.0 as usize] = false);
        tasks.sort_unstable_by_key(|task| task.0);
    }
}
