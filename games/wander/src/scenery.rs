//! Draws a stage: the island, and everyone on it.

use jostle::{Angle, Camera, Canvas, Color, Fx, Look, Movement, Rect, Sprite, Vec2};

use crate::hero::SHIELD;
use crate::palette::{FOAM, SEA, SURF};
use crate::props::Gem;
use crate::stage::Stage;

/// How far the owl flies above its shadow, in pixels.
const OWL_HEIGHT: i32 = 4;
/// For how many ticks a hurt hero is white, before it blinks.
const HURT_FLASH: u32 = 6;

impl Stage {
    /// Draws from the ground up. The hero is left out of the title's backdrop.
    pub(crate) fn draw(&self, screen: &mut Canvas, camera: &Camera, with_hero: bool) {
        let (art, world) = (&self.art, &self.level.world);
        screen.clear(SEA);
        screen.set_camera(camera);
        self.level.draw(screen, self.ticks);
        self.effects.draw_low(screen);
        for gem in &self.gems {
            self.draw_gem(screen, gem);
        }
        for each in &self.crates {
            stand(
                screen,
                each.animator.look(&art.wooden_crate),
                &art.shadow,
                each.hitbox(world),
                0,
            );
        }
        for enemy in &self.enemies {
            let look = enemy.actor.animator.look(enemy.sheet(art));
            stand(screen, look, &art.shadow, enemy.actor.hitbox(world), enemy.height());
        }
        if with_hero {
            self.draw_hero(screen);
        }
        screen.draw_actors();
        self.level.draw_overlay(screen, self.ticks);
        self.effects.draw_high(screen);
        screen.reset_camera();
    }

    fn draw_hero(&self, screen: &mut Canvas) {
        let (hero, hitbox) = (&self.hero, self.hero_hitbox());
        let look = hero.actor.animator.look(self.art.heroes.of(hero.kind, hero.over_water).0);
        let look = match hero.shield {
            shield if shield.left() > SHIELD - HURT_FLASH => look.flash(Color::WHITE),
            shield if shield.blinks(4) => look.alpha(110),
            _ if hero.is_dashing() => look.flash(Color::WHITE.alpha(70)),
            _ => look,
        };
        match hero.kind {
            _ if hero.is_swimming() => screen.actor(look, hitbox),
            Movement::Fly => stand(screen, look, &self.art.small_shadow, hitbox, OWL_HEIGHT),
            _ => stand(screen, look, &self.art.shadow, hitbox, 0),
        }
    }

    fn draw_gem(&self, screen: &mut Canvas, gem: &Gem) {
        let hitbox = gem.actor.hitbox(&self.level.world);
        let look = self.art.gem.look("idle", self.ticks);
        let bob = Angle::turns((self.ticks % 90) as i32, 90).sin() * 3 / 2;
        if !gem.sunken {
            return stand(screen, look, &self.art.small_shadow, hitbox, bob + 3);
        }
        // Drawn at once and not as an actor, so that all who pass are above it.
        let center = hitbox.center();
        screen.fill_circle(center, 9, SEA.alpha(90));
        screen.sprite(look.flash(SURF.alpha(60)), center - Vec2::new(Fx::px(12) + bob / 2, 16));
        for (across, delay) in [(-4, 0), (3, 25), (-1, 50)] {
            let rise = (self.ticks.wrapping_add(delay) % 75 / 6) as i32;
            screen.stroke_circle(center + Vec2::px(across, -2 - rise), 1 + rise / 7, FOAM);
        }
    }
}

/// Lays a shadow under a hitbox, and stands an actor so many pixels above it.
fn stand(screen: &mut Canvas, look: Look, shadow: &Sprite, hitbox: Rect, height: impl Into<Fx>) {
    let feet = Vec2::new(hitbox.center().x, hitbox.bottom());
    screen.sprite(shadow, feet - Vec2::px(8, 14));
    screen.actor(look.shift(Vec2::UP * height), hitbox);
}
