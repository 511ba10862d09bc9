//! From orders to a tank's turn, velocity and fire.

use jostle::{Button, Controls, Events, Fx, Groups, Rect, Result, Timer, Vec2};

use super::routes::nearest_crossing;
use super::{Battle, Cue, Driver, Tank, group};
use crate::heading::Heading;
use crate::rules::Steering;
use crate::upgrade::{Loadout, Upgrade};

/// Speeds are in pixels a tick.
const PLAYER_SPEED: Fx = Fx::ratio(3, 4);
const TURBO_BONUS: Fx = Fx::ratio(3, 16);
const DASH_SPEED: Fx = Fx::px(3);
const DASH_TICKS: u32 = 11;
/// From the start of one dash to the start of the next.
const DASH_EVERY: u32 = 60;

/// What a driver wants of its tank in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Orders {
    pub(crate) drive: Option<Heading>,
    pub(crate) fire: bool,
    pub(crate) dash: bool,
}

impl Battle {
    /// What a player's buttons ask for.
    pub(crate) fn read(&self, seat: usize, controls: Controls) -> Orders {
        use Button::{Down, Left, Right, Up};
        // Where two directions are held and a tank can take only one, the later press wins.
        let mut ways = [Up, Right, Down, Left].into_iter().zip(Heading::STRAIGHT);
        let pressed = ways.find_map(|(button, way)| controls.pressed(button).then_some(way));
        let latest = pressed.or(self.player(seat).map(|tank| tank.facing)).unwrap_or(Heading::UP);
        Orders {
            drive: Heading::toward(controls.axes().into())
                .map(|wish| self.rules.steering.allow(wish, latest)),
            fire: controls.held(Button::A),
            dash: controls.pressed(Button::B),
        }
    }

    pub(crate) fn loadout(&self, tank: &Tank) -> Loadout {
        match tank.driver {
            Driver::Player(seat) => self.team.players[seat].loadout,
            Driver::Enemy(_) => self.stage.loadout(),
            Driver::Boss(_) => Loadout::default(),
        }
    }

    pub(crate) fn speed(&self, tank: &Tank) -> Fx {
        let base = tank.malware().map_or(PLAYER_SPEED, |kind| kind.spec().speed);
        base + TURBO_BONUS * self.loadout(tank).rank(Upgrade::Turbo)
    }

    pub(super) fn obey(&mut self, index: usize, orders: Orders) -> Result {
        if let Some(heading) = orders.drive.filter(|_| !self.tanks[index].dash.is_running()) {
            self.turn(index, heading)?;
        }
        let speed = orders.drive.map_or(Fx::ZERO, |_| self.speed(&self.tanks[index]));
        let tank = &mut self.tanks[index];
        if orders.dash && self.rules.dash && !tank.winded.is_running() {
            (tank.dash, tank.winded) = (Timer::new(DASH_TICKS), Timer::new(DASH_EVERY));
            self.cues.push(Cue::Dashed);
        }

        let speed = if tank.dash.is_running() { DASH_SPEED } else { speed };
        let target = if tank.can_be_hit() { tank.side().targets() } else { Groups::NONE };
        self.field.world.set_velocity(tank.body, tank.facing.times(speed))?;
        self.field.world.set_groups(tank.body, group::TANK | target)?;
        if orders.fire { self.fire(index) } else { Ok(()) }
    }

    fn turn(&mut self, index: usize, heading: Heading) -> Result {
        let tank = &mut self.tanks[index];
        let is_quarter = heading.is_vertical() != tank.facing.is_vertical();
        tank.facing = heading;
        if is_quarter && self.rules.steering == Steering::Lanes {
            let off = nearest_crossing(tank.hitbox.position()) - tank.hitbox.position();
            let shift =
                if heading.is_vertical() { Vec2::new(off.x, 0) } else { Vec2::new(0, off.y) };
            // A move, not a jump, so that lining up never puts a tank inside anything.
            let moved = self.field.world.move_body(tank.body, shift)?;
            tank.hitbox = Rect::at(moved.position, tank.hitbox.size());
            let events: Events<_> = moved.events().collect();
            events.iter().try_for_each(|event| self.answer(event))?;
        }
        Ok(())
    }

    /// Reads back where the step took each tank and shot.
    pub(super) fn note_positions(&mut self) {
        let world = &self.field.world;
        for tank in &mut self.tanks {
            let now = world.bounds(tank.body).unwrap_or(tank.hitbox);
            let wanted = world.velocity(tank.body).unwrap_or_default().length();
            (tank.motion, tank.hitbox) = (now.position() - tank.hitbox.position(), now);
            tank.mileage += wanted;
            tank.stalled = if tank.motion.length() * 4 < wanted { tank.stalled + 1 } else { 0 };
        }
        for shot in &mut self.shots {
            shot.hitbox = world.bounds(shot.body).unwrap_or(shot.hitbox);
            shot.velocity = world.velocity(shot.body).unwrap_or_default();
        }
    }
}
