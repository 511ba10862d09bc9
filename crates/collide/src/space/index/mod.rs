//! The broad phase: boxes, counting-sorted into grids.
//!
//! A box is filed under the cell of its top left corner, on a level whose cells are at least its
//! size. So a few huge or fast things do not make the cells of many small ones coarse. A level's
//! table wraps round, which keeps it small however far apart things are.

mod batch;
mod level;

use alloc::vec::Vec;
use core::ops::Range;

use crate::Groups;
use crate::geometry::Bounds;
use crate::math::xy;
use batch::Batch;
use level::{Level, cold_path, magnitude};

const MAGNITUDES: usize = 33;

/// A slot of a slab, and the box that it is filed under.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) bounds: Bounds,
    pub(crate) slot: u32,
    /// Whether [`Index::pairs`] is to look for its neighbours.
    pub(crate) may_block: bool,
    /// Two sets for that search's own use. Having them here saves it a look far off in memory.
    pub(crate) manners: [Groups; 2],
}

impl Entry {
    pub(crate) fn new(slot: u32, bounds: Bounds) -> Self {
        Self { bounds, slot, may_block: true, manners: [Groups::NONE; 2] }
    }
}

/// Finds the slots near a box. It is a cache: it may name too many, and in any order.
#[derive(Clone, Default)]
pub(crate) struct Index {
    levels: Vec<Level>,
    /// Where each cell's entries start in `entries`, level after level and row after row.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// While sorting: the entries as they came, a level for each magnitude of them, and their cells.
    unsorted: Vec<Entry>,
    sizes: Vec<Level>,
    cells: Vec<u32>,
    /// The magnitude of the last of them.
    latest: usize,
    /// Slots that have changed since the last sort, and which every search therefore names.
    loose: Vec<u32>,
    is_loose: Vec<bool>,
    /// How many loose slots searches have gone through since the last sort.
    waste: usize,
}

impl Index {
    /// Files these boxes, and forgets all others.
    pub(crate) fn sort(&mut self, entries: impl Iterator<Item = Entry>) {
        entries.for_each(|entry| self.add(entry));
        self.file();
    }

    /// Adds a box to those that the next [`Self::file`] files.
    #[inline(always)]
    pub(crate) fn add(&mut self, entry @ Entry { bounds, .. }: Entry) {
        // Most boxes are of about the size of the last, and counting bits is slow on some CPUs.
        if (bounds.extent() as u32) << 1 >> self.latest != 1 || self.sizes.is_empty() {
            cold_path();
            self.sizes.resize(MAGNITUDES, Level::EMPTY);
            self.latest = magnitude(bounds.extent());
        }
        let corner = Bounds { min: bounds.min, max: bounds.min };
        self.sizes[self.latest].join(corner, bounds.size(), 1);
        self.unsorted.push(entry);
    }

    /// Files the boxes that were added, and forgets all others.
    pub(crate) fn file(&mut self) {
        self.loose.drain(..).for_each(|slot| self.is_loose[slot as usize] = false);
        self.waste = 0;
        let level_of = self.plan_levels();
        // Count into the place after each cell's own, sum, and let the filling move each start up.
        self.cells.clear();
        self.cells.extend(self.unsorted.iter().map(|Entry { bounds, .. }| {
            let level = match self.levels.as_slice() {
                [only] => only,
                levels => &levels[level_of[magnitude(bounds.extent())]],
            };
            let cell = level.cell(xy(|k| level.line(k, bounds.min[k]))) & (level.cells - 1);
            let after = level.table as u32 + cell + 1;
            self.starts[after as usize] += 1;
            after
        }));
        let mut sum = 0;
        for start in &mut self.starts {
            (*start, sum) = (sum, sum + *start);
        }
        self.entries.resize(self.unsorted.len(), Entry::default());
        for (entry, &after) in self.unsorted.iter().zip(&self.cells) {
            let next = &mut self.starts[after as usize];
            self.entries[*next as usize] = *entry;
            *next += 1;
        }
        self.unsorted.clear();
    }

    /// Lays out the levels and their empty tables, and gives the level for each magnitude of box.
    fn plan_levels(&mut self) -> [usize; MAGNITUDES] {
        // From the small end, a level takes two magnitudes.
        let (mut level_of, mut limit) = ([0; MAGNITUDES], 0);
        self.levels.clear();
        for (magnitude, size) in self.sizes.drain(..).enumerate().filter(|(_, size)| size.count > 0)
        {
            if magnitude >= limit {
                self.levels.push(Level::EMPTY);
                limit = magnitude + 2;
            }
            level_of[magnitude] = self.levels.len() - 1;
            self.levels[level_of[magnitude]].join(size.corners, size.reach, size.count);
        }
        let cells = self.levels.iter_mut().fold(0, |table, level| level.lay_out(table));
        self.starts.clear();
        self.starts.reserve(4 * (self.unsorted.len() + 4 * MAGNITUDES));
        self.starts.resize(cells + 1, 0);
        level_of
    }

