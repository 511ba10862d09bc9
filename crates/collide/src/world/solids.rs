//! Adding, reading, changing and removing walls and grids.

use crate::model::{Cells, Floor};
use crate::store::Fixture;
use crate::{
    Cell, Error, Grid, GridId, Groups, Rect, Shape, Tile, Vec2, Wall, WallId, World, limits,
};

impl<T: Copy> World<T> {
    /// Adds a wall.
    pub fn add_wall(&mut self, wall: Wall<T>) -> Result<WallId, Error> {
        let id = WallId(self.space.walls.insert(Fixture::new(wall.shape, wall.surface)?));
        self.tags.set(id.into(), wall.tag);
        self.space.index_wall(id.0.slot);
        Ok(id)
    }

    /// Removes a wall. If bodies were inside it, the next move or step reports their exits.
    pub fn remove_wall(&mut self, wall: WallId) -> Result<(), Error> {
        let bounds = self.space.walls.remove(wall.0).ok_or(Error::Stale(wall.into()))?.bounds;
        self.space.wall_index.remove(wall.0.slot);
        self.space.forget_solids_in(bounds);
        self.make_exits_due(wall.into());
        Ok(())
    }

    /// All walls.
    pub fn walls(&self) -> impl Iterator<Item = WallId> {
        self.space.walls.iter().map(|(key, _)| WallId(key))
    }

    /// A wall's shape.
    pub fn shape(&self, wall: WallId) -> Option<&Shape> {
        Some(self.space.walls.get(wall.0)?.shape())
    }

    /// Adds a grid of tiles. A world may hold several, with cells of different sizes.
    pub fn add_grid(&mut self, grid: Grid<T>) -> Result<GridId, Error> {
        grid.cells.check()?;
        self.space.forget_solids();
        let id = GridId(self.space.grids.insert(grid.cells));
        self.tags.set(id.into(), grid.tag);
        Ok(id)
    }

    /// Removes a grid. If bodies were inside it, the next move or step reports their exits.
    pub fn remove_grid(&mut self, grid: GridId) -> Result<(), Error> {
        self.space.grids.remove(grid.0).ok_or(Error::Stale(grid.into()))?;
        self.space.forget_solids();
        self.make_exits_due(grid.into());
        Ok(())
    }

    /// All grids.
    pub fn grids(&self) -> impl Iterator<Item = GridId> {
        self.space.grids.iter().map(|(key, _)| GridId(key))
    }

    /// The kind of tile that a cell shows. `None` outside the grid.
    #[inline]
    pub fn cell(&self, grid: GridId, column: i32, row: i32) -> Option<u16> {
        Some(self.space.grids.get(grid.0)?.get([column, row])?.kind)
    }

    /// The cell that holds a point. `None` outside the grid.
    pub fn cell_at(&self, grid: GridId, point: Vec2) -> Option<Cell> {
        limits::point(point).ok()?;
        let grid = self.space.grids.get(grid.0)?;
        grid.get([0, 1].map(|axis| grid.line_at(axis, point.raw()[axis])))
    }

    /// The square that a cell covers. `None` outside the grid.
    pub fn cell_bounds(&self, grid: GridId, column: i32, row: i32) -> Option<Rect> {
        let grid = self.space.grids.get(grid.0)?;
        Some(grid.square(grid.get([column, row])?).into())
    }

    /// Makes a cell show a kind of tile, in constant time. After a clone, it copies at most 16,384 cells.
    pub fn set_cell(
        &mut self,
        grid: GridId,
        column: i32,
        row: i32,
        kind: u16,
    ) -> Result<(), Error> {
        let cells = self.cells_mut(grid)?;
        cells.set(column, row, kind)?;
        let area = cells.square(Cell { column, row, kind }).grow(cells.overhang);
        self.space.forget_solids_in(area);
        Ok(())
    }

    /// Says what a kind of tile blocks, in every cell that shows it.
    pub fn set_tile(&mut self, grid: GridId, kind: u16, tile: Tile) -> Result<(), Error> {
        self.cells_mut(grid)?.set_tile(kind, tile)?;
        self.space.forget_solids();
        Ok(())
    }

    /// Changes what [`Grid::set_tile_drift`] set.
    pub fn set_tile_drift(
        &mut self,
        grid: GridId,
        kind: u16,
        drift: impl Into<Vec2>,
        groups: Groups,
    ) -> Result<(), Error> {
        self.cells_mut(grid)?.set_floor(kind, Floor { riders: groups, drift: drift.into() })?;
        self.space.forget_solids();
        Ok(())
    }

    fn cells_mut(&mut self, grid: GridId) -> Result<&mut Cells, Error> {
        self.space.grids.get_mut(grid.0).ok_or(Error::Stale(grid.into()))
    }
}
