//! Where the hero starts.

use jostle_collide::{Rect, Vec2};

use super::{Lattice, Level, Survey};
use crate::map::{Layer, LayerKind, MapCell, Model, Paint};
use crate::movement::Movement;
use crate::rules::Start;
use crate::source::RulesVersion;

/// Open areas are compared within a square of so many cells a side, round the middle.
const SEARCHED_CELLS: i32 = 512;
/// An area that runs along most of the map's edge is more often the sea round an island than the
/// place to play in, so its size is divided by this.
const OUTSIDE_DIVISOR: usize = 6;

impl<T: Copy> Level<T> {
    /// Where a box of this size starts.
    ///
    /// That is the side file's `start`, or else on the map's start object or layer (one called
    /// `start`, `player`, `spawn` or the like), or else as near the middle as the largest open area
    /// comes. If the box does not fit there, it is the nearest place where it does. It is `None` if
    /// there is no room anywhere.
    pub fn start_place(&self, size: Vec2, movement: Movement) -> Option<Rect> {
        let (start, mut survey) = (Start::of(&self.map().0), Survey::new(self, movement));
        let place = survey.free_place_near(start.place(size))?;
        if !matches!(start, Start::Middle(_)) || self.map().0.version == RulesVersion::One {
            return Some(place);
        }
        let lattice = Lattice::round(&self.map().0, place.center(), SEARCHED_CELLS);
        let Some(larger) = larger_area(&self.map().0, &mut survey, &lattice, place.center()) else {
            return Some(place);
        };
        let mut middles: Vec<_> = larger.into_iter().map(|at| lattice.middle(at)).collect();
        middles.sort_by_cached_key(|middle| middle.distance(place.center()).raw());
        let mut boxes = middles.into_iter().map(|middle| Start::Middle(middle).place(size));
        boxes.find(|&area| survey.is_free(area)).or(Some(place))
    }
}

/// The places of the largest open area, unless none is larger than the one round `point`. Only
/// painted places count, so the void round a dungeon is no area.
fn larger_area<T: Copy>(
    map: &Model,
    survey: &mut Survey<T>,
    lattice: &Lattice,
    point: Vec2,
) -> Option<Vec<usize>> {
    let painted: Vec<_> =
        (0..lattice.len()).map(|at| is_painted(map, lattice.middle(at))).collect();
    let worth = |area: &[usize]| {
        area.len() / if lattice.holds_most_of_the_edge(area) { OUTSIDE_DIVISOR } else { 1 }
    };
    let mut reached = vec![false; lattice.len()];
    let mut own = lattice.flood(survey, lattice.round_point(point), &mut reached);
    own.retain(|&at| painted[at]);
    let (mut largest, mut size) = (None, worth(&own));
    let mut left = painted.iter().filter(|&&painted| painted).count() - own.len();
    for seed in (0..lattice.len()).filter(|&at| painted[at]) {
        if left <= size {
            break;
        } else if !reached[seed] && survey.is_free(lattice.probe(seed)) {
            let mut area = lattice.flood(survey, vec![seed], &mut reached);
            area.retain(|&at| painted[at]);
            left -= area.len();
            if worth(&area) > size {
                (size, largest) = (worth(&area), Some(area));
            }
        }
    }
    largest
}

fn is_painted(map: &Model, point: Vec2) -> bool {
    let paints = |layer: &Layer| match layer.cells.index_at(point.floor()) {
        Some(at) => {
            layer.cells.all[at] != MapCell::EMPTY || matches!(layer.paint, Paint::Canvas(_))
        }
        None => layer.kind == LayerKind::Image,
    };
    map.layers.iter().any(|layer| layer.visible && paints(layer))
}
