//! Works out the hits on the sides in tile caches, which no pass logs.

use alloc::vec::Vec;

use super::rows::Row;
use super::threads;
use crate::store::{Flags, Sides, Space};
use crate::tiles::cached_cells;
use crate::{Cell, GridId};

#[derive(Default)]
pub(super) struct TileHits {
    /// Only the first `count` are in use, and there is always one more.
    hits: Vec<TileHit>,
    count: usize,
}

#[derive(Clone, Copy)]
pub(super) struct TileHit {
    row: u32,
    pub(super) slot: u32,
    /// The place of the side in [`Sides::NORMALS`].
    pub(super) side: u8,
    pub(super) grid: GridId,
    /// The range of the hit's cells.
    pub(super) cells: [u32; 2],
}

impl TileHits {
    /// Lists the hits in the order of the rows, which reads the grids in order too. Each adds two
    /// cells to `cells`, of which it uses one or both.
    #[inline(never)]
    pub(super) fn find(
        &mut self,
        space: &Space,
        rows: &[Row],
        parts: usize,
        cells: &mut Vec<Cell>,
    ) {
        let blank = TileHit { row: 0, slot: 0, side: 0, grid: GridId::from_bits(0), cells: [0; 2] };
        self.hits.resize(self.hits.len().max(2 * rows.len() + 2), blank);
        let (hits, mut count) = (self.hits.as_mut_slice(), 0);
        for (row, number) in rows.iter().zip(0..) {
            // How many sides a body has is as good as random, so both are written and perhaps overwritten.
            let sides = if row.flags.has(Flags::SILENT) { Sides::NONE } else { row.sides };
            let [first, last, length] = sides.numbers();
            (hits[count + 1].row, hits[count + 1].side) = (number, last);
            (hits[count].row, hits[count].side) = (number, first);
            count += usize::from(length);
        }
        self.count = count;

        let first_cell = cells.len();
        cells.resize(first_cell + 2 * count, Cell { column: 0, row: 0, kind: 0 });
        let rooms = threads::split(cells[first_cell..].as_chunks_mut::<2>().0, parts);
        threads::each(threads::split(&mut hits[..count], parts).zip(rooms), &|(
            (first, hits),
            (_, rooms),
        )| {
            let starts = ((first_cell + 2 * first) as u32..).step_by(2);
            for ((hit, room), start) in hits.iter_mut().zip(rooms).zip(starts) {
                let (row, normal) =
                    (&rows[hit.row as usize], Sides::NORMALS[usize::from(hit.side) % 4]);
                let key = space.grids.key(row.grid.into());
                let (found, count) =
                    cached_cells(&space.grids[key.slot], row.hull(), normal, row.masks[1]);
                (hit.slot, hit.grid, hit.cells) =
                    (row.slot, GridId(key), [start, start + u32::from(count)]);
                *room = found;
            }
        });
    }

    pub(super) fn list(&self) -> &[TileHit] {
        &self.hits[..self.count]
    }

    /// The hits and a spare one, so that a reader without a branch always has one to look at.
    pub(super) fn list_or_one(&self) -> &[TileHit] {
        &self.hits[..=self.count]
    }
}
