//! What happens when the hero meets an enemy, a gem, a crate or a wall.

use jostle::{EventKind, Movement, Tick, Timer, Vec2};

use super::{ENEMY_POINTS, GEM_POINTS, Stage};
use crate::actor::Actor;
use crate::effects::Effect;
use crate::hud::Hint;
use crate::sounds;

/// How many ticks the world stands still after a blow, to give it weight.
const HIT_STOP: u32 = 4;

impl Stage {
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

    pub(super) fn meet_enemies(&mut self, tick: &mut Tick) {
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

    pub(super) fn meet_gems(&mut self, tick: &mut Tick) {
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
    pub(super) fn meet_obstacles(&mut self, tick: &mut Tick) {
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
