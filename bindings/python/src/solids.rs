//! Adding, reading, changing and removing walls and grids.

use jostle_collide::{GridId, Vec2};
use jostle_collide_common::ids;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::check::{Any, Keywords, Options, argument};
use crate::errors::{OrRaise, stale};
use crate::options::{self, Kind};
use crate::results::{self, Area};
use crate::shapes;
use crate::world::World;

#[pymethods]
impl World {
    /// Adds a shape that stands still.
    #[pyo3(signature = (**options))]
    fn add_wall(&mut self, options: Option<&Keywords>) -> PyResult<u64> {
        let options = &Options::keywords(options, options::WALL)?;
        self.add(options, |world, names| world.add_wall(options::wall(options, names)?).or_raise())
    }

    /// Removes a wall.
    fn remove_wall(&mut self, wall: &Any) -> PyResult<()> {
        self.remove(argument("wall", wall).wall()?)
    }

    /// All walls.
    fn walls(&self) -> Vec<u64> {
        self.inner.walls().map(ids::number).collect()
    }

    /// A wall's shape.
    fn shape<'py>(&self, wall: &Any<'py>) -> PyResult<Bound<'py, PyDict>> {
        let id = argument("wall", wall).wall()?;
        shapes::to_dict(wall.py(), self.inner.shape(id).ok_or_else(|| stale(id))?, Vec2::ZERO)
    }

    /// Adds a grid of tiles. Outside it is free.
    #[pyo3(signature = (**options))]
    fn add_grid(&mut self, options: Option<&Keywords>) -> PyResult<u64> {
        let options = &Options::keywords(options, options::GRID)?;
        self.add(options, |world, names| world.add_grid(options::grid(options, names)?).or_raise())
    }

    /// Removes a grid.
    fn remove_grid(&mut self, grid: &Any) -> PyResult<()> {
        self.remove(self.grid(grid)?)
    }

    /// All grids.
    fn grids(&self) -> Vec<u64> {
        self.inner.grids().map(ids::number).collect()
    }

    /// The tile number of a cell, or `None` outside the grid.
    fn cell(&self, grid: &Any, column: &Any, row: &Any) -> PyResult<Option<u16>> {
        let [column, row] = place(column, row)?;
        Ok(self.inner.cell(self.grid(grid)?, column, row))
    }

    /// The cell that holds a point, or `None` outside the grid.
    fn cell_at<'py>(&self, grid: &Any<'py>, point: &Any) -> PyResult<Option<Any<'py>>> {
        let cell = self.inner.cell_at(self.grid(grid)?, argument("point", point).vector()?);
        cell.map(|cell| results::cell(grid.py(), cell)).transpose()
    }

    /// The (x, y, width, height) of a cell, or `None` outside the grid.
    fn cell_bounds(&self, grid: &Any, column: &Any, row: &Any) -> PyResult<Option<Area>> {
        let [column, row] = place(column, row)?;
        Ok(self.inner.cell_bounds(self.grid(grid)?, column, row).map(results::rect))
    }

    /// Gives a cell another tile number.
    fn set_cell(&mut self, grid: &Any, column: &Any, row: &Any, kind: &Any) -> PyResult<()> {
        let (grid, [column, row]) = (self.grid(grid)?, place(column, row)?);
        self.inner.set_cell(grid, column, row, argument("kind", kind).kind()?).or_raise()
    }

    /// Says what a tile number is, in every cell that has it.
    #[pyo3(signature = (grid, kind, **tile))]
    fn set_tile(&mut self, grid: &Any, kind: &Any, tile: Option<&Keywords>) -> PyResult<()> {
        let (grid, number) = (self.grid(grid)?, argument("kind", kind).kind()?);
        let options = Options::keywords(tile, options::TILE)?;
        self.change(|world, names| {
            let Kind { tile, drift, riders } = options::kind(&options, names)?;
            world.set_tile(grid, number, tile).or_raise()?;
            world.set_tile_drift(grid, number, drift, riders).or_raise()
        })
    }
}

impl World {
    fn grid(&self, grid: &Any) -> PyResult<GridId> {
        self.present(argument("grid", grid).grid()?)
    }
}

fn place(column: &Any, row: &Any) -> PyResult<[i32; 2]> {
    Ok([argument("column", column).line()?, argument("row", row).line()?])
}
