use core::hash::{Hash, Hasher};
use core::ops::{Deref, Range};
use core::{fmt, slice};

/// A cell of a grid, and the kind of tile that it showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Cell {
    /// The cell's column, counted from 0 at the left.
    pub column: i32,
    /// The cell's row, counted from 0 at the top.
    pub row: i32,
    /// The kind of tile.
    pub kind: u16,
}

/// The cells of an [`Event`](crate::Event). Use it as a slice: `hit.cells[0]`, `for cell in hit.cells`.
#[derive(Clone, Copy)]
pub struct CellList<'a>(Store<'a>);

#[derive(Clone, Copy)]
enum Store<'a> {
    Borrowed(&'a [Cell]),
    /// Up to two cells are held inline, with their count. Most hits have no more, so their cells need not be
    /// stored, and are worked out only if they are read.
    Few([Cell; 2], u8),
}

impl<'a> CellList<'a> {
    #[inline(always)]
    pub(crate) fn borrowed(cells: &'a [Cell]) -> Self {
        Self(Store::Borrowed(cells))
    }

    #[inline(always)]
    pub(crate) fn few(cells: [Cell; 2], count: u8) -> Self {
        Self(Store::Few(cells, count))
    }

    /// Adds the cells to the end of `all`, and gives their range there.
    #[inline(always)]
    pub(crate) fn store(self, all: &mut alloc::vec::Vec<Cell>) -> [u32; 2] {
        let start = all.len();
        match self.0 {
            Store::Borrowed(cells) => all.extend_from_slice(cells),
            // Copying both cells and then truncating is quicker than branching on the count.
            Store::Few(cells, count) => {
                all.extend_from_slice(&cells);
                all.truncate(start + usize::from(count));
            }
        }
        [start as u32, all.len() as u32]
    }
}

impl Deref for CellList<'_> {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        match &self.0 {
            Store::Borrowed(cells) => cells,
            Store::Few(cells, count) => &cells[..usize::from(*count)],
        }
    }
}

impl<'a> IntoIterator for &'a CellList<'_> {
    type Item = &'a Cell;
    type IntoIter = slice::Iter<'a, Cell>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a> IntoIterator for CellList<'a> {
    type Item = Cell;
    type IntoIter = CellIter<'a>;

    fn into_iter(self) -> CellIter<'a> {
        CellIter { places: 0..self.len(), cells: self }
    }
}

/// An iterator over the cells of a [`CellList`].
#[derive(Clone, Debug)]
pub struct CellIter<'a> {
    cells: CellList<'a>,
    places: Range<usize>,
}

impl Iterator for CellIter<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        self.places.next().map(|place| self.cells[place])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl ExactSizeIterator for CellIter<'_> {}

impl PartialEq for CellList<'_> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for CellList<'_> {}

impl Hash for CellList<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl fmt::Debug for CellList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
