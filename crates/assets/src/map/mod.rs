//! The one model that every reader fills.

mod blend;
mod cell;
mod edits;
mod layer;
mod marks;
mod object;
pub(crate) mod placement;
mod properties;
mod rule;
mod saved;
mod tiles;
mod world;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use jostle_collide::{Rect, Vec2};
use jostle_draw::Color;

pub(crate) use self::blend::Blend;
pub use self::cell::MapCell;
pub(crate) use self::cell::{Cells, Memo};
pub(crate) use self::edits::{Edits, Solid};
pub(crate) use self::layer::{Art, Decal, Depth, Paint, Stamp};
pub use self::layer::{Layer, LayerKind};
pub(crate) use self::marks::{Marks, is_one_of, solid_sides, words};
pub use self::object::Object;
pub(crate) use self::placement::{Placement, to_vec2};
pub use self::properties::{Properties, Property};
pub use self::rule::{BlockRule, Guess};
pub(crate) use self::rule::{Bridges, LayerRule, TileRule};
pub(crate) use self::saved::Reference;
pub(crate) use self::tiles::{Fit, Pictures, Region, Tiles, Tileset};
pub use self::world::MapWorld;
pub(crate) use self::world::{LevelKey, Place};
use crate::source::RulesVersion;

/// A map from any editor, as its files describe it. It never changes: a [`Level`](crate::Level)
/// is a map in play.
///
/// Clones share everything, and hashing takes no time, so a game's state can hold all its maps.
/// The hash covers what a game's rules can see, and not pixels or how the files are spelt.
#[derive(Clone)]
pub struct Map(pub(crate) Arc<Model>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub(crate) path: PathBuf,
    pub(crate) format: &'static str,
    /// The columns and rows that the file states, and one cell's size in pixels.
    pub(crate) size: [u32; 2],
    pub(crate) tile_size: [u32; 2],
    pub(crate) bounds: Rect,
    pub(crate) background: Color,
    pub(crate) properties: Properties,
    /// The names of the file's levels, and which of them this is.
    pub(crate) levels: Arc<[String]>,
    pub(crate) level: usize,
    pub(crate) place: Place,
    pub(crate) tiles: Tiles,
    /// From bottom to top.
    pub(crate) layers: Vec<Layer>,
    pub(crate) objects: Vec<Object>,
    /// The side file's `start`, and whether it names this level.
    pub(crate) start: Option<Vec2>,
    pub(crate) is_named_by_start: bool,
    pub(crate) rule: BlockRule,
    pub(crate) version: RulesVersion,
    pub(crate) guesses: Vec<Guess>,
    pub(crate) warnings: Vec<String>,
    pub(crate) files: Arc<[PathBuf]>,
    pub(crate) fingerprint: u64,
}

impl Model {
    /// A map of whole cells that begins at the origin.
    pub(crate) fn new(format: &'static str, size: [u32; 2], tile_size: [u32; 2]) -> Self {
        let pixels = to_vec2([size[0] * tile_size[0], size[1] * tile_size[1]]);
        Self { format, size, tile_size, bounds: Rect::at(Vec2::ZERO, pixels), ..Self::default() }
    }
}

impl Map {
    /// Its file's name without the folder and the extension, such as `cove`. For LDtk it is the
    /// level's name. A door can name the map that it leads to in this way.
    pub fn name(&self) -> &str {
        self.0.levels.get(self.0.level).map_or("", String::as_str)
    }

    /// Its index in [`levels`](Self::levels), and in [`MapWorld::maps`].
    pub fn index(&self) -> usize {
        self.0.level
    }

    /// Where its own 0,0 lies in the [`MapWorld`] that it was read with. For a map that was read
    /// alone, that is 0,0.
    pub fn world_position(&self) -> Vec2 {
        self.0.place.origin
    }

    /// The area that it covers, in the editor's pixels. An infinite Tiled map covers the part
    /// that has tiles, and so may begin left of or above the origin.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// One cell's width and height.
    pub fn tile_size(&self) -> Vec2 {
        to_vec2(self.0.tile_size)
    }

    /// The colour that the editor shows behind it, or a clear one.
    pub fn background(&self) -> Color {
        self.0.background
    }

    /// Its own custom values.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// The names of all the levels in its LDtk project or its [`MapWorld`], or else its own alone.
    pub fn levels(&self) -> &[String] {
        &self.0.levels
    }

    /// Its layers, from bottom to top.
    pub fn layers(&self) -> &[Layer] {
        &self.0.layers
    }

    /// The lowest layer of that name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers().iter().find(|layer| layer.name == name)
    }

    /// Its objects, layer by layer from the bottom, then the side file's.
    pub fn objects(&self) -> &[Object] {
        &self.0.objects
    }

    /// The objects with that name or class, in any letter case.
    pub fn objects_called<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Object> {
        let called = |object: &&Object| {
            object.name.eq_ignore_ascii_case(name) || object.class.eq_ignore_ascii_case(name)
        };
        self.objects().iter().filter(called)
    }

    /// A tile's class in the editor, or the name of an IntGrid value. It may be empty.
    pub fn tile_class(&self, tile: u32) -> &str {
        self.0.tiles.known.get(&tile).map_or("", |tile| &tile.class)
    }

    /// A tile's custom values, if anything is known of it.
    pub fn tile_properties(&self, tile: u32) -> Option<&Properties> {
        self.0.tiles.known.get(&tile).map(|tile| &tile.properties)
    }

    /// What looked wrong while it was read. [`report`](Self::report) looks further.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// Every file that was read or looked for, for it or for its world. If none of them changes,
    /// neither does the map.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }
}

impl Hash for Map {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.fingerprint);
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map({}, {}×{})", self.0.path.display(), self.0.size[0], self.0.size[1])
    }
}
