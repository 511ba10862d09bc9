//! Where the hero starts.

use jostle_collide::{Groups, Rect, Vec2};

use super::Level;
use crate::Movement;
use crate::map::{Layer, LayerKind, MapCell, Model, Object, Paint, is_one_of, words};

const HERO_WORDS: &[&str] = &["player", "hero"];
const START_WORDS: &[&str] =
    &["start", "starting", "spawn", "spawnpoint", "playerstart", "playerspawn"];
/// Any other word, as in `enemy_spawn`, makes an object the start of something else.
const FILLER_WORDS: &[&str] =
    &["point", "position", "pos", "location", "place", "level", "one", "p"];

/// Where a map says to start.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    /// The side file's `start`: the top left of the hero's box.
    Corner(Vec2),
    Object(&'a Object),
    Middle(Vec2),
}

impl<'a> Start<'a> {
    pub(crate) fn of(map: &'a Model) -> Self {
        let rank = |object: &Object| likeness(&object.name).max(likeness(&object.class));
        let object = map.objects.iter().rev().filter(|o| rank(o) > 0).max_by_key(|o| rank(o));
        let stated = map.start.map(Self::Corner).or(object.map(Self::Object));
        stated
            .unwrap_or_else(|| Self::Middle(floor_near_middle(map).unwrap_or(map.bounds.center())))
    }

    /// Where a box of this size would stand, on whole pixels unless the side file says otherwise.
    pub(crate) fn place(self, size: Vec2) -> Rect {
        let round = |middle: Vec2| Vec2::from((middle - size / 2).floor());
        match self {
            Self::Corner(corner) => Rect::at(corner, size),
            Self::Object(object) => Rect::at(round(object.bounds.center()), size),
            Self::Middle(middle) => Rect::at(round(middle), size),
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

/// How surely a name means the hero's start: `PlayerStart`, then `start` or `player`, then `spawn`.
fn likeness(name: &str) -> u8 {
    let has = |list| words(name).any(|word| is_one_of(word, list));
    let known =
        |word| [HERO_WORDS, START_WORDS, FILLER_WORDS].iter().any(|list| is_one_of(word, list));
    match (has(HERO_WORDS), has(START_WORDS)) {
        (true, true) => 3,
        _ if !words(name).all(known) => 0,
        (false, true) if has(&["spawn"]) => 1,
        (false, false) => 0,
        _ => 2,
    }
}

impl<T: Copy> Level<T> {
    /// Where a box of this size starts.
    ///
    /// That is the side file's `start`, or else on the map's start object (one called `start`,
    /// `player`, `spawn` or the like), or else in the middle (on the nearest floor, if the middle
    /// is a void). If the box does not fit there, it is the nearest place where it does. It is
    /// `None` if there is no room anywhere.
    pub fn start_place(&self, size: Vec2, movement: Movement) -> Option<Rect> {
        self.free_place_near(Start::of(&self.map.0).place(size), movement)
    }
}