    /// Notes that a slot is new, or is no longer where it was filed.
    #[inline]
    pub(crate) fn loosen(&mut self, slot: u32) {
        if self.is_loose.get(slot as usize) != Some(&true) {
            self.add_loose(slot);
        }
    }

    fn add_loose(&mut self, slot: u32) {
        self.is_loose.resize(self.is_loose.len().max(slot as usize + 1), false);
        self.is_loose[slot as usize] = true;
        self.loose.push(slot);
    }

    /// Counts more searches, and says whether the loose slots have by now cost more than a sort.
    #[inline]
    pub(crate) fn is_due(&mut self, searches: usize) -> bool {
        self.waste =
            self.waste.saturating_add(searches.saturating_mul(self.loose.len().saturating_sub(8)));
        self.waste > 8 * (self.entries.len() + self.loose.len())
    }

    /// Whether so much is loose that searches which cannot sort, the queries, would be slow.
    pub(crate) fn is_stale(&self) -> bool {
        self.loose.len() > 32 + self.entries.len() / 16
    }

    /// Visits every slot that may touch `area`, once each. Some may be empty by now.
    #[inline]
    pub(crate) fn near(&self, area: Bounds, mut visit: impl FnMut(u32)) {
        self.loose.iter().copied().for_each(&mut visit);
        for level in &self.levels {
            self.scan(level, area, |entry| {
                if self.is_loose.get(entry.slot as usize) != Some(&true) {
                    visit(entry.slot);
                }
            });
        }
    }

    /// Visits every two entries whose boxes touch, once. Nothing is loose.
    /// The first of the two may block. Pairs in which only the other may are left out or not.
    #[inline]
    pub(crate) fn pairs(&self, mut visit: impl FnMut(&Entry, &Entry)) {
        let mut batch = Batch::new();
        for (number, level) in self.levels.iter().enumerate() {
            let first = self.starts[level.table];
            for (place, a) in (first..).zip(&self.entries[first as usize..][..level.count as usize])
            {
                if !a.may_block {
                    continue;
                }
                // On its own level, a pair is found from the entry that is first in reading order.
                let Bounds { min, max } = a.bounds;
                let (own, last) = (xy(|k| level.line(k, min[k])), xy(|k| level.line(k, max[k])));
                let mut add = |run: Range<u32>| batch.add(place, run, &self.entries, &mut visit);
                level.runs(&self.starts, level.cell(own), last[0] - own[0] + 1, |run, is_own| {
                    add(if is_own { place + 1..run.end } else { run })
                });
                let left = level.line(0, min[0] - level.reach[0]);
                let count = (last[0].wrapping_sub(left) + 1) * (last[1] - own[1]);
                level.runs(&self.starts, level.cell([left, last[1]]), count, |run, _| add(run));
                for finer in &self.levels[..number] {
                    self.scan(finer, a.bounds, |b| visit(a, b));
                }
            }
        }
        batch.test(&self.entries, &mut visit);
    }

    /// Visits the entries of one level that touch `area`.
    #[inline(always)]
    fn scan(&self, level: &Level, area: Bounds, mut visit: impl FnMut(&Entry)) {
        let corners = Bounds { min: xy(|k| area.min[k] - level.reach[k]), max: area.max };
        if !corners.touches(level.corners) {
            return;
        }
        let Bounds { min, max } = corners.intersection(level.corners);
        let first = xy(|k| level.line(k, min[k]));
        let [columns, rows] = xy(|k| level.line(k, max[k]) - first[k] + 1);
        // Rows that would wrap round onto each other are taken as one.
        let whole = u64::from(rows - 1) * u64::from(level.width) + u64::from(columns);
        let is_one = columns > level.width || whole > level.cells.into();
        let (columns, rows) =
            if is_one { (whole.min(level.cells.into()) as u32, 1) } else { (columns, rows) };
        for row in (first[1]..).take(rows as usize) {
            level.runs(&self.starts, level.cell([first[0], row]), columns, |run, _| {
                let entries = self.entries[run.start as usize..run.end as usize].iter();
                entries.filter(|entry| entry.bounds.touches(area)).for_each(&mut visit);
            });
        }
    }
}
