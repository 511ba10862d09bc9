//! Splits a step into islands: sets of bodies that cannot meet any other, however they are turned.
//!
//! Contacts in the order of time jump about among all nodes, and with thousands of them each jump
//! waits for memory. Solving one island after another gives the same results, sooner.
//!
//! A slide or a bounce never adds speed. So unless something pushes or nudges, a body stays within
//! the length of its move, and boxes that large say who may meet whom.

use alloc::vec::Vec;
use core::mem;

use super::mover::Role;
use super::{Glide, NONE, Solver};
use crate::geometry::Bounds;
use crate::model::Record;
use crate::space::Space;

/// More than rounding ever adds to a body's reach, in steps.
const SLACK: i32 = 8;

/// Holds the reach of a body, whichever way it is turned.
#[inline]
pub(super) fn room(bounds: Bounds, wish: [i32; 2]) -> Bounds {
    let [x, y] = [wish[0].abs(), wish[1].abs()];
    bounds.grow([x.max(y) + x.min(y) / 2 + SLACK; 2])
}

#[derive(Default)]
pub(super) struct Islands {
    /// For each slot, another of its island, which leads on to the one that names it.
    /// Empty if the step is not split.
    parents: Vec<u32>,
    /// An island, above a place in the meetings, or after those, in the gliders.
    tasks: Vec<u64>,
}

impl Islands {
    pub(super) fn are_used(&self) -> bool {
        !self.parents.is_empty()
    }

    /// Makes each of so many slots an island.
    pub(super) fn reset(&mut self, slots: usize) {
        self.parents.clear();
        self.parents.extend(0..slots as u32);
    }

    pub(super) fn unite(&mut self, [a, b]: [u32; 2]) {
        let [a, b] = [self.of(a), self.of(b)];
        self.parents[a.max(b) as usize] = a.min(b);
    }

    fn of(&mut self, mut slot: u32) -> u32 {
        while self.parents[slot as usize] != slot {
            let next = self.parents[slot as usize];
            self.parents[slot as usize] = self.parents[next as usize];
            slot = next;
        }
        slot
    }
}

impl Solver {
    /// Decides whether to split the step that comes. It pays if the last had many curves and slopes.
    pub(super) fn plan_islands(&mut self, space: &Space) {
        let slots = space.bodies.slots.len();
        let pays = 8 * self.nodes.iter().filter(|node| node.rough).count() > slots;
        self.islands.parents.reserve(slots.saturating_sub(self.islands.parents.len()));
        self.islands.reset(if pays && !space.census.pushes { slots } else { 0 });
    }

    /// Solves the meetings and the listed bodies, island by island.
    pub(super) fn solve_islands(&mut self, space: &Space) {
        let (mut tasks, meetings) = (mem::take(&mut self.islands.tasks), self.meetings.len());
        let slots = self.meetings.iter().map(|meeting| meeting.slots[0]);
        let slots = slots.chain(self.gliders.iter().copied());
        if self.islands.are_used() {
            let task = |(slot, place)| u64::from(self.islands.of(slot)) << 32 | place;
            tasks.extend(slots.zip(0..).map(task));
            tasks.sort_unstable();
        } else {
            tasks.extend(0..(meetings + self.gliders.len()) as u64);
        }
        for island in tasks.chunk_by(|a, b| a >> 32 == b >> 32) {
            let nodes = self.nodes.len();
            let place = |task: &u64| *task as u32 as usize;
            let (met, listed) =
                island.split_at(island.partition_point(|task| place(task) < meetings));
            met.iter().for_each(|task| self.meet(space, self.meetings[place(task)]));
            let first = self.log.records.len();
            listed.iter().for_each(|task| self.glide(space, self.gliders[place(task) - meetings]));
            self.solve_among_gliders(space, nodes, first);
        }
        tasks.clear();
        self.islands.tasks = tasks;
    }

    /// Moves a listed body that meets no other, or else gives it a node.
    #[inline(always)]
    fn glide(&mut self, space: &Space, slot: u32) {
        if self.node_of[slot as usize] != NONE {
            return;
        }
        let mover = &mut self.movers[slot as usize];
        if let Some(glide) = Glide::new(space, &space.bodies[slot], mover.way()) {
            glide.log(space.body_id(slot), &mut self.log);
            (mover.wish, mover.end, mover.role) = (mover.way(), glide.end, Role::Apart);
        } else {
            self.join(space, slot);
        }
    }

    /// Solves the nodes from `first_node` on. The log has the hits of gliders from `first_hit` on.
    fn solve_among_gliders(&mut self, space: &Space, first_node: usize, first_hit: usize) {
        let (glided, nodes) = (first_hit..self.log.records.len(), self.nodes.len());
        self.solve(space, first_node);
        // A body that a turn has drawn in has started again.
        if self.nodes.len() > nodes {
            let drawn_in = |record: &mut Record| self.node_of[record.body.0.slot as usize] != NONE;
            self.log.records.extract_if(glided, drawn_in).for_each(drop);
        }
        for node in &self.nodes[first_node..] {
            self.movers[node.slot as usize].end = node.end;
        }
    }
}
