//! Where there is room for a box.

use std::borrow::Cow;

use jostle_collide::{Filter, Fx, Rect, Shape, Vec2};

use super::Level;
use super::outline::Outline;
use super::placed::PlacedMap;
use crate::Movement;

/// For so many half tiles round a blocked place, each one is tried.
const FINE_RINGS: i32 = 128;
/// A shape with more points than this is worth an index.
const MANY_POINTS: usize = 128;

impl<T: Copy> Level<T> {
    /// Whether a box lies on the map, and overlaps nothing that blocks this movement. In a
    /// [world](Self::in_world), it may lie on a neighbour too.
    pub fn is_free(&self, area: Rect, movement: Movement) -> bool {
        let bounds = self.map().bounds();
        let inside = area.x >= bounds.x
            && area.y >= bounds.y
            && area.right() <= bounds.right()
            && area.bottom() <= bounds.bottom();
        // The walls round the edge rule out a box that has only its centre on a map.
        let holds = |placed: &PlacedMap| placed.map.bounds().contains(area.center() - placed.shift);
        (inside || (self.joined.is_some() && self.maps().any(holds)))
            && self.world.is_free(area, Filter::new(movement.group())) == Ok(true)
    }

    /// `area` if it [is free](Self::is_free), or else the nearest free place of its size.
    /// Places are tried every half tile, and far away in the middle of every tile.
    pub fn free_place_near(&self, area: Rect, movement: Movement) -> Option<Rect> {
        if self.is_free(area, movement) {
            return Some(area);
        }
        Survey::new(self, movement).free_place_near(area)
    }
}

/// Answers many questions about room for one movement, as [`Level::is_free`] would.
///
/// A world tests every edge of a wall that is near. So the objects of many points are taken out of
/// a copy of the level, and are asked through an index.
pub(crate) struct Survey<'a, T: Copy> {
    level: Cow<'a, Level<T>>,
    outlines: Vec<Outline>,
    movement: Movement,
}

impl<'a, T: Copy> Survey<'a, T> {
    pub(crate) fn new(whole: &'a Level<T>, movement: Movement) -> Self {
        let (mut level, mut outlines) = (Cow::Borrowed(whole), Vec::new());
        for &(object, wall) in whole.own.walls.iter() {
            if let Some(shape @ (Shape::Polygon(points) | Shape::Chain(points))) =
                whole.world.shape(wall)
                && points.len() > MANY_POINTS
                && whole.map().objects()[object].blocks.intersects(movement.group())
                && level.to_mut().world.remove_wall(wall).is_ok()
            {
                outlines.push(Outline::new(points, matches!(shape, Shape::Polygon(_))));
            }
        }
        Self { level, outlines, movement }
    }

    pub(super) fn is_free(&mut self, area: Rect) -> bool {
        self.level.is_free(area, self.movement)
            && !self.outlines.iter_mut().any(|outline| outline.overlaps(area))
    }

    pub(super) fn free_place_near(&mut self, area: Rect) -> Option<Rect> {
        if self.is_free(area) {
            return Some(area);
        }
        let (bounds, step) = (self.level.map().bounds(), self.level.map().tile_size() / 2);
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
                    if nearer && self.is_free(Rect::at(at, area.size())) {
                        best = Some((at.distance(area.position()), at));
                    }
                }
            }
        }
        best.map(|(_, at)| Rect::at(at, area.size()))
    }
}
