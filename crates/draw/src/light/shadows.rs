//! Which pixels one light reaches.
//!
//! All points are whole pixels, counted from the light. The shadow of a line is what lies behind
//! it, between the rays through its ends. Last, the light spreads a few pixels into the shapes.
//!
//! ```text
//!              . ░░░░░
//!        a . ░░░░░░░░░
//!   ☼ :    │░░░░░░░░░░
//!        b ˙ ░░░░░░░░░
//!              ˙ ░░░░░
//! ```

use jostle_collide::{Mask, Shape, Vec2};

use super::bits::Bits;
use super::map::Disc;
use crate::area::{Area, Pixel};
use crate::primitives::half_width;
use crate::view::rounded;

/// The bits after the point in an x along a line.
const BITS: u32 = 20;
const ONE: i64 = 1 << BITS;

#[derive(Clone, Debug, Default)]
pub(super) struct Shadows {
    lit: Bits,
    /// The pixels that shapes cover.
    solid: Bits,
    spare: Bits,
    wall_depth: u8,
    /// The part of the plane that a line must touch to cast a shadow that shows.
    reach: Area,
    /// The edges of a polygon that cross the area's rows.
    edges: Vec<[Pixel; 2]>,
    /// Where those cross one row.
    crossings: Vec<i64>,
}

impl Shadows {
    /// Starts on a light, which so far reaches everything.
    pub(super) fn begin(&mut self, disc: &Disc, wall_depth: u8) {
        let ([x, y], Area { left, top, right, bottom }) = (disc.center, disc.area);
        let shown = Area { left: left - x, top: top - y, right: right - x, bottom: bottom - y };
        // A wall that shows may take its light from a floor that does not.
        let area = shown.grow(wall_depth.into()).within(Area::default().grow(disc.radius));
        self.lit.reset(area, true);
        self.solid.reset(area, false);
        self.wall_depth = wall_depth;
        let Area { left, top, right, bottom } = area;
        self.reach =
            Area { left: left.min(0), top: top.min(0), right: right.max(0), bottom: bottom.max(0) }
                .grow(1);
    }

    /// Adds the shadow of a shape, moved by `offset`.
    pub(super) fn cast(&mut self, shape: &Shape, offset: Vec2) {
        match shape {
            Shape::Circle(circle) => {
                self.circle(rounded(circle.center + offset), circle.radius.round().max(1));
            }
            Shape::Polygon(points) => self.polygon(points, offset),
            Shape::Chain(points) => {
                for ends in points.array_windows::<2>() {
                    self.line(rounded(ends[0] + offset), rounded(ends[1] + offset));
                }
            }
            Shape::Mask { at, mask } => self.mask(mask, rounded(*at + offset)),
            other => {
                let bounds = other.bounds().translate(offset);
                let [left, top] = rounded(bounds.position());
                let [right, bottom] = rounded(bounds.position() + bounds.size());
                self.rect(Area { left, top, right, bottom });
            }
        }
    }

    /// The pixels that the light reaches.
    pub(super) fn finish(&mut self) -> &Bits {
        self.lit.remove(&self.solid);
        self.lit.spread(&self.solid, self.wall_depth, &mut self.spare);
        &self.lit
    }

    fn rect(&mut self, rect: Area) {
        let Area { left, top, right, bottom } = rect;
        if left < 0 && 0 < right && top < 0 && 0 < bottom {
            return;
        }
        self.solid.insert(rect);
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
        // One line between the outermost corners does for all four sides.
        let (first, second) =
            match (right.min(left.max(0)).signum(), bottom.min(top.max(0)).signum()) {
                (0, 0) => {
                    // The light is on the outline.
                    return (0..4)
                        .for_each(|side| self.line(corners[side], corners[(side + 1) % 4]));
                }
                (0, 1) => (0, 1),
                (-1, 0) => (1, 2),
                (0, -1) => (2, 3),
                (1, 0) => (3, 0),
                (x, y) if x == y => (1, 3),
                _ => (0, 2),
            };
        self.line(corners[first], corners[second]);
    }

    fn circle(&mut self, [x, y]: Pixel, radius: i32) {
        /// The length of a ray's direction, and the steps in a pixel of `tangent`.
        const FINE: i128 = 4_096;
        let (center, wide_radius) = ([x, y].map(i128::from), i128::from(radius));
        let square = center[0].pow(2) + center[1].pow(2);
        // How far the light is from where its rays touch the circle. Inside, there is no such place.
        let Some(tangent) = ((square - wide_radius.pow(2)) * FINE * FINE).checked_isqrt() else {
            return;
        };
        let Area { top, bottom, .. } = self.solid.area;
        for row in (y - radius).max(top)..(y + radius).min(bottom) {
            let half = half_width(radius, row - y);
            self.solid.insert(Area::new([x - half, row], [2 * half, 1]));
        }
        let rays = [-FINE, FINE].map(|side| {
            let across = [-center[1], center[0]].map(|part| part * wide_radius * side);
            [0, 1].map(|k| ((center[k] * tangent + across[k]) / square) as i32)
        });
        if tangent == 0 {
            // The light is on the outline, so half of the plane is dark.
            rays.into_iter().for_each(|ray| self.line(ray, [x, y]));
        } else {
            let touch =
                |part: i32| (i128::from(part) * tangent + FINE * FINE / 2).div_euclid(FINE * FINE);
            self.wedge(rays, rays.map(|ray| ray.map(|part| touch(part) as i32)));
        }
    }

