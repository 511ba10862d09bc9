//! How tanks come onto the field. None appears on top of another: it waits for room.

use jostle::{Body, Groups, Rect, Response, Result, Timer, Vec2};

use super::boss::{self, Boss};
use super::enemy::Mind;
use super::{Battle, Cue, Driver, Malware, Side, Tank, Thing, group};
use crate::rules::Steering;
use crate::upgrade::{Loadout, Upgrade};

/// All of these are in ticks.
const ARRIVAL: u32 = 48;
const BOSS_ARRIVAL: u32 = 120;
const SPAWN_SHIELD: u32 = 180;

impl Battle {
    /// Lines up the enemies, and puts the players and any boss in their places.
    pub(super) fn muster(&mut self) -> Result {
        for seat in 0..self.team.players.len() {
            let Some(place) = self.free_start(seat) else { continue };
            let armour = least_armour(self.team.players[seat].loadout);
            let tank = self.add_tank(Driver::Player(seat), place)?;
            (tank.shield, tank.armour) = (Timer::new(SPAWN_SHIELD), armour);
        }
        if self.is_practice() {
            return Ok(());
        }

        let kinds = Malware::ALL.into_iter().zip(self.stage.enemies);
        self.waiting.extend(kinds.flat_map(|(kind, count)| (0..count).map(move |_| (kind, false))));
        self.rng.shuffle(&mut self.waiting);
        // Carriers are spread evenly, and none comes last, when its power-up would be no use.
        let gap = self.waiting.len() / (self.rules.drops + 1);
        let carriers = self.waiting.iter_mut().step_by(gap.max(1)).skip(1).take(self.rules.drops);
        carriers.for_each(|(_, carrier)| *carrier = true);

        if self.stage.boss > 0 {
            let boss = Driver::Boss(Boss::new(self.stage.boss));
            self.add_tank(boss, boss::LAIR)?.arriving = Timer::new(BOSS_ARRIVAL);
        }
        Ok(())
    }

    pub(super) fn bring_enemies(&mut self) -> Result {
        self.next_arrival.tick();
        if self.next_arrival.is_running() || self.side(Side::Malware).count() >= self.stage.at_once
        {
            return Ok(());
        }
        let spawns = &self.field.layout.spawns;
        let mut in_turn = (0..spawns.len()).map(|n| spawns[(self.arrivals + n) % spawns.len()]);
        if let Some(place) = in_turn.find_map(|tile| self.room_in(tile))
            && let Some((kind, carrier)) = self.waiting.pop()
        {
            let armour = kind.spec().armour.max(least_armour(self.stage.loadout()));
            let tank = self.add_tank(Driver::Enemy(Mind::new(kind)), place)?;
            (tank.arriving, tank.carrier, tank.armour) = (Timer::new(ARRIVAL), carrier, armour);
            (self.arrivals, self.next_arrival) = (self.arrivals + 1, Timer::new(self.stage.pace));
            self.cues.push(Cue::Arriving);
        }
        Ok(())
    }

    pub(super) fn lose_player(&mut self, seat: usize, wreck: &Tank) -> Result {
        self.cues.push(Cue::PlayerLost(wreck.center()));
        let player = &mut self.team.players[seat];
        player.lives -= 1;
        if !self.rules.is_run {
            player.loadout = Loadout::default();
        } else if player.lives > 0 {
            self.revive(seat, wreck.hitbox)?;
        }
        if self.team.players[seat].lives == 0 && !self.team.is_out() {
            self.cues.push(Cue::PlayerOut(seat));
        }
        Ok(())
    }

    pub(super) fn bring_back_players(&mut self) -> Result {
        for seat in 0..self.team.players.len() {
            if self.player(seat).is_none()
                && let Some(place) = self.free_start(seat)
            {
                self.revive(seat, place)?;
            }
        }
        Ok(())
    }

    fn revive(&mut self, seat: usize, place: Rect) -> Result {
        let tank = self.add_tank(Driver::Player(seat), place)?;
        (tank.arriving, tank.shield) = (Timer::new(ARRIVAL), Timer::new(ARRIVAL + SPAWN_SHIELD));
        Ok(())
    }

    /// Where a player with a life left can start: on their own tile, or else on the other's.
    fn free_start(&self, seat: usize) -> Option<Rect> {
        let starts = &self.field.layout.starts;
        let mut own_first = starts.iter().cycle().skip(seat).take(starts.len());
        own_first.find_map(|&tile| self.room_in(tile)).filter(|_| self.team.players[seat].lives > 0)
    }

    /// The hitbox of a tank on this tile, if nothing is in its way.
    fn room_in(&self, tile: Rect) -> Option<Rect> {
        let hitbox = Rect::centered(tile.center(), Vec2::px(self.rules.hull, self.rules.hull));
        self.field.is_free(hitbox, group::STOPS_TANKS).then_some(hitbox)
    }

    /// Adds a tank. This is all that the world needs to know of the rules for tanks.
    pub(super) fn add_tank(&mut self, driver: Driver, hitbox: Rect) -> Result<&mut Tank> {
        let collects =
            if matches!(driver, Driver::Player(_)) { group::PICKUP } else { Groups::NONE };
        let nudge = if let Steering::Free { nudge } = self.rules.steering { nudge } else { 0 };
        let body = Body::new(hitbox)
            .groups(group::TANK)
            .response(Response::Ignore)
            .against(group::STOPS_TANKS, Response::Slide)
            .against(collects, Response::Cross)
            .nudge(nudge);
        let (body, index) = (self.field.world.add_body(body.tag(Thing::Tank))?, self.tanks.len());
        self.tanks.push(Tank::new(body, driver, hitbox));
        Ok(&mut self.tanks[index])
    }
}

/// A sandbox takes the first hit for a tank that has no armour of its own.
fn least_armour(loadout: Loadout) -> u32 {
    1 + u32::from(loadout.has(Upgrade::Sandbox))
}
