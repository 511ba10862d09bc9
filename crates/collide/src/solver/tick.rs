//! A step, or a single move, from start to finish.

use core::mem;

use super::{Inside, Solver};
use crate::geometry::Bounds;
use crate::math::xy;
use crate::model::Actor;
use crate::sort::sort;
use crate::space::{Entry, Space};
use crate::{Error, Vec2};

impl Solver {
    /// Works out a step. Of the space, only its caches change.
    pub(crate) fn step(&mut self, space: &mut Space, inside: &[Inside]) -> Result<(), Error> {
        let first = self.log.records.len();
        self.plan_islands(space);
        self.reset(space, None);
        self.line_up(space);
        self.find_near(space);
        self.add_pushes(space);
        self.find_berths(space);
        self.settle(space);
        self.solve_islands(space);

        // A body that only leans stays in range. What it carries might not.
        let carriers = space.attached.iter().map(|&[carrier, _]| carrier);
        let is_out = |&slot: &u32| !Bounds::WORLD.holds(self.movers[slot as usize].last());
        let check = |slot: u32| space.check_range(slot, self.movers[slot as usize].end);
        let suspects = self.solved().filter(is_out).chain(carriers);
        suspects.filter(|&slot| check(slot).is_err()).min().map_or(Ok(()), check)?;
        if (self.growth > 0 || !self.strays.is_empty()) && !self.islands.are_used() {
            self.refile(space);
        }
        self.sense(space, inside);
        self.write_events(space, first);
        Ok(())
    }

    /// Makes the step that was worked out. The index holds every path, so it stays good.
    pub(crate) fn finish_step(&mut self, space: &mut Space, inside: &mut alloc::vec::Vec<Inside>) {
        for &[carrier, cargo] in &space.attached {
            self.movers[cargo as usize].end = self.movers[carrier as usize].end;
        }
        for ((_, actor), mover) in space.bodies.slots.iter_mut().zip(&self.movers) {
            if let Some(Actor { hull, .. }) = actor {
                *hull = hull.shift(mover.end);
            }
        }
        for slot in self.solved() {
            let mover = &self.movers[slot as usize];
            space.berths.follow(slot, mover.last().min, mover.end);
        }
        for node in self.nodes.iter().filter(|node| !node.has_only_slowed()) {
            space.bodies[node.slot].velocity = Vec2::from_raw(node.velocity);
        }
        mem::swap(inside, &mut self.sense.inside);
    }

    /// The slots of the bodies that did more in a step than lean. Some come twice.
    fn solved(&self) -> impl Iterator<Item = u32> {
        self.nodes.iter().map(|node| node.slot).chain(self.gliders.iter().copied())
    }

    /// Works out a move of one body while the others stand, and gives how far it gets and its new move.
    pub(crate) fn single(
        &mut self,
        space: &Space,
        inside: &[Inside],
        slot: u32,
        wish: [i32; 2],
    ) -> Result<[[i32; 2]; 2], Error> {
        self.reset(space, Some(slot));
        let (first, mover) = (self.log.records.len(), self.add_node(space, slot, wish));
        self.node(mover).velocity = wish;
        if space.bodies[slot].active {
            self.link_around(space, mover);
            self.start(space, mover);
        }
        let mark = self.next_mark();
        (0..self.pairs.len() as u32).for_each(|pair| self.predict_pair(pair, mark));
        self.solve(space, 0);
        for node in &self.nodes {
            space.check_range(node.slot, node.end)?;
        }
        self.sense(space, inside);
        sort(&mut self.log.records[first..]);
        Ok([self.node(mover).end, self.node(mover).velocity])
    }

    /// Makes the single move that was worked out.
    pub(crate) fn finish_single(
        &mut self,
        space: &mut Space,
        inside: &mut alloc::vec::Vec<Inside>,
    ) {
        for node in self.nodes.iter().filter(|node| node.end != [0; 2]) {
            space.shift(node.slot, node.end);
        }
        mem::swap(inside, &mut self.sense.inside);
    }

    /// Files each body under its reach as it has come to be.
    fn refile(&self, space: &mut Space) {
        let mut index = mem::take(&mut space.body_index);
        let entry = |slot: u32| Entry::new(slot, self.final_reach(space, slot));
        index.sort(space.bodies.iter().map(|(key, _)| entry(key.slot)));
        space.body_index = index;
    }

    /// The box that holds the path of any body, an attached one too.
    #[inline]
    pub(super) fn final_reach(&self, space: &Space, slot: u32) -> Bounds {
        let actor = &space.bodies[slot];
        let Some(carrier) = actor.carrier else { return self.reach_of(space, slot) };
        let (own, start, reach) =
            (actor.hull.bounds, space.bodies[carrier].hull.bounds, self.reach_of(space, carrier));
        Bounds {
            min: xy(|k| own.min[k] + (reach.min[k] - start.min[k])),
            max: xy(|k| own.max[k] + (reach.max[k] - start.max[k])),
        }
    }
}
