//! Slimes, which hop over land, and bats, which circle over the water and swoop.

use std::ops::Range;

use jostle::{
    Angle, FlowField, Fx, Movement, Rect, Response, Rng, Sheet, Tick, Timer, Vec2, World,
};

use crate::actor::{Actor, CRATES, ENEMIES, GEMS};
use crate::art::Art;
use crate::sounds;

pub(crate) const SIZE: Vec2 = Vec2::px(12, 10);
/// The most that a crowd pushes one of its members, in pixels a tick.
const SOFTNESS: i32 = 1;

// A slime, in pixels.
const SLIME_SIGHT: Fx = Fx::px(88);
const CHASING_HOP: i32 = 26;
const IDLE_HOP: i32 = 12;
const HOP_HEIGHT: i32 = 8;

// A slime, in ticks.
const REST: Range<i32> = 25..70;
const CROUCH: u32 = 18;
const HOP: u32 = 24;

// A bat, in pixels.
const BAT_SIGHT: Fx = Fx::px(64);
const BAT_RANGE: Fx = Fx::px(112);
const BAT_CIRCLE: i32 = 28;
const BAT_HEIGHT: i32 = 6;

// A bat, in pixels a tick.
const CIRCLING_SPEED: Fx = Fx::ratio(3, 4);
const SWOOPING_SPEED: Fx = Fx::ratio(3, 2);

// A bat, in ticks.
const SWOOP: u32 = 60;
const SWOOP_TO_SWOOP: u32 = 100;

/// The share of the way to the velocity that it wants that a bat makes in each tick.
const BAT_AGILITY: Fx = Fx::ratio(1, 14);

#[derive(Clone, Debug, Hash)]
pub(crate) struct Enemy {
    pub(crate) actor: Actor,
    mind: Mind,
    /// How long it goes on with what it is doing.
    timer: Timer,
    velocity: Vec2,
}

#[derive(Clone, Copy, Debug, Hash)]
enum Mind {
    Slime(Hop),
    Bat { roost: Vec2, swooping: bool },
}

#[derive(Clone, Copy, Debug, Hash)]
enum Hop {
    Resting,
    Crouching,
    InTheAir,
}

/// What an enemy knows of the hero.
pub(crate) struct Prey<'a> {
    pub(crate) at: Vec2,
    /// The way there, over land.
    pub(crate) trail: &'a FlowField,
}

impl Enemy {
    pub(crate) fn slime(world: &mut World, center: Vec2) -> Self {
        let body = Movement::Walk.body(Rect::centered(center, SIZE));
        Self::spawn(world, body, Mind::Slime(Hop::Resting))
    }

    pub(crate) fn bat(world: &mut World, roost: Vec2) -> Self {
        let body =
            Movement::Fly.body(Rect::centered(roost, SIZE)).against(CRATES, Response::Ignore);
        Self::spawn(world, body, Mind::Bat { roost, swooping: false })
    }

    fn spawn(world: &mut World, body: jostle::Body, mind: Mind) -> Self {
        let body = body.groups(ENEMIES).against(GEMS, Response::Ignore).soft(SOFTNESS);
        Self {
            actor: Actor::spawn(world, body),
            mind,
            timer: Timer::default(),
            velocity: Vec2::ZERO,
        }
    }

    pub(crate) fn sheet<'a>(&self, art: &'a Art) -> &'a Sheet {
        match self.mind {
            Mind::Slime(_) => &art.slime,
            Mind::Bat { .. } => &art.bat,
        }
    }

    /// How far above its shadow it is drawn.
    pub(crate) fn height(&self) -> Fx {
        let flown = self.timer.progress();
        match self.mind {
            Mind::Slime(Hop::InTheAir) => flown * (Fx::ONE - flown) * (4 * HOP_HEIGHT),
            Mind::Slime(_) => Fx::ZERO,
            Mind::Bat { .. } => Fx::px(BAT_HEIGHT),
        }
    }

    /// Decides this tick's move.
    pub(crate) fn think(&mut self, world: &mut World, prey: &Prey, rng: &mut Rng, tick: &mut Tick) {
        self.timer.tick();
        let hitbox = self.actor.hitbox(world);
        match self.mind {
            Mind::Slime(_) if self.timer.is_running() => {}
            Mind::Slime(hop) => self.hop_on(hop, hitbox, prey, rng, tick),
            Mind::Bat { roost, swooping } => self.fly(roost, swooping, hitbox.center(), prey, tick),
        }
        self.actor.drive(world, self.velocity);
    }

    /// Starts the part of a hop that comes after `hop`.
    fn hop_on(&mut self, hop: Hop, hitbox: Rect, prey: &Prey, rng: &mut Rng, tick: &mut Tick) {
        let (next, clip, ticks) = match hop {
            Hop::Resting => (Hop::Crouching, "crouch", CROUCH),
            Hop::Crouching => (Hop::InTheAir, "hop", HOP),
            Hop::InTheAir => (Hop::Resting, "land", rng.range(REST).unsigned_abs()),
        };
        let has_scent = prey.trail.distance(hitbox).is_some_and(|way| way < SLIME_SIGHT);
        let leap = match next {
            Hop::InTheAir if has_scent => {
                tick.play(&sounds::HOP);
                prey.trail.velocity(hitbox, CHASING_HOP)
            }
            Hop::InTheAir => rng.direction() * IDLE_HOP,
            Hop::Resting | Hop::Crouching => Vec2::ZERO,
        };
        (self.mind, self.timer, self.velocity) =
            (Mind::Slime(next), Timer::new(ticks), leap / HOP as i32);
        self.actor.animator.interrupt(clip, 0);
    }

    fn fly(&mut self, roost: Vec2, mut swooping: bool, at: Vec2, prey: &Prey, tick: &mut Tick) {
        let sees_prey = at.distance(prey.at) < BAT_SIGHT && roost.distance(prey.at) < BAT_RANGE;
        if !self.timer.is_running() && (swooping || sees_prey) {
            swooping = !swooping;
            self.mind = Mind::Bat { roost, swooping };
            self.timer = Timer::new(if swooping { SWOOP } else { SWOOP_TO_SWOOP });
            self.actor.animator.play(if swooping { "swoop" } else { "idle" });
            if swooping {
                tick.play(&sounds::SQUEAK);
            }
        }
        let wanted = if swooping {
            (prey.at - at).with_length(SWOOPING_SPEED)
        } else {
            let ahead = Vec2::from_angle((at - roost).angle() + Angle::degrees(45), BAT_CIRCLE);
            (roost + ahead - at).with_length(CIRCLING_SPEED)
        };
        self.velocity = self.velocity.lerp(wanted, BAT_AGILITY);
    }
}
