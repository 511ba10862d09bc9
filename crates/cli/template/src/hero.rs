//! The fox, whom the player steers.

use jostle::*;

use crate::assets::OUCH;
use crate::game::Thing;

/// In pixels a tick. A second has 60 ticks.
const SPEED: Fx = Fx::ratio(3, 2);
/// A corner that it clips by up to this many pixels does not stop it.
const NUDGE: Fx = Fx::px(4);
/// For so many ticks after a hit, nothing hurts it.
const SAFE_TICKS: u32 = 90;
const HEARTS: u32 = 3;

#[derive(Clone, Hash)]
pub struct Hero {
    pub body: BodyId,
    pub hearts: u32,
    pub animator: Animator,
    safe: Timer,
}

impl Hero {
    pub fn spawn(world: &mut World<Thing>, hitbox: Rect) -> Result<Self> {
        let body = world.add_body(Movement::Walk.body(hitbox).nudge(NUDGE).tag(Thing::Hero))?;
        Ok(Self { body, hearts: HEARTS, animator: Animator::new(), safe: Timer::default() })
    }

    pub fn hitbox(&self, world: &World<Thing>) -> Rect {
        world.bounds(self.body).expect("the hero is never removed")
    }

    pub fn update(&mut self, world: &mut World<Thing>, sheet: &Sheet, tick: &Tick) -> Result {
        let velocity = tick.direction() * SPEED;
        world.set_velocity(self.body, velocity)?;
        self.animator.steer(velocity, "walk");
        self.animator.tick(sheet);
        self.safe.tick();
        Ok(())
    }

    pub fn hurt(&mut self, tick: &mut Tick) {
        if !self.safe.is_running() {
            self.hearts -= 1;
            self.safe = Timer::new(SAFE_TICKS);
            self.animator.interrupt("hurt", 1);
            tick.play(&OUCH);
        }
    }

    pub fn look<'a>(&self, sheet: &'a Sheet) -> Look<'a> {
        self.animator.look(sheet).alpha(if self.safe.blinks(4) { 96 } else { 255 })
    }
}
