//! The short cut for most rays and cast boxes, which meet nothing but full tiles.

use super::Halt;
use crate::geometry::{Bounds, Moment, Motion};
use crate::model::Cells;
use crate::short_cuts::ShortCut;
use crate::store::Space;
use crate::tiles::{TileHit, Unsure, traverse};
use crate::{Filter, GridId, Groups};

/// The first hit of a moving box, if grid traversal can tell. A ray is a box of no size.
#[inline(always)]
pub(super) fn first_tile(
    space: &Space,
    bounds: Bounds,
    way: [i32; 2],
    filter: Filter,
) -> Result<Option<Halt>, Unsure> {
    if !space.short_cuts.are_on() {
        return Err(Unsure);
    }
    let mut grids = space.grids.iter().filter(|_| filter.solids);
    let mut first = match grids.next() {
        Some((key, grid)) => in_grid(GridId(key), grid, bounds, way, filter)?,
        None => None,
    };
    for (key, grid) in grids {
        first = earlier(first, GridId(key), grid, bounds, way, filter)?;
    }
    let reached = first.map_or(way, |first| first.way);
    let area = bounds.sweep(reached).grow([2; 2]);
    let has_more = (filter.solids && space.wall_index.may_touch(area))
        || (filter.bodies && space.body_index.may_touch(area));
    if has_more && passes_more(space, bounds, reached, filter) {
        return Err(Unsure);
    }
    space.short_cuts.count(ShortCut::Traverse, || 1);
    Ok(first)
}

#[inline(always)]
fn in_grid(
    id: GridId,
    grid: &Cells,
    bounds: Bounds,
    way: [i32; 2],
    filter: Filter,
) -> Result<Option<Halt>, Unsure> {
    if filter.sensors && grid.sensed != Groups::NONE {
        return Err(Unsure);
    }
    Ok(traverse(grid, bounds, way, filter.groups)?.map(|TileHit { time, cell, normal, way }| {
        Halt {
            time,
            find: (id.into(), Some(cell), grid.masks(cell.kind).solid, false),
            normal,
            way,
        }
    }))
}

/// The earlier of `first` and the hit on one more grid. Most worlds have only one, so this is not inlined.
#[inline(never)]
fn earlier(
    first: Option<Halt>,
    id: GridId,
    grid: &Cells,
    bounds: Bounds,
    way: [i32; 2],
    filter: Filter,
) -> Result<Option<Halt>, Unsure> {
    let halt = in_grid(id, grid, bounds, way, filter)?;
    Ok(halt.filter(|halt| first.is_none_or(|first| halt.time < first.time)).or(first))
}

/// Whether a wall or a body that passes the filter may lie along the move, or within two subpixels of it.
#[inline(never)]
fn passes_more(space: &Space, bounds: Bounds, way: [i32; 2], filter: Filter) -> bool {
    Motion::straight(way).stretches(bounds.grow([2; 2]), Moment::START, Moment::END).any(
        |(area, _)| {
            let mut found = false;
            if filter.solids {
                space.wall_parts(area, filter.groups, |wall| {
                    found |= filter.sensors || !wall.surface.sensor
                });
            }
            filter.without_solids().search(space, area, |_| found = true);
            found
        },
    )
}
