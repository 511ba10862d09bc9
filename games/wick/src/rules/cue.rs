//! What the rules tell the view about a tick, for its sounds and effects.

use jostle::{Fx, Vec2};

use super::{Ground, Species, Weapon};

/// Something that has just happened, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cue {
    pub(crate) at: Vec2,
    pub(crate) kind: CueKind,
}

/// A `u8` is a seat, and an `Fx` is a radius in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CueKind {
    Fired(Weapon),
    Bounced(Weapon),
    Hit(Species),
    Killed(Species),
    /// A creature was flung against a wall.
    Slammed,
    /// A creature or a boulder fell into water.
    Splash,
    /// A bomb or a puffer burst.
    Blast(Fx),
    /// A bell rang, or a hero shoved the crowd away.
    Ring(Fx),
    /// The lantern was fed.
    Flare(Fx),
    Stomp(Fx),
    /// A beetle or the giant turned this ground to rubble.
    Smashed(Ground),
    CrateBroke,
    Ember(u8),
    Hurt(u8),
    Down(u8),
    Revived(u8),
    Healed(u8),
    Joined(u8),
    Left(u8),
    LevelUp,
    CardMoved(u8),
    CardTaken(u8),
    LanternBitten,
    ShrineWoke,
    ShrineTaken,
    Tide(Species),
    GiantCame,
}

impl CueKind {
    pub(super) fn at(self, at: Vec2) -> Cue {
        Cue { at, kind: self }
    }
}
