//! What a battle tells the eye and the ear.

use jostle::{Normal, Vec2};

use super::{Malware, PowerUp, Side};
use crate::layout::Bit;

/// Something that happened. The rules never read one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cue {
    /// A tank fired, and its muzzle is here.
    Fired(Vec2, Side),
    /// A shot or the boss broke a wall.
    Broke(Vec2, Normal, Bit),
    /// A shot met a wall that it cannot break.
    Struck(Vec2, Normal, Side),
    Bounced(Vec2, Normal),
    /// Two shots cancelled.
    Cancelled(Vec2),
    /// A shield used up a hit.
    Absorbed(Vec2),
    /// Armour took a hit.
    Dented(Vec2),
    Destroyed(Vec2, Malware),
    PlayerLost(Vec2),
    /// The player in this seat has no life left, and the other fights on.
    PlayerOut(usize),
    CoreLost(Vec2),
    Arriving,
    Dashed,
    Dropped,
    Collected(Vec2, PowerUp),
    ExtraLife,
    /// The boss is about to attack.
    WindUp,
    /// A boss has traced every player, and raises its shield.
    Traced,
    /// The boss charged into something.
    Slammed,
}
