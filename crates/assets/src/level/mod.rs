//! A map in play.

mod change;
mod error;
mod lattice;
mod outline;
mod room;
mod solids;
mod start;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use jostle_collide::{GridId, Groups, Shape, Wall, WallId, World};
use jostle_draw::{Canvas, TICKS_PER_SECOND};

pub use self::error::LevelError;
pub(crate) use self::lattice::Lattice;
pub(crate) use self::room::Survey;
use self::solids::LayerGrid;
use crate::error::quote;
use crate::map::{Edits, Solid};
use crate::picture::Chunks;
use crate::{Map, MapCell, Movement, Object};

/// A [`Map`] in play: its collision world, its picture, and what the game has changed.
///
/// It belongs in a game's state. A clone is cheap and changes apart from the original, and the hash
/// covers the world and the changes. `T` is the world's tag; the map's solids have its default.
///
/// ```
/// use jostle_assets::{Level, Map, MapCell, Movement};
/// use jostle_collide::{Rect, Vec2};
///
/// # let json = r#"{"tileswide":3,"tileshigh":1,"tilewidth":8,"tileheight":8,
/// #     "layers":[{"name":"walls","tiles":[{"x":1,"y":0,"tile":5}]}]}"#;
/// # let map = Map::read("hall.json", &[("hall.json", json)])?;
/// let mut level: Level = Level::new(&map);
/// let hero = level.world.add_body(Movement::Walk.body(Rect::px(0, 0, 6, 6)))?;
/// assert_eq!(level.world.move_body(hero, Vec2::px(99, 0))?.position, Vec2::px(2, 0));
///
/// level.set_cell("walls", [1, 0], MapCell::EMPTY)?;
/// assert_eq!(level.world.move_body(hero, Vec2::px(99, 0))?.position, Vec2::px(18, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Level<T = ()> {
    /// The collision world. It starts with what blocks on the map, and walls round its edge.
    pub world: World<T>,
    map: Map,
    edits: Arc<Edits>,
    /// By layer. A layer gets a grid only once something on it blocks.
    grids: Vec<Option<LayerGrid>>,
    /// The walls of the objects that block, each with its object's index, in that order.
    walls: Arc<[(usize, WallId)]>,
    /// The baked pictures under and over the sprites: a cache, which clones share.
    chunks: Arc<Mutex<[Chunks; 2]>>,
}

/// A way to name a layer: its name, its index in [`Map::layers`], or the [`GridId`] of an event.
#[derive(Clone, Copy, Debug)]
pub struct LayerRef<'a>(Key<'a>);

#[derive(Clone, Copy, Debug)]
enum Key<'a> {
    Name(&'a str),
    Index(usize),
    Grid(GridId),
}

impl<'a> From<&'a str> for LayerRef<'a> {
    fn from(name: &'a str) -> Self {
        Self(Key::Name(name))
    }
}

impl From<usize> for LayerRef<'_> {
    fn from(index: usize) -> Self {
        Self(Key::Index(index))
    }
}

impl From<GridId> for LayerRef<'_> {
    fn from(grid: GridId) -> Self {
        Self(Key::Grid(grid))
    }
}

impl<T: Copy + Default> Level<T> {
    /// Puts a map in play, as its files describe it.
    pub fn new(map: &Map) -> Self {
        let mut level = Self {
            world: World::default(),
            map: map.clone(),
            edits: Arc::default(),
            grids: vec![None; map.layers().len()],
            walls: Arc::default(),
            chunks: Arc::default(),
        };
        level.fill_world().expect("reading a map keeps it within the limits of a world");
        level
    }

    fn fill_world(&mut self) -> Result<(), LevelError> {
        let map = self.map.clone();
        for (index, layer) in map.layers().iter().enumerate() {
            let blocks = |&tile: &u32| layer.blocks(&map.0.tiles, tile) != Groups::NONE;
            if layer.used.iter().any(blocks) {
                let cells = layer.cells.all.iter().copied().enumerate();
                self.refresh(index, cells.filter(|&(_, cell)| cell != MapCell::EMPTY))?;
            }
        }
        let mut add = |shape: Shape, groups| {
            self.world.add_wall(Wall::new(shape).groups(groups).tag(T::default()))
        };
        for side in solids::edge(map.bounds()) {
            add(side.into(), Movement::WALL)?;
        }
        let mut walls = Vec::new();
        for object in map.objects() {
            for shape in &object.hitbox {
                walls.push((object.index, add(shape.clone(), object.blocks)?));
            }
        }
        self.walls = walls.into();
        Ok(())
    }

