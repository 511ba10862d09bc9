//! The broad phase of a step: boxes, counting-sorted into grids.
//!
//! A box is filed under the cell of its top left corner, on a level for its class and its size. So a
//! few huge or fast things do not make the cells of many small ones coarse, and a level that ignores
//! another is never compared with it. A level's grid wraps round, which keeps it small however far
//! apart things are. The place of a box in the sorted order is the number of its row.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::batch::Batch;
use super::level::{Level, magnitude};
use super::threads;
use crate::geometry::Bounds;
use crate::math::xy;
use crate::store::{BodyState, CLASSES, Interest, Space};

/// The row of a slot that has none.
pub(super) const NONE: u32 = u32::MAX;

/// Each level takes boxes of two magnitudes.
const SIZES: usize = 17;

/// What is filed for one body.
pub(super) struct Item {
    pub(super) class: u8,
    /// The body's reach is these bounds, grown by the margin. Only soft bodies have a margin. They meet
    /// each other only where they overlap, so within their level the margin is left out.
    pub(super) bounds: Bounds,
    pub(super) margin: i32,
}

impl Item {
    /// A number for the item's class and size. Items with one key share a level.
    #[inline(always)]
    fn key(&self) -> u32 {
        let size = magnitude((self.bounds.extent() + 2 * self.margin - 1) | 1) / 2;
        ((2 * usize::from(self.class) + usize::from(self.margin > 0)) * SIZES + size) as u32
    }
}

#[derive(Default)]
pub(super) struct Table {
    pub(super) levels: Vec<Level>,
    /// The slot and the reach of each row, and the row of each slot.
    pub(super) slots: Vec<u32>,
    pub(super) reaches: Vec<Bounds>,
    pub(super) row_of: Vec<u32>,
    /// The generation of each slot, in a list that is small enough to look them up at random.
    pub(super) generations: Vec<u32>,
    /// The first row of each cell, level after level and line after line.
    starts: Vec<u32>,
    /// While sorting, these are the level of each key, the bounds and the margin of each slot's item, and
    /// the runs of slots that are on one level.
    level_of: Vec<u32>,
    unsorted: Vec<Bounds>,
    margins: Vec<i32>,
    runs: Vec<(usize, Range<usize>)>,
}

