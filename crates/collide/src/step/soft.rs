//! Soft bodies, which overlap and push each other apart, and may queue behind each other.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::pairs::Candidates;
use super::rows::Row;
use crate::geometry::{Bounds, FINE, Hull, Obstacle};
use crate::math::{Both, div_up, divide, dot, length, root, xy};
use crate::store::{Space, plus};

/// A body that queues is moved by one part in this many of its pushes. It is pushed from six sides at
/// once, so with much more it would overshoot its place of rest, and tremble.
const DAMPING: i64 = 4;

/// The pushes on each row. It is empty until there is one.
#[derive(Default)]
pub(super) struct Pushes(Vec<Load>);

/// What the pushes on one body add up to.
#[derive(Clone, Copy, Default)]
struct Load {
    sum: [i64; 2],
    /// The sum, over the pushes that oppose the body's move, of how far they do so times its length.
    /// Pushes from behind cancel none of it, which is why a queue passes no pressure on.
    opposing: i64,
}

impl Load {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let opposing = self.opposing.saturating_add(other.opposing);
        Self { sum: xy(|k| self.sum[k] + other.sum[k]), opposing }
    }

    /// What is left of `delta` once the opposing pushes are taken off its length.
    #[inline]
    fn brake(self, delta: [i32; 2]) -> [i32; 2] {
        // No move is longer than 2²⁵, so its square fits. A browser is slow at wider products.
        let square = i64::from(delta[0]).pow(2) + i64::from(delta[1]).pow(2);
        match square - self.opposing {
            ..=0 => [0; 2],
            left if left == square => delta,
            left => {
                delta.both(|part| divide(i128::from(part) * i128::from(left), square.into()) as i32)
            }
        }
    }
}

impl Pushes {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Pushes each of two soft bodies along its shortest way out, by half their depth.
    #[inline(always)]
    pub(super) fn add(&mut self, rows: &[Row], pair: [u32; 2]) {
        let [own, theirs] = pair.both(|row| &rows[row as usize]);
        let are_round = own.is_round() & theirs.is_round();
        let push = are_round.then(|| circle_push(own.bounds, theirs.bounds)).flatten();
        let push = push.unwrap_or_else(|| any_push(own, theirs));
        if self.0.is_empty() {
            self.0.resize(rows.len(), Load::default());
        }
        for (row, load) in pair.into_iter().zip(loads(own, theirs, push)) {
            let total = &mut self.0[row as usize];
            *total = total.plus(load);
        }
    }
}

/// What a push on the first of two bodies, and its opposite on the second, means to each.
#[inline(always)]
fn loads(own: &Row, theirs: &Row, push: [i64; 2]) -> [Load; 2] {
    let mut loads = [push, push.both(|part| -part)].both(|sum| Load { sum, opposing: 0 });
    if !(own.queues | theirs.queues) {
        return loads;
    }
    // No push or move is longer than 2²⁵, so these products fit.
    let along = |a: [i64; 2], b: [i32; 2]| a[0] * i64::from(b[0]) + a[1] * i64::from(b[1]);
    let opposing = [-along(push, own.delta), along(push, theirs.delta)].both(|part| part.max(0));
    // Two that queue must never wait for each other, or they could block a gap for good. So only the
    // one that presses harder is slowed, by the difference, and two that meet head-on slip past.
    let mutual = select(own.queues & theirs.queues, opposing[0].min(opposing[1]), 0);
    let are_head_on = (mutual > 0) & (along(own.delta.both(i64::from), theirs.delta) < 0);
    [loads[0].opposing, loads[1].opposing] = opposing.both(|part| part - mutual);
    select(are_head_on, [Load::default(); 2], loads)
}

/// Slows each body that queues, and adds each body's pushes to its move, up to its limit.
#[inline(never)]
pub(super) fn push(space: &Space, parts: &[Candidates], rows: &mut [Row]) {
    let pushed = parts.iter().map(|part| part.pushes.0.len()).max().unwrap_or(0);
    for (number, row) in rows.iter_mut().enumerate().take(pushed) {
        let shares = parts.iter().filter_map(|part| part.pushes.0.get(number));
        let load = shares.copied().fold(Load::default(), Load::plus);
        if (load.sum[0] | load.sum[1] | load.opposing) == 0 {
            continue;
        }
        let (own, push) = match row.queues {
            true => (load.brake(row.delta), load.sum.both(|part| part / DAMPING)),
            false => (row.delta, load.sum),
        };
        row.delta = plus(own, shorten(push, space.config(row.slot).soft.wide()));
        row.kept = row.delta;
    }
}

