//! What a step keeps of each body, which is all that most bodies need.

use super::link::reach;
use super::{Glide, NONE, Solver};
use crate::geometry::Bounds;
use crate::model::{Actor, Record, Sides};
use crate::space::{Entry, Space};
use crate::{Fx, Groups, Response};

/// One slot of the bodies, in a step.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub(super) bounds: Bounds,
    /// The move that it asks for, and how far it gets by what is known so far.
    pub(super) wish: [i32; 2],
    pub(super) end: [i32; 2],
    /// Its groups, if they and `blocking` say all about how it meets others. If not, none.
    pub(super) groups: Groups,
    pub(super) blocking: Groups,
    /// The tiles that it leans on, by the slot of their grid.
    pub(super) grid: u32,
    pub(super) sides: Sides,
    /// Solids do nothing else to it.
    pub(super) leans: bool,
    pub(super) role: Role,
}

/// Who deals with a body's contacts at the very start. Where several apply, the last wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It has none with a body.
    Apart,
    /// They are settled, and it sets out with what is left of its move.
    Settled,
    /// It is near something that may do more than slide, so all its contacts are the solver's.
    Entangled,
}

impl Actor {
    /// Whether it is a box that does nothing but slide.
    #[inline]
    pub(super) fn only_slides(&self) -> bool {
        let manner = &self.manner;
        let is_plain =
            self.hull.radius | manner.nudge.raw() == 0 && manner.mass == 0 && !manner.unstoppable;
        is_plain && manner.responses.at_least(Response::Bounce) == Groups::NONE
    }
}

impl Mover {
    /// An empty slot, or a body that does not move by itself.
    const IDLE: Self = Self {
        bounds: Bounds { min: [0; 2], max: [0; 2] },
        wish: [0; 2],
        end: [0; 2],
        groups: Groups::NONE,
        blocking: Groups::NONE,
        grid: 0,
        sides: Sides::NONE,
        leans: false,
        role: Role::Apart,
    };

    #[inline(always)]
    fn new(actor: &Actor, groups: Groups) -> Self {
        let (manner, wish) = (&actor.manner, actor.velocity.raw());
        Self {
            bounds: actor.hull.bounds,
            wish,
            end: wish,
            groups,
            blocking: manner.responses.blocking(),
            ..Self::IDLE
        }
    }

    /// Lets the tiles that it leans on stop it, and says whether that is all that solids do.
    ///
    /// Whether a body is settled can decide which of two flush things it is told of, so that must
    /// not depend on a cache. Up to `top_speed`, a [`Glide`] would settle each body that leans.
    #[inline(always)]
    fn lean(&mut self, space: &mut Space, slot: u32, top_speed: i32) -> bool {
        if self.wish.iter().any(|speed| speed.abs() > top_speed) {
            return false;
        }
        let Some(lean) = space.lean(slot, self.bounds, self.wish) else { return false };
        (self.end, self.grid, self.sides) = (lean.rest(self.wish), lean.grid.0.slot, lean.sides);
        self.leans = true;
        true
    }

    /// The move that it sets out with.
    #[inline(always)]
    pub(super) fn way(&self) -> [i32; 2] {
        core::hint::select_unpredictable(self.role == Role::Settled, self.end, self.wish)
    }

    /// Leaves all its contacts to the solver.
    pub(super) fn entangle(&mut self) {
        (self.role, self.end, self.sides, self.leans) =
            (Role::Entangled, self.wish, Sides::NONE, false);
    }
}

/// The box that a body stays in however it is pushed by soft ones, unless something turns it.
#[inline(never)]
fn widest_reach(space: &Space, actor: &Actor) -> Bounds {
    let Actor { manner, velocity, active, .. } =
        actor.carrier.map_or(actor, |slot| &space.bodies[slot]);
    let wish = if *active { velocity.raw() } else { [0; 2] };
    actor.hull.bounds.sweep(wish).grow([(manner.nudge + manner.soft).raw(); 2])
}

impl Solver {
    /// Makes a mover for each slot, lists those that do more than lean, and files each under its reach.
    #[inline(never)]
    pub(super) fn line_up(&mut self, space: &mut Space) {
        self.movers.resize(space.bodies.slots.len(), Mover::IDLE);
        let top_speed = Glide::top_speed(space);
        self.generations.resize(self.movers.len(), 0);
        for ((mover, generation), slot) in
            self.movers.iter_mut().zip(&mut self.generations).zip(0..)
        {
            let actor;
            (*generation, actor) = (space.bodies.slots[slot as usize].0, space.bodies.at(slot));
            let Some(actor) = actor else {
                *mover = Mover::IDLE;
                continue;
            };
            let is_free = actor.active && actor.carrier.is_none();
            let is_soft = actor.manner.soft != Fx::ZERO;
            let bounds = if is_free && !is_soft && actor.only_slides() {
                *mover = Mover::new(actor, actor.manner.groups);
                mover.bounds.sweep(mover.wish)
            } else {
                *mover = if is_free { Mover::new(actor, Groups::NONE) } else { Mover::IDLE };
                widest_reach(space, actor)
            };
            let may_block = is_free && space.census.may_block(actor);
            let manners = [mover.groups, mover.blocking];
            space.body_index.add(Entry { bounds, slot, manners, may_block });
            // A soft body's move is not known until it has been pushed.
            if is_free && (is_soft || !mover.lean(space, slot, top_speed)) {
                self.gliders.push(slot);
            }
        }
        space.body_index.file();
    }

    /// Takes off the list the soft bodies that only lean, now that they have been pushed.
    pub(super) fn lean_soft(&mut self, space: &mut Space) {
        let top_speed = Glide::top_speed(space);
        self.gliders.retain(|&slot| {
            space.bodies[slot].manner.soft == Fx::ZERO
                || !self.movers[slot as usize].lean(space, slot, top_speed)
        });
    }

    /// Moves the listed bodies that meet no other, and gives the rest to the solver. Then solves.
    pub(super) fn glide_and_solve(&mut self, space: &Space) {
        let first = self.log.records.len();
        for place in 0..self.gliders.len() {
            let slot = self.gliders[place];
            if self.node_of[slot as usize] != NONE {
                continue;
            }
            let mover = &mut self.movers[slot as usize];
            if let Some(glide) = Glide::new(space, &space.bodies[slot], mover.way()) {
                glide.log(space.body_id(slot), &mut self.log);
                (mover.wish, mover.end, mover.role) = (mover.way(), glide.end, Role::Apart);
            } else {
                self.join(space, slot);
            }
        }
        let (glided, nodes) = (first..self.log.records.len(), self.nodes.len());
        self.solve(space);
        // A body that a turn has drawn in has started again.
        if self.nodes.len() > nodes {
            let drawn_in = |record: &mut Record| self.node_of[record.body.0.slot as usize] != NONE;
            self.log.records.extract_if(glided, drawn_in).for_each(drop);
        }
        for node in &self.nodes {
            self.movers[node.slot as usize].end = node.end;
        }
    }

    /// The box that a body stays in, unless something turns it.
    #[inline(always)]
    pub(super) fn first_reach(&self, space: &Space, slot: u32) -> Bounds {
        match self.movers.get(slot as usize) {
            Some(mover) if mover.groups != Groups::NONE => mover.bounds.sweep(mover.way()),
            mover => reach(&space.bodies[slot], mover.map_or([0; 2], Mover::way)),
        }
    }
}
