use crate::{Groups, Vec2};

/// What makes a body or a kind of tile a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Floor {
    /// The groups that it carries. Something that carries none is no floor.
    pub(crate) riders: Groups,
    /// What it adds to the move of each body on it, besides its own move.
    pub(crate) drift: Vec2,
}

impl Floor {
    pub(crate) const NONE: Self = Self { riders: Groups::NONE, drift: Vec2::ZERO };

    /// Sets the drift. Something that was no floor then carries every group.
    pub(crate) fn set_drift(&mut self, drift: Vec2) {
        if self.riders == Groups::NONE && drift != Vec2::ZERO {
            self.riders = Groups::ALL;
        }
        self.drift = drift;
    }
}