/// Cuts a push to a length of `limit`. Both roundings shorten it, so it is never longer.
#[inline]
fn shorten(push: [i64; 2], limit: i64) -> [i32; 2] {
    // Most pushes pass the first test, which needs no wide product.
    if push[0].abs() + push[1].abs() <= limit || dot(push, push) <= i128::from(limit).pow(2) {
        return push.both(|part| part as i32);
    }
    let long = root(dot(push, push) - 1) + 1;
    push.both(|part| divide(i128::from(part) * i128::from(limit), long.into()) as i32)
}

/// The push on the first of two bodies, if they overlap.
#[inline(always)]
fn any_push(own: &Row, theirs: &Row) -> [i64; 2] {
    if !own.bounds.overlaps(theirs.bounds) {
        return [0; 2];
    }
    // Where ways out tie, the lower slot goes left or up. Any order with a cycle could cancel out.
    let ([a, b], sign) = select(own.slot < theirs.slot, ([own, theirs], 1), ([theirs, own], -1));
    let tie_break = select((a.slot + b.slot) % 2 == 0, [-2, -1], [-1, -2]);
    let push = match a.is_round() || b.is_round() {
        true => way_apart(a.hull(), b.hull(), tie_break),
        false => box_push(a.bounds, b.bounds, tie_break),
    };
    push.both(|part| sign * part)
}

/// Half of the shortest way that takes `a` out of `b`, rounded up.
fn way_apart(a: Hull, b: Hull, tie_break: [i64; 2]) -> [i64; 2] {
    let exit = Obstacle::new(a, b.into()).way_out([0; 2], tie_break);
    let half = (exit.depth.max(0) + 2 * FINE - 1) / (2 * FINE);
    let unit = length(exit.normal).into();
    exit.normal.both(|part| part.signum() * div_up((part.abs() * half).into(), unit) as i64)
}

/// The same for two circles whose diameters add up to less than 2¹⁵, in 32-bit numbers.
/// It gives `None` if their centres are level, which is where ways out can tie.
#[inline(always)]
fn circle_push(a: Bounds, b: Bounds) -> Option<[i64; 2]> {
    let [own, theirs] = [a, b].both(|bounds| bounds.size()[0] >> 1);
    let (offset, reach) = (xy(|k| a.min[k] + own - b.min[k] - theirs), (own + theirs) as u32);
    let is_aslant = |part: i32| part.unsigned_abs().wrapping_sub(1) < reach;
    if !(reach < 1 << 14 && is_aslant(offset[0]) && is_aslant(offset[1])) {
        return None;
    }
    let square = (offset[0].pow(2) + offset[1].pow(2)) as u32;
    // The root is taken of as many bits as fit, so that rounding it does not bend the push.
    let shift = square.leading_zeros() / 2;
    let length = (square << (2 * shift)).isqrt();
    let half = reach.saturating_sub(length >> shift).div_ceil(2);
    Some(offset.both(|part| {
        let push = ((part.unsigned_abs() << shift) * half).div_ceil(length) as i32;
        i64::from(select(part < 0, -push, push))
    }))
}

/// The same for two boxes, with no branch to guess wrong: a soft crowd has very many such pairs.
#[inline]
fn box_push(a: Bounds, b: Bounds, tie_break: [i64; 2]) -> [i64; 2] {
    // Ways out are ranked by their depth, and then by how little it goes along `tie_break`.
    let [x, y] = xy(|k| {
        let (back, on) = (i64::from(a.max[k] - b.min[k]), i64::from(b.max[k] - a.min[k]));
        let (back, on) = (8 * back + 4 + tie_break[k], 8 * on + 4 - tie_break[k]);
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
            for tie_break in
                [[-2, -1], [-1, -2]].into_iter().filter(|_| a.bounds.overlaps(b.bounds))
            {
                assert_eq!(
                    box_push(a.bounds, b.bounds, tie_break),
                    way_apart(a, b, tie_break),
                    "{b:?}"
                );
            }
        }
    }
}
