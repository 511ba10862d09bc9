//! What a tank is, and the kinds of malware.

use jostle::{BodyId, Fx, Groups, Rect, Timer, Vec2};

use super::boss::Boss;
use super::enemy::Mind;
use super::{Cannon, group};
use crate::heading::Heading;
use crate::layout::TILE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Malware {
    /// Plain.
    Bug,
    /// Fast.
    Worm,
    /// Quick-firing.
    Spammer,
    /// Armoured.
    Rootkit,
    Boss,
}

pub(crate) struct Spec {
    pub(crate) name: &'static str,
    pub(crate) points: u32,
    /// In pixels a tick.
    pub(crate) speed: Fx,
    /// How many hits destroy it. For a boss, multiply by its rank twice.
    pub(crate) armour: u32,
    pub(crate) cannon: Cannon,
}

impl Malware {
    pub(crate) const ALL: [Self; 5] =
        [Self::Bug, Self::Worm, Self::Spammer, Self::Rootkit, Self::Boss];

    pub(crate) fn spec(self) -> Spec {
        let (plain, quick) = (Cannon::new(Fx::px(2), 1, 50), Cannon::new(Fx::px(4), 2, 30));
        let (name, points, speed, armour, cannon) = match self {
            Self::Bug => ("BUG", 100, Fx::HALF, 1, plain),
            Self::Worm => ("WORM", 200, Fx::ONE, 1, plain),
            Self::Spammer => ("SPAMMER", 300, Fx::HALF, 1, quick),
            Self::Rootkit => ("ROOTKIT", 400, Fx::HALF, 4, plain),
            Self::Boss => ("DAEMON", 5000, Fx::ratio(3, 8), 70, Cannon::new(Fx::ratio(5, 4), 0, 0)),
        };
        Spec { name, points, speed, armour, cannon }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Antivirus,
    Malware,
}

impl Side {
    pub(crate) fn foe(self) -> Self {
        if self == Self::Antivirus { Self::Malware } else { Self::Antivirus }
    }

    /// The group of its tanks that can be hit.
    pub(crate) fn targets(self) -> Groups {
        if self == Self::Antivirus { group::PLAYER } else { group::ENEMY }
    }

    pub(crate) fn shots(self) -> Groups {
        if self == Self::Antivirus { group::PLAYER_SHOT } else { group::ENEMY_SHOT }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Driver {
    /// The player in this seat, 0 or 1.
    Player(usize),
    Enemy(Mind),
    Boss(Boss),
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Tank {
    pub(crate) body: BodyId,
    pub(crate) driver: Driver,
    /// Where the world has its body.
    pub(crate) hitbox: Rect,
    pub(crate) facing: Heading,
    /// The hits that it can still take. At 0 it is a wreck, and is gone by the end of the tick.
    pub(crate) armour: u32,
    /// Whether it drops a power-up.
    pub(crate) carrier: bool,
    /// While this runs, the tank holds its place, but cannot act or be hit.
    pub(crate) arriving: Timer,
    pub(crate) shield: Timer,
    pub(crate) reload: Timer,
    pub(crate) dash: Timer,
    /// It runs from the start of one dash until the next is allowed.
    pub(crate) winded: Timer,
    pub(crate) flash: Timer,
    /// How far it moved in the last tick.
    pub(crate) motion: Vec2,
    /// How far its tracks have turned, in pixels.
    pub(crate) mileage: Fx,
    /// For how many ticks it has been driving against something.
    pub(crate) stalled: u32,
}

impl Tank {
    pub(super) fn new(body: BodyId, driver: Driver, hitbox: Rect) -> Self {
        let (facing, armour) = match driver {
            Driver::Player(_) => (Heading::UP, 1),
            Driver::Enemy(mind) => (Heading::DOWN, mind.kind.spec().armour),
            Driver::Boss(boss) => (Heading::DOWN, boss.full_armour()),
        };
        let idle = Timer::default();
        Self {
            body,
            driver,
            hitbox,
            facing,
            armour,
            carrier: false,
            arriving: idle,
            shield: idle,
            reload: idle,
            dash: idle,
            winded: idle,
            flash: idle,
            motion: Vec2::ZERO,
            mileage: Fx::ZERO,
            stalled: 0,
        }
    }

    pub(crate) fn malware(&self) -> Option<Malware> {
        match self.driver {
            Driver::Player(_) => None,
            Driver::Enemy(mind) => Some(mind.kind),
            Driver::Boss(_) => Some(Malware::Boss),
        }
    }

    pub(crate) fn side(&self) -> Side {
        self.malware().map_or(Side::Antivirus, |_| Side::Malware)
    }

    pub(crate) fn center(&self) -> Vec2 {
        self.hitbox.center()
    }

    /// The tile-sized square that it is drawn in, and that routes are planned for.
    pub(crate) fn frame(&self) -> Rect {
        Rect::centered(self.center(), Vec2::px(TILE, TILE))
    }

    pub(crate) fn can_be_hit(&self) -> bool {
        let dodges = self.side() == Side::Antivirus && self.dash.is_running();
        self.armour > 0 && !self.arriving.is_running() && !dodges
    }

    pub(super) fn count_down(&mut self) {
        let Self { arriving, shield, reload, dash, winded, flash, .. } = self;
        for timer in [arriving, shield, reload, dash, winded, flash] {
            timer.tick();
        }
    }
}
