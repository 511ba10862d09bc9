//! One level in play. Each tick: tanks get orders, the world takes one step, and its events are
//! answered.

mod arrivals;
mod boss;
mod cue;
mod drive;
mod enemy;
mod field;
mod hits;
mod power_up;
mod routes;
mod shot;
mod tank;
#[cfg(test)]
mod tests;
mod trace;

use jostle::{Events, Result, Rng, Timer};

pub(crate) use self::cue::Cue;
pub(crate) use self::drive::Orders;
use self::field::Thing;
pub(crate) use self::field::{BIT, BITS, Field, group};
pub(crate) use self::power_up::{Pickup, PowerUp};
pub(crate) use self::routes::{Routes, follow};
pub(crate) use self::shot::{Cannon, Shot};
pub(crate) use self::tank::{Driver, Malware, Side, Tank};
pub(crate) use self::trace::Trace;
use crate::layout::Layout;
use crate::rules::Rules;
use crate::stages::Stage;
use crate::team::Team;

/// Hunters learn where the players are this often, in ticks.
const SCAN_EVERY: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Outcome {
    Cleared,
    /// A shot of this side reached the core.
    CoreLost(Side),
    OutOfLives,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Battle {
    pub(crate) rules: &'static Rules,
    /// Whether this is a replay from before version 2 of the rules.
    pub(crate) old_rules: bool,
    pub(crate) stage: &'static Stage,
    pub(crate) team: Team,
    pub(crate) field: Field,
    pub(crate) routes: Routes,
    pub(crate) tanks: Vec<Tank>,
    pub(crate) shots: Vec<Shot>,
    pub(crate) pickups: Vec<Pickup>,
    /// The enemies that are yet to come, the next one last, and whether each drops a power-up.
    pub(crate) waiting: Vec<(Malware, bool)>,
    /// How many of each kind of malware have been destroyed.
    pub(crate) kills: [u32; Malware::ALL.len()],
    /// What happened in the last tick, to be shown and heard.
    pub(crate) cues: Vec<Cue>,
    pub(crate) outcome: Option<Outcome>,
    /// Ticks since the start, and since malware was last hit.
    pub(crate) clock: u32,
    pub(crate) lull: u32,
    pub(crate) freeze: Timer,
    pub(crate) hardened: Timer,
    /// A boss's trace of the player in each seat.
    pub(crate) traces: [Option<Trace>; 2],
    next_arrival: Timer,
    /// How many enemies have come, which says whose turn it is among the spawn points.
    arrivals: usize,
    rng: Rng,
    pub(crate) events: Events<Thing>,
}

impl Battle {
    pub(crate) fn new(
        rules: &'static Rules,
        old_rules: bool,
        stage: &'static Stage,
        layout: Layout,
        team: Team,
        seed: u64,
    ) -> Result<Self> {
        let field = Field::new(layout)?;
        let mut battle = Self {
            rules,
            old_rules,
            stage,
            team,
            routes: Routes::new(&field)?,
            field,
            tanks: Vec::new(),
            shots: Vec::new(),
            pickups: Vec::new(),
            waiting: Vec::new(),
            kills: Default::default(),
            cues: Vec::new(),
            outcome: None,
            clock: 0,
            lull: 0,
            freeze: Timer::default(),
            hardened: Timer::default(),
            traces: [None; 2],
            next_arrival: Timer::default(),
            arrivals: 0,
            rng: Rng::new(seed),
            events: Events::new(),
        };
        battle.muster()?;
        Ok(battle)
    }

    /// Runs one tick, with the orders of each player.
    pub(crate) fn update(&mut self, orders: [Orders; 2]) -> Result {
        self.cues.clear();
        if self.clock.is_multiple_of(SCAN_EVERY) {
            let players = self.tanks.iter().filter(|tank| tank.side() == Side::Antivirus);
            self.routes.to_players.set_goals(players.map(|tank| tank.hitbox));
        }
        (self.clock, self.lull) = (self.clock + 1, self.lull + 1);
        self.age_power_ups()?;
        self.bring_enemies()?;
        self.bring_back_players()?;
        self.trace_players();

        for index in 0..self.tanks.len() {
            let tank = &mut self.tanks[index];
            tank.count_down();
            let orders = match tank.driver {
                _ if tank.arriving.is_running() => Orders::default(),
                Driver::Player(seat) => orders[seat],
                _ if self.freeze.is_running() => Orders::default(),
                Driver::Enemy(mind) => self.think(index, mind),
                Driver::Boss(boss) => self.scheme(index, boss)?,
            };
            self.obey(index, orders)?;
        }
        self.guide_shots()?;

        // The buffer leaves `self` for a moment, so that an event can change the whole battle.
        let mut events = std::mem::take(&mut self.events);
        self.field.world.step(&mut events)?;
        self.note_positions();
        events.iter().try_for_each(|event| self.answer(event))?;
        self.events = events;
        self.clear_wrecks()?;
        self.judge();
        Ok(())
    }

    pub(crate) fn player(&self, seat: usize) -> Option<&Tank> {
        self.tanks.iter().find(|tank| tank.driver == Driver::Player(seat))
    }

    pub(crate) fn side(&self, side: Side) -> impl Iterator<Item = &Tank> {
        self.tanks.iter().filter(move |tank| tank.side() == side)
    }

    /// The enemies on the field, and those yet to come.
    pub(crate) fn enemies_left(&self) -> usize {
        self.side(Side::Malware).count() + self.waiting.len()
    }

    /// A level with no spawn point has no enemies, and is never won.
    pub(crate) fn is_practice(&self) -> bool {
        self.field.layout.spawns.is_empty()
    }

    fn judge(&mut self) {
        if self.outcome.is_some() {
            return;
        }
        if self.team.is_out() {
            self.outcome = Some(Outcome::OutOfLives);
        } else if self.enemies_left() == 0 && !self.is_practice() {
            self.outcome = Some(Outcome::Cleared);
            // The last enemy takes its shots with it, so nothing of theirs spoils a win.
            self.shots.iter_mut().for_each(|shot| shot.spent |= shot.side == Side::Malware);
        }
    }
}
