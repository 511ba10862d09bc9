//! Finds the bodies that touch when a step starts, and holds the rule for hits between flush boxes.
//!
//! Whether two neighbours are flush is as good as random, so the loop over plain boxes hardly branches.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::pairs::Candidates;
use super::rows::Row;
use super::threads;
use crate::Response;
use crate::math::{Both, xy};
use crate::store::{Flags, Relation, Space};

/// Two boxes that slide along each other, and share part of a side.
#[derive(Clone, Copy, Default)]
pub(super) struct FlushPair {
    /// The row with the lower coordinate on `axis` is first.
    pub(super) rows: [u32; 2],
    pub(super) axis: u8,
}

/// What touches, among the candidates of one part.
#[derive(Default)]
pub(super) struct Flush {
    /// The flush pairs in which one box asks to move into the other. Those of plain boxes are first.
    pub(super) pairs: Vec<FlushPair>,
    pub(super) plain: usize,
    /// The rows that touch a body in some other way, which takes the solver.
    pub(super) coupled: Vec<u32>,
    /// The rows of each two that touch, where one has a nudge and the other stands.
    pub(super) nudged: Vec<u32>,
}

impl FlushPair {
    /// The two rows as a flush pair, and whether they are one in which a box asks to move into the other.
    #[inline(always)]
    pub(super) fn new(rows: &[Row], pair: [u32; 2]) -> (Self, bool) {
        let [a, b] = pair.both(|row| &rows[row as usize]);
        let [x, y] = gaps(a, b);
        let axis = usize::from(y == 0);
        let is_turned = b.bounds.min[axis] < a.bounds.min[axis];
        let [low, high] = select(is_turned, [b, a], [a, b]);
        let presses = (low.delta[axis] > 0) | (high.delta[axis] < 0);
        let flush = Self { rows: select(is_turned, [pair[1], pair[0]], pair), axis: axis as u8 };
        (flush, (x.max(y) == 0) & (x != y) & presses)
    }

    /// Whether the two hit at time 0: one asks to go further into the other than the other makes room
    /// for. That holds whatever else stops either of them, and whatever that is made of.
    #[inline(always)]
    pub(super) fn is_hit(self, rows: &[Row]) -> bool {
        let ([low, high], axis) =
            (self.rows.both(|row| &rows[row as usize]), usize::from(self.axis) % 2);
        (low.delta[axis] > high.kept[axis].max(0)) | (high.delta[axis] < low.kept[axis].min(0))
    }
}

/// On each axis, how far apart the boxes of two rows are. It is negative where they overlap.
#[inline(always)]
fn gaps(a: &Row, b: &Row) -> [i32; 2] {
    xy(|k| (a.bounds.min[k] - b.bounds.max[k]).max(b.bounds.min[k] - a.bounds.max[k]))
}

/// Whether the rule for flush boxes applies to two rows.
pub(super) fn are_sliding_boxes(space: &Space, [a, b]: [&Row; 2]) -> bool {
    !a.is_round()
        && !b.is_round()
        && space.relation([a.slot, b.slot]) == Relation::Blocking([Response::Slide; 2])
}

#[inline(never)]
pub(super) fn find(space: &Space, rows: &[Row], candidates: &[Candidates], parts: &mut [Flush]) {
    threads::each(parts.iter_mut().zip(candidates), &|(flush, candidates)| {
        flush.coupled.clear();
        flush.nudged.clear();
        flush.pairs.resize(candidates.plain.len(), FlushPair::default());
        let mut count = 0;
        for &pair in &candidates.plain {
            let ([a, b], (found, is_flush)) =
                (pair.both(|row| &rows[row as usize]), FlushPair::new(rows, pair));
            flush.pairs[count] = found;
            count += usize::from(is_flush);
            let [x, y] = gaps(a, b);
            if x & y < 0 {
                flush.coupled.extend(pair);
            }
            if a.flags.has(Flags::NUDGES) || b.flags.has(Flags::NUDGES) {
                let may_nudge =
                    |own: &Row, other: &Row| own.flags.has(Flags::NUDGES) && other.delta == [0; 2];
                if x.max(y) <= 0 && (may_nudge(a, b) || may_nudge(b, a)) {
                    flush.nudged.extend(pair);
                }
            }
        }
        flush.pairs.truncate(count);
        flush.plain = count;
        for &pair in &candidates.mixed {
            let both @ [a, b] = pair.both(|row| &rows[row as usize]);
            if a.bounds.touches(b.bounds) {
                flush.coupled.extend(pair);
                let (pair, is_flush) = FlushPair::new(rows, pair);
                flush.pairs.extend((is_flush && are_sliding_boxes(space, both)).then_some(pair));
            }
        }
    });
}
