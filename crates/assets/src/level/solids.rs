//! From a map to the solids of a collision world.

use std::collections::HashMap;
use std::sync::Arc;

use jostle_collide::{Error, Fx, Grid, GridId, Groups, Rect, Tile, Vec2, World};
use serde::{Deserialize, Serialize};

use crate::map::{Edits, Layer, MapCell, Memo, Model, Solid, to_vec2};
use crate::rules::cut_up;

/// What a cell does to a body: it blocks, or it has a drift, or both.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Ground {
    solid: Option<Solid>,
    drift: Vec2,
}

impl Ground {
    /// What `cell` does on `layer`, if anything.
    pub(super) fn of(map: &Model, edits: &Edits, layer: &Layer, cell: MapCell) -> Option<Self> {
        let (solid, drift) = (Solid::of(map, edits, layer, cell), map.drift(layer, cell));
        (solid.is_some() || drift != Vec2::ZERO).then_some(Self { solid, drift })
    }
}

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

/// The collision grid of one layer. Cells that act alike share a kind, and kind 0 is free.
#[derive(Clone, Debug)]
pub(super) struct LayerGrid {
    pub(super) id: GridId,
    /// Each kind is set on its own, so the order of this table cannot matter.
    kinds: Arc<HashMap<Ground, u16>>,
}

impl LayerGrid {
    /// Adds a grid for a layer, with every cell free.
    pub(super) fn add<T: Copy + Default>(
        world: &mut World<T>,
        layer: &Layer,
        shift: Vec2,
    ) -> Result<Self, Error> {
        let cells = &layer.cells;
        let grid = Grid::new(cells.columns, cells.rows, to_vec2(cells.size))?;
        let id = world.add_grid(grid.at(Vec2::from(cells.origin) + shift).tag(T::default()))?;
        Ok(Self { id, kinds: Arc::default() })
    }

    /// A grid that is in a world already, with these kinds from 1 up. `None` if no grid has such kinds.
    pub(super) fn with_kinds(id: GridId, grounds: Vec<Ground>) -> Option<Self> {
        let count = grounds.len();
        let kinds: HashMap<_, _> = grounds.into_iter().zip(1..u16::MAX).collect();
        (kinds.len() == count).then(|| Self { id, kinds: kinds.into() })
    }

    /// What each of its kinds does, from 1 up.
    pub(super) fn kinds(&self) -> Vec<Ground> {
        let mut grounds = vec![Ground { solid: None, drift: Vec2::ZERO }; self.kinds.len()];
        self.kinds.iter().for_each(|(it, &kind)| grounds[usize::from(kind) - 1] = it.clone());
        grounds
    }

    /// The kind for `ground`, which the world is told of if it is new.
    fn kind<T: Copy>(
        &mut self,
        world: &mut World<T>,
        ground: Ground,
        riders: Groups,
    ) -> Result<u16, Error> {
        if let Some(&kind) = self.kinds.get(&ground) {
            return Ok(kind);
        }
        // If the kinds run short, or a shape reaches too far, the whole cell blocks instead.
        let kind = self.kinds.len() as u16 + 1;
        let whole = ground.solid.as_ref().map(|solid| Solid { shapes: Vec::new(), ..*solid });
        let plain =
            Ground { solid: whole, drift: if kind > 60_000 { Vec2::ZERO } else { ground.drift } };
        let mut set = || {
            ground
                .solid
                .as_ref()
                .map_or(Ok(()), |solid| world.set_tile(self.id, kind, solid.tile()))
        };
        if ground == plain {
            set()?;
        } else if kind > 60_000 || set().is_err() {
            return self.kind(world, plain, riders);
        }
        if ground.drift != Vec2::ZERO {
            world.set_tile_drift(self.id, kind, ground.drift, riders)?;
        }
        Arc::make_mut(&mut self.kinds).insert(ground, kind);
        Ok(kind)
    }

    /// Makes the cells that have a drift carry these groups.
    pub(super) fn set_carries<T: Copy>(
        &self,
        world: &mut World<T>,
        riders: Groups,
    ) -> Result<(), Error> {
        let mut conveyors = self.kinds.iter().filter(|(ground, _)| ground.drift != Vec2::ZERO);
        conveyors.try_for_each(|(ground, &kind)| {
            world.set_tile_drift(self.id, kind, ground.drift, riders)
        })
    }

    /// Makes these cells of the grid, given by index, act as `ground` says.
    pub(super) fn set<T: Copy>(
        &mut self,
        world: &mut World<T>,
        layer: &Layer,
        riders: Groups,
        cells: impl Iterator<Item = (usize, MapCell)>,
        ground: impl Fn(MapCell) -> Option<Ground>,
    ) -> Result<(), Error> {
        let mut memo = Memo::new(cells.size_hint().1.unwrap_or(usize::MAX));
        for (index, cell) in cells {
            let mut failure = Ok(());
            let kind = memo.get(cell, || {
                let kind = ground(cell).map_or(Ok(0), |ground| self.kind(world, ground, riders));
                kind.map_err(|error| failure = Err(error)).unwrap_or(0)
            });
            let [column, row] = layer.cells.place(index);
            failure.and(world.set_cell(self.id, column as i32, row as i32, kind))?;
        }
        Ok(())
    }
}
