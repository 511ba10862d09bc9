//! Finds the nearest place where a body overlaps nothing that blocks it.
//!
//! This is a best-first search over rectangles of displacements, which the code calls squares. One that lies
//! wholly inside a convex obstacle is dropped, and any other whose nearest point is blocked is cut in two. So
//! the answer is exact for every shape.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use crate::geometry::{Bounds, FINE, Hull, Obstacle, Piece, fine};
use crate::math::{dot, xy};
use crate::store::{Interest, Part, Relation, Space};
use crate::{BodyId, Error, Response, Shape, Vec2, World, limits};

impl<T: Copy> World<T> {
    /// Moves a body to the nearest place where it overlaps nothing that blocks it, and gives that place.
    ///
    /// The cost grows with the area that has to be searched. Of two places that are as near, it
    /// takes the upper, and then the left one.
    pub fn unstick(&mut self, body: BodyId) -> Result<Vec2, Error> {
        let start = self.free_state(body)?.hull.position();
        let way =
            Vec2::from_raw(nearest_free(&self.space, body.0.slot).ok_or(Error::NoRoom(body))?);
        self.shift_body(body, way)?;
        Ok(start + way)
    }
}

fn nearest(square: Bounds) -> [i32; 2] {
    xy(|k| 0.clamp(square.min[k], square.max[k]))
}

fn nearest_free(space: &Space, slot: u32) -> Option<[i32; 2]> {
    let ranked = |square: Bounds| {
        let [x, y] = nearest(square).map(i64::from);
        Reverse((dot([x, y], [x, y]), y, x, square))
    };
    let (start, far) = (space.state(slot).hull.position().raw(), limits::MAX_COORDINATE.raw());
    let reach = limits::MAX_LENGTH.raw();
    let all = Bounds {
        min: start.map(|at| (-reach).max(-far - at)),
        max: start.map(|at| reach.min(far - at)),
    };
    let mut squares = BinaryHeap::from([ranked(all)]);
    while let Some(Reverse((.., square))) = squares.pop() {
        match probe(space, slot, square) {
            Probe::Free => return Some(nearest(square)),
            Probe::AllBlocked => {}
            Probe::Blocked { cut } => squares.extend(halves(square, cut).map(ranked)),
        }
    }
    None
}

/// The result of testing the point of a square that is nearest to the body's position.
enum Probe {
    Free,
    AllBlocked,
    /// The nearest point is blocked, but others may be free. `cut` suggests where to split the square: an
    /// axis, and the last coordinate before an edge of the obstacle's bounding box.
    Blocked {
        cut: Option<(usize, i32)>,
    },
}

/// Splits a square at `cut`, or else across the middle of its longer side. Cutting along an obstacle's edge
/// settles in a few cuts what halving would take dozens for.
fn halves(square: Bounds, cut: Option<(usize, i32)>) -> [Bounds; 2] {
    let longer = usize::from(square.size()[1] > square.size()[0]);
    let (axis, last) = cut.unwrap_or((longer, square.min[longer] + square.size()[longer] / 2));
    let (mut low, mut high) = (square, square);
    (low.max[axis], high.min[axis]) = (last, last + 1);
    [low, high]
}

fn probe(space: &Space, slot: u32, square: Bounds) -> Probe {
    let (config, body, point) = (&space.configs[slot], space.state(slot).hull, nearest(square));
    let there = body.shift(point);
    let (mut blocked, mut covered, mut cut) = (false, false, None);
    let mut test = |piece: Piece| {
        let obstacle = Obstacle::new(body, piece);
        let holds = |point: [i32; 2]| obstacle.holds(fine(point));
        if holds(point) {
            let Bounds { min, max } = square;
            blocked = true;
            covered =
                covered || [min, max, [min[0], max[1]], [max[0], min[1]]].into_iter().all(holds);
            let edges = (0..2)
                .flat_map(|k| [(k, obstacle.low[k] / FINE), (k, obstacle.high[k] / FINE - 1)]);
            let within = edges
                .map(|(k, last)| (k, last as i32))
                .filter(|&(k, last)| (min[k]..max[k]).contains(&last));
            cut = cut.or(within.max_by_key(|&(k, _)| square.size()[k]));
        }
    };
    space.bodies_near(there.bounds, Interest::of(config), |other| {
        if matches!(space.relation([slot, other]), Relation::Blocking([own, _]) if own != Response::Ignore) {
            test(space.state(other).hull.into());
        }
    });
    let mut inside = [false; 2];
    space.parts(there.bounds, config.responses.blocking(), |part| {
        if !part.surface.sensor && !part.is_one_way() {
            part.pieces(there.bounds, body, &mut test);
            if part.placed.surrounds(there.middle()) {
                inside = [true, inside[1] || holds_middle(&part, body, square)];
            }
        }
    });
    if covered || inside[1] {
        Probe::AllBlocked
    } else if blocked || inside[0] {
        Probe::Blocked { cut }
    } else {
        Probe::Free
    }
}

/// Whether the centre of `body` is inside a polygon at every displacement in `square`, given that it is at
/// one of them.
fn holds_middle(part: &Part<'_>, body: Hull, square: Bounds) -> bool {
    let middle = body.middle().map(|fine| fine.div_euclid(FINE) as i32);
    let odd = body.bounds.size().map(|size| size % 2);
    let swept =
        Hull::sharp(Bounds { min: square.min, max: xy(|k| square.max[k] + odd[k]) }.shift(middle));
    let mut crossed = false;
    if matches!(part.placed.shape, Shape::Polygon(_)) {
        part.pieces(swept.bounds, swept, |edge| {
            crossed |= Obstacle::new(swept, edge).holds([0; 2])
        });
    }
    !crossed || square.size() == [0; 2]
}
