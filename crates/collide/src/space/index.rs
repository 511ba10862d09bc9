//! The broad phase: boxes, counting-sorted into grids.
//!
//! A box is filed under the cell of its top left corner, on a level whose cells are at least its
//! size. So a few huge or fast things do not make the cells of many small ones coarse. A level's
//! table wraps round, which keeps it small however far apart things are.

use alloc::vec::Vec;

use crate::geometry::Bounds;
use crate::math::xy;

/// A slot of a slab, and the box that it is filed under.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) bounds: Bounds,
    pub(crate) slot: u32,
}

/// Finds the slots near a box. It is a cache: it may name too many, and in any order.
#[derive(Clone, Default)]
pub(crate) struct Index {
    levels: Vec<Level>,
    /// Where each cell's entries start in `entries`, level after level and row after row.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    unsorted: Vec<Entry>,
    /// Slots that have changed since the last sort, and which every search therefore names.
    loose: Vec<u32>,
    is_loose: Vec<bool>,
    /// How many loose slots searches have gone through since the last sort.
    waste: usize,
}

#[derive(Clone, Copy, Default)]
struct Level {
    /// The box round the top left corners of its entries.
    corners: Bounds,
    /// The largest width and height of an entry.
    reach: [i32; 2],
    count: u32,
    /// A cell is `1 << shift` steps wide, and the table `1 << bits` cells.
    shift: u32,
    bits: [u32; 2],
    /// Where its cells start in [`Index::starts`].
    table: usize,
}

/// The number of bits in a length.
fn magnitude(length: i32) -> usize {
    (32 - length.leading_zeros()) as usize
}

impl Level {
    fn lay_out(&mut self, table: usize) -> usize {
        self.table = table;
        self.shift = magnitude((self.reach[0].max(self.reach[1]) - 1).max(0)) as u32;
        let bits = |shift: u32| self.corners.size().map(|size| magnitude(size >> shift) as u32);
        let is_sparse = |bits: [u32; 2]| 1u64 << (bits[0] + bits[1]) > 4 * u64::from(self.count);
        // Where most cells would be empty, larger ones are quicker.
        let shift = self.shift + u32::from(is_sparse(bits(self.shift)));
        let mut bits = bits(shift);
        while is_sparse(bits) {
            bits[usize::from(bits[1] > bits[0])] -= 1;
        }
        (self.shift, self.bits) = (shift, bits);
        table + (1 << (self.bits[0] + self.bits[1]))
    }

    #[inline]
    fn line(&self, axis: usize, coordinate: i32) -> u32 {
        (coordinate - self.corners.min[axis]) as u32 >> self.shift
    }

    #[inline]
    fn cell(&self, at: [u32; 2]) -> usize {
        let [column, row] = xy(|k| at[k] & ((1 << self.bits[k]) - 1));
        self.table + (row << self.bits[0] | column) as usize
    }
}

impl Index {
    /// Files these boxes, and forgets all others.
    pub(crate) fn sort(&mut self, entries: impl Iterator<Item = Entry>) {
        self.loose.drain(..).for_each(|slot| self.is_loose[slot as usize] = false);
        self.waste = 0;
        self.unsorted.clear();
        self.unsorted.extend(entries);
        let level_of = self.plan_levels();
        let cell_of = |levels: &[Level], bounds: Bounds| {
            let level = &levels[level_of[magnitude(bounds.extent())]];
            level.cell(xy(|k| level.line(k, bounds.min[k])))
        };
        // Count into the place after each cell's own, sum, and let the filling move each start up.
        for entry in &self.unsorted {
            self.starts[cell_of(&self.levels, entry.bounds) + 1] += 1;
        }
        let mut sum = 0;
        for start in &mut self.starts {
            (*start, sum) = (sum, sum + *start);
        }
        self.entries.resize(self.unsorted.len(), Entry::default());
        for entry in &self.unsorted {
            let next = &mut self.starts[cell_of(&self.levels, entry.bounds) + 1];
            self.entries[*next as usize] = *entry;
            *next += 1;
        }
    }

