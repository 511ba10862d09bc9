use super::{Bounds, EdgeTree, FINE, Hull, Obstacle};
use crate::math::{Both, between, xy};
use crate::shapes::polygon;
use crate::{Hitbox, Mask, Shape, Vec2};

/// A convex part of a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// The hull is the piece itself, or the bounding box of a slope. An axis-aligned edge is a box with no
    /// thickness.
    pub(crate) hull: Hull,
    /// The two ends of the edge, if the piece is a slope.
    pub(crate) slope: Option<[[i32; 2]; 2]>,
    /// The outward normal, if the piece is an edge of a polygon. It is zero for any other piece.
    pub(crate) outward: [i64; 2],
}

impl From<Hull> for Piece {
    #[inline]
    fn from(hull: Hull) -> Self {
        Self { hull, slope: None, outward: [0; 2] }
    }
}

/// A shape, with its offset in the world and the index of its edges.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) edges: &'a EdgeTree,
    pub(crate) offset: [i32; 2],
}

impl Placed<'_> {
    /// Visits the pieces that touch `area`.
    ///
    /// A circle can meet the end of a slope without meeting its side. If `ends` is set, each end of a slope
    /// is visited as a piece too.
    #[inline]
    pub(crate) fn pieces(&self, area: Bounds, ends: bool, mut visit: impl FnMut(Piece)) {
        let hitbox = match self.shape {
            Shape::Rect(rect) => Hitbox::Rect(*rect),
            Shape::Circle(circle) => Hitbox::Circle(*circle),
            Shape::Mask { at, mask } => return self.pixels(*at, mask, area, &mut visit),
            Shape::Polygon(_) | Shape::Chain(_) => return self.outline(area, ends, &mut visit),
        };
        let hull = Hull::from(hitbox).shift(self.offset);
        if hull.bounds.touches(area) {
            visit(hull.into());
        }
    }

    fn pixels(&self, at: Vec2, mask: &Mask, area: Bounds, visit: &mut dyn FnMut(Piece)) {
        const PIXEL: i32 = 256;
        let origin = xy(|k| at.raw()[k] + self.offset[k]);
        let size = [mask.width(), mask.height()];
        let [columns, rows] = xy(|k| {
            let pixel = |coordinate: i32| (coordinate - origin[k]).div_euclid(PIXEL);
            pixel(area.min[k] - 1).max(0)..(pixel(area.max[k]) + 1).min(size[k] as i32)
        });
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            if mask.get(x, y) {
                let min = [origin[0] + x * PIXEL, origin[1] + y * PIXEL];
                visit(Hull::sharp(Bounds { min, max: min.map(|edge| edge + PIXEL) }).into());
            }
        }
    }

    fn outline(&self, area: Bounds, ends: bool, visit: &mut dyn FnMut(Piece)) {
        let is_closed = matches!(self.shape, Shape::Polygon(_));
        self.edges.touching(self.shape, area.shift(self.offset.both(|at| -at)), &mut |edge| {
            let edge @ [from, to] = edge.both(|end| xy(|k| end[k] + self.offset[k]));
            let [dx, dy] = between(from, to);
            let outward = if is_closed { [dy, -dx] } else { [0; 2] };
            let slope = (dx != 0 && dy != 0).then_some(edge);
            visit(Piece { hull: Hull::sharp(Bounds::around(from, to)), slope, outward });
            if ends && slope.is_some() {
                for end in edge {
                    visit(Piece { hull: Hull::sharp(Bounds::point(end)), slope: None, outward });
                }
            }
        });
    }

    /// Whether `point`, in fine units, is inside a polygon, whose pieces are only its edges.
    #[inline]
    pub(crate) fn surrounds(&self, point: [i64; 2]) -> bool {
        if !matches!(self.shape, Shape::Polygon(_)) {
            return false;
        }
        let point = xy(|k| point[k] - i64::from(self.offset[k]) * FINE);
        let min = point.both(|fine| fine.div_euclid(FINE) as i32);
        let mut is_inside = false;
        self.edges.touching(self.shape, Bounds { min, max: [i32::MAX, min[1] + 1] }, &mut |edge| {
            is_inside ^= polygon::passes_right_of(edge, point, FINE)
        });
        is_inside
    }

    /// Whether `hull` overlaps the shape. The test is exact.
    pub(crate) fn overlaps(&self, hull: Hull) -> bool {
        let mut found = false;
        self.pieces(hull.bounds, hull.radius > 0, |piece| {
            found = found || Obstacle::new(hull, piece).holds([0; 2]);
        });
        found || self.surrounds(hull.middle())
    }
}

impl Hull {
    /// Whether the two hulls overlap. The test is exact.
    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.bounds.overlaps(other.bounds)
            && (self.radius + other.radius == 0 || Obstacle::new(self, other.into()).holds([0; 2]))
    }

    /// The box of one subpixel whose top left corner is `point`.
    pub(crate) fn dot(point: Vec2) -> Self {
        Self::sharp(Bounds { min: point.raw(), max: point.raw().map(|edge| edge + 1) })
    }
}
