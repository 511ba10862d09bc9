//! Changing a map in play.

use std::sync::Arc;

use jostle_collide::{Groups, Shape, World};

use super::placed::PlacedMap;
use super::solids::Ground;
use super::{LayerRef, Level, LevelError};
use crate::map::{MapCell, Solid};
use crate::rules::check;

impl<T: Copy + Default> Level<T> {
    /// Puts a tile in a cell, or empties it. The picture and the collision both follow.
    pub fn set_cell<'a>(
        &mut self,
        layer: impl Into<LayerRef<'a>>,
        at: [i32; 2],
        cell: impl Into<MapCell>,
    ) -> Result<(), LevelError> {
        let layer = layer.into();
        let mut neighbours = self.joined.iter_mut().flat_map(|joined| &mut joined.neighbours);
        let placed = neighbours.find(|placed| placed.has_grid(layer)).unwrap_or(&mut self.own);
        placed.set_cell(&mut self.world, placed.locate(layer, at)?, cell.into())
    }

    /// Makes `tile` look as `like` does in the files, animation and all, wherever it lies. What it
    /// blocks stays as it is.
    pub fn set_tile_picture(&mut self, tile: u32, like: u32) -> Result<(), LevelError> {
        self.own.require(tile).and(self.own.require(like))?;
        let pictures = &mut Arc::make_mut(&mut self.own.edits).pictures;
        _ = if tile == like { pictures.remove(&tile) } else { pictures.insert(tile, like) };
        Ok(())
    }

    /// Makes `tile` block `groups` in every cell that holds it, on any layer: [`WALL`](crate::Movement::WALL),
    /// say, or [`Groups::NONE`] to open a door.
    ///
    /// The `hitbox` is measured from the tile's top left, and flips and turns with each cell. With
    /// no shapes, it is the whole cell. This looks through the layers that use the tile, so it
    /// costs more than [`set_cell`](Self::set_cell).
    pub fn set_tile_hitbox(
        &mut self,
        tile: u32,
        groups: Groups,
        hitbox: &[Shape],
    ) -> Result<(), LevelError> {
        self.own.require(tile)?;
        hitbox.iter().try_for_each(check)?;
        Arc::make_mut(&mut self.own.edits)
            .hitboxes
            .insert(tile, Solid { groups, shapes: hitbox.into() });
        let (map, edits) = (self.own.map.clone(), self.own.edits.clone());
        for (layer_index, layer) in map.layers().iter().enumerate() {
            let originals = if layer.used.contains(&tile) { &layer.cells.all[..] } else { &[] };
            let is_tile = |&(_, cell): &(usize, MapCell)| cell.tile() == Some(tile);
            let unchanged =
                |&(index, _): &(usize, MapCell)| edits.cell(layer_index, index).is_none();
            let mut cells =
                (originals.iter().copied().enumerate().filter(is_tile).filter(unchanged))
                    .chain(edits.cells_of(layer_index).filter(is_tile))
                    .peekable();
            if cells.peek().is_some() {
                self.own.refresh(&mut self.world, layer_index, cells)?;
            }
        }
        Ok(())
    }

    /// Takes away the object with this [index](crate::Object::index): its picture, its walls and its drift.
    pub fn remove_object(&mut self, index: usize) -> Result<(), LevelError> {
        self.map().objects().get(index).ok_or(LevelError::NoSuchObject(index))?;
        if Arc::make_mut(&mut self.own.edits).removed.insert(index) {
            // The game may have removed these from the world already.
            for &(_, wall) in self.own.walls.iter().filter(|(object, _)| *object == index) {
                _ = self.world.remove_wall(wall);
            }
            for &(_, floor) in self.own.floors.iter().filter(|(object, _)| *object == index) {
                _ = self.world.remove_body(floor);
            }
        }
        Ok(())
    }

    /// Says which groups the map's conveyors carry. To begin with they carry all, even shots.
    pub fn set_carries(&mut self, groups: Groups) -> Result<(), LevelError> {
        let neighbours = self.joined.iter_mut().flat_map(|joined| &mut joined.neighbours);
        for placed in neighbours.chain([&mut self.own]) {
            placed.riders = groups;
            placed
                .grids
                .iter()
                .flatten()
                .try_for_each(|it| it.set_carries(&mut self.world, groups))?;
            for &(_, floor) in placed.floors.iter() {
                // The floor is gone if its object is.
                _ = self.world.set_carries(floor, groups);
            }
        }
        Ok(())
    }
}

impl PlacedMap {
    fn set_cell<T: Copy + Default>(
        &mut self,
        world: &mut World<T>,
        (layer_index, index): (usize, usize),
        cell: MapCell,
    ) -> Result<(), LevelError> {
        cell.tile().map_or(Ok(()), |tile| self.require(tile))?;
        let layer = &self.map.0.layers[layer_index];
        let is_original = layer.cells.all[index] == cell;
        let matters = Ground::of(&self.map.0, &self.edits, layer, cell).is_some();
        if matters || self.grids[layer_index].is_some() {
            self.refresh(world, layer_index, [(index, cell)].into_iter())?;
        }
        let cells = &mut Arc::make_mut(&mut self.edits).cells;
        match is_original {
            true => cells.remove(&(layer_index, index)),
            false => cells.insert((layer_index, index), cell),
        };
        self.refresh_water_under(world, layer_index, index)
    }

    /// Makes the water under a changed cell block, or not, as the bridges over it now say.
    fn refresh_water_under<T: Copy + Default>(
        &mut self,
        world: &mut World<T>,
        bridge: usize,
        index: usize,
    ) -> Result<(), LevelError> {
        let (map, edits) = (self.map.clone(), self.edits.clone());
        let span = &map.layers()[bridge].cells;
        for (water, layer) in map.layers().iter().enumerate() {
            if !layer.bridges.above.contains(&bridge) {
                continue;
            }
            let (cells, corner) = (&layer.cells, span.corner(span.place(index)));
            let [columns, rows] = [0, 1].map(|axis| {
                let line = |at: i32| (at - cells.origin[axis]).max(0) as u32 / cells.size[axis];
                line(corner[axis])..=line(corner[axis] + span.size[axis] as i32)
            });
            let under =
                rows.flat_map(|row| columns.clone().filter_map(move |at| cells.index(at, row)));
            self.refresh(
                world,
                water,
                under.map(|at| (at, edits.cell(water, at).unwrap_or(cells.all[at]))),
            )?;
        }
        Ok(())
    }

    fn require(&self, tile: u32) -> Result<(), LevelError> {
        if self.map.0.tiles.has(tile) { Ok(()) } else { Err(LevelError::NoSuchTile(tile)) }
    }
}
