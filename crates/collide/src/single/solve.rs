//! A single move by the solver. Its island is the body and its riders, all that they come near, and all
//! that those are pushed near.

use alloc::vec::Vec;

use super::standing_near;
use crate::geometry::{Bounds, Path};
use crate::math::Both;
use crate::model::Log;
use crate::short_cuts::ShortCut;
use crate::solver::{SLACK, Solution, Solver, Start, Strays};
use crate::sort::sort;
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
    /// The slots of the bodies that stand on the one that moves, sorted.
    riders: Vec<u32>,
}

impl Scratch {
    /// Lists the bodies that one carries as a floor, and says whether there are any.
    #[inline]
    pub(super) fn find_riders(&mut self, space: &Space, slot: u32) -> bool {
        self.riders.clear();
        if space.config(slot).is_floor() {
            space.riders(slot, |rider| self.riders.push(rider));
            self.riders.sort_unstable();
        }
        !self.riders.is_empty()
    }

    /// Works out a move and logs its hits. Of `delta`, `velocity` is the body's own share. Gives how far the
    /// body gets, and the move to ask for next.
    #[inline(never)]
    pub(super) fn solve(
        &mut self,
        space: &Space,
        slot: u32,
        [delta, velocity]: [[i32; 2]; 2],
        log: &mut Log,
    ) -> Result<[[i32; 2]; 2], Error> {
        let Self { solver, strays, solution, members, riders } = self;
        let carried =
            if riders.is_empty() { [0; 2] } else { solver.end_alone(space, slot, delta, solution) };
        let near = |area, interest, visit: &mut dyn FnMut(u32)| {
            standing_near(space, area, interest, visit)
        };
        let start = |other: u32| {
            let is_rider = riders.binary_search(&other).is_ok();
            let delta =
                if other == slot { delta } else { carried.both(|part| part * i32::from(is_rider)) };
            Start {
                delta,
                kept: delta,
                velocity,
                is_bystander: other != slot && !is_rider,
                is_in_the_open: false,
            }
        };
        let margin = space.config(slot).nudge.raw() + SLACK;
        let asked = space.state(slot).hull.bounds.sweep(delta).grow([margin; 2]);
        strays.clear();
        strays.add_move(space, slot, delta, margin);
        riders.iter().for_each(|&rider| strays.add_move(space, rider, carried, 0));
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
                [slot]
                    .iter()
                    .chain(riders.iter())
                    .map(|&own| [own; 2])
                    .chain(strays.pairs.iter().copied()),
                start,
                solution,
            );
            for outcome in &solution.outcomes {
                let is_covered = match outcome.slot == slot {
                    true if Survey::is_long(delta) => solution.is_straight(outcome),
                    true => outcome.is_within(asked),
                    false => {
                        outcome.has_only_slowed()
                            && outcome.gone.is_none()
                            && outcome.end == start(outcome.slot).delta
                    }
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
        sort(members);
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
