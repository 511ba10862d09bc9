//! What a flashing enemy leaves behind.

use jostle::{Id, Rect, Result, Timer, Wall, WallId};

use super::hits::HEAVY;
use super::{Battle, Cue, Driver, Side, Thing, group};
use crate::layout::Bit;
use crate::upgrade::Upgrade;

const POINTS: u32 = 500;
/// All of these are in ticks.
const LIES_FOR: u32 = 900;
const PATCH: u32 = 600;
const FREEZE: u32 = 480;
const HARDEN: u32 = 1200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PowerUp {
    /// A shield.
    Patch,
    /// Faster shots, then two at once, then shots that break silicon.
    Overclock,
    /// Malware stands still.
    Freeze,
    /// The core's shell is rebuilt, and is silicon for a while.
    Harden,
    /// All malware on the field takes a heavy blow.
    Clear,
    Life,
}

impl PowerUp {
    /// What one is picked from. Overclock stands twice, as it takes three to get the most of it.
    pub(crate) const ALL: [Self; 7] = [
        Self::Patch,
        Self::Overclock,
        Self::Overclock,
        Self::Freeze,
        Self::Harden,
        Self::Clear,
        Self::Life,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Patch => "PATCH",
            Self::Overclock => "OVERCLOCK",
            Self::Freeze => "FREEZE",
            Self::Harden => "HARDEN",
            Self::Clear => "CLEAR",
            Self::Life => "BACKUP",
        }
    }
}

/// A power-up that lies on the field.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Pickup {
    sensor: WallId,
    pub(crate) power: PowerUp,
    pub(crate) area: Rect,
    pub(crate) life: Timer,
}

impl Battle {
    pub(super) fn drop_power_up(&mut self, area: Rect) -> Result {
        let power = match self.rng.pick(self.rules.power_ups) {
            Some(PowerUp::Harden) if self.field.shell().next().is_none() => PowerUp::Patch,
            other => other.copied().unwrap_or(PowerUp::Patch),
        };
        self.cues.push(Cue::Dropped);
        self.add_pickup(power, area)
    }

    pub(super) fn add_pickup(&mut self, power: PowerUp, area: Rect) -> Result {
        let sensor = Wall::new(area).sensor().groups(group::PICKUP).tag(Thing::Pickup);
        let sensor = self.field.world.add_wall(sensor)?;
        self.pickups.push(Pickup { sensor, power, area, life: Timer::new(LIES_FOR) });
        Ok(())
    }

    pub(super) fn collect(&mut self, tank: usize, sensor: Id) -> Result {
        let found = self.pickups.iter().position(|pickup| sensor == Id::from(pickup.sensor));
        let (Some(found), Driver::Player(seat)) = (found, self.tanks[tank].driver) else {
            return Ok(());
        };
        let Pickup { sensor, power, area, .. } = self.pickups.remove(found);
        self.field.world.remove_wall(sensor)?;
        self.cues.push(Cue::Collected(area.center(), power));
        self.earn(POINTS);
        match power {
            PowerUp::Patch => self.tanks[tank].shield = Timer::new(PATCH),
            PowerUp::Overclock => self.team.players[seat].loadout.add(Upgrade::Overclock),
            PowerUp::Freeze => self.freeze = Timer::new(FREEZE),
            PowerUp::Harden => {
                self.hardened = Timer::new(HARDEN);
                self.rebuild_shell(Bit::Silicon)?;
            }
            PowerUp::Clear => {
                for index in 0..self.tanks.len() {
                    if self.tanks[index].side() == Side::Malware {
                        self.damage(index, HEAVY, self.tanks[index].center());
                    }
                }
            }
            PowerUp::Life => self.team.players[seat].lives += 1,
        }
        Ok(())
    }

    pub(super) fn age_power_ups(&mut self) -> Result {
        self.freeze.tick();
        if self.hardened.tick() {
            self.rebuild_shell(Bit::Firewall)?;
        }
        for faded in self.pickups.extract_if(.., |pickup| pickup.life.tick()) {
            self.field.world.remove_wall(faded.sensor)?;
        }
        Ok(())
    }

    fn rebuild_shell(&mut self, bit: Bit) -> Result {
        self.field.rebuild_shell(bit)?;
        if let Some(sanctum) = self.field.sanctum() {
            self.routes.refresh(&self.field, sanctum);
        }
        Ok(())
    }
}
