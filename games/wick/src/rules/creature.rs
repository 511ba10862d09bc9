//! One creature: how it comes, where it heads, and what becomes of it when it is flung.

use jostle::{Angle, BodyId, Filter, Fx, Movement, Rect, Response, Result, Vec2};

use super::bodies::AFLOAT;
use super::{CueKind, Goal, Night, Species, Thing, WALLS, WATER, distance_squared, within};

// In ticks.
/// A creature keeps its course for this long. They take turns, so each tick steers a few of them.
const THINK: u32 = 16;
const DROWN: u8 = 50;
const SWELL: u8 = 50;
const GNAW: u8 = 150;

// In pixels.
/// A mite that is further than this from every hero hurries, and thinks half as often.
const FAR: Fx = Fx::px(160);
/// A creature walks straight at its goal if the path is at most this much longer than it would be
/// on open ground, and nothing stands within [`LOOK_AHEAD`].
const SMALL_DETOUR: Fx = Fx::px(16);
const LOOK_AHEAD: Fx = Fx::px(24);
/// A puffer starts to swell this near to a hero.
const SWELL_RANGE: Fx = Fx::px(26);
/// A beetle leaves the paths this near to the lantern, which is outside the court's walls.
const SIEGE: Fx = Fx::px(136);
/// It gnaws at what is this near to its box.
const JAWS: i32 = 2;

/// How many times its speed a mite in a hurry has.
const HURRY: Fx = Fx::ratio(4, 3);
/// The most that a creature strays from its path, in degrees.
const STRAY: i32 = 32;
/// A slime spends one in this many of its turns in a hop, at this many times its speed.
const HOP: u32 = 3;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Creature {
    pub(crate) kind: Species,
    /// Its centre.
    pub(crate) at: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) health: i32,
    pub(super) full_health: i32,
    /// The ticks for which it still shows that it was hit.
    pub(crate) flash: u8,
    pub(crate) state: State,
    /// A random number, which keeps it out of step with the others.
    pub(crate) phase: u8,
    pub(super) body: BodyId,
}

/// A `u8` is the ticks that are left of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum State {
    Walking,
    /// It is off its feet, so a bank does not stop it.
    Flung(u8),
    /// It is in water, and cannot swim.
    Adrift(u8),
    /// A puffer swells, a beetle gnaws at a wall, or the giant lifts its arms.
    WindingUp(u8),
}

impl Creature {
    pub(crate) fn hitbox(&self) -> Rect {
        self.kind.hitbox(self.at)
    }

    /// The share of its health that is left.
    pub(crate) fn vigor(&self) -> Fx {
        Fx::ratio(self.health.max(0), self.full_health.max(1))
    }

    /// Whether its touch hurts.
    pub(crate) fn is_dangerous(&self) -> bool {
        self.health > 0 && matches!(self.state, State::Walking | State::WindingUp(_))
    }
}

impl Night {
    /// Adds a creature, whose box must be clear of walls there.
    pub(super) fn spawn(&mut self, kind: Species, at: Vec2) -> Result {
        let tag = Thing::Creature(self.creatures.len().try_into()?);
        let health = kind.traits().health * self.toughness() / 100;
        self.creatures.push(Creature {
            kind,
            at,
            velocity: Vec2::ZERO,
            health,
            full_health: health,
            flash: 0,
            state: State::Walking,
            phase: self.rng.bits() as u8,
            body: self.world.add_body(kind.body(at).tag(tag))?,
        });
        self.most_creatures = self.most_creatures.max(self.creatures.len() as u32);
        Ok(())
    }

    /// Before the step: each creature carries on with what it does, or decides anew.
    pub(super) fn steer_creatures(&mut self) -> Result {
        for index in 0..self.creatures.len() {
            let creature = &mut self.creatures[index];
            creature.flash = creature.flash.saturating_sub(1);
            let clock = self.ticks + u32::from(creature.phase);
            match &mut creature.state {
                State::Walking if clock.is_multiple_of(THINK) => {
                    self.think(index, clock / THINK)?
                }
                State::Walking => {}
                State::Flung(_) => self.tumble(index)?,
                State::Adrift(0) => creature.health = 0,
                State::WindingUp(0) if creature.kind == Species::Giant => self.stomp(index)?,
                State::WindingUp(0) if creature.kind == Species::Beetle => {
                    let jaws = creature.hitbox().grow(JAWS);
                    self.smash(jaws)?;
                    self.drive(index, State::Walking, Vec2::ZERO)?;
                }
                State::WindingUp(0) => {
                    creature.health = 0;
                    let (at, radius) = (creature.at, creature.kind.blast_radius());
                    self.hurt_heroes_near(at, radius)?;
                }
                State::Adrift(left) | State::WindingUp(left) => *left -= 1,
            }
        }
        Ok(())
    }

    /// After the step: notes where each creature is, so that nothing else has to ask the world.
    pub(super) fn follow_creatures(&mut self) {
        for creature in &mut self.creatures {
            let half = creature.kind.traits().side / 2;
            if let Some(corner) = self.world.position(creature.body) {
                creature.at = corner + Vec2::px(half, half);
            }
        }
    }

