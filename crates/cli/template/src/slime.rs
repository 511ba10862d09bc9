//! The enemy. It is only a body in the world, with no state of its own.

use jostle::*;

use crate::game::Thing;

/// In pixels a tick.
const SPEED: Fx = Fx::HALF;
/// It turns once in so many ticks, on average.
const TURN_TICKS: u32 = 120;

pub fn body(hitbox: Rect, rng: &mut Rng) -> Body<Thing> {
    let body = Body::new(hitbox).response(Response::Bounce);
    body.velocity(rng.direction() * SPEED).tag(Thing::Slime)
}

pub fn update(world: &mut World<Thing>, slime: BodyId, rng: &mut Rng) -> Result {
    if rng.chance(1, TURN_TICKS) {
        world.set_velocity(slime, rng.direction() * SPEED)?;
    }
    Ok(())
}
