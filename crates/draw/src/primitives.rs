//! Points, rectangles, lines and circles. None paints a pixel twice, so all can be translucent.

use jostle_collide::{Fx, Rect, Vec2};

use crate::area::Area;
use crate::{Canvas, Color};

impl Canvas {
    /// Paints one pixel.
    pub fn point(&mut self, at: Vec2, color: Color) {
        self.fill(Area::new(self.view.pixel(at), [1, 1]), color);
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, rect: Rect, color: Color) {
        self.fill(self.view.area(rect), color);
    }

    /// Paints the outermost pixels of a rectangle.
    pub fn stroke_rect(&mut self, rect: Rect, color: Color) {
        let all = self.view.area(rect);
        let (top, bottom) = (all.top + 1, all.bottom - 1);
        let sides = [
            Area { bottom: top, ..all },
            Area { top: bottom.max(top), ..all },
            Area { top, bottom, right: all.left + 1, ..all },
            Area { top, bottom, left: (all.right - 1).max(all.left + 1), ..all },
        ];
        for side in sides {
            self.fill(side.within(all), color);
        }
    }

    /// Paints a line one pixel wide, both ends included.
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        let ends = [self.view.pixel(from), self.view.pixel(to)];
        let steep = ends[0][1].abs_diff(ends[1][1]) > ends[0][0].abs_diff(ends[1][0]);
        let (long, short) = (usize::from(steep), usize::from(!steep));
        let [start, end] = if ends[0][long] <= ends[1][long] { ends } else { [ends[1], ends[0]] };
        let [run, rise] = [long, short].map(|axis| i64::from(end[axis] - start[axis]));
        // Only steps inside the clip are taken, however long the line is.
        let first = start[long].max([self.clip.left, self.clip.top][long]);
        let last = end[long].min([self.clip.right, self.clip.bottom][long]);
        for step in first..=last {
            let across =
                (2 * rise * i64::from(step - start[long]) + run).div_euclid(2 * run.max(1));
            let mut at = [step; 2];
            at[short] = start[short] + across as i32;
            self.fill(Area::new(at, [1, 1]), color);
        }
    }

    /// Fills a circle. It is twice `radius` wide, like a collision circle.
    pub fn fill_circle(&mut self, center: Vec2, radius: impl Into<Fx>, color: Color) {
        self.circle(center, radius.into().round(), color, |_, _| 0);
    }

    /// Paints the outermost pixels of a circle.
    pub fn stroke_circle(&mut self, center: Vec2, radius: impl Into<Fx>, color: Color) {
        let radius = radius.into().round();
        self.circle(center, radius, color, |row, half| half_width(radius, row + 1).min(half - 1));
    }

    /// `hollow` says how much of each half of a row to leave out, from the middle.
    fn circle(
        &mut self,
        center: Vec2,
        radius: i32,
        color: Color,
        hollow: impl Fn(i32, i32) -> i32,
    ) {
        let [x, y] = self.view.pixel(center);
        for top in (y - radius).max(self.clip.top)..(y + radius).min(self.clip.bottom) {
            let row = if top < y { y - 1 - top } else { top - y };
            let outer = half_width(radius, row);
            let inner = hollow(row, outer);
            self.fill(Area::new([x - outer, top], [outer - inner, 1]), color);
            self.fill(Area::new([x + inner, top], [outer - inner, 1]), color);
        }
    }
}

/// How many pixels to one side have their centres in the circle, `row` rows out from its middle.
pub(crate) fn half_width(radius: i32, row: i32) -> i32 {
    let square = (2 * i64::from(radius)).pow(2) - (2 * i64::from(row) + 1).pow(2);
    square.checked_isqrt().map_or(0, |doubled| ((doubled + 1) / 2) as i32)
}