    fn polygon(&mut self, points: &[Vec2], offset: Vec2) {
        let corners = || points.iter().map(|&point| rounded(point + offset));
        let outline = || corners().zip(corners().cycle().skip(1));
        // The light is inside if an odd number of edges pass on its right, and none through it.
        let (mut is_inside, mut is_on_outline) = (false, false);
        for (a, b) in outline() {
            let side = cross(a, b);
            is_inside ^= (a[1] > 0) != (b[1] > 0) && (side > 0) == (b[1] > 0);
            is_on_outline |= side == 0 && cross(a, [-b[1], b[0]]) <= 0;
        }
        if is_inside && !is_on_outline {
            return;
        }
        let Area { top, bottom, .. } = self.solid.area;
        let (mut first, mut last) = (bottom, top);
        self.edges.clear();
        for (a, b) in outline() {
            self.line(a, b);
            let (from, to) = (a[1].min(b[1]).max(top), a[1].max(b[1]).min(bottom));
            if from < to {
                (first, last) = (first.min(from), last.max(to));
                self.edges.push([a, b]);
            }
        }
        for y in first..last {
            let crossed = self.edges.iter().filter(|[a, b]| (a[1] > y) != (b[1] > y));
            self.crossings.clear();
            self.crossings.extend(crossed.map(|&[a, b]| along(a, b, y)[0]));
            self.crossings.sort_unstable();
            for &[left, right] in self.crossings.as_chunks().0 {
                let (left, right) = (((left + ONE - 1) >> BITS) as i32, (right >> BITS) as i32 + 1);
                self.solid.insert(Area { left, top: y, right, bottom: y + 1 });
            }
        }
    }

    /// Each run of a mask's pixels is a rectangle.
    fn mask(&mut self, mask: &Mask, [left, top]: Pixel) {
        if [[0, 0], [0, 1], [1, 0], [1, 1]].iter().all(|[x, y]| mask.get(-left - x, -top - y)) {
            return;
        }
        let area = Area::new([left, top], [mask.width() as i32, mask.height() as i32]);
        let area = area.within(self.reach);
        for y in area.top..area.bottom {
            let mut start = area.left;
            for x in area.left..=area.right {
                if x == area.right || !mask.get(x - left, y - top) {
                    if start < x {
                        self.rect(Area { left: start, top: y, right: x, bottom: y + 1 });
                    }
                    start = x + 1;
                }
            }
        }
    }

    fn line(&mut self, a: Pixel, b: Pixel) {
        let Area { left, top, right, bottom } = self.reach;
        let misses = |k: usize, low, high| a[k].max(b[k]) < low || a[k].min(b[k]) > high;
        if misses(0, left, right) || misses(1, top, bottom) {
            return;
        }
        match cross(a, b) {
            0 => {}
            1.. => self.wedge([a, b], [a, b]),
            _ => self.wedge([b, a], [b, a]),
        }
    }

    /// Darkens what lies clockwise of one ray, anticlockwise of the other, and behind a line between
    /// them. A pixel on the border is dark, so no light leaks between two shadows that meet.
    fn wedge(&mut self, rays: [Pixel; 2], [a, b]: [Pixel; 2]) {
        let area = self.lit.area;
        let (high, low) = (a[1].min(b[1]), a[1].max(b[1]));
        let top = if rays[0][1].min(rays[1][1]) < 0 { area.top } else { high.max(area.top) };
        let bottom =
            if rays[0][1].max(rays[1][1]) > 0 { area.bottom } else { low.min(area.bottom) };
        // The shadow is on the right of each border that runs up, and on the left of each that runs
        // down. A level one only limits the rows.
        let (min, max) = (i64::from(area.left) * ONE, i64::from(area.right - 1) * ONE);
        let (mut lefts, mut rights) = ([[min, 0]; 3], [[max, 0]; 3]);
        for (k, (from, to)) in
            [([0, 0], rays[0]), (rays[1], [0, 0]), (b, a)].into_iter().enumerate()
        {
            if to[1] != from[1] {
                (if to[1] < from[1] { &mut lefts } else { &mut rights })[k] = along(from, to, top);
            }
        }
        let step = |[x, step]: &mut [i64; 2]| std::mem::replace(x, *x + *step);
        let (mut y, mut has_begun) = (top, false);
        while y < bottom {
            let ([l0, l1, l2], [r0, r1, r2]) = (&mut lefts, &mut rights);
            let left = larger(larger(step(l0), step(l1)), larger(step(l2), min));
            let right = smaller(smaller(step(r0), step(r1)), smaller(step(r2), max));
            let (first, last) = ((left + ONE - 1) >> BITS, right >> BITS);
            if first <= last {
                self.lit.remove_run(y, first as i32, last as i32 + 1);
                has_begun = true;
            } else if has_begun && left > right {
                // A shadow is convex, so it does not come back.
                return;
            }
            y += 1;
        }
    }
}

// These two are always inlined, unlike those of `Ord` in a browser build.

#[inline(always)]
fn larger(a: i64, b: i64) -> i64 {
    if a > b { a } else { b }
}

#[inline(always)]
fn smaller(a: i64, b: i64) -> i64 {
    if a < b { a } else { b }
}

/// Positive if `b` lies clockwise of `a`.
fn cross(a: Pixel, b: Pixel) -> i64 {
    i64::from(a[0]) * i64::from(b[1]) - i64::from(a[1]) * i64::from(b[0])
}

/// Where the line through two points crosses the middle of row `y`, and how far that moves with each
/// row. The place is counted from the middle of column 0. The order of the points does not matter.
fn along(a: Pixel, b: Pixel, y: i32) -> [i64; 2] {
    let (from, to) =
        if a[1].abs() < b[1].abs() || a[1] == -b[1] && a < b { (a, b) } else { (b, a) };
    let half_step = i64::from(to[0] - from[0]) * (ONE / 2) / i64::from(to[1] - from[1]);
    let start = i64::from(from[0]) * ONE - ONE / 2;
    [start + half_step * (2 * i64::from(y - from[1]) + 1), 2 * half_step]
}
