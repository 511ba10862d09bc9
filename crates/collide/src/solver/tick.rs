//! A step, or a single move, from start to finish.

use core::mem;

use super::settle::Near;
use super::{Glide, Inside, NONE, Solver};
use crate::geometry::Bounds;
use crate::math::xy;
use crate::model::{Actor, Record};
use crate::space::{Entry, Relation, Space};
use crate::{BodyId, Error, Vec2};

impl Solver {
    /// Works out a step. Of the space, only its index changes.
    pub(crate) fn step(&mut self, space: &mut Space, inside: &[Inside]) -> Result<(), Error> {
        self.reset(space, None);
        let wish = |actor: &Actor| if actor.active { actor.velocity.raw() } else { [0; 2] };
        self.wishes.extend(
            space.bodies.slots.iter().map(|(_, actor)| actor.as_ref().map_or([0; 2], wish)),
        );
        self.ends.resize(self.wishes.len(), [0; 2]);
        self.sort(space, |actor| actor.manner.soft.raw());
        let first = self.log.records.len();
        self.find_pairs(space);
        self.add_pushes(space);
        self.settle(space);
        self.predict_pairs();

        // Most bodies are alone. They go first, and one that a later turn draws in starts again.
        let settled = self.log.records.len();
        for (key, actor) in space.bodies.iter() {
            let slot = key.slot as usize;
            self.ends[slot] = [0; 2];
            if self.node_of[slot] == NONE && actor.active && actor.carrier.is_none() {
                if let Some(glide) = Glide::new(space, actor, self.wishes[slot]) {
                    glide.log(BodyId(key), &mut self.log);
                    self.ends[slot] = glide.end;
                } else {
                    self.join(space, key.slot);
                }
            }
        }
        let (alone, nodes) = (settled..self.log.records.len(), self.nodes.len());
        self.solve(space);
        if self.nodes.len() > nodes {
            let drawn_in = |record: &mut Record| self.node_of[record.body.0.slot as usize] != NONE;
            self.log.records.extract_if(alone, drawn_in).for_each(drop);
        }
        for node in &self.nodes {
            self.ends[node.slot as usize] = node.end;
        }
        for (key, _) in space.bodies.iter() {
            space.check_range(key.slot, self.ends[key.slot as usize])?;
        }
        if self.growth > 0 || !self.strays.is_empty() {
            self.sort(space, |_| 0);
        }
        self.sense(space, inside);
        self.sorter.sort(&mut self.log.records[first..], self.wishes.len());
        Ok(())
    }

    /// Makes the step that was worked out. The index holds every path, so it stays good.
    pub(crate) fn finish_step(&mut self, space: &mut Space, inside: &mut alloc::vec::Vec<Inside>) {
        for (slot, (_, actor)) in space.bodies.slots.iter_mut().enumerate() {
            if let Some(actor) = actor {
                actor.hull = actor
                    .hull
                    .shift(self.ends[actor.carrier.map_or(slot, |carrier| carrier as usize)]);
            }
        }
        for node in &self.nodes {
            space.bodies[node.slot].velocity = Vec2::from_raw(node.velocity);
        }
        mem::swap(inside, &mut self.sense.inside);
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
        self.predict_pairs();
        self.solve(space);
        for node in &self.nodes {
            space.check_range(node.slot, node.end)?;
        }
        self.sense(space, inside);
        self.log.records[first..].sort_unstable();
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

    /// Files each body under its reach, grown by what `margin` gives for the body that moves it.
    fn sort(&self, space: &mut Space, margin: impl Fn(&Actor) -> i32) {
        let mut index = mem::take(&mut space.body_index);
        index.sort(space.bodies.iter().map(|(key, actor)| {
            let margin = margin(actor.carrier.map_or(actor, |carrier| &space.bodies[carrier]));
            Entry { bounds: self.final_reach(space, key.slot).grow([margin; 2]), slot: key.slot }
        }));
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

    fn find_pairs(&mut self, space: &Space) {
        let census = space.census;
        let may_block = |slot: u32| {
            let Actor { manner, active, .. } = &space.bodies[slot];
            *active
                && (manner.responses.blocking().intersects(census.bodies)
                    || manner.groups.intersects(census.blocking))
        };
        space.body_index.pairs(may_block, |a, b| match space.relation([a, b]) {
            _ if !space.bodies[b].active => {}
            Relation::Soft => self.push_apart(space, [a, b]),
            Relation::Blocking(responses) => {
                self.settle.near.push(Near::new(space, [a, b], responses))
            }
            Relation::Strangers | Relation::Crossing => {}
        });
    }

    fn predict_pairs(&mut self) {
        let mark = self.next_mark();
        (0..self.pairs.len() as u32).for_each(|pair| self.predict_pair(pair, mark));
    }
}
