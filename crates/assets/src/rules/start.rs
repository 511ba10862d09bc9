//! Where a map says that the hero starts.

use jostle_collide::{Groups, Rect, Vec2};

use crate::map::{Layer, LayerKind, MapCell, Model, Object, Paint, is_one_of, words};
use crate::source::RulesVersion;

const HERO_WORDS: &[&str] = &["player", "hero"];
const START_WORDS: &[&str] =
    &["start", "starting", "spawn", "spawnpoint", "playerstart", "playerspawn"];
/// Any other word, as in `enemy_spawn`, makes an object the start of something else.
const FILLER_WORDS: &[&str] =
    &["point", "position", "pos", "location", "place", "level", "one", "p"];

/// Beside a `spawn`, these do not say that it is another creature's.
const PLAIN_WORDS: &[&str] =
    &["default", "main", "initial", "entry", "entrance", "marker", "object", "entity"];
const CREATURE_WORDS: &[&str] =
    &["enemy", "enemies", "monster", "monsters", "mob", "mobs", "npc", "npcs", "creatures"];

/// Where a map says to start.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    /// The side file's `start`: the top left of the hero's box.
    Corner(Vec2),
    Object(&'a Object),
    /// A place on a layer that is called `start`.
    Layer(&'a Layer, Vec2),
    Middle(Vec2),
}

impl<'a> Start<'a> {
    pub(crate) fn of(map: &'a Model) -> Self {
        let is_first = map.version == RulesVersion::One;
        let is_heros =
            |o: &&Object| rank(o) > 1 || (rank(o) == 1 && (is_first || !is_creatures(map, o)));
        let object = map.objects.iter().rev().filter(is_heros).max_by_key(|o| rank(o));
        let layer = || Self::on_layer(map).filter(|_| !is_first);
        let stated = (map.start.map(Self::Corner))
            .or(object.filter(|object| rank(object) > 1).map(Self::Object))
            .or_else(layer)
            .or(object.map(Self::Object));
        stated
            .unwrap_or_else(|| Self::Middle(floor_near_middle(map).unwrap_or(map.bounds.center())))
    }

    /// Whether nothing on the map says in so many words that this is the hero's start.
    pub(crate) fn is_guess(self) -> bool {
        match self {
            Self::Corner(_) | Self::Layer(..) => false,
            Self::Object(object) => rank(object) < 2,
            Self::Middle(_) => true,
        }
    }

    /// The first tile, or the first object with no name or class, on a layer called `start`.
    fn on_layer(map: &'a Model) -> Option<Self> {
        let is_called = |name: &str| likeness(name) > 1 && has(name, START_WORDS);
        let mut layers = map.layers.iter().enumerate().filter(|(_, layer)| is_called(&layer.name));
        layers.find_map(|(index, layer)| {
            let mut objects = map.objects.iter().filter(|object| object.layer == Some(index));
            let area = match layer.cells().next() {
                Some((at, _)) => layer.cell_bounds(at)?,
                None => objects.find(|object| !object.is_labelled())?.bounds,
            };
            Some(Self::Layer(layer, area.center()))
        })
    }

    /// Where a box of this size would stand, on whole pixels unless the side file says otherwise.
    pub(crate) fn place(self, size: Vec2) -> Rect {
        let round = |middle: Vec2| Vec2::from((middle - size / 2).floor());
        match self {
            Self::Corner(corner) => Rect::at(corner, size),
            Self::Object(object) => Rect::at(round(object.bounds.center()), size),
            Self::Layer(_, middle) | Self::Middle(middle) => Rect::at(round(middle), size),
        }
    }
}

/// If nothing at all is painted in the middle, as between the rooms of a dungeon: the nearest
/// patch of 3×3 cells of the lowest layer in which none blocks.
fn floor_near_middle(map: &Model) -> Option<Vec2> {
    let middle = map.bounds.center();
    let mut shown =
        map.layers.iter().filter(|layer| layer.visible && layer.kind != LayerKind::Objects);
    let is_bare = |layer: &Layer| {
        let cell = layer.cells.index_at(middle.floor()).map(|index| layer.cells.all[index]);
        cell == Some(MapCell::EMPTY) && !matches!(layer.paint, Paint::Canvas(_))
    };
    let lowest = shown.clone().all(is_bare).then(|| shown.next())??;
    let is_floor = |column: i32, row: i32| {
        let index = lowest.cells.index(column as u32, row as u32);
        let tile = index.and_then(|index| lowest.cells.all[index].tile());
        tile.is_some_and(|tile| lowest.blocks(&map.tiles, tile) == Groups::NONE)
    };
    let mut nearest: Option<Vec2> = None;
    for (at @ [x, y], _) in lowest.cells() {
        let place = lowest.cell_bounds(at)?.center();
        let is_nearer = nearest.is_none_or(|best| place.distance(middle) < best.distance(middle));
        if is_nearer && (0..9).all(|near| is_floor(x - 1 + near % 3, y - 1 + near / 3)) {
            nearest = Some(place);
        }
    }
    nearest
}

/// Whether an object is surely the hero's start.
pub(super) fn is_start(object: &Object) -> bool {
    // A name such as `player start wall` holds the words, and is more than they say.
    rank(object) > 1 && !object.marks(RulesVersion::Two).named()
}

fn rank(object: &Object) -> u8 {
    likeness(&object.name).max(likeness(&object.class))
}

/// Whether a `spawn` is another creature's, by its name, its class or its layer's name.
fn is_creatures(map: &Model, spawn: &Object) -> bool {
    let is_plain =
        |word| [START_WORDS, FILLER_WORDS, PLAIN_WORDS].iter().any(|list| is_one_of(word, list));
    !words(&spawn.name).chain(words(&spawn.class)).all(is_plain)
        || spawn.layer.is_some_and(|layer| has(&map.layers[layer].name, CREATURE_WORDS))
}

fn has(name: &str, list: &[&str]) -> bool {
    words(name).any(|word| is_one_of(word, list))
}

/// How surely a name means the hero's start: `PlayerStart`, then `start` or `player`, then `spawn`.
fn likeness(name: &str) -> u8 {
    let known =
        |word| [HERO_WORDS, START_WORDS, FILLER_WORDS].iter().any(|list| is_one_of(word, list));
    match (has(name, HERO_WORDS), has(name, START_WORDS)) {
        (true, true) => 3,
        _ if !words(name).all(known) => 0,
        (false, true) if has(name, &["spawn"]) => 1,
        (false, false) => 0,
        _ => 2,
    }
}
