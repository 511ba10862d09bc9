//! All that the two games differ by.

use std::hash::{Hash, Hasher};

use jostle::{Fx, Sound};

use crate::battle::{Cannon, PowerUp};
use crate::heading::Heading;
use crate::sounds;
use crate::stages::{self, Stage};

pub(crate) static REBOOT: Rules = Rules {
    name: "reboot",
    title: "Reboot",
    motto: "Guard the core. Delete the malware.",
    stage_word: "Sector",
    logo: 0,
    boards: [0, 1, 2],
    music: sounds::REBOOT_THEME,
    stages: &stages::SECTORS,
    hull: 16,
    steering: Steering::Lanes,
    cannon: Cannon::new(Fx::px(2), 1, 14),
    drops: 3,
    power_ups: &PowerUp::ALL,
    dash: false,
    is_run: false,
};

pub(crate) static ZERO_DAY: Rules = Rules {
    name: "zero-day",
    title: "Zero Day",
    motto: "Fifteen arenas. No patch in sight.",
    stage_word: "Arena",
    logo: 1,
    boards: [2, 1, 0],
    music: sounds::ZERO_DAY_THEME,
    stages: &stages::ARENAS,
    hull: 14,
    steering: Steering::Free { nudge: 6 },
    cannon: Cannon::new(Fx::px(3), 2, 26),
    drops: 1,
    power_ups: &[PowerUp::Patch, PowerUp::Freeze, PowerUp::Clear],
    dash: true,
    is_run: true,
};

#[derive(Debug)]
pub(crate) struct Rules {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) motto: &'static str,
    /// What the game calls a level.
    pub(crate) stage_word: &'static str,
    /// A frame of `logos.png`.
    pub(crate) logo: usize,
    /// A frame of `boards.png` for each third of the game.
    pub(crate) boards: [usize; 3],
    pub(crate) music: Sound,
    pub(crate) stages: &'static [Stage],
    /// The side of a tank's hitbox, in pixels. It is centred in the 16 that are drawn.
    pub(crate) hull: i32,
    pub(crate) steering: Steering,
    /// The player's, before any upgrade.
    pub(crate) cannon: Cannon,
    /// How many enemies in a level drop one of the `power_ups`.
    pub(crate) drops: usize,
    pub(crate) power_ups: &'static [PowerUp],
    pub(crate) dash: bool,
    /// In a run, each level earns an upgrade. A lost tank comes back where it fell, upgrades and
    /// all, and a lost level cannot simply be tried again.
    pub(crate) is_run: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Steering {
    /// Four directions. A quarter turn lines the tank up with the nearest lane.
    Lanes,
    /// Eight directions. A blocked tank shifts by up to `nudge` pixels to get round a corner.
    Free { nudge: i32 },
}

impl Steering {
    pub(crate) fn headings(self) -> &'static [Heading] {
        match self {
            Self::Lanes => &Heading::STRAIGHT,
            Self::Free { .. } => &Heading::ALL,
        }
    }

    /// The nearest to `wish` that a tank can drive, and `preferred` if that is as near as any.
    pub(crate) fn allow(self, wish: Heading, preferred: Heading) -> Heading {
        match self {
            Self::Lanes => wish.straighten(preferred),
            Self::Free { .. } => wish,
        }
    }
}

/// Rules never change, so their name stands for them.
impl Hash for Rules {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}
