//! One map's share of a level: its solids and conveyors in the world, its changes, and its picture.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jostle_collide::{Body, BodyId, Error, Groups, Shape, Vec2, Wall, WallId, World};
use jostle_draw::{Canvas, TICKS_PER_SECOND};

use super::solids::{Ground, LayerGrid};
use crate::map::{Edits, Map, MapCell};
use crate::picture::{Cache, Pass};
use crate::rules::cut_up;

#[derive(Clone)]
pub(super) struct PlacedMap {
    pub(super) map: Map,
    /// Where the map's own 0,0 lies in the level. Only a neighbour's lies elsewhere.
    pub(super) shift: Vec2,
    pub(super) edits: Arc<Edits>,
    /// The groups that its conveyors carry.
    pub(super) riders: Groups,
    /// By layer. A layer gets a grid only once something on it blocks or drifts.
    pub(super) grids: Vec<Option<LayerGrid>>,
    /// The walls of the objects that block, each with its object's index, in that order.
    pub(super) walls: Arc<[(usize, WallId)]>,
    /// Likewise, the floors of the objects that have a drift.
    pub(super) floors: Arc<[(usize, BodyId)]>,
    /// Clones share it.
    cache: Arc<Mutex<Cache>>,
}

impl PlacedMap {
    /// A map of which nothing is in the world yet.
    pub(super) fn new(map: &Map, shift: Vec2, edits: Arc<Edits>, riders: Groups) -> Self {
        let (grids, (walls, floors, cache)) = (vec![None; map.layers().len()], Default::default());
        Self { map: map.clone(), shift, edits, riders, grids, walls, floors, cache }
    }

    /// Adds a grid for each layer on which something blocks or drifts.
    pub(super) fn add_cells<T: Copy + Default>(
        &mut self,
        world: &mut World<T>,
    ) -> Result<(), Error> {
        let (map, edits) = (self.map.clone(), self.edits.clone());
        for (index, layer) in map.layers().iter().enumerate() {
            let matters = |cell: MapCell| Ground::of(&map.0, &edits, layer, cell).is_some();
            if layer.used.iter().any(|&tile| matters(tile.into())) {
                let cells = layer.cells.all.iter().copied().enumerate();
                self.refresh(world, index, cells.filter(|&(_, cell)| cell != MapCell::EMPTY))?;
            }
            if edits.cells_of(index).any(|(_, cell)| matters(cell) || self.grids[index].is_some()) {
                self.refresh(world, index, edits.cells_of(index))?;
            }
        }
        Ok(())
    }

    /// Adds the walls and the floors of the objects that are not gone.
    pub(super) fn add_objects<T: Copy + Default>(
        &mut self,
        world: &mut World<T>,
    ) -> Result<(), Error> {
        let (mut walls, mut floors) = (Vec::new(), Vec::new());
        for object in self.map.objects().iter().filter(|it| !self.edits.removed.contains(&it.index))
        {
            for shape in &object.hitbox {
                let wall = Wall::new(moved(shape, self.shift)).groups(object.blocks);
                walls.push((object.index, world.add_wall(wall.tag(T::default()))?));
            }
            if object.drift == Vec2::ZERO {
                continue;
            }
            for area in cut_up(object.bounds.translate(self.shift)) {
                // In no group, the floor is itself carried by nothing, and no event names it.
                let floor = Body::new(area).groups(Groups::NONE).carries(self.riders);
                floors.push((
                    object.index,
                    world.add_body(floor.drift(object.drift).tag(T::default()))?,
                ));
            }
        }
        (self.walls, self.floors) = (walls.into(), floors.into());
        Ok(())
    }

    /// Makes these cells of a layer, given by index, block and drift as the map and the edits now say.
    pub(super) fn refresh<T: Copy + Default>(
        &mut self,
        world: &mut World<T>,
        layer_index: usize,
        cells: impl Iterator<Item = (usize, MapCell)>,
    ) -> Result<(), Error> {
        let (map, edits) = (&*self.map.0, &*self.edits);
        let layer = &map.layers[layer_index];
        let grid = match &mut self.grids[layer_index] {
            Some(grid) => grid,
            none => none.insert(LayerGrid::add(world, layer, self.shift)?),
        };
        let cells =
            cells.map(|(index, cell)| match map.bridge_over(edits, layer_index, index, cell) {
                Some(_) => (index, MapCell::EMPTY),
                None => (index, cell),
            });
        grid.set(world, layer, self.riders, cells, |cell| Ground::of(map, edits, layer, cell))
    }

    pub(super) fn draw(&self, pass: Pass, screen: &mut Canvas, ticks: u32) {
        let now_ms = u64::from(ticks) * 1000 / u64::from(TICKS_PER_SECOND);
        self.cache().draw((&self.map.0, &self.edits, self.shift), pass, screen, now_ms);
    }

    pub(super) fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn moved(shape: &Shape, by: Vec2) -> Shape {
    let points = |points: &[Vec2]| points.iter().map(|&point| point + by).collect();
    match shape.clone() {
        Shape::Rect(rect) => Shape::Rect(rect.translate(by)),
        Shape::Circle(mut circle) => {
            circle.center += by;
            Shape::Circle(circle)
        }
        Shape::Polygon(corners) => Shape::Polygon(points(&corners)),
        Shape::Chain(corners) => Shape::Chain(points(&corners)),
        // No editor gives an object any other shape.
        other => other,
    }
}
