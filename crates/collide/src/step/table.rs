//! The broad phase of a step: boxes, counting-sorted into grids.
//!
//! A box is filed under the cell of its top left corner, on a level for its class and its size. So a
//! few huge or fast things do not make the cells of many small ones coarse, and a level that ignores
//! another is never compared with it. A level's grid wraps round, which keeps it small however far
//! apart things are. The place of a box in the sorted order is the number of its row.

use alloc::vec::Vec;
use core::ops::Range;

use super::batch::Batch;
use super::level::{Level, magnitude};
use crate::BodyId;
use crate::geometry::Bounds;
use crate::math::xy;
use crate::model::Key;
use crate::store::{CLASSES, Interest, Space};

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
    /// While sorting, these are the level of each class and size, and the reach of each slot.
    level_of: Vec<u32>,
    unsorted: Vec<Bounds>,
}

impl Table {
    /// The row of the body in a slot, if it has one.
    #[inline(always)]
    pub(super) fn row<'a, T>(&self, rows: &'a [T], slot: u32) -> Option<&'a T> {
        rows.get(self.row_of[slot as usize] as usize)
    }

    /// Files the item of each slot that has one, and forgets all else.
    #[inline(always)]
    pub(super) fn sort(&mut self, slots: impl ExactSizeIterator<Item = Option<Item>>) {
        let Self { levels, level_of, row_of, unsorted, .. } = self;
        level_of.resize(2 * CLASSES * SIZES, NONE);
        levels.drain(..).for_each(|level| level_of[level.key] = NONE);
        row_of.resize(slots.len(), NONE);
        unsorted.resize(slots.len(), Bounds::ORIGIN);
        for ((item, number), place) in slots.zip(row_of.iter_mut()).zip(unsorted) {
            *number = item.map_or(NONE, |Item { class, bounds, margin }| {
                let key = (2 * usize::from(class) + usize::from(margin > 0)) * SIZES
                    + magnitude(bounds.extent() + 2 * margin - 1) / 2;
                if level_of[key] == NONE {
                    level_of[key] = levels.len() as u32;
                    levels.push(Level::new(key, class, bounds));
                }
                levels[level_of[key] as usize].join(bounds, margin);
                *place = bounds;
                level_of[key]
            });
        }
        self.file();
    }

    #[inline(always)]
    pub(super) fn id(&self, slot: u32) -> BodyId {
        BodyId(Key { slot, generation: self.generations[slot as usize] })
    }

    /// Turns each slot's level, in `row_of`, into its cell and then into its row.
    #[inline(never)]
    fn file(&mut self) {
        let Self { levels, slots, reaches, row_of, starts, unsorted, .. } = self;
        let (cells, count) =
            levels.iter_mut().fold((0, 0), |(cell, row), level| level.lay_out(cell, row));
        starts.clear();
        starts.reserve(4 * row_of.len() + 16 * levels.len() + 1);
        starts.resize(cells + 1, 0);
        // Count into the place after each cell's own, sum, and let the filling move each start up.
        for (number, reach) in row_of.iter_mut().zip(unsorted.iter_mut()) {
            let Some(level) = levels.get(*number as usize) else { continue };
            *reach = reach.grow([level.margin; 2]);
            let cell = level.cell(xy(|k| level.line(k, reach.min[k]))) & (level.cells - 1);
            *number = level.first_cell as u32 + cell + 1;
            starts[*number as usize] += 1;
        }
        let mut sum = 0;
        for start in starts.iter_mut() {
            (*start, sum) = (sum, sum + *start);
        }
        slots.resize(count as usize, 0);
        reaches.resize(count as usize, Bounds::ORIGIN);
        for ((number, &reach), slot) in row_of.iter_mut().zip(unsorted.iter()).zip(0..) {
            let Some(next) = starts.get_mut(*number as usize) else { continue };
            (slots[*next as usize], reaches[*next as usize], *number) = (slot, reach, *next);
            *next += 1;
        }
    }

    /// Visits each two rows of one level whose reaches touch, where the first is in `rows`, until
    /// `goes_on` says no. A pair is found from the row that comes first in reading order.
    #[inline(always)]
    pub(super) fn pairs<S>(
        &self,
        level: &Level,
        rows: Range<u32>,
        state: &mut S,
        visit: impl Fn(&mut S, u32, u32),
        goes_on: impl Fn(&S) -> bool,
    ) {
        let mut batch = Batch::new(2 * level.margin);
        for row in rows {
            if !goes_on(state) {
                return;
            }
            let Bounds { min, max } = self.reaches[row as usize];
            let max = xy(|k| max[k] - 2 * level.margin);
            let (own, last) = (xy(|k| level.line(k, min[k])), xy(|k| level.line(k, max[k])));
            let mut add = |run: Range<u32>| {
                batch.add(row, run, &self.reaches, &mut |a, b| visit(state, a, b))
            };
            level.runs(&self.starts, level.cell(own), last[0] - own[0] + 1, |run, is_own| {
                add(if is_own { row + 1..run.end } else { run })
            });
            let left = level.line(0, min[0] - level.largest[0] + 2 * level.margin);
            let count = (last[0].wrapping_sub(left) + 1) * (last[1] - own[1]);
            level.runs(&self.starts, level.cell([left, last[1]]), count, |run, _| add(run));
        }
        batch.test(&self.reaches, &mut |a, b| visit(state, a, b));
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
