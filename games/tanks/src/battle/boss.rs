//! The boss. It prowls, winds up in plain sight, and attacks; each rank adds an attack.

use jostle::{Angle, Rect, Result, Timer, Vec2};

use super::{Battle, Cue, Driver, Malware, Orders, Side, Tank};
use crate::heading::Heading;

/// Where it appears, and its size.
pub(super) const LAIR: Rect = Rect::px(88, 16, 32, 32);
/// All of these are in ticks. Below half of its armour, it prowls half as long.
const PROWL: u32 = 120;
const WIND_UP: u32 = 45;
const STRIDE: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Attack {
    /// Three fans of shots, at a player.
    Fan,
    /// A dash that crushes a player in its way.
    Charge,
    /// Two rings of shots.
    Ring,
    /// Two arms of shots that sweep round.
    Spiral,
    /// Walls of shots with one gap, at a player.
    Flood,
}

impl Attack {
    /// In the order that they are used. The first rank has three.
    const ALL: [Self; 5] = [Self::Fan, Self::Charge, Self::Ring, Self::Spiral, Self::Flood];

    fn ticks(self) -> u32 {
        match self {
            Self::Charge => 40,
            Self::Ring => 60,
            Self::Fan => 90,
            Self::Spiral | Self::Flood => 150,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Act {
    Prowl,
    WindUp,
    Attack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Boss {
    /// From 1 to 3.
    pub(crate) rank: u32,
    act: Act,
    timer: Timer,
    /// How many attacks it has finished.
    attacks: u32,
}

impl Boss {
    pub(super) fn new(rank: u32) -> Self {
        Self { rank, act: Act::Prowl, timer: Timer::new(PROWL), attacks: 0 }
    }

    pub(crate) fn full_armour(self) -> u32 {
        Malware::Boss.spec().armour * self.rank * self.rank
    }

    /// While it winds up: the time that is left, and whether a charge will follow.
    pub(crate) fn warning(self) -> Option<(Timer, bool)> {
        (self.act == Act::WindUp).then_some((self.timer, self.attack() == Attack::Charge))
    }

    fn attack(self) -> Attack {
        Attack::ALL[(self.attacks % (2 + self.rank)) as usize]
    }

    fn next_act(self, armour: u32) -> Self {
        let (act, ticks) = match self.act {
            Act::Prowl => (Act::WindUp, WIND_UP),
            Act::WindUp => (Act::Attack, self.attack().ticks()),
            Act::Attack if armour * 2 < self.full_armour() => (Act::Prowl, PROWL / 2),
            Act::Attack => (Act::Prowl, PROWL),
        };
        let attacks = self.attacks + u32::from(act == Act::Prowl);
        Self { act, timer: Timer::new(ticks), attacks, ..self }
    }
}

impl Battle {
    pub(super) fn scheme(&mut self, index: usize, mut boss: Boss) -> Result<Orders> {
        let tank = self.tanks[index];
        if boss.timer.tick() {
            boss = boss.next_act(tank.armour);
        }
        self.tanks[index].driver = Driver::Boss(boss);

        let ways = self.side(Side::Antivirus).map(|player| player.center() - tank.center());
        let prey = ways.min_by_key(|way| way.length()).unwrap_or(Vec2::DOWN);
        let (now, mut orders) = (boss.timer.elapsed(), Orders::default());
        match (boss.act, boss.attack()) {
            (Act::Prowl, _) if !now.is_multiple_of(STRIDE) => orders.drive = Some(tank.facing),
            (Act::Prowl, _) if tank.stalled > 0 => orders.drive = Some(self.wander(&tank)),
            (Act::Prowl, _) => orders.drive = Heading::toward(prey),
            (Act::WindUp, _) if now == 0 => {
                self.tanks[index].facing = Heading::toward(prey).unwrap_or(tank.facing);
                self.cues.push(Cue::WindUp);
            }
            (Act::WindUp, _) => {}
            (Act::Attack, Attack::Charge) if now == 0 => self.tanks[index].dash = boss.timer,
            (Act::Attack, Attack::Charge) if tank.dash.is_running() && tank.stalled > 0 => {
                self.tanks[index].dash = Timer::default();
                self.cues.push(Cue::Slammed);
            }
            (Act::Attack, attack) => self.volley(&tank, attack, now as i32, prey)?,
        }
        Ok(orders)
    }

    /// Fires what an attack fires `now` ticks after its start.
    fn volley(&mut self, boss: &Tank, attack: Attack, now: i32, prey: Vec2) -> Result {
        // Shots, the degrees between two, the middle one's direction, and any that is left out.
        let (count, apart, middle, gap) = match attack {
            Attack::Fan if now % 30 == 0 => (3, 24, prey.angle(), None),
            Attack::Ring if now % 30 == 0 => (12, 30, Angle::degrees(now / 2), None),
            Attack::Spiral if now % 6 == 0 => (2, 180, Angle::degrees(now * 3), None),
            Attack::Flood if now % 50 == 0 => (13, 10, prey.angle(), Some(self.rng.range(3..10))),
            _ => return Ok(()),
        };
        let cannon = self.cannon(boss);
        for shot in (0..count).filter(|shot| gap.is_none_or(|gap| gap.abs_diff(*shot) > 1)) {
            let angle = middle + Angle::degrees((2 * shot + 1 - count) * apart / 2);
            let velocity = Vec2::from_angle(angle, cannon.speed);
            self.launch(Side::Malware, cannon, boss.breech(velocity), velocity)?;
        }
        self.cues.push(Cue::Fired(boss.center(), Side::Malware));
        Ok(())
    }
}
