use crate::Groups;
use crate::model::Actor;

/// What was ever in use, so that a move can skip a search that could find nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Census {
    /// Those that bodies are in.
    pub(crate) bodies: Groups,
    /// Those that bodies do not ignore.
    pub(crate) noticed: Groups,
    /// Those that bodies cross.
    pub(crate) crossed: Groups,
    /// Those that block bodies.
    pub(crate) blocking: Groups,
    /// Those that walls and tiles which are sensors are in.
    pub(crate) sensors: Groups,
    /// Whether any body was in no group, which nothing crosses.
    ungrouped: bool,
    /// Whether any body had a mass or a nudge, or was unstoppable.
    pub(crate) pushes: bool,
}

impl Census {
    /// Takes note of a body that is new, or has changed.
    pub(super) fn count(&mut self, actor: &Actor) {
        let manner = &actor.manner;
        self.crossed |= actor.crossed();
        self.pushes |= manner.mass > 0 || manner.nudge.raw() > 0 || manner.unstoppable;
        self.bodies |= manner.groups;
        self.ungrouped |= manner.groups == Groups::NONE;
        self.noticed |= manner.responses.noticed();
        self.blocking |= manner.responses.blocking();
    }

    /// Whether a body moves by itself, carries nothing, and has no sensor to enter.
    #[inline(always)]
    pub(super) fn is_unaware(&self, actor: &Actor) -> bool {
        let responses = &actor.manner.responses;
        let sensed = (responses.noticed() & self.sensors) | responses.crossed();
        sensed == Groups::NONE && actor.active && !actor.carries && actor.carrier.is_none()
    }

    /// Whether, besides, it has nothing to do with any other body.
    #[inline(always)]
    pub(crate) fn is_aloof(&self, actor: &Actor) -> bool {
        let manner = &actor.manner;
        let met = (manner.responses.noticed() & self.bodies) | (manner.groups & self.noticed);
        met == Groups::NONE && self.is_unaware(actor)
    }

    /// Whether an active body may block another, or be blocked by one.
    #[inline]
    pub(crate) fn may_block(&self, actor: &Actor) -> bool {
        let manner = &actor.manner;
        let crosses_all = || manner.responses.crossed().contains(self.bodies) && !self.ungrouped;
        manner.responses.blocking().intersects(self.bodies)
            || (manner.groups.intersects(self.blocking) && !crosses_all())
    }
}