    pub(super) fn drive(&mut self, index: usize, state: State, velocity: Vec2) -> Result {
        let creature = &mut self.creatures[index];
        let is_afoot = |state| !matches!(state, State::Flung(_) | State::Adrift(_));
        let walks = creature.kind.traits().movement == Movement::Walk;
        if is_afoot(state) != is_afoot(creature.state) {
            // Off its feet, it stops neither at a bank nor behind its neighbours.
            let response =
                if walks && is_afoot(state) { Response::Slide } else { Response::Ignore };
            self.world.set_response(creature.body, WATER, response)?;
            self.world.set_queues(creature.body, is_afoot(state) && creature.kind.queues())?;
        }
        (creature.state, creature.velocity) = (state, velocity);
        Ok(self.world.set_velocity(creature.body, velocity)?)
    }

    /// `turn` counts the times that this creature has thought.
    fn think(&mut self, index: usize, turn: u32) -> Result {
        let Creature { kind, at, .. } = self.creatures[index];
        let prey = self.standing().map(|hero| hero.at).min_by_key(|&it| distance_squared(at, it));
        let is_far = prey.is_some_and(|prey| !within(at, prey, FAR));
        let speed = match kind {
            Species::Giant => return self.lead_giant(index, turn),
            Species::Puffer if prey.is_some_and(|prey| within(at, prey, SWELL_RANGE)) => {
                return self.drive(index, State::WindingUp(SWELL), Vec2::ZERO);
            }
            Species::Beetle if within(at, self.lantern.at, SIEGE) => return self.besiege(index),
            Species::Mite if is_far && turn % 2 == 1 => return Ok(()),
            Species::Mite if is_far => kind.speed() * HURRY,
            Species::Slime if turn.is_multiple_of(HOP) => kind.speed() * HOP as i32,
            Species::Slime => Fx::ZERO,
            _ => kind.speed(),
        };
        // A creature that cannot get at any hero goes for the lantern, so no pond is a refuge.
        let hunted = prey.filter(|_| kind.traits().goal == Goal::Hero);
        let speed = if hunted.is_some() { speed * self.pace() } else { speed };
        let way = hunted
            .and_then(|prey| self.way(&self.creatures[index], prey, Goal::Hero))
            .or_else(|| self.way(&self.creatures[index], self.lantern.at, Goal::Lantern));
        self.drive(index, State::Walking, way.unwrap_or(Vec2::ZERO).with_length(speed))
    }

    /// A beetle that is near the lantern makes straight for it, and gnaws through any wall between.
    fn besiege(&mut self, index: usize) -> Result {
        let creature @ Creature { kind, at, .. } = self.creatures[index];
        let (way, walls) = (self.lantern.at - at, Filter::new(WALLS).without_bodies());
        match self.world.cast(creature.hitbox(), way.with_length(JAWS), walls)? {
            Some(_) => self.drive(index, State::WindingUp(GNAW), Vec2::ZERO),
            None => self.drive(index, State::Walking, way.with_length(kind.speed())),
        }
    }

    /// Straight at a target if no detour is called for, and else along the paths.
    fn way(&self, creature: &Creature, target: Vec2, goal: Goal) -> Option<Vec2> {
        let Creature { kind, at, phase, .. } = *creature;
        let (straight, is_wet) = (target - at, kind.traits().movement != Movement::Walk);
        let detour = self.paths.distance(at, goal, is_wet)? - straight.x.abs() - straight.y.abs();
        let is_clear = || {
            let obstacles = Filter::new(kind.obstacles()).without_bodies();
            let ahead = Vec2::ZERO.move_toward(straight, LOOK_AHEAD);
            matches!(self.world.cast(creature.hitbox(), ahead, obstacles), Ok(None))
        };
        if detour <= SMALL_DETOUR && is_clear() {
            return Some(straight);
        }
        // Each strays to a side of its own, or the whole crowd would walk in single file.
        let stray = Angle::degrees(STRAY * (i32::from(phase) - 128) / 128);
        self.paths.way(at, goal, is_wet).map(|way| way.rotate(stray))
    }

    /// A flung creature falls into any water that it cannot swim in, or finds its feet again.
    fn tumble(&mut self, index: usize) -> Result {
        let Creature { kind, at, state, velocity, .. } = self.creatures[index];
        if kind.traits().movement == Movement::Walk && self.island.ground_at(at).is_water() {
            // It leaves the crowd, so that only the stream moves it and no weapon finds it.
            self.world.set_groups(self.creatures[index].body, AFLOAT)?;
            self.cues.push(CueKind::Splash.at(at));
            self.drop_ember(at, kind.traits().embers);
            return self.drive(index, State::Adrift(DROWN), Vec2::ZERO);
        }
        match state {
            State::Flung(left @ 1..) => self.drive(index, State::Flung(left - 1), velocity),
            _ => self.drive(index, State::Walking, Vec2::ZERO),
        }
    }
}
