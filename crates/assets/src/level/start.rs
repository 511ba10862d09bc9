//! Where the hero starts.

use jostle_collide::{Filter, Fx, Groups, Rect, Vec2};

use super::Level;
use crate::Movement;
use crate::map::{Layer, LayerKind, MapCell, Model, Object, Paint};
use crate::rules::{is_one_of, words};

const HERO_WORDS: &[&str] = &["player", "hero"];
const START_WORDS: &[&str] =
    &["start", "starting", "spawn", "spawnpoint", "playerstart", "playerspawn"];
/// Any other word, as in `enemy_spawn`, makes an object the start of something else.
const FILLER_WORDS: &[&str] =
    &["point", "position", "pos", "location", "place", "level", "one", "p"];

/// For so many half tiles round a blocked place, each one is tried.
const FINE_RINGS: i32 = 128;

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
    /// Where a box of this size starts: its top left.
    ///
    /// That is the side file's `start`, or else on the map's start object (one called `start`,
    /// `player`, `spawn` or the like), or else in the middle (on the nearest floor, if
    /// the middle is a void). If the box does not fit there, it is
    /// the nearest place where it does. It is `None` if there is no room anywhere.
    pub fn start(&self, size: Vec2, movement: Movement) -> Option<Vec2> {
        self.free_place_near(Start::of(&self.map.0).place(size), movement)
    }

    /// Whether a box lies on the map, and overlaps nothing that blocks this movement.
    pub fn is_free(&self, area: Rect, movement: Movement) -> bool {
        let bounds = self.map.bounds();
        let inside = area.x >= bounds.x
            && area.y >= bounds.y
            && area.right() <= bounds.right()
            && area.bottom() <= bounds.bottom();
        inside && self.world.is_free(area, Filter::new(movement.group())) == Ok(true)
    }

    /// The top left of `area` if it [is free](Self::is_free), or else of the nearest free place of
    /// its size. Places are tried every half tile, and far away in the middle of every tile.
    pub fn free_place_near(&self, area: Rect, movement: Movement) -> Option<Vec2> {
        if self.is_free(area, movement) {
            return Some(area.position());
        }
        let (bounds, step) = (self.map.bounds(), self.map.tile_size() / 2);
        let steps = |length: Fx, step: Fx| length.raw().div_euclid(step.raw());
        let last = [steps(bounds.w, step.x), steps(bounds.h, step.y)];
        let from = area.center() - bounds.position() + step / 2;
        let home =
            [steps(from.x, step.x).clamp(0, last[0]), steps(from.y, step.y).clamp(0, last[1])];
        let place = |[x, y]: [i32; 2]| {
            let middle = bounds.position() + Vec2::new(step.x * x, step.y * y);
            Vec2::from((middle - area.size() / 2).floor())
        };

        // Square rings, until they lie further out than the best place so far.
        let mut best: Option<(Fx, Vec2)> = None;
        for ring in 0..=last[0].max(last[1]) {
            if best.is_some_and(|(distance, _)| distance < step.x.min(step.y) * (ring - 1)) {
                break;
            }
            for y in (home[1] - ring).max(0)..=(home[1] + ring).min(last[1]) {
                let stride = if y.abs_diff(home[1]) == ring as u32 { 1 } else { 2 * ring as usize };
                let columns = (home[0] - ring..=home[0] + ring).step_by(stride);
                let tried =
                    |x: &i32| (0..=last[0]).contains(x) && (ring < FINE_RINGS || x & y & 1 == 1);
                for at in columns.filter(tried).map(|x| place([x, y])) {
                    let nearer = best.is_none_or(|(best, _)| at.distance(area.position()) < best);
                    if nearer && self.is_free(Rect::at(at, area.size()), movement) {
                        best = Some((at.distance(area.position()), at));
                    }
                }
            }
        }
        best.map(|(_, at)| at)
    }
}
