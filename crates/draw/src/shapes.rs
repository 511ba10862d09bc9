//! The shapes of collision, to see what blocks.

use jostle_collide::{Fx, Mask, Rect, Shape, Vec2};

use crate::{Canvas, Color};

impl Canvas {
    /// Fills a collision shape, moved by `offset`. A chain has no inside.
    pub fn fill_shape(&mut self, shape: &Shape, offset: Vec2, color: Color) {
        match shape {
            Shape::Circle(circle) => self.fill_circle(circle.center + offset, circle.radius, color),
            Shape::Polygon(points) => self.fill_polygon(points, offset, color),
            Shape::Chain(_) => {}
            Shape::Mask { at, mask } => self.mask(mask, *at + offset, color, |_, _| true),
            other => self.fill_rect(other.bounds().translate(offset), color),
        }
    }

    /// Paints the outline of a collision shape, moved by `offset`.
    pub fn stroke_shape(&mut self, shape: &Shape, offset: Vec2, color: Color) {
        let mut line = |[from, to]: [Vec2; 2]| self.line(from + offset, to + offset, color);
        match shape {
            Shape::Circle(circle) => {
                self.stroke_circle(circle.center + offset, circle.radius, color);
            }
            Shape::Polygon(points) => edges(points).for_each(line),
            Shape::Chain(points) => points.array_windows().for_each(|&ends| line(ends)),
            Shape::Mask { at, mask } => self.mask(mask, *at + offset, color, |x, y| {
                let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
                !around.into_iter().all(|(x, y)| mask.get(x, y))
            }),
            other => self.stroke_rect(other.bounds().translate(offset), color),
        }
    }

    /// Fills, row by row, between each pair of places where the outline crosses the row's middle.
    fn fill_polygon(&mut self, points: &[Vec2], offset: Vec2, color: Color) {
        let heights = || points.iter().map(|point| point.y + offset.y);
        let (Some(top), Some(bottom)) = (heights().min(), heights().max()) else { return };
        let (view, mut crossings) = (self.visible(), std::mem::take(&mut self.crossings));
        for row in top.max(view.y).floor()..bottom.min(view.bottom()).ceil() {
            let moved = edges(points).map(|ends| ends.map(|end| end + offset));
            crossings.clear();
            crossings.extend(moved.filter_map(|ends| crossing(ends, Fx::px(row) + Fx::HALF)));
            crossings.sort_unstable();
            for &[left, right] in crossings.as_chunks().0 {
                self.fill_rect(Rect::px(left, row, right - left, 1), color);
            }
        }
        self.crossings = crossings;
    }

    /// Paints the solid pixels of a mask that are in view and `wanted`.
    fn mask(&mut self, mask: &Mask, at: Vec2, color: Color, wanted: impl Fn(i32, i32) -> bool) {
        let view = self.visible();
        let ([left, top], [width, height]) = ((view.position() - at).floor(), view.size().floor());
        for y in top.max(0)..(top + height + 1).min(mask.height() as i32) {
            for x in left.max(0)..(left + width + 1).min(mask.width() as i32) {
                if mask.get(x, y) && wanted(x, y) {
                    self.point(at + Vec2::px(x, y), color);
                }
            }
        }
    }
}

fn edges(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The nearest whole x at which an edge crosses the height `y`, if it does.
fn crossing([from, to]: [Vec2; 2], y: Fx) -> Option<i32> {
    ((from.y <= y) != (to.y <= y)).then(|| {
        let [from_x, from_y, to_x, to_y, y] = [from.x, from.y, to.x, to.y, y].map(Fx::to_f64);
        (from_x + (y - from_y) / (to_y - from_y) * (to_x - from_x) + 0.5).floor() as i32
    })
}
