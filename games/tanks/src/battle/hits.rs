//! What the world's events mean: broken walls, damage, and things collected.

use jostle::{Event, EventKind, Id, Rect, Response, Result, Timer, Vec2};

use super::shot::SIZE;
use super::{Battle, Cannon, Cue, Driver, Malware, Outcome, Side, Tank, Thing, group};
use crate::heading::Heading;
use crate::layout::{Bit, TILE};
use crate::upgrade::Upgrade;

/// How many hits a ram or a screen clear counts as: enough for a rootkit.
pub(super) const HEAVY: u32 = 4;
const FLASH_TICKS: u32 = 6;
/// A player who survives a hit is shielded for this many ticks.
const GRACE: u32 = 60;

impl Battle {
    pub(super) fn answer(&mut self, event: Event<Thing>) -> Result {
        let shot = self.shots.iter().position(|shot| shot.body == event.body);
        match (shot, self.tank_index(event.body.into())) {
            _ if event.kind == EventKind::Exit => Ok(()),
            (Some(shot), _) => self.shot_meets(shot, event),
            (_, Some(tank)) => self.tank_meets(tank, event),
            _ => Ok(()),
        }
    }

    fn shot_meets(&mut self, index: usize, event: Event<Thing>) -> Result {
        let (shot, at) = (self.shots[index], event.position + SIZE / 2);
        match event.other_tag {
            Thing::Core => self.lose_core(shot.side),
            Thing::Shot if shot.side == Side::Antivirus => self.cues.push(Cue::Cancelled(at)),
            // A shot that meets two tanks at the same moment hits only one.
            Thing::Tank if !shot.spent => {
                if let Some(tank) = self.tank_index(event.other)
                    && self.damage(tank, 1, at)
                    && shot.cannon.forks
                {
                    self.fork(self.tanks[tank].center(), shot.cannon)?;
                }
            }
            Thing::Bits | Thing::Edge => {
                let breakable = [Bit::Firewall, Bit::Silicon];
                let breakable = &breakable[..1 + usize::from(shot.cannon.breaks_silicon)];
                let cue = match self.field.blast(at, event.normal, &event.cells, breakable)? {
                    Some(bit) => {
                        self.routes.refresh(&self.field, Rect::centered(at, SIZE).grow(TILE / 2));
                        Cue::Broke(at, event.normal, bit)
                    }
                    None if event.response == Response::Bounce => Cue::Bounced(at, event.normal),
                    None => Cue::Struck(at, event.normal, shot.side),
                };
                self.cues.push(cue);
            }
            _ => {}
        }

        let shot = &mut self.shots[index];
        shot.spent |= event.response == Response::Vanish;
        if event.response == Response::Bounce {
            (shot.cannon.bounces, shot.aimed_by) = (shot.cannon.bounces - 1, None);
            if shot.cannon.bounces <= 0 {
                self.field.world.set_response(shot.body, group::HARD, Response::Vanish)?;
            }
        }
        Ok(())
    }