    /// Lays out the levels and their empty tables, and gives the level for each magnitude of box.
    fn plan_levels(&mut self) -> [usize; 33] {
        let mut sizes = [Level::default(); 33];
        let join = |level: &mut Level, corners: Bounds, reach: [i32; 2], count: u32| {
            level.corners = if level.count == 0 { corners } else { level.corners.union(corners) };
            level.reach = xy(|k| level.reach[k].max(reach[k]));
            level.count += count;
        };
        for Entry { bounds, .. } in &self.unsorted {
            let corner = Bounds { min: bounds.min, max: bounds.min };
            join(&mut sizes[magnitude(bounds.extent())], corner, bounds.size(), 1);
        }
        // From the small end, a level takes two magnitudes.
        let (mut level_of, mut limit) = ([0; 33], 0);
        self.levels.clear();
        for (magnitude, size) in sizes.iter().enumerate().filter(|(_, size)| size.count > 0) {
            if magnitude >= limit {
                self.levels.push(Level::default());
                limit = magnitude + 2;
            }
            level_of[magnitude] = self.levels.len() - 1;
            join(&mut self.levels[level_of[magnitude]], size.corners, size.reach, size.count);
        }
        let cells = self.levels.iter_mut().fold(0, |table, level| level.lay_out(table));
        self.starts.clear();
        self.starts.reserve(4 * self.unsorted.len() + 1);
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
            self.scan(level, area, area.min[1] - level.reach[1], |_, entry| {
                if self.is_loose.get(entry.slot as usize) != Some(&true) {
                    visit(entry.slot);
                }
            });
        }
    }

    /// Visits every two slots whose boxes touch, once. Nothing is loose.
    /// Pairs with a slot that `wanted` refuses may be left out.
    #[inline]
    pub(crate) fn pairs(&self, wanted: impl Fn(u32) -> bool, mut visit: impl FnMut(u32, u32)) {
        for (number, level) in self.levels.iter().enumerate() {
            let first = self.starts[level.table] as usize;
            for (place, a) in (first..).zip(&self.entries[first..][..level.count as usize]) {
                if !wanted(a.slot) {
                    continue;
                }
                // On its own level, a pair is found from the entry in the upper row.
                let row = level.line(1, a.bounds.min[1]);
                self.scan(level, a.bounds, a.bounds.min[1], |other, b| {
                    if (level.line(1, b.bounds.min[1]), other) > (row, place) {
                        visit(a.slot, b.slot);
                    }
                });
                for finer in &self.levels[..number] {
                    self.scan(finer, a.bounds, a.bounds.min[1] - finer.reach[1], |_, b| {
                        visit(a.slot, b.slot)
                    });
                }
            }
        }
    }

    /// Visits the entries of one level that touch `area`, from the row that holds `top` on.
    #[inline(always)]
    fn scan(&self, level: &Level, area: Bounds, top: i32, mut visit: impl FnMut(usize, &Entry)) {
        let corners = Bounds { min: [area.min[0] - level.reach[0], top], max: area.max };
        if !corners.touches(level.corners) {
            return;
        }
        let first = xy(|k| level.line(k, corners.min[k].max(level.corners.min[k])));
        let last = xy(|k| level.line(k, corners.max[k].min(level.corners.max[k])));
        let [columns, rows] = xy(|k| (last[k] - first[k] + 1).min(1 << level.bits[k]) as usize);
        let width = 1 << level.bits[0];
        let column = first[0] as usize & (width - 1);
        for row in (first[1]..).take(rows) {
            let starts = &self.starts[level.cell([0, row])..];
            let mut run = |from: usize, to: usize| {
                for place in starts[from] as usize..starts[to] as usize {
                    if self.entries[place].bounds.touches(area) {
                        visit(place, &self.entries[place]);
                    }
                }
            };
            run(column, width.min(column + columns));
            if column + columns > width {
                run(0, column + columns - width);
            }
        }
    }
}
