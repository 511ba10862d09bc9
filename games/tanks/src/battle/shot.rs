//! Cannons, and the shots that they fire.

use jostle::{Angle, Body, BodyId, Fx, Rect, Response, Result, Timer, Vec2};

use super::{Battle, Cue, Side, Tank, Thing, group};
use crate::upgrade::{Loadout, Upgrade};

pub(super) const SIZE: Vec2 = Vec2::px(4, 4);
/// An overclocked cannon's shots fly this fast, in pixels a tick.
const OVERCLOCKED: Fx = Fx::px(4);
/// The degrees between two shots of a fan.
const FAN: i32 = 14;
/// Ticks that each rank of Pipeline takes off a reload.
const PIPELINE: i32 = 6;
/// A seeking shot turns by this many degrees a tick, toward a target within so many pixels.
const SEEK_TURN: i32 = 3;
const SEEK_RANGE: i32 = 56;
/// A shot that seeks might circle for ever, so none lasts longer than this many ticks.
const LIFE: u32 = 300;
/// A shot that nobody aimed fizzles out after this many pixels, or the field would fill with them.
const STRAY_RANGE: Fx = Fx::px(100);

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Cannon {
    /// Of its shots, in pixels a tick.
    pub(crate) speed: Fx,
    /// How many aimed shots it can have in the air.
    at_once: i32,
    /// The least ticks between two.
    reload: i32,
    /// The shots on each side of the aimed one.
    fan: i32,
    fires_back: bool,
    seeks: bool,
    pub(crate) bounces: i32,
    pub(crate) breaks_silicon: bool,
    pub(crate) pierces: bool,
    pub(crate) forks: bool,
}

impl Cannon {
    pub(crate) const fn new(speed: Fx, at_once: i32, reload: i32) -> Self {
        Self {
            speed,
            at_once,
            reload,
            fan: 0,
            fires_back: false,
            seeks: false,
            bounces: 0,
            breaks_silicon: false,
            pierces: false,
            forks: false,
        }
    }

    fn upgraded(self, loadout: Loadout) -> Self {
        let [overclock, pipeline] =
            [Upgrade::Overclock, Upgrade::Pipeline].map(|it| loadout.rank(it));
        Self {
            speed: if overclock >= 1 { OVERCLOCKED } else { self.speed },
            at_once: self.at_once + i32::from(overclock >= 2) + pipeline,
            reload: self.reload - PIPELINE * pipeline,
            fan: loadout.rank(Upgrade::Multithread),
            fires_back: loadout.has(Upgrade::Loopback),
            seeks: loadout.has(Upgrade::Heuristics),
            bounces: loadout.rank(Upgrade::LoadBalancer),
            breaks_silicon: loadout.is_full(Upgrade::Overclock),
            pierces: loadout.has(Upgrade::DeepScan),
            forks: loadout.has(Upgrade::ForkBomb),
        }
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Shot {
    pub(crate) body: BodyId,
    pub(crate) side: Side,
    /// Where the world has its body, and how fast.
    pub(crate) hitbox: Rect,
    pub(crate) velocity: Vec2,
    /// What fired it. Its bounces count down.
    pub(crate) cannon: Cannon,
    /// The tank that aimed it, and that it counts against until it bounces.
    pub(super) aimed_by: Option<BodyId>,
    /// It is gone by the end of the tick.
    pub(super) spent: bool,
    pub(crate) life: Timer,
}

impl Shot {
    pub(super) fn stray(&mut self) {
        self.life = Timer::new((STRAY_RANGE / self.cannon.speed).ceil().unsigned_abs());
    }
}

impl Tank {
    /// Where a shot starts. That is inside the tank, so even a wall at point-blank range is hit.
    pub(crate) fn breech(&self, direction: Vec2) -> Rect {
        Rect::centered(self.center() + direction.with_length((self.hitbox.w - SIZE.x) / 2), SIZE)
    }
}

impl Battle {
    pub(crate) fn cannon(&self, tank: &Tank) -> Cannon {
        match tank.malware() {
            Some(kind) => kind.spec().cannon.upgraded(self.loadout(tank)),
            None => self.rules.cannon.upgraded(self.loadout(tank)),
        }
    }

    pub(crate) fn is_loaded(&self, tank: &Tank) -> bool {
        let in_the_air = self.shots.iter().filter(|shot| shot.aimed_by == Some(tank.body));
        !tank.reload.is_running() && (in_the_air.count() as i32) < self.cannon(tank).at_once
    }

    pub(super) fn fire(&mut self, index: usize) -> Result {
        let tank = self.tanks[index];
        if !self.is_loaded(&tank) {
            return Ok(());
        }
        let cannon = self.cannon(&tank);
        let ahead = tank.facing.times(cannon.speed);
        self.launch(tank.side(), cannon, tank.breech(ahead), ahead)?.aimed_by = Some(tank.body);
        let fan = (1..=cannon.fan).flat_map(|step| [step * FAN, -step * FAN]);
        for degrees in fan.chain(cannon.fires_back.then_some(180)) {
            let velocity = ahead.rotate(Angle::degrees(degrees));
            self.launch(tank.side(), cannon, tank.breech(velocity), velocity)?.stray();
        }
        self.tanks[index].reload = Timer::new(cannon.reload.unsigned_abs());
        self.cues.push(Cue::Fired(tank.center() + tank.facing.times(10), tank.side()));
        Ok(())
    }

    /// Adds a shot. This is all that the world needs to know of the rules for shots.
    pub(super) fn launch(
        &mut self,
        side: Side,
        cannon: Cannon,
        hitbox: Rect,
        velocity: Vec2,
    ) -> Result<&mut Shot> {
        let vanish_unless = |other, response| if other { response } else { Response::Vanish };
        let body = Body::new(hitbox)
            .groups(side.shots())
            .response(Response::Ignore)
            .against(group::FIREWALL | group::CORE | side.foe().shots(), Response::Vanish)
            .against(group::HARD, vanish_unless(cannon.bounces > 0, Response::Bounce))
            .against(side.foe().targets(), vanish_unless(cannon.pierces, Response::Cross))
            .velocity(velocity);
        let body = self.field.world.add_body(body.tag(Thing::Shot))?;
        let (index, life) = (self.shots.len(), Timer::new(LIFE));
        self.shots.push(Shot {
            body,
            side,
            hitbox,
            velocity,
            cannon,
            aimed_by: None,
            spent: false,
            life,
        });
        Ok(&mut self.shots[index])
    }

    /// Ages the shots, and turns those that seek.
    pub(super) fn guide_shots(&mut self) -> Result {
        for shot in &mut self.shots {
            shot.spent |= shot.life.tick();
            let prey =
                self.tanks.iter().filter(|tank| tank.side() != shot.side && tank.can_be_hit());
            let ways = prey.map(|tank| tank.center() - shot.hitbox.center());
            let near =
                |way: &Vec2| way.dot(shot.velocity) > Fx::ZERO && way.length() < SEEK_RANGE.into();
            if shot.cannon.seeks
                && let Some(way) = ways.filter(near).min_by_key(|way| way.length())
            {
                let side = shot.velocity.rotate(Angle::degrees(90)).dot(way).signum();
                let turned = shot.velocity.rotate(Angle::degrees(SEEK_TURN * side));
                self.field.world.set_velocity(shot.body, turned.with_length(shot.cannon.speed))?;
            }
        }
        Ok(())
    }
}
