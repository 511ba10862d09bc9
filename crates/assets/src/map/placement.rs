//! Where a picture lies on the map, and so where its shapes do.

use jostle_collide::{Angle, Circle, Fx, Rect, Shape, Vec2};
use jostle_draw::Flip;

use super::tiles::{Fit, Tiles};

/// A picture is flipped, stretched to `frame`, turned about the origin, and moved to `pivot`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    pub(crate) flip: Flip,
    pub(crate) frame: Rect,
    pub(crate) angle: Angle,
    pub(crate) pivot: Vec2,
}

pub(crate) fn to_vec2([x, y]: [u32; 2]) -> Vec2 {
    Vec2::px(x as i32, y as i32)
}

/// A picture's size after a flip.
pub(crate) fn flipped<T>([width, height]: [T; 2], flip: Flip) -> [T; 2] {
    if flip.diagonal { [height, width] } else { [width, height] }
}

impl Placement {
    /// Unturned, on `frame`.
    pub(crate) fn on(frame: Rect, flip: Flip) -> Self {
        Self { flip, frame, angle: Angle::ZERO, pivot: Vec2::ZERO }
    }

    /// Where a tile lies in a cell whose top left is the origin. Larger tiles grow up and right.
    pub(crate) fn in_cell(tiles: &Tiles, tile: u32, flip: Flip, cell: [u32; 2]) -> Self {
        let own = to_vec2(flipped(tiles.size(tile).unwrap_or(cell), flip));
        let cell = Rect::at(Vec2::ZERO, to_vec2(cell));
        let (fit, [x, y]) = tiles.set_of(tile).map(|set| (set.fit, set.offset)).unwrap_or_default();
        let frame = match fit {
            Fit::OwnSize => Rect::at(Vec2::new(0, cell.h - own.y), own),
            Fit::Stretch => cell,
            Fit::KeepShape => fit_inside(own, cell),
        };
        let shift = Vec2::new(scale(x.into(), frame.w, own.x), scale(y.into(), frame.h, own.y));
        Self::on(frame.translate(shift), flip)
    }

    /// Where a point of a picture of size `art` ends up.
    fn point(&self, point: Vec2, art: Vec2) -> Vec2 {
        let [x, y] = flipped([point.x, point.y], self.flip);
        let [width, height] = flipped([art.x, art.y], self.flip);
        let x = scale(if self.flip.x { width - x } else { x }, self.frame.w, width);
        let y = scale(if self.flip.y { height - y } else { y }, self.frame.h, height);
        self.pivot + (self.frame.position() + Vec2::new(x, y)).rotate(self.angle)
    }

    /// Where a shape on a picture of size `art` ends up.
    pub(crate) fn shape(&self, shape: &Shape, art: Vec2) -> Shape {
        let moved = |points: &[Vec2]| points.iter().map(|&at| self.point(at, art)).collect();
        match shape {
            Shape::Rect(rect) => {
                let corners: Vec<_> = moved(&corners(*rect));
                let upright = corners[0].x == corners[1].x || corners[0].y == corners[1].y;
                if upright { Shape::Rect(enclose(&corners)) } else { Shape::Polygon(corners) }
            }
            Shape::Circle(circle) => {
                let [width, height] = flipped([art.x, art.y], self.flip);
                let radius = scale(circle.radius, self.frame.w, width);
                if radius == scale(circle.radius, self.frame.h, height) {
                    Shape::Circle(Circle { center: self.point(circle.center, art), radius })
                } else {
                    Shape::Polygon(moved(&oval(circle.bounds())))
                }
            }
            Shape::Polygon(points) => Shape::Polygon(moved(points)),
            Shape::Chain(points) => Shape::Chain(moved(points)),
            other => other.clone(),
        }
    }

    /// The picture's outline on the map.
    pub(crate) fn outline(&self) -> Shape {
        self.shape(&Shape::Rect(Rect::px(0, 0, 1, 1)), Vec2::px(1, 1))
    }

    /// The box round the picture.
    pub(crate) fn bounds(&self) -> Rect {
        enclose(&corners(self.frame).map(|corner| self.pivot + corner.rotate(self.angle)))
    }
}

/// `value × to / from`, rounded once. With nothing to scale from, it is `value`.
pub(crate) fn scale(value: Fx, to: Fx, from: Fx) -> Fx {
    let [value, to, from] = [value, to, from].map(|number| i128::from(number.raw()));
    let scaled = (2 * value * to + from).checked_div_euclid(2 * from).unwrap_or(value);
    Fx::from_raw(scaled.clamp(-i128::from(i32::MAX), i32::MAX.into()) as i32)
}

/// The largest box of the proportions of `size` in the middle of `room`.
pub(crate) fn fit_inside(size: Vec2, room: Rect) -> Rect {
    let width = room.w.min(scale(size.x, room.h, size.y));
    let height = room.h.min(scale(size.y, room.w, size.x));
    Rect::centered(room.center(), Vec2::new(width, height))
}

/// Clockwise from the top left.
pub(crate) fn corners(rect: Rect) -> [Vec2; 4] {
    let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
    [(left, top), (right, top), (right, bottom), (left, bottom)].map(|(x, y)| Vec2 { x, y })
}

/// The smallest box that holds every point.
pub(crate) fn enclose(points: &[Vec2]) -> Rect {
    let each = |pick: fn(Fx, Fx) -> Fx| {
        let picked =
            points.iter().copied().reduce(|a, b| Vec2::new(pick(a.x, b.x), pick(a.y, b.y)));
        picked.unwrap_or(Vec2::ZERO)
    };
    Rect::at(each(Fx::min), each(Fx::max) - each(Fx::min))
}

/// The corners of a polygon on the ellipse that fills `bounds`: within half a pixel of it, up to
/// 1,600 px across.
pub(crate) fn oval(bounds: Rect) -> Vec<Vec2> {
    // A chord of 1/n of a turn strays 5r/n² from the curve. Fours keep all four extreme points.
    let count = (((bounds.w.max(bounds.h).ceil().max(0) * 5).isqrt() + 4) / 4 * 4).clamp(12, 92);
    let unit = Fx::px(1 << 14);
    let corner = |step| {
        let on_circle = Vec2::from_angle(Angle::turns(step, count), unit) / 2;
        let (x, y) = (scale(on_circle.x, bounds.w, unit), scale(on_circle.y, bounds.h, unit));
        bounds.center() + Vec2::new(x, y)
    };
    (0..count).map(corner).collect()
}
