//! The player: walking, dashing, being hurt, and switching between the three heroes.

use jostle::{Body, Fx, Level, Movement, Normal, Rect, Response, Tick, Timer, Vec2, World};

use crate::actor::{Actor, ENEMIES, GEMS, HERO};
use crate::costumes::Costumes;
use crate::effects::{Effect, Effects};
use crate::islands::is_water;
use crate::sounds;

pub(crate) const SIZE: Vec2 = Vec2::px(10, 10);
pub(crate) const HEARTS: u32 = 5;

// In pixels a tick.
pub(crate) const SPEED: Fx = Fx::ratio(3, 2);
const DASH_SPEED: Fx = Fx::ratio(7, 2);
const KNOCK_BACK_SPEED: Fx = Fx::px(4);

// In ticks.
const DASH: u32 = 13;
const DASH_TO_DASH: u32 = 26;
/// A press of `a` that comes this much too early still dashes.
const EARLY_PRESS: u32 = 6;
const KNOCK_BACK: u32 = 14;
pub(crate) const SHIELD: u32 = 90;

/// How many pixels the hero sidesteps, unasked, to get round a corner.
const NUDGE: i32 = 5;

/// The hero whose turn comes after this one's.
pub(crate) fn next_hero(hero: Movement) -> Movement {
    match hero {
        Movement::Walk => Movement::Swim,
        Movement::Swim => Movement::Fly,
        Movement::Fly => Movement::Walk,
    }
}

/// The hero that `select` switches to: the next if it fits here, or with `skips`, the one after.
pub(crate) fn successor(
    hero: Movement,
    hitbox: Rect,
    level: &Level,
    skips: bool,
) -> Option<Movement> {
    let others = [next_hero(hero), next_hero(next_hero(hero))];
    others.into_iter().take(1 + usize::from(skips)).find(|&other| level.is_free(hitbox, other))
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Hero {
    pub(crate) actor: Actor,
    pub(crate) kind: Movement,
    pub(crate) hearts: u32,
    pub(crate) over_water: bool,
    /// While it runs, hits are ignored.
    pub(crate) shield: Timer,
    action: Action,
    dash_cooldown: Timer,
    dash_wish: Timer,
}

#[derive(Clone, Copy, Debug, Hash)]
enum Action {
    Free,
    Dashing(Vec2, Timer),
    Reeling(Vec2, Timer),
}

impl Hero {
    pub(crate) fn spawn(world: &mut World, kind: Movement, hitbox: Rect) -> Self {
        Self {
            actor: Actor::spawn(world, body(kind, hitbox)),
            kind,
            hearts: HEARTS,
            over_water: false,
            shield: Timer::default(),
            action: Action::Free,
            dash_cooldown: Timer::default(),
            dash_wish: Timer::default(),
        }
    }

    pub(crate) fn is_dashing(&self) -> bool {
        matches!(self.action, Action::Dashing(..))
    }

    pub(crate) fn can_dash(&self) -> bool {
        matches!(self.action, Action::Free) && !self.dash_cooldown.is_running()
    }

    /// Whether a dash meets a surface head-on, rather than glancing off it.
    pub(crate) fn crashes_into(&self, surface: Normal) -> bool {
        let Action::Dashing(velocity, _) = self.action else { return false };
        velocity.dot(surface * -1) > DASH_SPEED * 7 / 8
    }

    pub(crate) fn end_dash(&mut self) {
        self.action = Action::Free;
    }

    pub(crate) fn is_swimming(&self) -> bool {
        self.kind == Movement::Swim && self.over_water
    }

    pub(crate) fn switch(&mut self, kind: Movement, world: &mut World) {
        let hitbox = self.actor.hitbox(world);
        self.kind = kind;
        self.actor.despawn(world);
        self.actor.body = Actor::spawn(world, body(self.kind, hitbox)).body;
    }

    pub(crate) fn ask_for_dash(&mut self) {
        self.dash_wish = Timer::new(EARLY_PRESS);
    }

    /// Turns the player's buttons into this tick's move.
    pub(crate) fn steer(&mut self, world: &mut World, tick: &mut Tick) {
        self.shield.tick();
        self.dash_cooldown.tick();
        if let Action::Dashing(_, timer) | Action::Reeling(_, timer) = &mut self.action
            && timer.tick()
        {
            self.action = Action::Free;
        }
        if matches!(self.action, Action::Free) {
            self.actor.animator.face(tick.direction());
        }
        if self.dash_wish.is_running() && self.can_dash() {
            let direction = match tick.direction() {
                Vec2::ZERO => self.actor.animator.facing().vector(),
                held => held,
            };
            self.action = Action::Dashing(direction.with_length(DASH_SPEED), Timer::new(DASH));
            self.dash_cooldown = Timer::new(DASH_TO_DASH);
            self.actor.animator.interrupt("dash", 1);
            tick.play(&sounds::DASH);
        }
        self.dash_wish.tick();
        let velocity = match self.action {
            Action::Free => tick.direction() * SPEED,
            Action::Dashing(velocity, _) => velocity,
            Action::Reeling(velocity, timer) => velocity.lerp(Vec2::ZERO, timer.progress()),
        };
        self.actor.drive(world, velocity);
    }

    /// Takes a heart. The knock-back is a move like any other, so it cannot pass a wall.
    pub(crate) fn hurt(&mut self, away: Vec2) {
        let away = if away == Vec2::ZERO { -self.actor.animator.facing().vector() } else { away };
        self.hearts -= 1;
        self.shield = Timer::new(SHIELD);
        self.action = Action::Reeling(away.with_length(KNOCK_BACK_SPEED), Timer::new(KNOCK_BACK));
        self.actor.animator.interrupt("hurt", 2);
    }

    /// After the move: picks the loop, and kicks up dust or water.
    pub(crate) fn animate(
        &mut self,
        level: &Level,
        costumes: &Costumes,
        effects: &mut Effects,
        tick: &mut Tick,
    ) {
        let (center, was_swimming) = (self.actor.center(&level.world), self.is_swimming());
        self.over_water = is_water(level, center);
        let (sheet, gait) = costumes.of(self.kind, self.over_water);
        self.actor.animator.play(if tick.direction() == Vec2::ZERO { "idle" } else { gait });
        self.actor.animator.tick(sheet);

        let leaves_trail = self.is_dashing() && self.dash_cooldown.elapsed().is_multiple_of(3);
        let feet = center - Vec2::px(0, 3);
        if self.is_swimming() != was_swimming {
            effects.add(Effect::Splash, feet);
            tick.play(&sounds::SPLASH);
        } else if leaves_trail {
            effects.add(if self.over_water { Effect::Splash } else { Effect::Dust }, feet);
        }
    }
}

fn body(kind: Movement, hitbox: Rect) -> Body {
    // Two bodies push each other if both have a mass, and only the fox has one.
    let mass = if kind == Movement::Walk { 1 } else { 0 };
    kind.body(hitbox).groups(HERO).against(ENEMIES | GEMS, Response::Cross).nudge(NUDGE).mass(mass)
}
