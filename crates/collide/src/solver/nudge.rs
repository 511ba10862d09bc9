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
use core::mem;

use super::Solver;
use super::course::Plan;
use super::node::{Node, State};
use crate::geometry::{FINE, Line, Moment, Motion, Obstacle};
use crate::math::xy;
use crate::sort::{sort, sort_by_key};
use crate::space::Space;
use crate::{Response, Vec2};

/// A body is on its way along a wall, to where its blocked axis can move again.
#[derive(Clone, Copy)]
pub(super) struct Detour {
    /// The axis that it moves along meanwhile, and the place on it.
    along: usize,
    to: i64,
    /// The speed that the blocked axis had.
    resume: i64,
    /// It moves sideways only for the detour.
    shift: bool,
}

#[derive(Default)]
pub(super) struct Buffers {
    /// The open stretches, along the wall, in which the body cannot go forward.
    barred: Vec<[i64; 2]>,
}

impl Node {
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
        self.instant.limits[1 - along] = super::node::NO_LIMITS;
        self.set_out();
    }
}

impl Solver {
    /// Sends each node that this round has blocked on a detour, if it may take one and there is one.
    pub(super) fn nudge_blocked(&mut self, space: &Space, now: Moment) {
        for place in 0..self.changed.len() {
            let (number, Plan { barred, .. }) = self.changed[place];
            if barred[0] == barred[1] {
                continue;
            }
            let node = &self.nodes[number as usize];
            let limit = space.bodies[node.slot].manner.nudge.wide() * FINE;
            let axis = usize::from(barred[1]);
            let (along, forward) = (1 - axis, node.aim[axis]);
            let free =
                limit > 0 && node.state == State::Moving && node.driven.is_none() && !node.veered;
            if !free || node.motion.0[axis].speed != 0 {
                continue;
            }
            let (here, sideways) = (node.motion.0[along].place(now), node.motion.0[along].speed);
            let shift = node.aim[along] == 0;
            if forward == 0
                || (!shift && sideways == 0)
                || node.detour.is_some_and(|detour| detour.shift)
            {
                continue;
            }
            let range = if shift {
                [here - limit, here + limit]
            } else {
                [here, node.motion.0[along].place(Moment::END)]
            };
            let Some(to) = self.way_past(space, number, axis, range, now) else { continue };

            let node = self.node(number);
            if shift {
                let speed = forward.abs() * (to - here).signum();
                node.turn(now, along, speed, speed);
                node.instant.before = node.motion;
            }
            node.detour = Some(Detour { along, to, resume: forward, shift });
            node.spend_turn(now);
        }
    }

    /// The nearest place between the ends of `range` at which the blocked `axis` is free.
    fn way_past(
        &mut self,
        space: &Space,
        number: u32,
        axis: usize,
        range: [i64; 2],
        now: Moment,
    ) -> Option<i64> {
        let mut barred = mem::take(&mut self.nudge.barred);
        barred.clear();
        self.find_barred(space, number, axis, range, now, &mut barred);
        let node = &self.nodes[number as usize];
        let Line { speed: sideways, .. } = node.motion.0[1 - axis];
        let here = node.motion.0[1 - axis].place(now);

        sort(&mut barred);
        let above =
            barred.iter().fold(here, |at, &[low, high]| if low < at { at.max(high) } else { at });
        sort_by_key(&mut barred, |&[_, high]| -high);
        let below =
            barred.iter().fold(here, |at, &[low, high]| if at < high { at.min(low) } else { at });
        let behind = here - sideways.signum();
        let in_a_gap = barred.iter().any(|&[low, high]| low < behind && behind < high);
        self.nudge.barred = barred;

        let within = |to: &i64| (range[0].min(range[1])..=range[0].max(range[1])).contains(to);
        let nearest = [below, above].into_iter().filter(within).min_by_key(|to| (to - here).abs());
        // Free already: then a lone corner has blocked it, which is no gap to turn into.
        nearest.filter(|&to| to != here || in_a_gap)
    }

    fn find_barred(
        &self,
        space: &Space,
        number: u32,
        axis: usize,
        range: [i64; 2],
        now: Moment,
        barred: &mut Vec<[i64; 2]>,
    ) {
        let node = &self.nodes[number as usize];
        let (actor, forward) = (&space.bodies[node.slot], node.aim[axis].signum());
        let ahead = node.motion.0[axis].place(now) + forward;
        let mut add = |obstacle: Obstacle| {
            if obstacle.low[axis] < ahead && ahead < obstacle.high[axis] {
                barred.push([obstacle.low[1 - axis], obstacle.high[1 - axis]]);
            }
        };
        let sweep = Motion(xy(|k| {
            if k == axis { Line::new(ahead, 0) } else { Line::new(range[0], range[1] - range[0]) }
        }));
        let area = sweep.sweep(node.hull.bounds, Moment::START, Moment::END);
        space.parts(area, actor.manner.responses.blocking(), |part| {
            let one_way = part.surface.one_way;
            let lets_through = one_way != Vec2::ZERO && one_way.wide()[axis] * forward >= 0;
            if part.surface.response(actor) >= Response::Slide && !lets_through {
                // A slope turns the body by itself.
                part.pieces(area, node.hull, |piece| {
                    if piece.slope.is_none() {
                        add(Obstacle::for_move(node.hull, piece));
                    }
                });
            }
        });
        let mut links = self.links(number);
        while let Some((number_of_pair, other)) = links.next(&self.pairs) {
            let (pair, other) = (&self.pairs[number_of_pair as usize], &self.nodes[other as usize]);
            let blocks = pair.responses[pair.side_of(number)] >= Response::Slide
                && other.state != State::Gone;
            if blocks && other.stands() && !self.pushes_across(number_of_pair) {
                add(Obstacle::for_move(node.hull, other.hull.into()));
            }
        }
    }
}
