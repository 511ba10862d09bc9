//! One island in play, and the rules of what happens when things meet.

use std::sync::Arc;

use jostle::{
    Button, Camera, EventKind, Events, FlowField, Level, Map, Movement, Rect, Result, Rng, Tick,
    Timer, Vec2,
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

/// How many ticks the world stands still after a blow, to give it weight.
const HIT_STOP: u32 = 4;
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
        let start = level.start(hero::SIZE, Movement::Walk).ok_or("the island has no dry land")?;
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
            camera: Camera::new(Rect::at(start, hero::SIZE)).inside(map.bounds()),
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
    /// answer what they met.
    pub(crate) fn update(&mut self, tick: &mut Tick) {
        if tick.pressed(Button::Select) {
            self.switch_hero(tick);
        }
        if self.hit_stop.is_running() {
            self.hit_stop.tick();
        } else {
            self.hero.steer(&mut self.level.world, tick);
            self.steer_enemies(tick);
            self.level
                .world
                .step(&mut self.events)
                .expect("the edge of the map keeps all in range");
            self.meet_enemies(tick);
            self.meet_gems(tick);
            self.meet_obstacles(tick);
            self.hero.animate(&self.level, &self.art.heroes, &mut self.effects, tick);
        }
        self.idle();
    }

    /// What goes on even when nobody plays, behind the title or the score.
    pub(crate) fn idle(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
        self.effects.update();
        self.hints.update();
        self.camera.follow(self.hero_hitbox());
        for enemy in &mut self.enemies {
            enemy.actor.animator.tick(enemy.sheet(&self.art));
        }
        self.crates.iter_mut().for_each(|each| each.animator.tick(&self.art.wooden_crate));
    }

    /// Ends play: the hero cheers, or vanishes in a puff.
    pub(crate) fn finish(&mut self, won: bool) {
        self.hero.shield = Timer::default();
        self.hero.end_dash();
        if won {
            self.score += HEART_POINTS * self.hero.hearts;
            self.hero.actor.animator.play("cheer");
        } else {
            self.effects.add(Effect::Poof, self.hero_hitbox().center());
        }
    }

    /// One tick after the end of play.
    pub(crate) fn linger(&mut self) {
        self.hero.actor.animator.tick(self.art.heroes.of(self.hero.kind, self.hero.over_water).0);
        self.idle();
    }

    fn switch_hero(&mut self, tick: &mut Tick) {
        if self.hero.can_switch(&self.level) {
            self.hero.switch(&mut self.level.world);
            self.effects.add(Effect::Poof, self.hero_hitbox().position() + Vec2::px(5, 0));
            self.hints.show(Hint::Hero(self.hero.kind));
            tick.play(&sounds::SWITCH);
        } else {
            self.hints.show(Hint::NoRoom);
            tick.play(&sounds::REFUSE);
        }
    }

    fn steer_enemies(&mut self, tick: &mut Tick) {
        let hero = self.hero_hitbox();
        if self.ticks.is_multiple_of(TRAIL_TICKS) {
            self.trail.aim([hero]);
        }
        let prey = Prey { at: hero.center(), trail: &self.trail };
        for enemy in &mut self.enemies {
            enemy.think(&mut self.level.world, &prey, &mut self.rng, tick);
        }
    }

    /// Whether the hero crossed `other` at any moment of this tick, or is still on it.
    fn touches(&self, other: &Actor) -> bool {
        self.reports(EventKind::Enter, other)
            || self.hero_hitbox().overlaps(other.hitbox(&self.level.world))
    }

    fn reports(&self, kind: EventKind, other: &Actor) -> bool {
        let hero = self.hero.actor.body;
        self.events
            .iter()
            .any(|event| event.kind == kind && event.body == hero && event.other == other.body)
    }

    fn meet_enemies(&mut self, tick: &mut Tick) {
        while let Some(index) = self.enemies.iter().position(|enemy| self.touches(&enemy.actor)) {
            let at = self.enemies[index].actor.center(&self.level.world);
            if !self.hero.is_dashing() {
                return self.hurt_hero(at, tick);
            }
            self.enemies.remove(index).actor.despawn(&mut self.level.world);
            self.score += ENEMY_POINTS;
            self.effects.add(Effect::Defeat, at);
            self.camera.shake(2, 8);
            self.hit_stop = Timer::new(HIT_STOP);
            tick.play(&sounds::DEFEAT);
        }
    }

    fn hurt_hero(&mut self, from: Vec2, tick: &mut Tick) {
        if self.hero.shield.is_running() {
            return;
        }
        let at = self.hero_hitbox().center();
        self.hero.hurt(at - from);
        self.effects.add(Effect::Ouch, (at + from) / 2);
        self.camera.shake(4, 14);
        self.hit_stop = Timer::new(HIT_STOP);
        tick.play(&sounds::HURT);
    }

    fn meet_gems(&mut self, tick: &mut Tick) {
        while let Some(index) = self.gems.iter().position(|gem| self.touches(&gem.actor)) {
            if !self.gems[index].is_for(self.hero.kind) {
                return self.hints.show(Hint::Sunken);
            }
            let gem = self.gems.remove(index).actor;
            self.effects.add(Effect::Sparkle, gem.center(&self.level.world));
            gem.despawn(&mut self.level.world);
            self.gems_found += 1;
            self.score += GEM_POINTS;
            tick.play(&sounds::GEM);
        }
    }

    /// The world has done the blocking and the pushing. This only makes them felt.
    fn meet_obstacles(&mut self, tick: &mut Tick) {
        for index in 0..self.crates.len() {
            let touched = self.reports(EventKind::Hit, &self.crates[index]);
            let pushed = touched && self.hero.kind == Movement::Walk;
            self.crates[index].animator.play(if pushed { "slide" } else { "idle" });
            if pushed && self.ticks.is_multiple_of(8) {
                self.effects.add(Effect::Dust, self.crates[index].center(&self.level.world));
                tick.play(&sounds::SCRAPE);
            } else if touched && !pushed {
                self.hints.show(Hint::Heavy);
            }
        }
        let hero = self.hero.actor.body;
        let mut hits =
            self.events.iter().filter(|event| event.kind == EventKind::Hit && event.body == hero);
        if let Some(hit) = hits.find(|hit| self.hero.crashes_into(hit.normal)) {
            self.hero.end_dash();
            self.effects.add(Effect::Bump, self.hero_hitbox().center() - hit.normal * 6);
            self.camera.shake(1, 6);
            tick.play(&sounds::THUD);
        }
    }
}
