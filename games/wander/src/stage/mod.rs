//! One island in play: who is on it, and the order of things in a tick.

mod meetings;

use std::sync::Arc;

use jostle::{
    Button, Camera, Events, FlowField, Level, Map, Movement, Rect, Result, Rng, Tick, Timer, Vec2,
};

use crate::actor::Actor;
use crate::art::Art;
use crate::effects::{Effect, Effects};
use crate::enemy::{self, Enemy, Prey};
use crate::hero::{self, Hero};
use crate::hud::{Hint, Hints};
use crate::props::{Gem, spawn_crate};
use crate::sounds;

pub(crate) const GEM_POINTS: u32 = 100;
pub(crate) const ENEMY_POINTS: u32 = 25;
/// For each heart that is left when an island is won.
pub(crate) const HEART_POINTS: u32 = 50;

/// The slimes' way to the hero is worked out anew after so many ticks.
const TRAIL_TICKS: u32 = 15;
/// The spacing of a flow field's nodes, in pixels: half a tile, as a shore blocks by halves.
pub(crate) const PATH_SPACING: i32 = 8;

#[derive(Clone, Debug, Hash)]
pub(crate) struct Stage {
    pub(crate) art: Arc<Art>,
    pub(crate) level: Level,
    pub(crate) hero: Hero,
    pub(crate) enemies: Vec<Enemy>,
    pub(crate) crates: Vec<Actor>,
    /// Those that are still to be found.
    pub(crate) gems: Vec<Gem>,
    pub(crate) gems_found: u32,
    pub(crate) score: u32,
    pub(crate) ticks: u32,
    pub(crate) camera: Camera,
    pub(crate) effects: Effects,
    pub(crate) hints: Hints,
    trail: FlowField,
    rng: Rng,
    hit_stop: Timer,
    /// What the last step reported.
    pub(crate) events: Events,
}

impl Stage {
    /// Fills a map with what its objects call for.
    pub(crate) fn new(art: &Arc<Art>, map: &Map, hero: Movement, rng: Rng) -> Result<Self> {
        let mut level = Level::new(map);
        let start =
            level.start_place(hero::SIZE, Movement::Walk).ok_or("the island has no dry land")?;
        let on_land = |place| level.is_free(place, Movement::Walk);
        let trail = FlowField::new(map.bounds(), enemy::SIZE, PATH_SPACING, on_land)?;

        let places = |class| map.objects_called(class).map(|object| object.bounds().center());
        let gems = places("gem").map(|at| Gem::spawn(&mut level, at)).collect();
        let world = &mut level.world;
        let mut enemies: Vec<_> = places("slime").map(|at| Enemy::slime(world, at)).collect();
        enemies.extend(places("bat").map(|at| Enemy::bat(world, at)));
        Ok(Self {
            art: art.clone(),
            hero: Hero::spawn(world, hero, start),
            crates: places("crate").map(|at| spawn_crate(world, at)).collect(),
            level,
            enemies,
            gems,
            gems_found: 0,
            score: 0,
            ticks: 0,
            camera: Camera::new(start).inside(map.bounds()),
            effects: Effects::new(&art.effects, rng.stream("effects").bits()),
            hints: Hints::default(),
            trail,
            rng,
            hit_stop: Timer::default(),
            events: Events::new(),
        })
    }

    pub(crate) fn hero_hitbox(&self) -> Rect {
        self.hero.actor.hitbox(&self.level.world)
    }

    /// One tick of play: all decide how to move, the world moves them at once, and the rules
    /// answer what they met. `skips` says whether a switch passes over a hero who does not fit.
    pub(crate) fn update(&mut self, tick: &mut Tick, skips: bool) {
        if tick.pressed(Button::Select) {
            self.switch_hero(tick, skips);
        }
        if tick.pressed(Button::A) {
            self.hero.ask_for_dash();
        }
        if self.hit_stop.is_running() {
            self.hit_stop.tick();
        } else {
            self.hero.steer(&mut self.level.world, tick);
            self.step(tick);
            self.meet_enemies(tick);
            self.meet_gems(tick);
            self.meet_obstacles(tick);
            self.hero.animate(&self.level, &self.art.heroes, &mut self.effects, tick);
        }
        self.animate();
    }

    /// Ends play. Either the enemies or the hero vanish in a puff.
    pub(crate) fn finish(&mut self, won: bool) {
        self.hero.shield = Timer::default();
        self.hero.end_dash();
        if !won {
            return self.effects.add(Effect::Poof, self.hero_hitbox().center());
        }
        self.score += HEART_POINTS * self.hero.hearts;
        self.hero.actor.animator.play("cheer");
        for enemy in self.enemies.drain(..) {
            self.effects.add(Effect::Defeat, enemy.actor.center(&self.level.world));
            enemy.actor.despawn(&mut self.level.world);
        }
    }

    /// One tick with no player and no rules, behind the title or the score.
    pub(crate) fn idle(&mut self, tick: &mut Tick) {
        self.hero.actor.drive(&mut self.level.world, Vec2::ZERO);
        self.hero.actor.animator.tick(self.art.heroes.of(self.hero.kind, self.hero.over_water).0);
        self.step(tick);
        self.animate();
    }

    /// Lets the enemies decide, and moves everyone.
    fn step(&mut self, tick: &mut Tick) {
        let hero = self.hero_hitbox();
        if self.ticks.is_multiple_of(TRAIL_TICKS) {
            self.trail.set_goals([hero]);
        }
        let prey = Prey { at: hero.center(), trail: &self.trail };
        for enemy in &mut self.enemies {
            enemy.think(&mut self.level.world, &prey, &mut self.rng, tick);
        }
        self.level.world.step(&mut self.events).expect("the map's edge keeps all in range");
    }

    fn animate(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
        self.effects.tick();
        self.hints.tick();
        self.camera.follow(self.hero_hitbox());
        for enemy in &mut self.enemies {
            enemy.actor.animator.tick(enemy.sheet(&self.art));
        }
        self.crates.iter_mut().for_each(|each| each.animator.tick(&self.art.wooden_crate));
    }

    fn switch_hero(&mut self, tick: &mut Tick, skips: bool) {
        if let Some(kind) = hero::successor(self.hero.kind, self.hero_hitbox(), &self.level, skips)
        {
            self.hero.switch(kind, &mut self.level.world);
            self.effects.add(Effect::Poof, self.hero_hitbox().center() + Vec2::UP * 5);
            self.hints.show(Hint::Hero(self.hero.kind));
            tick.play(&sounds::SWITCH);
        } else {
            self.hints.show(Hint::NoRoom);
            tick.play(&sounds::REFUSE);
        }
    }
}
