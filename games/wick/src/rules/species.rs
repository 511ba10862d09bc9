//! The kinds of creature, and the numbers that set them apart.

use jostle::{Body, Fx, Groups, Movement, Rect, Response, Vec2};

use super::Goal;
use super::bodies::{BOULDERS, CRATES, CROWD, FLOCK, GIANT, HEROES, WALLS, WATER};

/// The most that its neighbours push a creature, in pixels a tick.
const SOFTNESS: Fx = Fx::ONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Species {
    /// The horde: weak, and countless.
    Mite,
    /// Hops, and splits into mites.
    Slime,
    /// Flies over water, crates and the crowd, to the lantern.
    Bat,
    /// Swims, so no stream keeps it off.
    Crab,
    /// Swells beside a hero and bursts, which hurts the horde too.
    Puffer,
    /// Armoured and heavy. It plods to the lantern, and gnaws through the court's walls.
    Beetle,
    /// The boss, who walks through walls.
    Giant,
}

pub(crate) struct Traits {
    /// The side of its box, in pixels.
    pub(crate) side: i32,
    /// In hundredths of a pixel a tick.
    speed: i32,
    /// At dusk, against one hero.
    pub(super) health: i32,
    /// It is flung this many times less far than a mite, and wears a crate this many times as fast.
    pub(super) weight: i32,
    /// What it takes from the lantern, in ticks of burning.
    pub(super) bite: i32,
    /// What the ember that it leaves is worth.
    pub(super) embers: u32,
    pub(crate) movement: Movement,
    pub(crate) goal: Goal,
}

impl Species {
    pub(crate) const ALL: [Self; 7] =
        [Self::Mite, Self::Slime, Self::Bat, Self::Crab, Self::Puffer, Self::Beetle, Self::Giant];

    #[rustfmt::skip]
    pub(crate) const fn traits(self) -> Traits {
        use {Goal::*, Movement::*};
        let (side, speed, health, weight, bite, embers, movement, goal) = match self {
            Self::Mite =>   ( 6, 56,   10, 1,   12,   1, Walk, Hero),
            Self::Slime =>  (10, 45,   30, 1,   60,   3, Walk, Hero),
            Self::Bat =>    ( 8, 70,    6, 1,   90,   2, Fly,  Lantern),
            Self::Crab =>   (10, 75,   26, 2,   60,   3, Swim, Hero),
            Self::Puffer => (10, 65,   18, 1,  150,   4, Walk, Hero),
            Self::Beetle => (14, 28,   70, 4,  500,  15, Walk, Lantern),
            Self::Giant =>  (32, 18,  650, 0,  900, 300, Swim, Lantern),
        };
        Traits { side, speed, health, weight, bite, embers, movement, goal }
    }

    /// In pixels a tick.
    pub(super) const fn speed(self) -> Fx {
        Fx::ratio(self.traits().speed, 100)
    }

    /// How far its burst or its stomp reaches, in pixels.
    pub(crate) const fn blast_radius(self) -> Fx {
        match self {
            Self::Puffer => Fx::px(32),
            Self::Giant => Fx::px(60),
            _ => Fx::ZERO,
        }
    }

    pub(crate) fn hitbox(self, center: Vec2) -> Rect {
        let side = self.traits().side;
        Rect::at(center - Vec2::px(side / 2, side / 2), Vec2::px(side, side))
    }

    /// The solids that stop it.
    pub(super) fn obstacles(self) -> Groups {
        obstacles(self.traits().movement)
    }

    /// Whether it waits for those ahead of it. A beetle shoulders through them.
    pub(super) fn queues(self) -> bool {
        self != Self::Beetle
    }

    /// A crowd is thousands of these. Boxes are the solver's quickest shape, and nobody reads their
    /// hits.
    pub(super) fn body(self, center: Vec2) -> Body {
        let body = Body::new(self.hitbox(center)).response(Response::Ignore).without_events();
        let (group, meets) = match self {
            Self::Giant => return body.groups(GIANT).against(CROWD, Response::Slide).unstoppable(),
            Self::Bat => (FLOCK, FLOCK),
            _ => (CROWD, CROWD | HEROES | CRATES | BOULDERS | GIANT),
        };
        let body =
            body.groups(group).against(meets | self.obstacles(), Response::Slide).soft(SOFTNESS);
        if self.queues() { body.queues() } else { body }
    }
}

/// The solids that stop a hero or a creature who gets about in this way.
pub(super) fn obstacles(movement: Movement) -> Groups {
    if movement == Movement::Walk { WALLS | WATER } else { WALLS }
}
