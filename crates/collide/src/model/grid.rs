use super::{Cells, Floor};
use crate::{Error, Groups, Tile, Vec2};

/// Tiles in rows and columns, ready for [`World::add_grid`](crate::World::add_grid).
///
/// A cell holds the number of a kind of tile, and a [`Tile`] says what that kind blocks. Every cell
/// starts as kind 0, and every kind as [`Tile::empty`]. Outside the grid is free.
///
/// ```
/// use jostle_collide::{Grid, Tile};
///
/// const ROCK: u16 = 1;
/// let mut grid = Grid::new(20, 12, [16, 16])?;
/// grid.set_tile(ROCK, Tile::full())?;
/// grid.set_cell(3, 2, ROCK)?;
/// # Ok::<(), jostle_collide::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Grid<T = ()> {
    pub(crate) cells: Cells,
    pub(crate) tag: T,
}

impl Grid {
    /// A grid with cells of this size, and its top left corner at the origin.
    pub fn new(columns: u32, rows: u32, cell_size: impl Into<Vec2>) -> Result<Self, Error> {
        Ok(Self { cells: Cells::new(columns, rows, cell_size.into())?, tag: () })
    }
}

impl<T> Grid<T> {
    /// Puts its top left corner here.
    pub fn at(mut self, origin: impl Into<Vec2>) -> Self {
        self.cells.origin = origin.into().raw();
        self
    }

    /// Gives it a value of your own, which comes back in events and from queries.
    pub fn tag<U>(self, tag: U) -> Grid<U> {
        Grid { cells: self.cells, tag }
    }

    /// Says what a kind of tile blocks, in every cell that shows it.
    pub fn set_tile(&mut self, kind: u16, tile: Tile) -> Result<(), Error> {
        self.cells.set_tile(kind, tile)
    }

    /// Makes a kind of tile a floor, such as a conveyor or a stream. Each body in `groups` whose centre is
    /// in a cell of that kind has `drift` added to its move. With no groups, it is a floor no longer.
    pub fn set_tile_drift(
        &mut self,
        kind: u16,
        drift: impl Into<Vec2>,
        groups: Groups,
    ) -> Result<(), Error> {
        self.cells.set_floor(kind, Floor { riders: groups, drift: drift.into() })
    }

    /// Makes a cell show a kind of tile.
    pub fn set_cell(&mut self, column: i32, row: i32, kind: u16) -> Result<(), Error> {
        self.cells.set(column, row, kind)
    }
}
