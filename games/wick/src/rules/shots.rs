//! All that a weapon puts into the world. Each is one kind of body, and the solver does the rest.

use jostle::{
    Angle, Body, BodyId, Circle, EventKind, Events, Filter, Fx, Hitbox, Rect, Response, Result,
    Timer, Vec2,
};

use super::blows::Blow;
use super::bodies::{BOULDERS, CRATES, CROWD, SHOTS};
use super::weapons::Stats;
use super::{CueKind, FOES, Night, TILE, Thing, WALLS, Weapon};

/// A boulder, a wave or a crate hits what it touches once in this many ticks.
const PULSE: u32 = 10;
/// How many pixels beyond its edge that reaches.
const TOUCH: i32 = 2;
/// Only the core of a boulder bounces, so that it rolls through any gap. In pixels of radius.
const BOULDER_CORE: i32 = 4;
/// The ticks of its life that a crate loses in a pulse, for each mite's weight that presses on it.
const WEAR: i32 = 4;
/// A crate's burst does this many times the damage of its prick.
const SPLINTERS: i32 = 2;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Shot {
    pub(crate) weapon: Weapon,
    pub(crate) seat: u8,
    /// Its centre.
    pub(crate) at: Vec2,
    pub(crate) velocity: Vec2,
    /// For a bomb or a crate, that of its burst.
    pub(crate) radius: Fx,
    pub(crate) life: Timer,
    damage: i32,
    force: Fx,
    /// Where it started, from its hero. A blade swings this round.
    arm: Vec2,
    body: BodyId,
}

impl Shot {
    fn blow(&self) -> Blow {
        Blow { damage: self.damage, force: self.force }
    }
}

fn hitbox(weapon: Weapon, at: Vec2, radius: Fx) -> Hitbox {
    match weapon {
        Weapon::Blade | Weapon::Boulder => Circle::at(at, radius).into(),
        Weapon::Crate => Rect::centered(at, Vec2::px(TILE, TILE)).into(),
        _ => Rect::at(at, Vec2::ZERO).grow(radius).into(),
    }
}

fn body(weapon: Weapon, hitbox: Hitbox) -> Body {
    let body = Body::new(hitbox).groups(SHOTS).response(Response::Ignore);
    match weapon {
        Weapon::Feather => body.against(FOES, Response::Cross).against(WALLS, Response::Vanish),
        Weapon::Shard => body.against(FOES, Response::Cross).against(WALLS, Response::Bounce),
        Weapon::Blade => body.against(FOES, Response::Cross),
        Weapon::Boulder => {
            body.groups(BOULDERS).against(CROWD, Response::Slide).unstoppable().without_events()
        }
        Weapon::Crate => body.groups(CRATES).without_events(),
        Weapon::Wave => body.carries(CROWD).without_events(),
        Weapon::Bomb | Weapon::Bell => body,
    }
}

impl Night {
    pub(super) fn launch(
        &mut self,
        seat: u8,
        weapon: Weapon,
        stats: Stats,
        at: Vec2,
        velocity: Vec2,
    ) -> Result {
        let Stats { radius, blow: Blow { damage, force }, .. } = stats;
        let body = body(weapon, hitbox(weapon, at, radius)).velocity(velocity).tag(Thing::Other);
        let (body, life) = (self.world.add_body(body)?, Timer::new(stats.life));
        let arm = self.hero_at(seat).map_or(Vec2::ZERO, |hero| at - hero);
        self.shots.push(Shot {
            weapon,
            seat,
            at,
            velocity,
            radius,
            life,
            damage,
            force,
            arm,
            body,
        });
        Ok(())
    }

