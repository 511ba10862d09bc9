//! Where there is room for a box.

use jostle_collide::{Filter, Fx, Rect, Vec2};

use super::Level;
use crate::Movement;

/// For so many half tiles round a blocked place, each one is tried.
const FINE_RINGS: i32 = 128;

impl<T: Copy> Level<T> {
    /// Whether a box lies on the map, and overlaps nothing that blocks this movement.
    pub fn is_free(&self, area: Rect, movement: Movement) -> bool {
        let bounds = self.map.bounds();
        let inside = area.x >= bounds.x
            && area.y >= bounds.y
            && area.right() <= bounds.right()
            && area.bottom() <= bounds.bottom();
        inside && self.world.is_free(area, Filter::new(movement.group())) == Ok(true)
    }

    /// `area` if it [is free](Self::is_free), or else the nearest free place of its size.
    /// Places are tried every half tile, and far away in the middle of every tile.
    pub fn free_place_near(&self, area: Rect, movement: Movement) -> Option<Rect> {
        if self.is_free(area, movement) {
            return Some(area);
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
        best.map(|(_, at)| Rect::at(at, area.size()))
    }
}
