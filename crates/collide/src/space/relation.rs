use super::Space;
use crate::math::Both;
use crate::model::Actor;
use crate::{Fx, Response};

/// What two bodies are to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// Nothing.
    Strangers,
    /// One crosses the other. Each that does not ignore the other is told of it.
    Crossing,
    /// Both are soft.
    Soft,
    /// At least one is blocked by the other. These are their responses.
    Blocking([Response; 2]),
}

impl Space {
    #[inline(always)]
    pub(crate) fn relation(&self, slots: [u32; 2]) -> Relation {
        let [a, b] = slots.both(|slot| &self.bodies[slot]);
        let responses = [a.response(b.manner.groups), b.response(a.manner.groups)];
        let both = |test: fn(&Actor) -> bool| test(a) && test(b);
        if responses == [Response::Ignore; 2] || self.are_strangers(slots, [a, b]) {
            Relation::Strangers
        } else if responses.contains(&Response::Cross) || !both(|actor| actor.carrier.is_none()) {
            Relation::Crossing
        } else if both(|actor| actor.manner.unstoppable) {
            Relation::Strangers
        } else if both(|actor| actor.manner.soft > Fx::ZERO && !actor.manner.unstoppable) {
            Relation::Soft
        } else {
            Relation::Blocking(responses)
        }
    }

    pub(crate) fn are_listed_strangers(&self, [a, b]: [u32; 2]) -> bool {
        self.strangers.binary_search(&[a.min(b), a.max(b)]).is_ok()
    }

    /// A body and what it carries count as one, which never meets itself.
    #[inline]
    fn are_strangers(&self, slots: [u32; 2], actors: [&Actor; 2]) -> bool {
        let owners = [0, 1].both(|side| actors[side].carrier.unwrap_or(slots[side]));
        let listed = |a: u32, b: u32| self.are_listed_strangers([a, b]);
        let any_listed = || {
            [slots[0], owners[0]].into_iter().any(|a| listed(a, slots[1]) || listed(a, owners[1]))
        };
        owners[0] == owners[1] || (!self.strangers.is_empty() && any_listed())
    }
}
