//! A single move by the solver. Its island is the body, all that it comes near, and all that those
//! are pushed near.

use alloc::vec::Vec;

use super::standing_near;
use crate::geometry::{Bounds, Path};
use crate::model::Log;
use crate::short_cuts::ShortCut;
use crate::solver::{SLACK, Solution, Solver, Start, Strays};
use crate::store::{Interest, Space};
use crate::tiles::Survey;
use crate::{Error, EventKind};

#[derive(Default)]
pub(super) struct Scratch {
    solver: Solver,
    strays: Strays,
    solution: Solution,
    /// The slot of each body in the island, and the place of its outcome, sorted.
    members: Vec<(u32, usize)>,
}

impl Scratch {
    /// Works out a move and logs its hits. Gives how far the body gets, and the move to ask for next.
    #[inline(never)]
    pub(super) fn solve(
        &mut self,
        space: &Space,
        slot: u32,
        delta: [i32; 2],
        log: &mut Log,
    ) -> Result<[[i32; 2]; 2], Error> {
        let Self { solver, strays, solution, members } = self;
        let near = |area, interest, visit: &mut dyn FnMut(u32)| {
            standing_near(space, area, interest, visit)
        };
        let start = |other: u32| {
            let delta = if other == slot { delta } else { [0; 2] };
            Start {
                delta,
                kept: delta,
                velocity: delta,
                is_bystander: other != slot,
                is_in_the_open: false,
            }
        };
        let margin = space.config(slot).nudge.raw() + SLACK;
        let asked = space.state(slot).hull.bounds.sweep(delta).grow([margin; 2]);
        strays.clear();
        strays.add_move(space, slot, delta, margin);
        if !space.short_cuts.are_on() {
            standing_near(space, Bounds::WORLD, Interest::default(), |slot| {
                strays.add_move(space, slot, [0; 2], 0)
            });
        }
        strays.search(space, near, |_| false);
        loop {
            solution.clear();
            solver.solve(
                space,
                [[slot; 2]].into_iter().chain(strays.pairs.iter().copied()),
                start,
                solution,
            );
            for outcome in &solution.outcomes {
                let is_covered = match outcome.slot == slot {
                    true if Survey::is_long(delta) => solution.is_straight(outcome),
                    true => outcome.is_within(asked),
                    false => outcome.has_only_slowed() && outcome.gone.is_none(),
                };
                if !is_covered {
                    strays.add_path(space, solution, outcome);
                }
            }
            if !strays.search(space, near, |_| false) {
                break;
            }
            space.short_cuts.count(ShortCut::Merge, || 1);
        }

        members.clear();
        members.extend(
            solution.outcomes.iter().zip(0..).map(|(outcome, place)| (outcome.slot, place)),
        );
        members.sort_unstable();
        members
            .iter()
            .try_for_each(|&(slot, place)| space.check_range(slot, solution.outcomes[place].end))?;
        // Of the hits, a single move reports only those of its own body.
        for record in &solution.log.records {
            if record.kind != EventKind::Hit || record.body.0.slot == slot {
                log.copy(record, &solution.log);
            }
        }
        Ok([solution.outcomes[0].end, solution.outcomes[0].velocity])
    }

    /// The way that a body, or the one that carries it, has gone in the move that was last solved.
    pub(super) fn path(&self, space: &Space, slot: u32) -> Path<'_> {
        let found = self.members.binary_search_by_key(&space.owner(slot), |member| member.0);
        found.map_or(Path::STILL, |found| {
            self.solution.path(&self.solution.outcomes[self.members[found].1])
        })
    }

    /// The slots of all bodies in the island.
    pub(super) fn slots(&self) -> impl Iterator<Item = u32> {
        self.members.iter().map(|member| member.0)
    }

    /// The body whose move it is, and those that the move has changed.
    pub(super) fn moved(&self) -> impl Iterator<Item = (u32, Path<'_>)> {
        let paths = self
            .solution
            .outcomes
            .iter()
            .map(|outcome| (outcome.slot, self.solution.path(outcome)));
        paths
            .enumerate()
            .filter(|(place, (_, path))| *place == 0 || !path.is_idle())
            .map(|(_, moved)| moved)
    }

    /// The pairs that may cross each other, of which one has moved.
    pub(super) fn crossings(&self, space: &Space) -> impl Iterator<Item = [u32; 2]> {
        let has_moved = |&slot: &u32| {
            space.owner(slot) == self.solution.outcomes[0].slot || !self.path(space, slot).is_idle()
        };
        self.strays.crossings.iter().copied().filter(move |pair| pair.iter().any(has_moved))
    }
}
