//! Saving a level as its changes, and restoring it onto its map.
//!
//! Both begin with the level that the files give, the base. The save holds the edits, the ids of the
//! map's solids, and how the collision world differs from the base's.

use std::iter;
use std::sync::Arc;

use jostle_collide::{BodyId, GridId, Groups, Vec2, WallId, WorldChanges};
use jostle_draw::saved::list;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Level;
use super::placed::PlacedMap;
use super::solids::{Ground, LayerGrid};
use crate::error::quote;
use crate::map::{Edits, Map, MapCell, Reference, Solid};
use crate::rules::check;

/// The version of this form that this release writes, and the newest that it reads.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct SavedLevel<T> {
    version: u32,
    /// Its own map, and then its neighbours.
    maps: Vec<SavedMap>,
    /// The world of maps that it is in, and the edits that are kept for the next visit to each.
    joined: Option<(Reference, Vec<(Reference, SavedEdits)>)>,
    world: WorldChanges<T>,
}

#[derive(Serialize, Deserialize)]
struct SavedMap {
    map: Reference,
    shift: Vec2,
    edits: SavedEdits,
    riders: Groups,
    /// Each layer that has a grid, with that grid's id and its kinds from 1 up.
    grids: Vec<(usize, GridId, Vec<Ground>)>,
    walls: Vec<(usize, WallId)>,
    floors: Vec<(usize, BodyId)>,
}

/// [`Edits`] as lists, since not every format takes a pair for a key.
#[derive(Serialize, Deserialize)]
struct SavedEdits {
    cells: Vec<((usize, usize), MapCell)>,
    pictures: Vec<(u32, u32)>,
    hitboxes: Vec<(u32, Solid)>,
    removed: Vec<usize>,
}

impl SavedEdits {
    fn save(edits: &Edits) -> Self {
        let Edits { cells, pictures, hitboxes, removed } = edits.clone();
        Self {
            cells: cells.into_iter().collect(),
            pictures: pictures.into_iter().collect(),
            hitboxes: hitboxes.into_iter().collect(),
            removed: removed.into_iter().collect(),
        }
    }

    /// Makes the checks that the methods of [`Level`] made.
    fn load(self, map: &Map) -> Result<Arc<Edits>, String> {
        let has = |tile| map.0.tiles.has(tile);
        let fits = self.cells.iter().all(|&((layer, index), cell)| {
            let exists = map.layers().get(layer).is_some_and(|it| index < it.cells.all.len());
            exists && cell.tile().is_none_or(has)
        }) && self.pictures.iter().all(|&(tile, like)| has(tile) && has(like))
            && self.hitboxes.iter().all(|(tile, solid)| {
                has(*tile) && solid.shapes.iter().all(|shape| check(shape).is_ok())
            })
            && self.removed.iter().all(|&index| index < map.objects().len());
        if !fits {
            return Err(misfit(map));
        }
        let mut edits = Edits::default();
        edits.cells.extend(self.cells);
        edits.pictures.extend(self.pictures);
        edits.hitboxes.extend(self.hitboxes);
        edits.removed.extend(self.removed);
        Ok(edits.into())
    }
}

fn misfit(map: &Map) -> String {
    format!("a change to the map {} does not fit it", quote(map.name()))
}

impl SavedMap {
    fn save(placed: &PlacedMap) -> Self {
        let grids = placed.grids.iter().enumerate();
        let grids =
            grids.filter_map(|(layer, grid)| grid.as_ref().map(|it| (layer, it.id, it.kinds())));
        Self {
            map: Reference::to_map(&placed.map),
            shift: placed.shift,
            edits: SavedEdits::save(&placed.edits),
            riders: placed.riders,
            grids: grids.collect(),
            walls: placed.walls.to_vec(),
            floors: placed.floors.to_vec(),
        }
    }

    fn load(self, map: &Map) -> Result<PlacedMap, String> {
        let mut placed = PlacedMap::new(map, self.shift, self.edits.load(map)?, self.riders);
        for (layer, id, kinds) in self.grids {
            let grid = LayerGrid::with_kinds(id, kinds).ok_or_else(|| misfit(map))?;
            *placed.grids.get_mut(layer).ok_or_else(|| misfit(map))? = Some(grid);
        }
        (placed.walls, placed.floors) = (self.walls.into(), self.floors.into());
        Ok(placed)
    }
}

