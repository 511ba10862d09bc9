use super::{Bounds, FINE, Hull, Obstacle};
use crate::math::{between, xy};
use crate::shapes::polygon;
use crate::{Hitbox, Shape, Vec2};

/// A convex part of a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// The piece itself, or the box round a slope. A level edge is a box with no thickness.
    pub(crate) hull: Hull,
    /// The ends of an edge that is not level.
    pub(crate) slope: Option<[[i32; 2]; 2]>,
    /// Points out of the polygon that this is an edge of, or is zero.
    pub(crate) outward: [i64; 2],
}

impl From<Hull> for Piece {
    #[inline]
    fn from(hull: Hull) -> Self {
        Self { hull, slope: None, outward: [0; 2] }
    }
}

impl Shape {
    /// Visits the pieces that touch `area`, with the shape moved by `offset`.
    ///
    /// A circle can meet the end of a slope without meeting its side. With `ends`, those are pieces too.
    #[inline]
    pub(crate) fn pieces(
        &self,
        offset: [i32; 2],
        area: Bounds,
        ends: bool,
        mut visit: impl FnMut(Piece),
    ) {
        let hitbox = match *self {
            Self::Rect(rect) => Hitbox::Rect(rect),
            Self::Circle(circle) => Hitbox::Circle(circle),
            _ => return self.many_pieces(offset, area, ends, &mut visit),
        };
        let hull = Hull::from(hitbox).shift(offset);
        if hull.bounds.touches(area) {
            visit(hull.into());
        }
    }

    fn many_pieces(
        &self,
        offset: [i32; 2],
        area: Bounds,
        ends: bool,
        visit: &mut dyn FnMut(Piece),
    ) {
        let (points, closed) = match self {
            Self::Polygon(points) => (points, true),
            Self::Chain(points) => (points, false),
            Self::Mask { at, mask } => {
                const PIXEL: i32 = 256;
                let origin = xy(|k| at.raw()[k] + offset[k]);
                let size = [mask.width(), mask.height()];
                let [columns, rows] = xy(|k| {
                    let pixel = |coordinate: i32| (coordinate - origin[k]).div_euclid(PIXEL);
                    pixel(area.min[k] - 1).max(0)..(pixel(area.max[k]) + 1).min(size[k] as i32)
                });
                for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                    if mask.get(x, y) {
                        let min = [origin[0] + x * PIXEL, origin[1] + y * PIXEL];
                        visit(
                            Hull::sharp(Bounds { min, max: min.map(|edge| edge + PIXEL) }).into(),
                        );
                    }
                }
                return;
            }
            Self::Rect(_) | Self::Circle(_) => return,
        };
        for edge in polygon::edges(points).take(points.len() - usize::from(!closed)) {
            let edge @ [from, to] = edge.map(|end| xy(|k| end[k] + offset[k]));
            let hull = Hull::sharp(Bounds::around(from, to));
            if !hull.bounds.touches(area) {
                continue;
            }
            let [dx, dy] = between(from, to);
            let outward = if closed { [dy, -dx] } else { [0; 2] };
            let slope = (dx != 0 && dy != 0).then_some(edge);
            visit(Piece { hull, slope, outward });
            if ends && slope.is_some() {
                for end in edge {
                    visit(Piece {
                        hull: Hull::sharp(Bounds::around(end, end)),
                        slope: None,
                        outward,
                    });
                }
            }
        }
    }

    /// Whether `point`, in fine units, is inside a polygon, whose pieces are only its edges.
    #[inline]
    pub(crate) fn surrounds(&self, offset: [i32; 2], point: [i64; 2]) -> bool {
        let Self::Polygon(points) = self else { return false };
        polygon::contains(points, xy(|k| point[k] - i64::from(offset[k]) * FINE), FINE)
    }

    /// Whether `hull` overlaps the shape, with the shape moved by `offset`. Exact.
    pub(crate) fn overlaps(&self, offset: [i32; 2], hull: Hull) -> bool {
        let mut found = false;
        self.pieces(offset, hull.bounds, hull.radius > 0, |piece| {
            found = found || Obstacle::new(hull, piece).depth([0; 2]) > 0;
        });
        found || self.surrounds(offset, hull.middle())
    }
}

impl Hull {
    /// Whether the two overlap. Exact.
    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.bounds.overlaps(other.bounds)
            && (self.radius + other.radius == 0
                || Obstacle::new(self, other.into()).depth([0; 2]) > 0)
    }

    /// The box of one step whose top left corner is `point`.
    pub(crate) fn dot(point: Vec2) -> Self {
        Self::sharp(Bounds { min: point.raw(), max: point.raw().map(|edge| edge + 1) })
    }
}
