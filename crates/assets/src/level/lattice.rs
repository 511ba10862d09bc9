//! Open areas, found by a flood fill over squares of half a tile.

use jostle_collide::{Fx, Rect, Vec2};

use super::Survey;
use crate::map::Model;

/// Squares of half a tile, which are called places and numbered row by row. A small box in the
/// middle of one tries to slide to that of the next.
pub(crate) struct Lattice {
    origin: Vec2,
    pub(crate) step: Fx,
    count: [i32; 2],
}

impl Lattice {
    /// The places of the whole map.
    pub(crate) fn over(map: &Model) -> Self {
        let step = Fx::px(map.tile_size[0].min(map.tile_size[1]) as i32) / 2;
        let count = [map.bounds.w, map.bounds.h].map(|side| (side.raw() - 1) / step.raw() + 1);
        Self { origin: map.bounds.position(), step, count }
    }

    /// The places round a point, for at most so many cells a side.
    pub(super) fn round(map: &Model, point: Vec2, cells: i32) -> Self {
        let Self { origin, step, count } = Self::over(map);
        let (own, from) = (count.map(|count| count.min(2 * cells)), point - origin);
        let skipped = |axis: usize, at: Fx| {
            step * (at.raw() / step.raw() - cells).clamp(0, count[axis] - own[axis])
        };
        Self {
            origin: origin + Vec2::new(skipped(0, from.x), skipped(1, from.y)),
            step,
            count: own,
        }
    }

    pub(crate) fn len(&self) -> usize {
        (self.count[0] as usize).saturating_mul(self.count[1] as usize)
    }

    /// The places that `area` touches.
    pub(crate) fn within(&self, area: Rect) -> impl Iterator<Item = usize> {
        let area = area.translate(-self.origin);
        let span = |from: Fx, to: Fx, count: i32| {
            let line = |at: Fx| at.raw().div_euclid(self.step.raw());
            line(from).max(0)..(line(to) + 1).min(count)
        };
        let columns = span(area.x, area.right(), self.count[0]);
        let row = move |y| columns.clone().map(move |x| (y * self.count[0] + x) as usize);
        span(area.y, area.bottom(), self.count[1]).flat_map(row)
    }

    /// The places that meet at a point.
    pub(crate) fn round_point(&self, point: Vec2) -> Vec<usize> {
        self.within(Rect::centered(point, Vec2::px(1, 1))).collect()
    }

    /// Whether `places` has three quarters of the outermost places, or more.
    pub(super) fn holds_most_of_the_edge(&self, places: &[usize]) -> bool {
        let [columns, rows] = self.count.map(|count| count as usize);
        let is_outermost = |place: &&usize| {
            [0, columns - 1].contains(&(*place % columns))
                || [0, rows - 1].contains(&(*place / columns))
        };
        let all = self.len() - columns.saturating_sub(2) * rows.saturating_sub(2);
        4 * places.iter().filter(is_outermost).count() >= 3 * all
    }

    pub(super) fn middle(&self, place: usize) -> Vec2 {
        self.probe(place).center()
    }

    /// The small box in the middle of a place.
    pub(super) fn probe(&self, place: usize) -> Rect {
        let [x, y] = [place as i32 % self.count[0], place as i32 / self.count[0]];
        let square = Rect::new(self.step * x, self.step * y, self.step, self.step);
        square.translate(self.origin).grow(-self.step / 4)
    }

    /// Adds to `places` all that can be reached from them, and marks them all as `reached`.
    pub(crate) fn flood<T: Copy>(
        &self,
        survey: &mut Survey<T>,
        mut places: Vec<usize>,
        reached: &mut [bool],
    ) -> Vec<usize> {
        places.iter().for_each(|&place| reached[place] = true);
        let (columns, mut done) = (self.count[0] as usize, 0);
        while let Some(&place) = places.get(done) {
            done += 1;
            let (across, down) = (Vec2::new(self.step, 0), Vec2::new(0, self.step));
            let neighbours = [
                (place % columns > 0).then(|| (place - 1, across)),
                (place % columns + 1 < columns).then(|| (place + 1, across)),
                (place >= columns).then(|| (place - columns, down)),
                (place + columns < self.len()).then(|| (place + columns, down)),
            ];
            for (next, slide) in neighbours.into_iter().flatten() {
                let first = self.probe(place.min(next));
                if !reached[next]
                    && survey.is_free(Rect::at(first.position(), first.size() + slide))
                {
                    reached[next] = true;
                    places.push(next);
                }
            }
        }
        places
    }
}
