//! Getting round corners, and into gaps.
//!
//! ```text
//!        ┌──┐               ┌──┐ ─ ─ ┐
//!      ┌ │  │               │  │ ↘   ↓
//!   ███↓ └──┘███         ████████    ████
//!   ███     ████         ████████    ████
//!   straight at a corner   along a wall
//! ```

use alloc::vec::Vec;

use super::island::Island;
use super::mover::{Mover, NO_LIMITS, State};
use super::plan::Round;
use crate::Response;
use crate::geometry::{FINE, Line, Moment, Motion, Obstacle};
use crate::math::xy;
use crate::sort::sort;
use crate::store::Space;

/// A body is on its way along a wall, to where its blocked axis can move again.
#[derive(Clone, Copy)]
pub(super) struct Detour {
    /// The axis that the body moves along meanwhile, and the place on that axis where the detour ends.
    along: usize,
    to: i64,
    /// The speed that the blocked axis had.
    resume: i64,
    /// The body moves sideways only for the detour.
    shift: bool,
}

#[derive(Default)]
pub(super) struct Scratch {
    /// The open stretches, along the wall, in which the body cannot go forward.
    barred: Vec<[i64; 2]>,
}

impl Mover {
    pub(super) fn detour_ends(&self) -> Option<Moment> {
        let Detour { along, to, .. } = self.detour?;
        let line = self.motion.0[along];
        if line.speed == 0 {
            return (line == Line::new(to, 0)).then_some(self.since);
        }
        Some(line.when(to).max(self.since)).filter(|&time| time < Moment::END)
    }

    pub(super) fn rejoin(&mut self, now: Moment) {
        let Some(Detour { along, to, resume, shift }) = self.detour else { return };
        if shift {
            self.motion.0[along] = Line::new(to, 0);
        } else {
            self.favours = Some(1 - along);
        }
        self.turn(now, 1 - along, resume, -resume);
        self.instant.limits[1 - along] = NO_LIMITS;
        self.set_out();
    }
}

/// Sends each mover that this round has blocked on a detour, if it may take one and there is one.
#[inline]
pub(super) fn plan_detours(
    space: &Space,
    island: &mut Island,
    round: &Round,
    scratch: &mut Scratch,
    now: Moment,
) {
    for (number, plan) in &round.plans {
        let (mover, axis) = (&island[*number], usize::from(plan.barred[1]));
        let is_free = mover.state == State::Moving && mover.shove.is_none() && !mover.is_deflected;
        if mover.nudge == 0
            || plan.barred[0] == plan.barred[1]
            || !is_free
            || mover.motion.0[axis].speed != 0
        {
            continue;
        }
        let (along, forward, limit) = (1 - axis, mover.aim[axis], i64::from(mover.nudge) * FINE);
        let (line, shift) = (mover.motion.0[along], mover.aim[along] == 0);
        if forward == 0
            || (!shift && line.speed == 0)
            || mover.detour.is_some_and(|detour| detour.shift)
        {
            continue;
        }
        let here = line.place(now);
        let range =
            if shift { [here - limit, here + limit] } else { [here, line.place(Moment::END)] };
        find_barred(space, island, *number, axis, range, now, &mut scratch.barred);
        let Some(to) = way_past(&mut scratch.barred, here, line.speed, range) else { continue };

        let mover = &mut island[*number];
        if shift {
            let speed = forward.abs() * (to - here).signum();
            mover.turn(now, along, speed, speed);
            mover.instant.before = mover.motion;
        }
        mover.detour = Some(Detour { along, to, resume: forward, shift });
        mover.spend_turn(now);
    }
}

/// The place nearest to `here`, between the ends of `range`, that is not barred.
fn way_past(barred: &mut Vec<[i64; 2]>, here: i64, sideways: i64, range: [i64; 2]) -> Option<i64> {
    sort(barred);
    let above =
        barred.iter().fold(here, |at, &[low, high]| if low < at { at.max(high) } else { at });
    barred.iter_mut().for_each(|stretch| stretch.reverse());
    sort(barred);
    let below =
        barred.iter().rfold(here, |at, &[high, low]| if at < high { at.min(low) } else { at });
    let behind = here - sideways.signum();
    let is_in_a_gap = barred.iter().any(|&[high, low]| low < behind && behind < high);

    let within = |to: &i64| (range[0].min(range[1])..=range[0].max(range[1])).contains(to);
    let nearest = [below, above].into_iter().filter(within).min_by_key(|to| (to - here).abs());
    // If the way is free already, a lone corner has blocked the body, and that is no gap to turn into.
    nearest.filter(|&to| to != here || is_in_a_gap)
}

/// Lists the stretches across `axis`, near `range`, in which a mover cannot go forward on that axis.
fn find_barred(
    space: &Space,
    island: &mut Island,
    number: u32,
    axis: usize,
    range: [i64; 2],
    now: Moment,
    barred: &mut Vec<[i64; 2]>,
) {
    let mover = &island[number];
    let (config, forward) = (space.config(mover.slot), mover.aim[axis].signum());
    let ahead = mover.motion.0[axis].place(now) + forward;
    barred.clear();
    let mut add = |obstacle: Obstacle| {
        if obstacle.low[axis] < ahead && ahead < obstacle.high[axis] {
            barred.push([obstacle.low[1 - axis], obstacle.high[1 - axis]]);
        }
    };
    let line = |k: usize| {
        if k == axis { Line::new(ahead, 0) } else { Line::new(range[0], range[1] - range[0]) }
    };
    let area = Motion(xy(line)).sweep(mover.hull.bounds, Moment::START, Moment::END);
    space.parts(area, config.responses.blocking(), |part| {
        let lets_through = part.is_one_way() && part.surface.one_way.wide()[axis] * forward >= 0;
        if part.surface.response(config) >= Response::Slide && !lets_through {
            // A slope turns the body by itself.
            part.pieces(area, mover.hull, |piece| {
                if piece.slope.is_none() {
                    add(Obstacle::for_move(mover.hull, piece));
                }
            });
        }
    });
    for (pair, other) in island.blockers(number) {
        if island[other].stands() && !island.pushes(&island.pairs[pair as usize]) {
            add(Obstacle::for_move(mover.hull, island[other].hull.into()));
        }
    }
    // The area is rounded out to the subpixel ahead, and a body there touches it without that.
    let toward = |k: usize| if k == axis { forward as i32 } else { 0 };
    island[number].probe(area.intersection(area.shift(xy(|k| -toward(k)))));
}
