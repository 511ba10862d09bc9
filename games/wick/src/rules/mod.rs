//! The simulation: one night on one island, with no pictures, sounds or screens.
//!
//! [`Night`] is the whole state, and `night.rs` gives the order of things in a tick. Each other
//! file adds the rules of one subject to it, with its tuning numbers at the top.

mod blows;
mod bodies;
mod checkpoint;
mod creature;
mod cue;
mod embers;
mod giant;
mod hero;
mod horde;
mod island;
mod lantern;
mod night;
mod offer;
mod party;
mod paths;
mod shots;
mod shrine;
mod species;
#[cfg(test)]
mod tests;
mod upgrades;
mod weapons;

use jostle::{Fx, TICKS_PER_SECOND, Vec2};

pub(crate) use bodies::{FOES, Thing, WALLS, WATER};
pub(crate) use checkpoint::Checkpoint;
pub(crate) use creature::{Creature, State};
pub(crate) use cue::{Cue, CueKind};
pub(crate) use embers::Ember;
pub(crate) use hero::Hero;
pub(crate) use horde::Tide;
pub(crate) use island::{Ground, Island, TILE};
pub(crate) use lantern::Lantern;
pub(crate) use night::{DAWN, Night, Outcome};
pub(crate) use offer::Offer;
pub(crate) use party::{SCREEN, SEATS};
pub(crate) use paths::Goal;
pub(crate) use shots::Shot;
pub(crate) use shrine::Shrine;
pub(crate) use species::Species;
pub(crate) use upgrades::{Gear, Perk, Upgrade};
pub use weapons::Weapon;

// In ticks.
pub(crate) const SECOND: u32 = TICKS_PER_SECOND;
pub(crate) const MINUTE: u32 = 60 * SECOND;

/// The square of the distance between two points, which orders them with no square root.
pub(crate) fn distance_squared(one: Vec2, other: Vec2) -> Fx {
    (other - one).dot(other - one)
}

/// Whether two points are at most `reach` apart.
pub(crate) fn within(one: Vec2, other: Vec2, reach: Fx) -> bool {
    distance_squared(one, other) <= reach * reach
}
