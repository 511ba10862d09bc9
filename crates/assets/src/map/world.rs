//! Maps that lie side by side.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jostle_collide::{Fx, Rect, Vec2, state_hash};

use super::{Map, Model, Object};
use crate::error::{quote, quote_some};

/// Where a map lies in its world.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Place {
    /// Where the map's own 0,0 is.
    pub(crate) origin: Vec2,
    /// LDtk's world and depth. Maps meet only if they are on one plane.
    pub(crate) plane: [i32; 2],
}

/// A way to say which of a file's levels is meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LevelKey {
    /// Counted from 1.
    Number(u32),
    Name(String),
}

impl Default for LevelKey {
    fn default() -> Self {
        Self::Number(1)
    }
}

impl LevelKey {
    /// The level's index among `names`, or else a message that lists them.
    pub(crate) fn find(&self, names: &[String]) -> Result<usize, String> {
        let found = match self {
            Self::Number(number) => (*number as usize).checked_sub(1).filter(|&i| i < names.len()),
            Self::Name(name) => find_name(names, name),
        };
        found.ok_or_else(|| {
            let level = match self {
                Self::Number(number) => number.to_string(),
                Self::Name(name) => quote(name),
            };
            format!(
                "there is no level {level}; the file has {}: {}",
                names.len(),
                quote_some(names)
            )
        })
    }
}

/// The index of this very name, or else of one in another letter case, or else of a file's stem.
fn find_name(names: &[String], name: &str) -> Option<usize> {
    fn lower(name: &str) -> impl Iterator<Item = char> {
        name.chars().flat_map(char::to_lowercase)
    }
    let alike = |name: &str| names.iter().position(|known| lower(known).eq(lower(name)));
    (names.iter().position(|known| known == name))
        .or_else(|| alike(name))
        .or_else(|| alike(Path::new(name).file_stem()?.to_str()?))
}

impl Model {
    /// The area that it covers in its world.
    pub(crate) fn world_bounds(&self) -> Rect {
        self.bounds.translate(self.place.origin)
    }

    /// Whether the two maps cover some of the same ground.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.place.plane == other.place.plane && self.world_bounds().overlaps(other.world_bounds())
    }

    /// Whether the two maps share an edge or a corner, and no ground.
    fn touches(&self, other: &Self) -> bool {
        let reach = self.world_bounds().grow(Fx::from_raw(1));
        self.place.plane == other.place.plane
            && reach.overlaps(other.world_bounds())
            && !self.overlaps(other)
    }
}

/// All the levels of an LDtk project, or the maps of a Tiled `.world`, each in its place.
///
/// Every map keeps its own coordinates. Like a [`Map`], a world never changes, and is cheap to clone
/// and hash. [`Level::in_world`](crate::Level::in_world) puts it in play.
///
/// ```
/// # use jostle_assets::MapWorld;
/// # use jostle_collide::Vec2;
/// let room = "<map width='4' height='4' tilewidth='16' tileheight='16'/>";
/// let list = r#"{"maps": [{"fileName": "hall.tmx"}, {"fileName": "yard.tmx", "x": 64, "y": 8}]}"#;
/// let files = [("house.world", list), ("hall.tmx", room), ("yard.tmx", room)];
/// let world = MapWorld::read("house.world", files)?;
///
/// let (map, point) = world.beyond(world.start(), Vec2::px(70, 20)).unwrap();
/// assert_eq!((map.name(), point), ("yard", Vec2::px(6, 12)));
/// # Ok::<(), jostle_assets::AssetError>(())
/// ```
#[derive(Clone)]
pub struct MapWorld(Arc<Contents>);

struct Contents {
    path: PathBuf,
    maps: Vec<Map>,
    start: usize,
    warnings: Vec<String>,
    fingerprint: u64,
}

impl MapWorld {
    /// A world of one map or more, in which `start` is an index.
    pub(crate) fn new(path: &Path, maps: Vec<Map>, start: usize, warnings: Vec<String>) -> Self {
        let placed: Vec<_> = maps.iter().map(|map| (map, map.0.place)).collect();
        let fingerprint = state_hash(&placed);
        Self(Arc::new(Contents { path: path.into(), maps, start, warnings, fingerprint }))
    }

    /// The file that lists its maps.
    pub(crate) fn path(&self) -> &Path {
        &self.0.path
    }

    /// Its hash.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    /// Whether `map` is one of its own.
    pub(crate) fn holds(&self, map: &Map) -> bool {
        self.maps().get(map.index()).is_some_and(|own| Arc::ptr_eq(&own.0, &map.0))
    }

    /// Its maps, in the file's order. There is at least one.
    pub fn maps(&self) -> &[Map] {
        &self.0.maps
    }

    /// The map of that [name](Map::name), in any letter case. A file's name, such as `cellar.tmx`,
    /// will do too.
    pub fn map(&self, name: &str) -> Option<&Map> {
        self.maps().get(find_name(self.start().levels(), name)?)
    }

    /// The map to begin in: the one that was asked for when reading, or else the first that the side
    /// file's `start` names, or else the first of all.
    pub fn start(&self) -> &Map {
        &self.0.maps[self.0.start]
    }

    /// The maps that share an edge or a corner with `map`. Maps that overlap are not neighbours, nor
    /// are LDtk levels of another depth or world.
    pub fn neighbours<'a>(&'a self, map: &Map) -> impl Iterator<Item = &'a Map> + use<'a> {
        let map = map.clone();
        self.maps().iter().filter(move |other| map.0.touches(&other.0))
    }

    /// What lies beyond an edge: the neighbour that holds a `point` of `map`, and that point in the
    /// neighbour's own coordinates. It is `None` on `map` itself, and where there is no neighbour.
    pub fn beyond(&self, map: &Map, point: Vec2) -> Option<(&Map, Vec2)> {
        if map.bounds().contains(point) {
            return None;
        }
        self.neighbours(map).find_map(|other| {
            let point = point + map.world_position() - other.world_position();
            other.bounds().contains(point).then_some((other, point))
        })
    }

    /// The object that a property of something on `from` refers to by its [id](Object::id), and the
    /// map that it is on. In LDtk that may be any level. Tiled's references stay on their map.
    pub fn follow(&self, from: &Map, id: &str) -> Option<(&Map, &Object)> {
        let may_hold = |map: &&Map| from.0.format == "ldtk" || map.index() == from.index();
        self.maps().iter().filter(may_hold).find_map(|map| {
            Some((map, map.objects().iter().find(|object| object.id == id && !id.is_empty())?))
        })
    }

    /// What looked wrong while it was read: maps that overlap, and each map's own warnings.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }
}

impl Hash for MapWorld {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.fingerprint);
    }
}

impl fmt::Debug for MapWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MapWorld").field(&self.start().levels()).finish()
    }
}
