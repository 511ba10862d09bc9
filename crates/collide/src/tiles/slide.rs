//! The slide kernel: a box among boxes that stand still, exactly and in small integers.
//!
//! Each hit stops an axis for good, so a slide has at most three stages: the sides that the box is
//! flush with, the first hit on the way, and a hit on the axis that is left. A circle gets only
//! through the first of those.

use core::hint::select_unpredictable as select;

use super::Survey;
use super::survey::Block;
use crate::geometry::{Bounds, Moment};
use crate::math::{Both, stays_away, xy};
use crate::model::{BodyConfig, Log, Record};
use crate::store::Sides;
use crate::{BodyId, Fx, Normal, Time};

/// How a slide went.
#[derive(Clone, Copy)]
pub(crate) struct Slid {
    /// What is left of the move once the flush sides have stopped it.
    pub(crate) kept: [i32; 2],
    pub(crate) end: [i32; 2],
    /// The body goes straight on by `kept`. So would a box by any part of that move.
    pub(crate) is_clear: bool,
}

/// When a move enters a zone, and the axis that it is blocked on.
///
/// The time is scaled by the product of the two speeds, which makes it whole. It is then doubled, and
/// has 1 added where corner meets corner, so that faces come first.
type Entry = (i64, usize);

impl Survey {
    /// Makes the move and logs its hits, unless it takes the solver to tell. The hits are in no order.
    /// The `known` sides, of tiles that the survey has left out, stop the move too.
    #[inline]
    pub(crate) fn slide(
        &self,
        body: BodyId,
        config: &BodyConfig,
        known: Sides,
        log: &mut Log,
    ) -> Option<Slid> {
        let (delta, mut stopped) = (self.delta, [false; 2]);
        if self.blocks.is_empty() && self.others.is_empty() {
            return Some(Slid { kept: known.clip(delta), end: known.clip(delta), is_clear: true });
        }
        for block in &self.blocks {
            stopped = xy(|k| stopped[k] | self.is_flush(block, k));
        }
        let kept = known.clip(xy(|k| select(stopped[k], 0, delta[k])));
        // Something that the body is flush with is hit too, though the axis is stopped anyway.
        let pressed =
            Bounds::ORIGIN.sweep(xy(|k| select(kept[k] == 0, delta[k].signum(), delta[k])));
        if self.others.iter().any(|zone| zone.overlaps(pressed)) {
            return None;
        }
        let (swept, mut is_in_way, mut is_inside) = (Bounds::ORIGIN.sweep(kept), false, false);
        for Block { zone, .. } in &self.blocks {
            is_in_way |= zone.overlaps(swept);
            is_inside |= zone.overlaps(Bounds::ORIGIN);
        }
        if self.hull.radius > 0 && is_in_way {
            // A circle is left to the solver unless it only passes corners.
            self.blocks.iter().all(|block| self.circle_misses(block.zone, kept)).then_some(())?;
            (is_in_way, is_inside) = (false, false);
        }
        // A body with a nudge may go round what it hits.
        let is_nudged = config.nudge > Fx::ZERO && (is_in_way || kept != delta);
        if is_inside || is_nudged {
            return None;
        }
        for axis in (0..2).filter(|&axis| stopped[axis]) {
            self.log_hits(body, Time::START, [0; 2], axis, log, |block| self.is_flush(block, axis));
        }
        let end = if is_in_way { self.slide_on(body, kept, log) } else { kept };
        Some(Slid { kept, end, is_clear: !is_in_way })
    }

    /// Whether the move presses on a face of a block from its very start, along `axis`.
    #[inline(always)]
    fn is_flush(&self, Block { zone, .. }: &Block, axis: usize) -> bool {
        let (speed, core) = (self.delta[axis], self.core(*zone));
        let presses = ((speed > 0) & (zone.min[axis] == 0)) | ((speed < 0) & (zone.max[axis] == 0));
        presses & (core.min[1 - axis] <= 0) & (0 <= core.max[1 - axis])
    }