impl Table {
    /// The row of the body in a slot, if it has one.
    #[inline(always)]
    pub(super) fn row<'a, T>(&self, rows: &'a [T], slot: u32) -> Option<&'a T> {
        rows.get(self.row_of[slot as usize] as usize)
    }

    /// Files the item of each body that has one, and forgets all else.
    #[inline(always)]
    pub(super) fn sort(
        &mut self,
        states: &[BodyState],
        parts: usize,
        item: impl Fn(&BodyState, u32) -> Option<Item> + Sync,
    ) {
        let Self { row_of, generations, unsorted, margins, .. } = self;
        row_of.resize(states.len(), NONE);
        generations.resize(states.len(), 0);
        unsorted.resize(states.len(), Bounds::ORIGIN);
        margins.resize(states.len(), 0);
        let numbers = threads::split(row_of, parts).zip(threads::split(generations, parts));
        let items = threads::split(unsorted, parts).zip(threads::split(margins, parts));
        threads::each(numbers.zip(items), &|(
            ((first, keys), (_, generations)),
            ((_, unsorted), (_, margins)),
        )| {
            let outputs = keys.iter_mut().zip(generations).zip(unsorted.iter_mut().zip(margins));
            for (place, (state, ((key, generation), (bounds, margin)))) in
                states[first..].iter().zip(outputs).enumerate()
            {
                *generation = state.generation;
                *key = item(state, (first + place) as u32).map_or(NONE, |item| {
                    (*bounds, *margin) = (item.bounds, item.margin);
                    item.key()
                });
            }
        });
        self.make_levels();
        self.file();
    }

    /// Makes a level for each key in `row_of`. Like bodies are mostly added together, so it goes by runs.
    #[inline(never)]
    fn make_levels(&mut self) {
        let Self { levels, level_of, row_of, unsorted, margins, runs, .. } = self;
        level_of.resize(2 * CLASSES * SIZES, NONE);
        levels.drain(..).for_each(|level| level_of[level.key] = NONE);
        runs.clear();
        let mut end = 0;
        for keys in row_of.chunk_by(|a, b| a == b) {
            let (key, run) = (keys[0] as usize, end..end + keys.len());
            end = run.end;
            let Some(number) = level_of.get_mut(key) else { continue };
            if *number == NONE {
                *number = levels.len() as u32;
                levels.push(Level::new(key, (key / SIZES / 2) as u8, unsorted[run.start]));
            }
            levels[*number as usize].join(&unsorted[run.clone()], &margins[run.clone()]);
            runs.push((*number as usize, run));
        }
    }

    /// Turns each slot's key, in `row_of`, into its cell and then into its row.
    #[inline(never)]
    fn file(&mut self) {
        let Self { levels, slots, reaches, row_of, starts, unsorted, runs, .. } = self;
        let (cells, count) =
            levels.iter_mut().fold((0, 0), |(cell, row), level| level.lay_out(cell, row));
        starts.clear();
        starts.reserve(4 * row_of.len() + 16 * levels.len() + 1);
        starts.resize(cells + 1, 0);
        // Count into the place after each cell's own, sum, and let the filling move each start up.
        for (number, run) in runs.iter() {
            let (level, own) = (levels[*number].clone(), &mut unsorted[run.clone()]);
            if level.margin > 0 {
                own.iter_mut().for_each(|reach| *reach = reach.grow([level.margin; 2]));
            }
            for (number, reach) in row_of[run.clone()].iter_mut().zip(own) {
                let cell = level.cell(xy(|k| level.line(k, reach.min[k]))) & (level.cells - 1);
                *number = level.first_cell as u32 + cell + 1;
                starts[*number as usize] += 1;
            }
        }
        let mut sum = 0;
        for start in starts.iter_mut() {
            (*start, sum) = (sum, sum + *start);
        }
        slots.resize(count as usize, 0);
        reaches.resize(count as usize, Bounds::ORIGIN);
        let (slots, reaches) = (&mut slots[..count as usize], &mut reaches[..count as usize]);
        for ((number, reach), slot) in row_of.iter_mut().zip(unsorted.iter()).zip(0..) {
            let Some(next) = starts.get_mut(*number as usize) else { continue };
            *number = mem::replace(next, *next + 1);
            (slots[*number as usize], reaches[*number as usize]) = (slot, *reach);
        }
    }

    /// Visits each two rows of one level whose reaches touch, where the first is in `rows`, until `visit`
    /// says no. A pair is found from the row that comes first in reading order.
    #[inline(never)]
    pub(super) fn pairs(
        &self,
        level: &Level,
        rows: Range<u32>,
        visit: impl FnMut(&[[u32; 2]]) -> bool,
    ) {
        let (level, starts) = (level.clone(), self.starts.as_slice());
        let depth = 2 * level.margin;
        let mut batch = Batch::new(&self.reaches, depth, visit);
        for row in rows {
            let Bounds { min, max } = self.reaches[row as usize];
            let (own, last) =
                (xy(|k| level.line(k, min[k])), xy(|k| level.line(k, max[k] - depth)));
            let left = level.line(0, min[0] - level.largest[0] + depth);
            let below = (last[0].wrapping_sub(left) + 1) * (last[1] - own[1]);
            level.runs(starts, level.cell(own), last[0] - own[0] + 1, |run, is_own| {
                batch.add(row, if is_own { row + 1..run.end } else { run })
            });
            level.runs(starts, level.cell([left, last[1]]), below, |run, _| batch.add(row, run));
            if batch.is_refused {
                return;
            }
        }
        batch.test();
    }

    /// Visits the rows whose reaches touch `area`, on the levels that meet `interest`.
    #[inline]
    pub(super) fn near(
        &self,
        space: &Space,
        area: Bounds,
        interest: Interest,
        mut visit: impl FnMut(u32),
    ) {
        for level in self.levels.iter().filter(|level| level.interest(space).meets(interest)) {
            self.scan(level, area, &mut visit);
        }
    }

    /// Visits the rows of one level whose reaches touch `area`.
    #[inline(always)]
    pub(super) fn scan(&self, level: &Level, area: Bounds, mut visit: impl FnMut(u32)) {
        let corners = Bounds { min: xy(|k| area.min[k] - level.largest[k]), max: area.max };
        if !corners.touches(level.corners) {
            return;
        }
        let Bounds { min, max } = corners.intersection(level.corners);
        let first = xy(|k| level.line(k, min[k]));
        let [columns, lines] = xy(|k| level.line(k, max[k]) - first[k] + 1);
        // Lines of cells that would wrap round onto each other are taken as one.
        let whole = u64::from(lines - 1) * u64::from(level.width) + u64::from(columns);
        let is_one = columns > level.width || whole > level.cells.into();
        let (columns, lines) =
            if is_one { (whole.min(level.cells.into()) as u32, 1) } else { (columns, lines) };
        for line in (first[1]..).take(lines as usize) {
            level.runs(&self.starts, level.cell([first[0], line]), columns, |run, _| {
                run.filter(|&row| self.reaches[row as usize].touches(area)).for_each(&mut visit);
            });
        }
    }
}
