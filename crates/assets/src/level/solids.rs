//! From a map to the solids of a collision world.

use std::collections::HashMap;
use std::sync::Arc;

use jostle_collide::{Error, Fx, Grid, GridId, Rect, Tile, Vec2, World};

use crate::map::{Layer, MapCell, Memo, Solid, to_vec2};
use crate::rules::cut_up;

impl Solid {
    fn tile(&self) -> Tile {
        if self.shapes.is_empty() { Tile::full() } else { Tile::shapes(self.shapes.clone()) }
            .groups(self.groups)
    }
}

/// Walls all round the outside of `bounds`.
pub(super) fn edge(bounds: Rect) -> impl Iterator<Item = Rect> {
    let thickness = Fx::px(16);
    let outer = bounds.grow(thickness);
    let sides = [
        Rect { h: thickness, ..outer },
        Rect { y: bounds.bottom(), h: thickness, ..outer },
        Rect { x: outer.x, w: thickness, ..bounds },
        Rect { x: bounds.right(), w: thickness, ..bounds },
    ];
    sides.into_iter().flat_map(cut_up)
}

/// The collision grid of one layer. Cells that block alike share a kind, and kind 0 is free.
#[derive(Clone, Debug)]
pub(super) struct LayerGrid {
    pub(super) id: GridId,
    /// Only ever looked up, so its order cannot matter.
    kinds: Arc<HashMap<Solid, u16>>,
}

impl LayerGrid {
    /// Adds a grid for a layer, with every cell free.
    pub(super) fn add<T: Copy + Default>(
        world: &mut World<T>,
        layer: &Layer,
    ) -> Result<Self, Error> {
        let cells = &layer.cells;
        let grid = Grid::new(cells.columns, cells.rows, to_vec2(cells.size))?;
        let id = world.add_grid(grid.at(Vec2::from(cells.origin)).tag(T::default()))?;
        Ok(Self { id, kinds: Arc::default() })
    }

    /// The kind for `solid`, which the world is told of if it is new.
    fn kind<T: Copy>(&mut self, world: &mut World<T>, solid: Option<Solid>) -> Result<u16, Error> {
        let Some(solid) = solid else { return Ok(0) };
        if let Some(&kind) = self.kinds.get(&solid) {
            return Ok(kind);
        }
        // If the kinds run short, or a shape reaches too far, the whole cell blocks instead.
        let (kind, whole) = (self.kinds.len() as u16 + 1, Solid { shapes: Vec::new(), ..solid });
        if solid != whole && (kind > 60_000 || world.set_tile(self.id, kind, solid.tile()).is_err())
        {
            return self.kind(world, Some(whole));
        } else if solid == whole {
            world.set_tile(self.id, kind, whole.tile())?;
        }
        Arc::make_mut(&mut self.kinds).insert(solid, kind);
        Ok(kind)
    }

    /// Makes these cells of the grid, given by index, block as `solid` says.
    pub(super) fn set<T: Copy>(
        &mut self,
        world: &mut World<T>,
        layer: &Layer,
        cells: impl Iterator<Item = (usize, MapCell)>,
        solid: impl Fn(MapCell) -> Option<Solid>,
    ) -> Result<(), Error> {
        let mut memo = Memo::new(cells.size_hint().1.unwrap_or(usize::MAX));
        for (index, cell) in cells {
            let mut failure = Ok(());
            let kind = memo.get(cell, || {
                self.kind(world, solid(cell)).map_err(|error| failure = Err(error)).unwrap_or(0)
            });
            let [column, row] = layer.cells.place(index);
            failure.and(world.set_cell(self.id, column as i32, row as i32, kind))?;
        }
        Ok(())
    }
}