impl Level {
    /// Pairs each saved grid with this base's grid for the same layer, which it adds if there is none.
    fn pair_grids(&mut self, maps: &[SavedMap]) -> Result<Vec<[GridId; 2]>, String> {
        let mut pairs = Vec::new();
        let neighbours = self.joined.iter().flat_map(|joined| &joined.neighbours);
        for (base, saved) in iter::once(&self.own).chain(neighbours).zip(maps) {
            if !saved.grids.is_sorted_by(|a, b| a.0 < b.0) {
                return Err(misfit(&base.map));
            }
            for &(index, id, _) in &saved.grids {
                let layer = base.map.layers().get(index).ok_or_else(|| misfit(&base.map))?;
                let grid = match &base.grids[index] {
                    Some(grid) => Ok(grid.id),
                    None => LayerGrid::add(&mut self.world, layer, base.shift).map(|grid| grid.id),
                };
                pairs.push([id, grid.map_err(|_| misfit(&base.map))?]);
            }
        }
        Ok(pairs)
    }
}

impl<T: Copy> SavedLevel<T> {
    fn save(level: &Level<T>) -> Result<Self, String> {
        let maps: Vec<_> = level.maps().map(SavedMap::save).collect();
        let mut base = match &level.joined {
            Some(joined) => Level::in_world(&joined.world, level.map()),
            None => Level::new(level.map()),
        };
        let pairs = base.pair_grids(&maps)?;
        let joined = level.joined.as_ref().map(|joined| {
            let all = joined.world.maps().iter().zip(joined.edits.iter());
            let changed = all.filter(|(_, edits)| ***edits != Edits::default());
            let kept =
                changed.map(|(map, edits)| (Reference::to_map(map), SavedEdits::save(edits)));
            (Reference::to_world(&joined.world), kept.collect())
        });
        let world = WorldChanges::new(&level.world, &base.world, &pairs);
        Ok(Self { version: VERSION, maps, joined, world })
    }

    /// The level that the files give now, with the edits that are kept for other visits. In a world,
    /// only the maps that are in play or were edited must be as they were.
    fn base(&mut self) -> Result<Level, String> {
        let own = &self.maps.first().ok_or("a level has no map")?.map;
        let Some((world, kept)) = self.joined.take() else {
            return Ok(Level::new(own.unchanged(Some(&own.map()?))?));
        };
        let world = world.world()?;
        let map = own.among(world.maps()).cloned().map_or_else(|| own.map(), Ok)?;
        let mut edits = vec![Arc::default(); world.maps().len()];
        for (reference, saved) in kept {
            let map = reference.unchanged(reference.among(world.maps()))?;
            edits[map.index()] = saved.load(map)?;
        }
        let mut base = Level::in_world(&world, own.unchanged(Some(&map))?);
        if let Some(joined) = &mut base.joined {
            joined.edits = edits.into();
        }
        Ok(base)
    }

    fn load(mut self) -> Result<Level<T>, String> {
        if self.version > VERSION {
            return Err("a newer release saved this level: update the game".into());
        }
        let mut base = self.base()?;
        let shifts = base.maps().map(|placed| placed.shift);
        if !shifts.eq(self.maps.iter().map(|saved| saved.shift)) {
            let name = quote(base.map().name());
            return Err(format!("the maps beside {name} have changed since it was saved"));
        }
        for (placed, saved) in base.maps().zip(&self.maps) {
            saved.map.unchanged(Some(&placed.map))?;
        }
        let pairs = base.pair_grids(&self.maps)?;
        let world = self.world.apply(&base.world, &pairs)?;
        let Level { mut own, mut joined, .. } = base;
        let neighbours = joined.iter_mut().flat_map(|joined| &mut joined.neighbours);
        for (placed, saved) in iter::once(&mut own).chain(neighbours).zip(self.maps) {
            *placed = saved.load(&placed.map)?;
        }
        Ok(Level { world, own, joined })
    }
}

impl<T: Copy + Serialize> Serialize for Level<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        // Among a game's assets, a level stands for its map and its world.
        if let Some(mark) = list(self.map()) {
            return (mark, self.joined.as_ref().map(|joined| &joined.world)).serialize(to);
        }
        SavedLevel::save(self).map_err(ser::Error::custom)?.serialize(to)
    }
}

impl<'de, T: Copy + Deserialize<'de>> Deserialize<'de> for Level<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        SavedLevel::deserialize(from)?.load().map_err(de::Error::custom)
    }
}
