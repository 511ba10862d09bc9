//! Finds the objects that no hero can get to.

use jostle_collide::{Fx, Groups, Rect, Vec2};

use super::label;
use crate::{Level, Movement, Object};

/// A map with more places than this, at four to a cell, is not searched.
const MOST_PLACES: i64 = 1 << 22;
const MOST_WARNINGS: usize = 10;

/// Warns of each object that has a name or a class, does not block, and is walled off from `start`.
pub(super) fn warn_of_unreachable(level: &Level, start: Vec2, warnings: &mut Vec<String>) {
    let matters = |object: &&Object| {
        object.blocks == Groups::NONE && !(object.name.is_empty() && object.class.is_empty())
    };
    let mut left: Vec<_> = level.map().objects().iter().filter(matters).collect();
    let Some(lattice) = Lattice::over(level) else { return };
    for movement in [Movement::Fly, Movement::Swim, Movement::Walk] {
        if !left.is_empty() {
            let reached = lattice.flood(level, start, movement);
            // An arm's length is enough: a torch may hang on a wall.
            let near = |object: &Object| object.bounds.grow(lattice.step * 2);
            left.retain(|object| !lattice.within(near(object)).any(|place| reached[place]));
        }
    }
    for object in left.iter().take(MOST_WARNINGS) {
        let [x, y] = object.position().floor();
        warnings.push(format!(
            "no hero can reach the object {} at {x}, {y} from the start",
            label(object)
        ));
    }
    if left.len() > MOST_WARNINGS {
        warnings.push(format!("no hero can reach {} more objects", left.len() - MOST_WARNINGS));
    }
}

/// Squares of half a tile. A small box in the middle of one tries to slide to that of the next.
struct Lattice {
    origin: Vec2,
    step: Fx,
    count: [i32; 2],
}

impl Lattice {
    fn over(level: &Level) -> Option<Self> {
        let (bounds, tile) = (level.map().bounds(), level.map().tile_size());
        let step = tile.x.min(tile.y) / 2;
        let count = [bounds.w, bounds.h].map(|side| (side.raw() - 1) / step.raw() + 1);
        let places = i64::from(count[0]) * i64::from(count[1]);
        (places <= MOST_PLACES).then_some(Self { origin: bounds.position(), step, count })
    }

    /// The places that `area` touches.
    fn within(&self, area: Rect) -> impl Iterator<Item = usize> {
        let area = area.translate(-self.origin);
        let span = |from: Fx, to: Fx, count: i32| {
            let line = |at: Fx| at.raw().div_euclid(self.step.raw());
            line(from).max(0)..(line(to) + 1).min(count)
        };
        let columns = span(area.x, area.right(), self.count[0]);
        let row = move |y| columns.clone().map(move |x| (y * self.count[0] + x) as usize);
        span(area.y, area.bottom(), self.count[1]).flat_map(row)
    }

    fn probe(&self, [x, y]: [i32; 2]) -> Rect {
        let square = Rect::new(self.step * x, self.step * y, self.step, self.step);
        square.translate(self.origin).grow(-self.step / 4)
    }

    fn flood(&self, level: &Level, start: Vec2, movement: Movement) -> Vec<bool> {
        let mut reached = vec![false; (self.count[0] * self.count[1]) as usize];
        let mut pending: Vec<_> = self.within(Rect::centered(start, Vec2::px(1, 1))).collect();
        pending.iter().for_each(|&place| reached[place] = true);
        while let Some(place) = pending.pop() {
            let [x, y] = [place as i32 % self.count[0], place as i32 / self.count[0]];
            for next in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]] {
                let inside = (0..2).all(|axis| (0..self.count[axis]).contains(&next[axis]));
                let index = (next[1] * self.count[0] + next[0]) as usize;
                let first = self.probe([x.min(next[0]), y.min(next[1])]);
                let slide =
                    Vec2::new(self.step * (x - next[0]).abs(), self.step * (y - next[1]).abs());
                let path = Rect::at(first.position(), first.size() + slide);
                if inside && !reached[index] && level.is_free(path, movement) {
                    reached[index] = true;
                    pending.push(index);
                }
            }
        }
        reached
    }
}
