//! Soft bodies, which overlap and push each other apart.

use super::Solver;
use crate::geometry::{Bounds, FINE, Hull, Obstacle};
use crate::limits::MAX_LENGTH;
use crate::math::{Both, div_up, dot, length, xy};
use crate::space::Space;

impl Solver {
    /// Pushes each of two soft bodies along its shortest way out, by half their depth.
    #[inline]
    pub(super) fn push_apart(&mut self, space: &Space, slots: [u32; 2]) {
        let slots = [slots[0].min(slots[1]), slots[0].max(slots[1])];
        let [a, b] = slots.both(|slot| space.bodies[slot].hull);
        if !a.bounds.overlaps(b.bounds) {
            return;
        }
        // Where ways out tie, the lower slot goes left or up. Any order with a cycle could cancel out.
        let lean = [[-2, -1], [-1, -2]][(slots[0] + slots[1]) as usize % 2];
        let push = if a.radius | b.radius == 0 {
            box_push(a.bounds, b.bounds, lean)
        } else {
            push(a, b, lean)
        };
        self.pushes.resize(space.bodies.slots.len(), [0; 2]);
        for (slot, sign) in slots.into_iter().zip([1, -1]) {
            let sum = &mut self.pushes[slot as usize];
            *sum = xy(|k| sum[k] + sign * push[k]);
        }
    }

    /// Adds each body's pushes to its move, up to its limit.
    pub(super) fn add_pushes(&mut self, space: &Space) {
        for ((push, mover), slot) in self.pushes.drain(..).zip(&mut self.movers).zip(0..) {
            if push == [0; 2] {
                continue;
            }
            let limit = space.bodies[slot].manner.soft.wide();
            // Both roundings shorten it, so it is never longer than the limit.
            let long = (((dot(push, push) - 1).isqrt() + 1) as i64).max(limit);
            let push =
                push.map(|part| (i128::from(part) * i128::from(limit) / i128::from(long)) as i32);
            mover.wish =
                xy(|k| (mover.wish[k] + push[k]).clamp(-MAX_LENGTH.raw(), MAX_LENGTH.raw()));
            mover.end = mover.wish;
        }
    }
}

fn push(a: Hull, b: Hull, lean: [i64; 2]) -> [i64; 2] {
    let exit = Obstacle::new(a, b.into()).way_out([0; 2], lean);
    let half = (exit.depth.max(0) + 2 * FINE - 1) / (2 * FINE);
    let unit = length(exit.normal).into();
    exit.normal.both(|part| part.signum() * div_up((part.abs() * half).into(), unit) as i64)
}

/// The same for two boxes, with no branch to guess wrong: a soft crowd has very many such pairs.
#[inline]
fn box_push(a: Bounds, b: Bounds, lean: [i64; 2]) -> [i64; 2] {
    // Each way out by its depth, and then by how little it goes along `lean`.
    let [x, y] = xy(|k| {
        let (back, on) = (i64::from(a.max[k] - b.min[k]), i64::from(b.max[k] - a.min[k]));
        let (back, on) = (8 * back + 4 + lean[k], 8 * on + 4 - lean[k]);
        (back.min(on), 2 * i64::from(on < back) - 1)
    });
    let half = (x.0.min(y.0) / 8 + 1) / 2;
    [half * x.1 * i64::from(x.0 < y.0), half * y.1 * i64::from(x.0 > y.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_for_boxes_pushes_as_the_rule_for_all_shapes_does() {
        let hull = |min, max| Hull { bounds: Bounds { min, max }, radius: 0 };
        let a = hull([0, 0], [6, 5]);
        for (x, y, size) in (0..11 * 11 * 9).map(|n| (n % 11 - 5, n / 11 % 11 - 5, n / 121 + 1)) {
            let b = hull([x, y], [x + size, y + size]);
            for lean in [[-2, -1], [-1, -2]].into_iter().filter(|_| a.bounds.overlaps(b.bounds)) {
                assert_eq!(box_push(a.bounds, b.bounds, lean), push(a, b, lean), "{b:?}");
            }
        }
    }
}
