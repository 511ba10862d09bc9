//! The heroes together: who is there, how they walk, and how they fall and get up again.

use jostle::{Fx, Movement, Result, Tick, Timer, Vec2};

use super::blows::Blow;
use super::{CueKind, Hero, Night, SECOND, within};

pub(crate) const SEATS: usize = 4;
/// The size of the screen, in pixels.
pub(crate) const SCREEN: Vec2 = Vec2::px(480, 270);

// In pixels.
/// On one screen, two heroes get no further apart than this, across and down.
const LEASH: Vec2 = Vec2::px(480 - 48, 270 - 64);
/// Where each seat starts, from the lantern.
const PLACES: [Vec2; SEATS] =
    [Vec2::px(-16, 16), Vec2::px(16, 16), Vec2::px(-16, -16), Vec2::px(16, -16)];
const REVIVE_RANGE: Fx = Fx::px(24);
const SHOVE_RADIUS: Fx = Fx::px(30);

// In ticks.
const SHIELD_AFTER_A_HIT: u32 = SECOND;
const SHIELD_ON_ARRIVING: u32 = 3 * SECOND;

const HEARTS_ON_RISING: u32 = 3;
/// A hero who is hurt or gets up throws the crowd back, and so has room to run.
const SHOVE: Blow = Blow { damage: 2, force: Fx::px(3) };

impl Night {
    /// Each hero, with its seat.
    pub(crate) fn party(&self) -> impl Iterator<Item = (usize, &Hero)> {
        self.heroes.iter().flatten().map(|hero| (hero.seat.into(), hero))
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = &Hero> {
        self.heroes.iter().flatten().filter(|hero| !hero.is_down())
    }

    /// Gives a seat a new hero, who has as many upgrades as the others have earned.
    pub(crate) fn join(&mut self, seat: usize, kind: Movement) -> Result {
        self.leave(seat)?;
        // A late hero starts beside a friend, and so on the same screen.
        let on_land = |hero: &&Hero| self.world.is_free(hero.hitbox(), super::WATER) == Ok(true);
        let friend = self.standing().find(on_land).filter(|_| self.ticks > self.first_tick);
        let at = friend.map_or(self.lantern.at + PLACES[seat], |friend| friend.at);
        let mut hero = Hero::spawn(&mut self.world, seat as u8, kind, at, self.only_weapon)?;
        if self.ticks > 0 {
            hero.shield = Timer::new(SHIELD_ON_ARRIVING);
        }
        self.catch_up(&mut hero);
        self.heroes[seat] = Some(hero);
        self.cues.push(CueKind::Joined(seat as u8).at(at));
        Ok(())
    }

    pub(crate) fn leave(&mut self, seat: usize) -> Result {
        if let Some(hero) = self.heroes[seat].take() {
            self.world.remove_body(hero.body)?;
            self.cues.push(CueKind::Left(hero.seat).at(hero.at));
        }
        Ok(())
    }

    /// Online, the heroes follow the players who come and go.
    pub(super) fn follow_seats(&mut self, seats: [bool; SEATS]) -> Result {
        for (seat, is_taken) in seats.into_iter().enumerate() {
            match (is_taken, &self.heroes[seat]) {
                (true, None) => self.join(seat, Movement::ALL[seat % Movement::ALL.len()])?,
                (false, Some(_)) => self.leave(seat)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Before the step: turns each player's stick into a move.
    pub(super) fn steer_heroes(&mut self, tick: &Tick) -> Result {
        let places = self.heroes.each_ref().map(|hero| hero.as_ref().map(|it| it.at));
        for hero in self.heroes.iter_mut().flatten() {
            let is_free = !hero.is_down() && hero.offer.is_none();
            let way = if is_free { tick.player(hero.seat.into()).direction() } else { Vec2::ZERO };
            hero.shield.tick();
            hero.moving = way != Vec2::ZERO;
            if hero.moving {
                hero.heading = way.normalize();
            }
            let mut velocity = way * hero.speed();
            for &friend in places.iter().flatten().filter(|_| !self.is_online) {
                let apart = hero.at - friend;
                velocity.x = leashed(velocity.x, apart.x, LEASH.x);
                velocity.y = leashed(velocity.y, apart.y, LEASH.y);
            }
            self.world.set_velocity(hero.body, velocity)?;
        }
        Ok(())
    }

    /// After the step: notes where each hero is.
    pub(super) fn follow_heroes(&mut self) {
        for hero in self.heroes.iter_mut().flatten() {
            hero.at = self.world.bounds(hero.body).map_or(hero.at, |hitbox| hitbox.center());
        }
    }

    /// A creature's touch hurts a hero who stands, and a friend's company raises one who is down.
    pub(super) fn meet_heroes(&mut self) -> Result {
        for seat in 0..SEATS {
            let Some(hero) = &self.heroes[seat] else { continue };
            if hero.is_down() {
                self.revive(seat)?;
            } else if self
                .creatures_in(hero.hitbox())?
                .iter()
                .any(|&it| self.creatures[it].is_dangerous())
            {
                self.hurt(seat)?;
            }
        }
        Ok(())
    }

    pub(super) fn hurt_heroes_near(&mut self, center: Vec2, radius: Fx) -> Result {
        for seat in 0..SEATS {
            let is_near = |at| within(at, center, radius) && self.is_in_sight(center, at);
            if self.heroes[seat].as_ref().is_some_and(|hero| is_near(hero.at)) {
                self.hurt(seat)?;
            }
        }
        Ok(())
    }

    fn hurt(&mut self, seat: usize) -> Result {
        let is_open = |hero: &&mut Hero| {
            !(hero.is_down() || hero.shield.is_running() || hero.offer.is_some())
        };
        let Some(hero) = self.heroes[seat].as_mut().filter(is_open) else { return Ok(()) };
        hero.hearts -= 1;
        let cue = if hero.is_down() { CueKind::Down } else { CueKind::Hurt };
        self.cues.push(cue(hero.seat).at(hero.at));
        if hero.is_down() {
            // Nothing pushes or carries a hero who is down, so friends find it where it fell.
            return Ok(self.world.set_active(hero.body, false)?);
        }
        self.make_room(seat)
    }

    fn revive(&mut self, seat: usize) -> Result {
        let helpers: Vec<_> = self.standing().map(|friend| friend.at).collect();
        let Some(hero) = &mut self.heroes[seat] else { return Ok(()) };
        hero.revival += u32::from(helpers.iter().any(|&at| within(at, hero.at, REVIVE_RANGE)));
        if hero.revival < Hero::REVIVAL {
            return Ok(());
        }
        (hero.hearts, hero.revival) = (HEARTS_ON_RISING, 0);
        self.world.set_active(hero.body, true)?;
        self.cues.push(CueKind::Revived(hero.seat).at(hero.at));
        self.make_room(seat)
    }

    /// Throws the crowd back from a hero, and shields the hero for a moment.
    pub(super) fn make_room(&mut self, seat: usize) -> Result {
        let Some(hero) = &mut self.heroes[seat] else { return Ok(()) };
        hero.shield = Timer::new(SHIELD_AFTER_A_HIT);
        let at = hero.at;
        self.cues.push(CueKind::Ring(SHOVE_RADIUS).at(at));
        self.blast(at, SHOVE_RADIUS, SHOVE)
    }
}

/// A hero's speed on one axis, or none if it leads away from a friend who is a leash away already.
fn leashed(speed: Fx, apart: Fx, leash: Fx) -> Fx {
    if apart.abs() >= leash && speed.signum() == apart.signum() { Fx::ZERO } else { speed }
}