    /// Whether a circle that goes by `way` stays clear of a block's zone, or of all but one corner of it,
    /// and keeps a subpixel away from the block there.
    fn circle_misses(&self, zone: Bounds, way: [i32; 2]) -> bool {
        let (swept, core) = (Bounds::ORIGIN.sweep(way), self.core(zone));
        let is_beside = (0..2).any(|k| swept.min[k] <= core.max[k] && core.min[k] <= swept.max[k]);
        let corner = xy(|k| i64::from(0.max(core.min[k]).min(core.max[k])));
        !zone.overlaps(swept)
            || (!is_beside && stays_away(corner, way.both(i64::from), self.hull.radius + 1))
    }

    /// Takes a box through the hits on its way, and gives its end.
    fn slide_on(&self, body: BodyId, delta: [i32; 2], log: &mut Log) -> [i32; 2] {
        let scale = xy(|k| i64::from(delta[1 - k].abs().max(1)));
        let (mut end, mut moves, mut since) = (delta, delta.map(|speed| speed != 0), 0);
        while moves != [false; 2] {
            let (rest, is_moving) = (end, moves);
            let entry = move |block: &Block| {
                enter(block.zone, rest, is_moving, scale).filter(|entry| entry.0 >= since)
            };
            let Some((first, _)) = self.blocks.iter().filter_map(entry).min() else { break };
            for axis in 0..2 {
                let is_hit = |block: &Block| entry(block) == Some((first, axis));
                let Some(Block { zone, .. }) = self.blocks.iter().find(|block| is_hit(block))
                else {
                    continue;
                };
                let gap = if delta[axis] > 0 { zone.min[axis] } else { zone.max[axis] };
                let time = Moment::new(gap.into(), delta[axis].into());
                let way = xy(|k| if is_moving[k] { time.share_of(delta[k]) } else { rest[k] });
                self.log_hits(body, time.into(), way, axis, log, is_hit);
                (end[axis], moves[axis]) = (gap, false);
            }
            since = first & !1;
        }
        end
    }

    /// Logs one hit for each wall, grid or body that has blocks which are hit along `axis`.
    #[inline]
    fn log_hits(
        &self,
        body: BodyId,
        time: Time,
        way: [i32; 2],
        axis: usize,
        log: &mut Log,
        is_hit: impl Fn(&Block) -> bool,
    ) {
        let (position, normal) =
            (self.hull.shift(way).position(), Normal::along(axis, -self.delta[axis].signum()));
        let mut last = None;
        for block in self.blocks.iter().filter(|block| is_hit(block)) {
            if last.replace(block.id) != Some(block.id) {
                log.push(
                    Record::hit(time, body, position, block.id, normal),
                    block.cell.into_iter(),
                );
            } else if let Some(cell) = block.cell {
                log.add_cell(cell);
            }
        }
    }
}

/// How a move enters a zone, if it does so before its end. On an axis that `moves`, `way` is the whole
/// move, and on any other it is where the body rests.
#[inline(always)]
fn enter(zone: Bounds, way: [i32; 2], moves: [bool; 2], scale: [i64; 2]) -> Option<Entry> {
    let [x, y] = xy(|k| {
        let [low, high] = [zone.min[k], zone.max[k]].map(i64::from);
        match moves[k] {
            true if way[k] > 0 => [low * scale[k], high * scale[k]],
            true => [-high * scale[k], -low * scale[k]],
            false if (zone.min[k] + 1..zone.max[k]).contains(&way[k]) => [-1, i64::MAX],
            false => [0, 0],
        }
    });
    let (from, is_corner) = (x[0].max(y[0]), x[0] == y[0]);
    let is_y = if is_corner { way[1].abs() <= way[0].abs() } else { y[0] > x[0] };
    (from < x[1].min(y[1]).min(scale[0] * scale[1]))
        .then_some((2 * from + i64::from(is_corner), is_y.into()))
}
