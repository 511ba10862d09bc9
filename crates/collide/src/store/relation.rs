use super::{Flags, Space};
use crate::math::Both;
use crate::model::BodyConfig;
use crate::{Fx, Id, Response};

/// What two bodies are to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// They pass through each other, with no event.
    Ignoring,
    /// One crosses the other. Each that does not ignore the other is told of it.
    Crossing,
    /// Both are soft.
    Soft,
    /// At least one is blocked by the other. These are their responses.
    Blocking([Response; 2]),
}

impl Space {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn relation(&self, slots: [u32; 2]) -> Relation {
        // Most bodies simply slide along each other, which their states can tell.
        let [a, b] = slots.both(|slot| self.state(slot));
        let both = |flag: Flags| a.flags.has(flag) & b.flags.has(flag);
        let block = a.masks[0].intersects(b.masks[1]) & b.masks[0].intersects(a.masks[1]);
        if block && both(Flags::SLIDES) && !both(Flags::SOFT) && slots[0] != slots[1] {
            return Relation::Blocking([Response::Slide; 2]);
        }
        self.relation_by_configs(slots)
    }

    #[inline]
    fn relation_by_configs(&self, slots: [u32; 2]) -> Relation {
        let [a, b] = slots.both(|slot| self.config(slot));
        let responses = [a.response(b.groups), b.response(a.groups)];
        let both = |test: fn(&BodyConfig) -> bool| test(a) && test(b);
        let owners = [a.carrier.unwrap_or(slots[0]), b.carrier.unwrap_or(slots[1])];
        // A body and what it carries count as one, which never meets itself.
        if responses == [Response::Ignore; 2]
            || owners[0] == owners[1]
            || self.is_ignored(slots, owners)
        {
            Relation::Ignoring
        } else if responses.contains(&Response::Cross) || a.is_sensor() || b.is_sensor() {
            Relation::Crossing
        } else if both(|body| body.unstoppable) {
            Relation::Ignoring
        } else if both(|body| body.soft > Fx::ZERO && !body.unstoppable) {
            Relation::Soft
        } else {
            Relation::Blocking(responses)
        }
    }

    /// Two bodies as a set of unordered pairs holds them: the lower id first.
    #[inline]
    pub(crate) fn pair_key(&self, [a, b]: [u32; 2]) -> [Id; 2] {
        [a.min(b), a.max(b)].both(|slot| self.body_id(slot).into())
    }

    /// Whether two bodies, or those that carry them, were told to ignore each other.
    #[inline]
    pub(super) fn is_ignored(&self, [a, b]: [u32; 2], [own_a, own_b]: [u32; 2]) -> bool {
        let is_listed = |pair: [u32; 2]| self.ignored.contains(self.pair_key(pair));
        !self.ignored.is_empty()
            && [[a, b], [a, own_b], [own_a, b], [own_a, own_b]].into_iter().any(is_listed)
    }

    /// Whether two bodies are in the order that geometry takes them in. Curves round differently from
    /// the two sides, so what the bodies are decides this, and not the order of adding.
    #[inline(always)]
    pub(crate) fn are_in_order(&self, slots: [u32; 2]) -> bool {
        let [a, b] = slots.both(|slot| self.state(slot).hull.bounds.min);
        let [a, b] = [a, b].both(|[x, y]| (i64::from(x) << 32) + i64::from(y));
        if a == b { self.are_in_order_on_one_spot(slots) } else { a < b }
    }

    #[cold]
    fn are_in_order_on_one_spot(&self, slots: [u32; 2]) -> bool {
        let [a, b] = slots.both(|slot| self.state(slot));
        let rest = || (a.velocity, self.config(slots[0])).cmp(&(b.velocity, self.config(slots[1])));
        a.hull.cmp(&b.hull).then_with(rest).is_le()
    }
}
