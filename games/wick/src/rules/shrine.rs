//! Shrines: the reward for leaving the lantern. One wakes each minute, in a ruin far from it.

use jostle::{Fx, Vec2};

use super::{CueKind, MINUTE, Night, SECOND, within};

/// The tick in each minute at which a shrine wakes, if none is awake.
const WAKES_AT: u32 = 25 * SECOND;

/// The shrine that is awake.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Shrine {
    pub(crate) at: Vec2,
    /// The ticks for which a hero has stood on it. They are kept when the hero steps off.
    pub(crate) charge: u32,
}

impl Shrine {
    pub(crate) const CHARGE: u32 = 2 * SECOND;
    /// In pixels.
    pub(crate) const REACH: Fx = Fx::px(18);
}

impl Night {
    pub(super) fn tend_shrine(&mut self) {
        let Some(Shrine { at, charge }) = self.shrine else {
            if self.ticks % MINUTE == WAKES_AT {
                self.shrine =
                    self.rng.pick(&self.island.shrines).map(|&at| Shrine { at, charge: 0 });
                self.cues.extend(self.shrine.map(|shrine| CueKind::ShrineWoke.at(shrine.at)));
            }
            return;
        };
        let charge = charge + u32::from(self.standing().any(|it| within(it.at, at, Shrine::REACH)));
        self.shrine = (charge < Shrine::CHARGE).then_some(Shrine { at, charge });
        if self.shrine.is_none() {
            self.upgrades += 1;
            self.cues.push(CueKind::ShrineTaken.at(at));
            self.heroes.iter_mut().flatten().for_each(|hero| hero.heal(&mut self.cues));
        }
    }
}