    /// Makes these cells of a layer, given by index, block as the map and the edits now say.
    fn refresh(
        &mut self,
        layer_index: usize,
        cells: impl Iterator<Item = (usize, MapCell)>,
    ) -> Result<(), LevelError> {
        let (map, edits) = (&*self.map.0, &*self.edits);
        let layer = &map.layers[layer_index];
        let grid = match &mut self.grids[layer_index] {
            Some(grid) => grid,
            none => none.insert(LayerGrid::add(&mut self.world, layer)?),
        };
        let cells =
            cells.map(|(index, cell)| match map.bridge_over(edits, layer_index, index, cell) {
                Some(_) => (index, MapCell::EMPTY),
                None => (index, cell),
            });
        Ok(grid.set(&mut self.world, layer, cells, |cell| Solid::of(map, edits, layer, cell))?)
    }
}

impl<T> Level<T> {
    /// The map, as its files describe it.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// What a cell holds now. Where there is no such layer or cell, it is empty.
    pub fn cell<'a>(&self, layer: impl Into<LayerRef<'a>>, at: [i32; 2]) -> MapCell {
        self.locate(layer.into(), at).map_or(MapCell::EMPTY, |(layer, index)| {
            self.edits.cell(layer, index).unwrap_or(self.map.0.layers[layer].cells.all[index])
        })
    }

    /// The object that a wall of the world belongs to, such as the door that an event names.
    pub fn object_of(&self, wall: WallId) -> Option<&Object> {
        self.walls.iter().find(|(_, id)| *id == wall).map(|&(index, _)| &self.map.objects()[index])
    }

    /// Draws the layers that lie under the sprites, through the screen's camera. `ticks`, at 60 a
    /// second, is the clock of the animated tiles.
    pub fn draw(&self, screen: &mut Canvas, ticks: u32) {
        self.draw_depth(screen, ticks, false);
    }

    /// Draws the layers that lie over the sprites.
    pub fn draw_overlay(&self, screen: &mut Canvas, ticks: u32) {
        self.draw_depth(screen, ticks, true);
    }

    fn draw_depth(&self, screen: &mut Canvas, ticks: u32, over_sprites: bool) {
        let mut chunks = self.chunks.lock().unwrap_or_else(PoisonError::into_inner);
        let now_ms = u64::from(ticks) * 1000 / u64::from(TICKS_PER_SECOND);
        chunks[usize::from(over_sprites)].draw(
            &self.map.0,
            &self.edits,
            over_sprites,
            screen,
            now_ms,
        );
    }

    /// The index of a layer, and of a cell in it.
    fn locate(&self, LayerRef(key): LayerRef, at: [i32; 2]) -> Result<(usize, usize), LevelError> {
        let layers = self.map.layers();
        let layer = match key {
            Key::Name(name) => layers.iter().position(|layer| layer.name == name),
            Key::Index(index) => Some(index).filter(|&index| index < layers.len()),
            Key::Grid(id) => {
                self.grids.iter().position(|grid| grid.as_ref().is_some_and(|g| g.id == id))
            }
        };
        let layer = layer.ok_or_else(|| {
            LevelError::NoSuchLayer(match key {
                Key::Name(name) => quote(name),
                Key::Index(index) => index.to_string(),
                Key::Grid(_) => "for that grid".into(),
            })
        })?;
        let index = layers[layer].cells.index(at[0] as u32, at[1] as u32);
        Ok((layer, index.ok_or(LevelError::NoSuchCell(at))?))
    }
}

impl<T> Hash for Level<T>
where
    World<T>: Hash,
{
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.map, &self.edits, &self.world).hash(state);
    }
}

impl<T> fmt::Debug for Level<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("map", &self.map)
            .field("edits", &self.edits)
            .finish_non_exhaustive()
    }
}
