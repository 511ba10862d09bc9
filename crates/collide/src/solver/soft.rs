//! Soft bodies, which overlap and push each other apart.

use super::Solver;
use crate::geometry::{FINE, Obstacle};
use crate::limits::MAX_LENGTH;
use crate::math::{div_up, dot, length, xy};
use crate::space::Space;

impl Solver {
    /// Pushes each of two soft bodies along its shortest way out, by half their depth.
    #[inline]
    pub(super) fn push_apart(&mut self, space: &Space, slots: [u32; 2]) {
        let slots = [slots[0].min(slots[1]), slots[0].max(slots[1])];
        let [a, b] = slots.map(|slot| space.bodies[slot].hull);
        if !a.bounds.overlaps(b.bounds) {
            return;
        }
        // Where ways out tie, the slots pick one, so that a stack spreads in every direction.
        let lean = [[-2, -1], [-1, 2], [2, 1], [1, -2]][(slots[0] + slots[1]) as usize % 4];
        let exit = Obstacle::new(a, b.into()).way_out([0; 2], lean);
        if exit.depth <= 0 {
            return;
        }
        let half = (exit.depth + 2 * FINE - 1) / (2 * FINE);
        let push = if exit.normal.contains(&0) {
            exit.normal.map(|part| part.signum() * half)
        } else {
            let unit = length(exit.normal).into();
            exit.normal.map(|part| part.signum() * div_up((part.abs() * half).into(), unit) as i64)
        };
        self.pushes.resize(self.wishes.len(), [0; 2]);
        for (slot, sign) in slots.into_iter().zip([1, -1]) {
            let sum = &mut self.pushes[slot as usize];
            *sum = xy(|k| sum[k] + sign * push[k]);
        }
    }

    /// Adds each body's pushes to its move, up to its limit.
    pub(super) fn add_pushes(&mut self, space: &Space) {
        for ((push, wish), slot) in self.pushes.drain(..).zip(&mut self.wishes).zip(0..) {
            if push == [0; 2] {
                continue;
            }
            let limit = space.bodies[slot].manner.soft.wide();
            // Both roundings shorten it, so it is never longer than the limit.
            let long = (((dot(push, push) - 1).isqrt() + 1) as i64).max(limit);
            let push =
                push.map(|part| (i128::from(part) * i128::from(limit) / i128::from(long)) as i32);
            *wish = xy(|k| (wish[k] + push[k]).clamp(-MAX_LENGTH.raw(), MAX_LENGTH.raw()));
        }
    }
}
