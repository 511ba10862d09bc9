//! Adding, reading, changing and removing walls and grids.

use core::mem;

use jostle_collide::{Error, Grid, GridId, Wall, World};
use jostle_collide_common::bulk;

use crate::channel::{Channel, Result};

crate::export! {
    add_wall, remove_wall, walls, shape, add_grid, remove_grid, grids, cell, cell_at, cell_bounds,
    set_cell, set_tile,
}

fn add_wall(world: &mut World, call: &mut Channel) -> Result {
    let wall = Wall::new(call.shape()?).groups(call.groups()).one_way(call.vector());
    let wall = world.add_wall(if call.flag() { wall.sensor() } else { wall })?;
    call.answer_new(wall, || world.remove_wall(wall))
}

fn remove_wall(world: &mut World, call: &mut Channel) -> Result {
    world.remove_wall(call.wall_id())
}

fn walls(world: &mut World, call: &mut Channel) -> Result {
    call.answer_all(world.walls())
}

fn shape(world: &mut World, call: &mut Channel) -> Result {
    let wall = call.wall_id();
    call.answer(world.shape(wall).ok_or(Error::Stale(wall.into()))?)
}

/// The channel's bytes are the kind of each cell, in two bytes.
fn add_grid(world: &mut World, call: &mut Channel) -> Result {
    let (kinds, columns) = (mem::take(&mut call.bytes), call.whole());
    let mut grid = Grid::new(columns, call.whole(), call.vector())?.at(call.vector());
    let kinds = kinds.as_chunks().0.iter().map(|&kind| u16::from_le_bytes(kind));
    bulk::fill(&mut grid, columns, kinds)?;
    for _ in 0..call.whole() {
        let kind = call.kind();
        grid.set_tile(kind, call.tile()?)?;
        grid.set_tile_drift(kind, call.vector(), call.groups())?;
    }
    let grid = world.add_grid(grid)?;
    call.answer_new(grid, || world.remove_grid(grid))
}

fn remove_grid(world: &mut World, call: &mut Channel) -> Result {
    world.remove_grid(call.grid_id())
}

fn grids(world: &mut World, call: &mut Channel) -> Result {
    call.answer_all(world.grids())
}

fn cell(world: &mut World, call: &mut Channel) -> Result {
    let kind = world.cell(present_grid(world, call)?, call.signed(), call.signed());
    call.answer(kind.map(u32::from))
}

fn cell_at(world: &mut World, call: &mut Channel) -> Result {
    let cell = world.cell_at(present_grid(world, call)?, call.vector());
    call.answer(cell)
}

fn cell_bounds(world: &mut World, call: &mut Channel) -> Result {
    let bounds = world.cell_bounds(present_grid(world, call)?, call.signed(), call.signed());
    call.answer(bounds)
}

fn set_cell(world: &mut World, call: &mut Channel) -> Result {
    world.set_cell(call.grid_id(), call.signed(), call.signed(), call.kind())
}

/// The drift is known to be within its limit, so the second call cannot fail after the first.
fn set_tile(world: &mut World, call: &mut Channel) -> Result {
    let (grid, kind) = (call.grid_id(), call.kind());
    world.set_tile(grid, kind, call.tile()?)?;
    world.set_tile_drift(grid, kind, call.vector(), call.groups())
}

fn present_grid(world: &World, call: &mut Channel) -> Result<GridId> {
    let grid = call.grid_id();
    if world.contains(grid) { Ok(grid) } else { Err(Error::Stale(grid.into())) }
}
