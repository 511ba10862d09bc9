//! Crates to push, and gems to find.

use jostle::{Body, Level, Movement, Rect, Response, Vec2, World};

use crate::actor::{Actor, CRATES, GEMS};
use crate::islands::is_water;

const CRATE_SIZE: Vec2 = Vec2::px(14, 12);
const GEM_SIZE: Vec2 = Vec2::px(12, 12);

/// A crate weighs as much as the fox, so the two move at half its speed.
pub(crate) fn spawn_crate(world: &mut World, center: Vec2) -> Actor {
    let body = Movement::Walk.body(Rect::centered(center, CRATE_SIZE));
    Actor::spawn(world, body.groups(CRATES).against(GEMS, Response::Ignore).mass(1))
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Gem {
    pub(crate) actor: Actor,
    /// It lies under water, where only the swimmer reaches.
    pub(crate) sunken: bool,
}

impl Gem {
    pub(crate) fn spawn(level: &mut Level, center: Vec2) -> Self {
        let body =
            Body::new(Rect::centered(center, GEM_SIZE)).groups(GEMS).response(Response::Ignore);
        Self { sunken: is_water(level, center), actor: Actor::spawn(&mut level.world, body) }
    }

    pub(crate) fn is_for(&self, hero: Movement) -> bool {
        !self.sunken || hero == Movement::Swim
    }
}
