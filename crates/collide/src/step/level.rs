//! One grid of the table, for boxes of one class and of about one size.

use core::ops::Range;

use crate::Groups;
use crate::geometry::Bounds;
use crate::math::xy;
use crate::store::{Interest, Space};

#[derive(Clone)]
pub(super) struct Level {
    /// The number that the table knows the level's class and size by.
    pub(super) key: usize,
    class: u8,
    pub(super) rows: Range<u32>,
    /// The box round the top left corners of the level's boxes.
    pub(super) corners: Bounds,
    /// The largest width and height of a box.
    pub(super) largest: [i32; 2],
    /// The largest margin of an item. Once the level is laid out, each of its boxes has grown by this.
    pub(super) margin: i32,
    /// A cell is `1 << shift` subpixels wide, and at least as wide as any box less its margin.
    shift: u32,
    /// How many cells there are in a line of the grid, and in all of it. Both are powers of two.
    pub(super) width: u32,
    pub(super) cells: u32,
    /// Where the level's cells begin in the table's list of starts.
    pub(super) first_cell: usize,
}

/// The number of bits in a length.
#[inline(always)]
pub(super) fn magnitude(length: i32) -> usize {
    (32 - length.leading_zeros()) as usize
}

impl Level {
    /// A level that is about to be joined by a first box.
    #[cold]
    pub(super) fn new(key: usize, class: u8, first: Bounds) -> Self {
        let (corners, largest) = (Bounds::point(first.min), first.size());
        Self {
            key,
            class,
            rows: 0..0,
            corners,
            largest,
            margin: 0,
            shift: 0,
            width: 0,
            cells: 0,
            first_cell: 0,
        }
    }

    #[inline]
    pub(super) fn interest(&self, space: &Space) -> Interest {
        let all = Interest { groups: Groups::ALL, noticed: Groups::ALL };
        if space.short_cuts.are_on() { space.classes.interest(self.class) } else { all }
    }

    /// Takes in more boxes, with their margins.
    #[inline(always)]
    pub(super) fn join(&mut self, boxes: &[Bounds], margins: &[i32]) {
        for bounds in boxes {
            let (corner, size, Bounds { min, max }) =
                (Bounds::point(bounds.min), bounds.size(), self.corners);
            let room = xy(|k| {
                (bounds.min[k] - min[k]) | (max[k] - bounds.min[k]) | (self.largest[k] - size[k])
            });
            if room[0] | room[1] < 0 {
                cold_path();
                self.corners = self.corners.union(corner);
                self.largest = xy(|k| self.largest[k].max(size[k]));
            }
        }
        self.margin = margins.iter().fold(self.margin, |most, &margin| most.max(margin));
        self.rows.end += boxes.len() as u32;
    }

    /// Gives the level its cells and its rows from these on, and says where the next level's begin.
    pub(super) fn lay_out(&mut self, first_cell: usize, first_row: u32) -> (usize, u32) {
        let finest = magnitude(self.largest[0].max(self.largest[1]) - 1).min(30) as u32;
        // With four cells each way, none of a cell's neighbours wraps round onto another.
        let bits =
            |shift: u32| self.corners.size().map(|size| magnitude(size >> shift).max(2) as u32);
        let most = 4 * u64::from(self.rows.end.max(4));
        let is_sparse = |bits: [u32; 2]| 1u64 << (bits[0] + bits[1]) > most;
        // Where most cells would be empty, larger ones are quicker.
        let shift = finest + u32::from(is_sparse(bits(finest)));
        let mut bits = bits(shift);
        while is_sparse(bits) {
            bits[usize::from(bits[1] > bits[0])] -= 1;
        }
        (self.shift, self.width, self.cells) = (shift, 1 << bits[0], 1 << (bits[0] + bits[1]));
        self.corners = self.corners.shift([-self.margin; 2]);
        self.largest = self.largest.map(|size| size + 2 * self.margin);
        (self.first_cell, self.rows) = (first_cell, first_row..first_row + self.rows.end);
        (first_cell + self.cells as usize, self.rows.end)
    }

    /// The column or line of a coordinate.
    #[inline(always)]
    pub(super) fn line(&self, axis: usize, coordinate: i32) -> u32 {
        ((coordinate - self.corners.min[axis]) >> self.shift) as u32
    }

    /// The number of a cell, before the grid wraps it round.
    #[inline(always)]
    pub(super) fn cell(&self, [column, line]: [u32; 2]) -> u32 {
        line.wrapping_mul(self.width).wrapping_add(column)
    }

    /// Visits the rows in so many cells from `first` on: two runs if the grid wraps, and else one.
    /// The second argument says whether a run is the first.
    #[inline(always)]
    pub(super) fn runs(
        &self,
        starts: &[u32],
        first: u32,
        count: u32,
        mut visit: impl FnMut(Range<u32>, bool),
    ) {
        let start = |cell: u32| starts[self.first_cell + cell as usize];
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
fn cold_path() {}
