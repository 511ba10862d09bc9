//! What a step keeps of each body, which is all that most bodies need.

use core::hint::select_unpredictable as select;

use super::island::room;
use super::link::reach;
use super::{Glide, Solver};
use crate::geometry::{Bounds, Hull};
use crate::math::Both;
use crate::model::{Actor, Sides, Slab};
use crate::space::{Entry, Lean, Space};
use crate::{Fx, Groups, Response};

/// One slot of the bodies, in a step.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub(super) bounds: Bounds,
    is_round: bool,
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
        is_round: false,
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
            is_round: actor.hull.radius > 0,
            wish,
            end: wish,
            groups,
            blocking: manner.responses.blocking(),
            ..Self::IDLE
        }
    }

    /// Whether a body is settled can decide which of two flush things it is told of, so that must
    /// not depend on a cache. Up to `top_speed`, a [`Glide`] would settle each body that leans.
    #[inline(always)]
    fn may_lean(&self, top_speed: i32) -> bool {
        let [x, y] = self.wish.both(|speed| speed.wrapping_add(top_speed) as u32);
        x.max(y) <= 2 * top_speed as u32
    }

    /// Lets the tiles stop it, if it `leans` on them and solids do nothing else to it.
    #[inline(always)]
    fn leaning(self, lean: Lean, leans: bool) -> Self {
        let (end, sides) =
            select(leans, (lean.rest(self.wish), lean.sides), (self.wish, Sides::NONE));
        Self { end, grid: lean.grid.0.slot, sides, leans, ..self }
    }

    /// The move that it sets out with.
    #[inline(always)]
    pub(super) fn way(&self) -> [i32; 2] {
        select(self.role == Role::Settled, self.end, self.wish)
    }

    #[inline(always)]
    pub(super) fn hull(&self) -> Hull {
        Hull { bounds: self.bounds, radius: select(self.is_round, self.bounds.size()[0] >> 1, 0) }
    }

    /// Where it ends.
    #[inline(always)]
    pub(super) fn last(&self) -> Bounds {
        self.bounds.shift(self.end)
    }

    /// Leaves all its contacts to the solver.
    pub(super) fn entangle(&mut self) {
        self.leans &= self.sides == Sides::NONE;
        (self.role, self.end, self.sides) = (Role::Entangled, self.wish, Sides::NONE);
    }

    /// Whether no solid is in the way that it sets out on.
    #[inline]
    pub(super) fn is_in_the_open(&self) -> bool {
        self.leans && (self.role == Role::Settled || self.sides == Sides::NONE)
    }
}

/// The box that a body stays in unless something turns it, or in islands, even then.
#[inline(always)]
fn span(bounds: Bounds, wish: [i32; 2], in_islands: bool) -> Bounds {
    if in_islands { room(bounds, wish) } else { bounds.sweep(wish) }
}

/// The same for any body, however soft ones push it.
#[inline(never)]
fn widest_reach(bodies: &Slab<Actor>, actor: &Actor, in_islands: bool) -> Bounds {
    let Actor { manner, velocity, active, .. } = actor.carrier.map_or(actor, |slot| &bodies[slot]);
    let wish = if *active { velocity.raw() } else { [0; 2] };
    span(actor.hull.bounds, wish, in_islands).grow([(manner.nudge + manner.soft).raw(); 2])
}

impl Solver {
    /// Makes a mover for each slot, lists those that leave their berths, and files each under its reach.
    #[inline(never)]
    pub(super) fn line_up(&mut self, space: &mut Space) {
        let (count, top_speed) = (space.bodies.slots.len(), Glide::top_speed(space));
        let in_islands = self.islands.are_used();
        let Self { movers, generations, gliders, .. } = self;
        movers.resize(count, Mover::IDLE);
        generations.resize(count, 0);
        gliders.resize(count, 0);
        let Space { bodies, body_index, census, berths, .. } = space;
        let (census, berths, gliders, mut listed) = (*census, &*berths, &mut gliders[..], 0);
        let places = movers.iter_mut().zip(generations);
        for (((place, generation), (known, actor)), slot) in places.zip(&bodies.slots).zip(0..) {
            *generation = *known;
            let Some(actor) = actor else {
                *place = Mover::IDLE;
                continue;
            };
            let is_free = actor.active && actor.carrier.is_none();
            let may_block = is_free && census.may_block(actor);
            if is_free && actor.manner.soft == Fx::ZERO && actor.only_slides() {
                let mover = Mover::new(actor, actor.manner.groups);
                let (lean, holds) = berths.peek(slot, mover.bounds, mover.wish);
                let leans = holds & mover.may_lean(top_speed);
                *place = mover.leaning(lean, leans);
                gliders[listed] = slot;
                listed += usize::from(!leans);
                let (bounds, manners) =
                    (span(mover.bounds, mover.wish, in_islands), [mover.groups, mover.blocking]);
                body_index.add(Entry { bounds, slot, manners, may_block });
            } else {
                *place = if is_free { Mover::new(actor, Groups::NONE) } else { Mover::IDLE };
                gliders[listed] = slot;
                listed += usize::from(is_free);
                body_index.add(Entry {
                    may_block,
                    ..Entry::new(slot, widest_reach(bodies, actor, in_islands))
                });
            }
        }
        self.gliders.truncate(listed);
        space.body_index.file();
    }

    /// Takes off the list the bodies that only lean. Soft ones have been pushed by now.
    #[inline(never)]
    pub(super) fn find_berths(&mut self, space: &mut Space) {
        let top_speed = Glide::top_speed(space);
        self.gliders.retain(|&slot| {
            let mover = &mut self.movers[slot as usize];
            if mover.may_lean(top_speed)
                && let Some(lean) = space.lean(slot, mover.bounds, mover.wish)
            {
                *mover = mover.leaning(lean, true);
            }
            !mover.leans
        });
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
