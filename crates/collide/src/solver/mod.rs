//! Moves the bodies of one island through a tick, contact by contact. This defines every result.
//!
//! Future contacts wait in a queue. Those of the earliest moment and rank are taken in one *round*:
//! decide from the old speeds, apply together, and predict again for whatever changed. Taking them
//! one at a time would make the result depend on the order of the bodies.

mod deflect;
mod island;
mod mover;
mod nudge;
mod placement;
mod plan;
mod pool;
mod predict;
mod push;
mod queue;
mod report;
mod respond;
mod rounding;
mod solution;
mod strays;

pub(crate) use solution::{Outcome, Solution};
pub(crate) use strays::Strays;

use crate::geometry::{Moment, Motion, Rank};
use crate::store::Space;
use island::Island;
use mover::Mover;
use plan::Round;
use queue::{Queue, Source};
use report::Reporter;

/// As a rule, rounding looks no further than this many subpixels beyond a curved path.
pub(crate) const SLACK: i32 = 8;

/// No mover, pair or other place in a list.
const NONE: u32 = u32::MAX;

/// What a body sets out with.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    /// The move that the body asks for.
    pub(crate) delta: [i32; 2],
    /// The same, less what flush boxes outside the island take from it at once.
    pub(crate) kept: [i32; 2],
    /// The body's own move, before any soft pushes. Bounces turn this round.
    pub(crate) velocity: [i32; 2],
    /// The move is another body's, so this one hits a body that it starts inside only once either is pushed.
    pub(crate) is_bystander: bool,
    /// It is known that no solid and no edge of a sensor is in the box of `delta`.
    pub(crate) is_in_the_open: bool,
}

/// The solver's working memory. Nothing in it outlasts one island.
#[derive(Default)]
pub(crate) struct Solver {
    island: Island,
    queue: Queue,
    round: Round,
    reporter: Reporter,
    deflect: deflect::Scratch,
    push: push::Scratch,
    nudge: nudge::Scratch,
    rounding: rounding::Scratch,
}

impl Solver {
    /// Solves the bodies that `pairs` names by slot, and adds what happens to `solution`.
    ///
    /// Only the bodies of a pair can meet. One that is in no pair is paired with itself.
    pub(crate) fn solve(
        &mut self,
        space: &Space,
        pairs: impl Iterator<Item = [u32; 2]>,
        start: impl Fn(u32) -> Start,
        solution: &mut Solution,
    ) {
        self.island.build(space, pairs, &start);
        self.run(space, solution);
    }

    /// Takes the island through the tick. This is not generic, so that a program holds it only once.
    #[inline(never)]
    fn run(&mut self, space: &Space, solution: &mut Solution) {
        self.reporter.clear();
        self.push.clear();
        self.set_out(space);
        while let Some(now) =
            self.queue.next_round(&mut self.round.due, |due| self.island.is_current(due))
        {
            self.play_round(space, now);
        }
        rounding::round_ends(space, &mut self.island, &mut self.rounding, &mut self.reporter);
        solution.add(&self.island, &self.reporter.log);
    }

    /// How far a body gets that meets no other, as a floor does. This replaces `solution`.
    pub(crate) fn end_alone(
        &mut self,
        space: &Space,
        slot: u32,
        delta: [i32; 2],
        solution: &mut Solution,
    ) -> [i32; 2] {
        let start = Start {
            delta,
            kept: delta,
            velocity: delta,
            is_bystander: false,
            is_in_the_open: false,
        };
        solution.clear();
        self.solve(space, [[slot; 2]].into_iter(), |_| start, solution);
        solution.outcomes[0].end
    }

    /// Predicts every first contact.
    fn set_out(&mut self, space: &Space) {
        let Self { island, queue, round, reporter, .. } = self;
        queue.clear();
        for number in 0..island.movers.len() as u32 {
            let mut next = predict::first_solids(space, island, number);
            let Mover { delta, kept, .. } = island[number];
            if kept != delta {
                // The body would hit the solids that it is flush with in the first round, and then be
                // held back. `kept` may not know of all those solids.
                if next == Some((Moment::START, Rank::Face)) {
                    respond::meet_solids(island, round, reporter, number, Moment::START);
                    respond::keep_solid_touches(island, round, number, Moment::START);
                    round.carry_out(island, Moment::START);
                    round.finish(island, Moment::START, true);
                    round.plans.clear();
                }
                island[number].motion = Motion::straight(island[number].kept);
                island.begin_leg(number, Moment::START);
                next = predict::solids(space, island, number);
            }
            queue.push_solids(island, number, next);
        }
        let mark = island.next_mark();
        (0..island.pairs.len() as u32).for_each(|pair| predict::pair(island, queue, pair, mark));
    }

    fn play_round(&mut self, space: &Space, now: Moment) {
        let Self { island, queue, round, reporter, .. } = self;
        for place in 0..round.due.len() {
            match round.due[place].source {
                Source::Detour(mover) => round.plan_for(island, mover, now).rejoin = true,
                Source::Solids(mover) => respond::meet_solids(island, round, reporter, mover, now),
                Source::Pair(pair) => respond::meet_pair(island, round, reporter, pair, now),
            }
        }
        respond::keep_touches(island, round, now);
        deflect::plan_slides(island, round, &mut self.deflect, now);
        round.carry_out(island, now);
        push::share_momentum(island, round, &mut self.push, reporter, now);
        nudge::plan_detours(space, island, round, &mut self.nudge, now);
        round.finish(island, now, queue.is_at_flush_faces);

        let mark = island.next_mark();
        for (mover, _) in round.plans.drain(..) {
            predict::mover(space, island, queue, mover, mark);
        }
        for due in &round.due {
            if let Source::Pair(pair) = due.source {
                predict::pair(island, queue, pair, mark);
            }
        }
    }
}
