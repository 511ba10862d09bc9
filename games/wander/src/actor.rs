//! What the hero, the enemies and the props have in common: a body, and an animation.

use jostle::{Animator, Body, BodyId, Groups, Rect, Vec2, World};

pub(crate) const HERO: Groups = Groups::bit(1);
pub(crate) const ENEMIES: Groups = Groups::bit(2);
pub(crate) const CRATES: Groups = Groups::bit(3);
pub(crate) const GEMS: Groups = Groups::bit(4);

/// Why no call on the world can fail here.
const VALID: &str = "an actor owns its body, which is small, slow and on the map";

#[derive(Clone, Debug, Hash)]
pub(crate) struct Actor {
    pub(crate) body: BodyId,
    pub(crate) animator: Animator,
}

impl Actor {
    pub(crate) fn spawn(world: &mut World, body: Body) -> Self {
        Self { body: world.add_body(body).expect(VALID), animator: Animator::new() }
    }

    pub(crate) fn despawn(&self, world: &mut World) {
        world.remove_body(self.body).expect(VALID);
    }

    pub(crate) fn hitbox(&self, world: &World) -> Rect {
        world.bounds(self.body).expect(VALID)
    }

    pub(crate) fn center(&self, world: &World) -> Vec2 {
        self.hitbox(world).center()
    }

    /// Sets the move that the world's next step will make.
    pub(crate) fn drive(&self, world: &mut World, velocity: Vec2) {
        world.set_velocity(self.body, velocity).expect(VALID);
    }
}