    /// Before the step: swings the blades, and turns the boulders that would meet a wall.
    pub(super) fn steer_shots(&mut self) -> Result {
        for index in 0..self.shots.len() {
            let Shot { weapon, seat, at, velocity, life, arm, body, .. } = self.shots[index];
            let velocity = match weapon {
                Weapon::Blade => {
                    let swung = life.elapsed() as i32 + 1;
                    let turn = Angle::turns(swung, swung - 1 + life.left() as i32);
                    self.hero_at(seat).map_or(Vec2::ZERO, |hero| hero + arm.rotate(turn) - at)
                }
                Weapon::Boulder => {
                    let core = Rect::at(at, Vec2::ZERO).grow(BOULDER_CORE);
                    let walls = Filter::new(WALLS).without_bodies();
                    let Some(wall) = self.world.cast(core, velocity, walls)? else { continue };
                    self.cues.push(CueKind::Bounced(weapon).at(at));
                    velocity - wall.normal * (velocity.dot(wall.normal * 1) * 2)
                }
                _ => continue,
            };
            self.world.set_velocity(body, velocity)?;
        }
        Ok(())
    }

    /// After the step: deals out what the shots met on their way, and ends those that are spent.
    pub(super) fn land_shots(&mut self, events: &Events<Thing>) -> Result {
        for shot in &mut self.shots {
            shot.at = self.world.bounds(shot.body).map_or(shot.at, |bounds| bounds.center());
            shot.velocity = self.world.velocity(shot.body).unwrap_or(shot.velocity);
        }
        for event in events {
            let Some(shot) = self.shots.iter_mut().find(|it| it.body == event.body) else {
                continue;
            };
            match (event.kind, event.other_tag.creature()) {
                (EventKind::Enter, Some(index)) => {
                    let shot = *shot;
                    let from = self.hero_at(shot.seat).unwrap_or(shot.at);
                    self.strike(index, shot.blow(), self.creatures[index].at - from)?;
                }
                (EventKind::Hit, _) if shot.weapon == Weapon::Feather => {
                    shot.life = Timer::default()
                }
                (EventKind::Hit, _) => self.cues.push(CueKind::Bounced(shot.weapon).at(shot.at)),
                _ => {}
            }
        }
        for mut shot in std::mem::take(&mut self.shots) {
            if shot.life.is_running() && self.ticks.is_multiple_of(PULSE) {
                self.pulse(&mut shot)?;
            }
            shot.life.tick();
            if shot.life.is_running() {
                self.shots.push(shot);
            } else {
                self.end(shot)?;
            }
        }
        Ok(())
    }

    fn pulse(&mut self, shot: &mut Shot) -> Result {
        let Shot { weapon, at, radius, .. } = *shot;
        match weapon {
            Weapon::Boulder if self.island.ground_at(at).is_water() => {
                self.cues.push(CueKind::Splash.at(at));
                shot.life = Timer::default();
            }
            Weapon::Boulder | Weapon::Wave => {
                for index in self.creatures_in(hitbox(weapon, at, radius + TOUCH))? {
                    self.strike(index, shot.blow(), shot.velocity)?;
                }
            }
            Weapon::Crate => {
                for index in self.creatures_in(Rect::at(at, Vec2::ZERO).grow(TILE / 2 + TOUCH))? {
                    self.strike(index, Blow { force: Fx::ZERO, ..shot.blow() }, Vec2::ZERO)?;
                    for _ in 0..WEAR * self.creatures[index].kind.traits().weight.pow(2) {
                        shot.life.tick();
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, shot: Shot) -> Result {
        self.world.remove_body(shot.body)?;
        let (cue, damage) = match shot.weapon {
            Weapon::Bomb => (CueKind::Blast(shot.radius), shot.damage),
            Weapon::Crate => (CueKind::CrateBroke, shot.damage * SPLINTERS),
            _ => return Ok(()),
        };
        self.cues.push(cue.at(shot.at));
        self.blast(shot.at, shot.radius, Blow { damage, ..shot.blow() })
    }

    fn hero_at(&self, seat: u8) -> Option<Vec2> {
        Some(self.heroes.get(usize::from(seat))?.as_ref()?.at)
    }
}
