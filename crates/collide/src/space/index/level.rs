//! One grid of the index, for boxes of about one size.

use core::ops::Range;

use crate::geometry::Bounds;
use crate::math::xy;

#[derive(Clone, Copy)]
pub(super) struct Level {
    /// The box round the top left corners of its entries.
    pub(super) corners: Bounds,
    /// The largest width and height of an entry.
    pub(super) reach: [i32; 2],
    pub(super) count: u32,
    /// A cell is `1 << shift` steps wide, and at least as wide as any entry.
    shift: u32,
    /// How many cells there are in a row of the table, and in all of it. Both are powers of two.
    pub(super) width: u32,
    pub(super) cells: u32,
    /// Where its cells start in the index's list of starts.
    pub(super) table: usize,
}

/// The number of bits in a length.
pub(super) fn magnitude(length: i32) -> usize {
    (32 - length.leading_zeros()) as usize
}

impl Level {
    pub(super) const EMPTY: Self = Self {
        corners: Bounds { min: [0; 2], max: [0; 2] },
        reach: [-1; 2],
        count: 0,
        shift: 0,
        width: 0,
        cells: 0,
        table: 0,
    };

    /// Takes in more entries.
    #[inline(always)]
    pub(super) fn join(&mut self, corners: Bounds, reach: [i32; 2], count: u32) {
        let is_known =
            self.corners.holds(corners) && reach[0] <= self.reach[0] && reach[1] <= self.reach[1];
        if !is_known {
            cold_path();
            self.corners = if self.count == 0 { corners } else { self.corners.union(corners) };
            self.reach = xy(|k| self.reach[k].max(reach[k]));
        }
        self.count += count;
    }

    pub(super) fn lay_out(&mut self, table: usize) -> usize {
        self.table = table;
        self.shift = magnitude((self.reach[0].max(self.reach[1]) - 1).max(0)) as u32;
        // With four cells each way, none of a cell's neighbours wraps round onto another.
        let bits =
            |shift: u32| self.corners.size().map(|size| magnitude(size >> shift).max(2) as u32);
        let most = 4 * u64::from(self.count.max(4));
        let is_sparse = |bits: [u32; 2]| 1u64 << (bits[0] + bits[1]) > most;
        // Where most cells would be empty, larger ones are quicker.
        let shift = self.shift + u32::from(is_sparse(bits(self.shift)));
        let mut bits = bits(shift);
        while is_sparse(bits) {
            bits[usize::from(bits[1] > bits[0])] -= 1;
        }
        (self.shift, self.width, self.cells) = (shift, 1 << bits[0], 1 << (bits[0] + bits[1]));
        table + self.cells as usize
    }

    /// The column or row of a coordinate.
    #[inline(always)]
    pub(super) fn line(&self, axis: usize, coordinate: i32) -> u32 {
        ((coordinate - self.corners.min[axis]) >> self.shift) as u32
    }

    /// The number of a cell, before the table wraps it round.
    #[inline(always)]
    pub(super) fn cell(&self, [column, row]: [u32; 2]) -> u32 {
        row.wrapping_mul(self.width).wrapping_add(column)
    }

    /// The places of the entries in so many cells from `first` on: two runs, if the table wraps.
    #[inline(always)]
    pub(super) fn runs(
        &self,
        starts: &[u32],
        first: u32,
        count: u32,
        mut visit: impl FnMut(Range<u32>, bool),
    ) {
        let start = |cell: u32| starts[self.table + cell as usize];
        let first = first & (self.cells - 1);
        if first + count <= self.cells {
            visit(start(first)..start(first + count), true);
        } else {
            cold_path();
            visit(start(first)..start(self.cells), true);
            visit(start(0)..start(first + count - self.cells), false);
        }
    }
}

/// Tells the compiler that a branch is seldom taken.
#[cold]
pub(super) fn cold_path() {}