    fn tank_meets(&mut self, index: usize, event: Event<Thing>) -> Result {
        let tank = self.tanks[index];
        let is_boss = tank.malware() == Some(Malware::Boss);
        let front = tank.center() - event.normal * (tank.hitbox.w / 2);
        let rams = tank.dash.is_running()
            && (is_boss || self.loadout(&tank).has(Upgrade::BruteForce))
            && tank.facing.times(1).dot(event.normal * 1).signum() < 0;
        match event.other_tag {
            Thing::Pickup => self.collect(index, event.other)?,
            Thing::Bits if is_boss => self.trample(&tank, event, front)?,
            Thing::Tank if rams => {
                let foe = |&other: &usize| self.tanks[other].side() != tank.side();
                if let Some(other) = self.tank_index(event.other).filter(foe)
                    && !self.damage(other, HEAVY, front)
                {
                    self.tanks[index].dash = Timer::default();
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The boss grinds the firewall that it drives into.
    fn trample(&mut self, boss: &Tank, event: Event<Thing>, front: Vec2) -> Result {
        let mut firewall = event.cells.iter().filter(|cell| cell.kind == Bit::Firewall as u16);
        if firewall.clone().next().is_some() {
            firewall
                .try_for_each(|cell| self.field.set_bit([cell.column, cell.row], Bit::Floor))?;
            self.routes.refresh(&self.field, boss.hitbox.grow(TILE / 2));
            self.cues.push(Cue::Broke(front, event.normal, Bit::Firewall));
        }
        Ok(())
    }

    /// Hits a tank so many times, and says whether that destroyed it.
    pub(super) fn damage(&mut self, index: usize, hits: u32, at: Vec2) -> bool {
        let is_boss_shielded = self.is_boss_shielded();
        let tank = &mut self.tanks[index];
        if !tank.can_be_hit() {
            return false;
        }
        if tank.shield.is_running() || (is_boss_shielded && tank.malware() == Some(Malware::Boss)) {
            self.cues.push(Cue::Absorbed(at));
            return false;
        }
        let hits = if tank.side() == Side::Antivirus {
            tank.shield = Timer::new(GRACE);
            1
        } else {
            self.lull = 0;
            hits
        };
        (tank.armour, tank.flash) = (tank.armour.saturating_sub(hits), Timer::new(FLASH_TICKS));
        if tank.armour > 0 {
            self.cues.push(Cue::Dented(at));
        }
        tank.armour == 0
    }

    /// The pieces of a fork bomb are like the shot that set it off, and so may set off more.
    fn fork(&mut self, at: Vec2, cannon: Cannon) -> Result {
        for way in Heading::DIAGONAL {
            self.launch(
                Side::Antivirus,
                cannon,
                Rect::centered(at, SIZE),
                way.times(cannon.speed),
            )?
            .stray();
        }
        Ok(())
    }

    /// Once a battle is decided, no shot that is still flying or fired in joy changes that.
    fn lose_core(&mut self, side: Side) {
        let is_whole = !matches!(self.outcome, Some(Outcome::CoreLost(_)));
        if self.outcome.is_none() || (self.old_rules && is_whole) {
            self.outcome = Some(Outcome::CoreLost(side));
            self.cues.extend(self.field.layout.core.map(|core| Cue::CoreLost(core.center())));
        }
    }

    /// Removes spent shots and destroyed tanks, and does what follows from each loss.
    pub(super) fn clear_wrecks(&mut self) -> Result {
        for shot in self.shots.extract_if(.., |shot| shot.spent) {
            self.field.world.remove_body(shot.body)?;
        }
        while let Some(index) = self.tanks.iter().position(|tank| tank.armour == 0) {
            let wreck = self.tanks.remove(index);
            self.field.world.remove_body(wreck.body)?;
            match wreck.driver {
                Driver::Player(seat) => self.lose_player(seat, &wreck)?,
                Driver::Enemy(mind) => self.count_kill(mind.kind, &wreck)?,
                Driver::Boss(_) => {
                    self.count_kill(Malware::Boss, &wreck)?;
                    self.waiting.clear();
                    let minions = self.tanks.iter_mut().filter(|tank| tank.side() == Side::Malware);
                    minions.for_each(|minion| minion.armour = 0);
                }
            }
        }
        Ok(())
    }

    fn count_kill(&mut self, kind: Malware, wreck: &Tank) -> Result {
        self.kills[kind as usize] += 1;
        self.cues.push(Cue::Destroyed(wreck.center(), kind));
        self.earn(kind.spec().points);
        if wreck.carrier { self.drop_power_up(wreck.frame()) } else { Ok(()) }
    }

    /// A game that is lost earns nothing more.
    pub(super) fn earn(&mut self, points: u32) {
        if self.outcome.is_none_or(|outcome| outcome == Outcome::Cleared) && self.team.earn(points)
        {
            self.cues.push(Cue::ExtraLife);
        }
    }

    fn tank_index(&self, id: Id) -> Option<usize> {
        self.tanks.iter().position(|tank| id == tank.body)
    }
}
