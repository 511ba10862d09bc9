//! A map in play.

mod change;
mod error;
mod joined;
mod lattice;
mod outline;
mod placed;
mod room;
mod saved;
mod solids;
mod start;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use jostle_collide::{GridId, Groups, Rect, Vec2, Wall, WallId, World};
use jostle_draw::Canvas;

pub use self::error::LevelError;
use self::joined::Joined;
pub(crate) use self::lattice::Lattice;
use self::placed::PlacedMap;
pub(crate) use self::room::Survey;
use crate::error::quote;
use crate::picture::Pass;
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
    own: PlacedMap,
    joined: Option<Joined>,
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
        Self::alone(map, Groups::ALL)
    }

    fn alone(map: &Map, riders: Groups) -> Self {
        let own = PlacedMap::new(map, Vec2::ZERO, Arc::default(), riders);
        Self::fill(own, &solids::edge(map.bounds()).collect::<Vec<_>>())
    }

    /// A level with the solids of its own map, and these walls for an edge.
    fn fill(mut own: PlacedMap, edge: &[Rect]) -> Self {
        const WITHIN_LIMITS: &str = "reading a map keeps it within the limits of a world";
        let mut world = World::default();
        own.add_cells(&mut world).expect(WITHIN_LIMITS);
        for &side in edge {
            // A neighbour's far edge may lie past the world's reach, which then stops a body.
            _ = world.add_wall(Wall::new(side).groups(Movement::WALL).tag(T::default()));
        }
        own.add_objects(&mut world).expect(WITHIN_LIMITS);
        Self { world, own, joined: None }
    }
}

impl<T> Level<T> {
    /// The map, as its files describe it.
    pub fn map(&self) -> &Map {
        &self.own.map
    }

    /// Its own map, and then its neighbours.
    fn maps(&self) -> impl DoubleEndedIterator<Item = &PlacedMap> + Clone {
        std::iter::once(&self.own).chain(self.joined.iter().flat_map(|joined| &joined.neighbours))
    }

    /// What a cell holds now. Where there is no such layer or cell, it is empty.
    pub fn cell<'a>(&self, layer: impl Into<LayerRef<'a>>, at: [i32; 2]) -> MapCell {
        let layer = layer.into();
        let placed = self.maps().find(|placed| placed.has_grid(layer)).unwrap_or(&self.own);
        placed.locate(layer, at).map_or(MapCell::EMPTY, |(layer, index)| {
            placed.edits.cell(layer, index).unwrap_or(placed.map.layers()[layer].cells.all[index])
        })
    }

    /// The object of the level's own map that a wall belongs to, such as the door that an event names.
    pub fn object_of(&self, wall: WallId) -> Option<&Object> {
        let (index, _) = self.own.walls.iter().find(|(_, id)| *id == wall)?;
        self.map().objects().get(*index)
    }

    /// Draws the layers that lie under the sprites, through the screen's camera. `ticks`, at 60 a
    /// second, is the clock of the animated tiles.
    ///
    /// What is [sorted](crate::Layer::is_sorted) waits among the screen's actors, and appears with them.
    pub fn draw(&self, screen: &mut Canvas, ticks: u32) {
        self.maps().rev().for_each(|placed| placed.draw(Pass::UnderSprites, screen, ticks));
    }

    /// Draws the layers that lie over the sprites. If the level has anything sorted, it first draws
    /// the actors that still wait.
    pub fn draw_overlay(&self, screen: &mut Canvas, ticks: u32) {
        if self.maps().any(|placed| placed.cache().has_props()) {
            screen.draw_actors();
        }
        self.maps().rev().for_each(|placed| placed.draw(Pass::OverSprites, screen, ticks));
    }

    /// Draws one layer alone, at once and flat, even if it is hidden. Says whether the map has it.
    ///
    /// A neighbour's layer is drawn too, if it is named in the same way.
    pub fn draw_layer<'a>(
        &self,
        screen: &mut Canvas,
        layer: impl Into<LayerRef<'a>>,
        ticks: u32,
    ) -> bool {
        let layer = layer.into();
        for placed in self.maps().rev() {
            if let Some(index) = placed.layer(layer) {
                placed.draw(Pass::Layer(index), screen, ticks);
            }
        }
        self.own.layer(layer).is_some()
    }
}

impl PlacedMap {
    /// The index of a layer.
    fn layer(&self, LayerRef(key): LayerRef) -> Option<usize> {
        let layers = self.map.layers();
        match key {
            Key::Name(name) => layers.iter().position(|layer| layer.name == name),
            Key::Index(index) => Some(index).filter(|&index| index < layers.len()),
            Key::Grid(id) => {
                self.grids.iter().position(|grid| grid.as_ref().is_some_and(|g| g.id == id))
            }
        }
    }

    /// Whether `layer` is the id of one of its grids, which is the one way to mean a neighbour's cells.
    fn has_grid(&self, layer: LayerRef) -> bool {
        matches!(layer.0, Key::Grid(_)) && self.layer(layer).is_some()
    }

    /// The index of a layer, and of a cell in it.
    fn locate(&self, layer: LayerRef, at: [i32; 2]) -> Result<(usize, usize), LevelError> {
        let found = self.layer(layer).ok_or_else(|| {
            LevelError::NoSuchLayer(match layer.0 {
                Key::Name(name) => quote(name),
                Key::Index(index) => index.to_string(),
                Key::Grid(_) => "for that grid".into(),
            })
        })?;
        let index = self.map.layers()[found].cells.index(at[0] as u32, at[1] as u32);
        Ok((found, index.ok_or(LevelError::NoSuchCell(at))?))
    }
}

impl<T> Hash for Level<T>
where
    World<T>: Hash,
{
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.own.map, &self.own.edits, &self.world).hash(state);
        // A level that is in no world hashes as it did in 0.1.0, since replays rest on that.
        self.joined.iter().for_each(|joined| joined.hash(state));
    }
}

impl<T> fmt::Debug for Level<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("map", &self.own.map)
            .field("edits", &self.own.edits)
            .finish_non_exhaustive()
    }
}
