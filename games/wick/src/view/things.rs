//! Draws the lantern, the shrines and the embers.

use jostle::{Angle, Canvas, Color, Fx, Rect, Vec2};

use super::Scene;
use super::art::Icon;
use super::palette::{AMBER, CREAM, DUSK, GOLD, RED, SURF};
use super::widgets::{bar, sway};
use crate::rules::{Lantern, Shrine};

/// The point of the lantern's picture that stands on the centre of its body.
const LANTERN_PIVOT: Vec2 = Vec2::px(12, 35);
/// From that point to the foot of the flame.
const WICK: Vec2 = Vec2::px(0, -9);
const GLARE_DOTS: i32 = 40;
/// Below this brightness the flame is in danger.
pub(crate) const LOW_FLAME: Fx = Fx::ratio(1, 4);

impl Scene<'_> {
    pub(super) fn draw_shrines(self, screen: &mut Canvas) {
        for &at in &self.night.island.shrines {
            let is_awake = self.night.shrine.as_ref().is_some_and(|shrine| shrine.at == at);
            screen.sprite(self.art.shrine[usize::from(is_awake)].look().centered(), at);
        }
    }

    /// Dots the edge of the lantern's glare, within which embers are no fuel.
    pub(super) fn draw_glare(self, screen: &mut Canvas) {
        for dot in 0..GLARE_DOTS {
            let way = Vec2::from_angle(Angle::turns(dot, GLARE_DOTS), Lantern::GLARE);
            screen.fill_rect(Rect::centered(self.night.lantern.at + way, Vec2::px(2, 2)), CREAM);
        }
    }

    /// Draws the embers, and the star over the shrine that is awake.
    pub(super) fn draw_embers(self, screen: &mut Canvas) {
        let (view, ticks) = (screen.visible().grow(4), self.view.ticks);
        for ember in self.night.embers.iter().filter(|ember| view.contains(ember.at)) {
            let size = usize::from(ember.worth >= 5) + usize::from(ember.worth >= 25);
            let twinkle = ticks.wrapping_add_signed(ember.at.x.floor() * 7) / 12 % 2;
            screen.sprite(&self.art.embers[2 * size + twinkle as usize], ember.at - Vec2::px(4, 4));
        }
        let Some(&Shrine { at, charge, .. }) = self.night.shrine.as_ref() else { return };
        screen.stroke_circle(
            at,
            12 + (ticks / 4 % 10) as i32,
            SURF.alpha(255 - (ticks / 4 % 10) as u8 * 25),
        );
        let above = at + Vec2::new(0, sway(ticks, 80) * 2 - 22);
        screen.sprite(self.art.icon(Icon::Star).look().centered(), above);
        if charge > 0 {
            let share = Fx::ratio(charge as i32, Shrine::CHARGE as i32);
            bar(screen, Rect::new(at.x - 12, at.y + 14, 24, 3), share, SURF);
        }
    }

    pub(super) fn draw_lantern(self, screen: &mut Canvas) {
        let (lantern, ticks) = (&self.night.lantern, self.view.ticks);
        let (at, brightness) = (lantern.at, lantern.brightness());
        let glass = Rect::at(at + Vec2::px(-7, -24), Vec2::px(14, 16));
        // A hero who stands behind the lantern shows through it.
        let behind = Rect::at(at - Vec2::px(14, 34), Vec2::px(28, 34));
        let hides = self.night.party().any(|(_, hero)| behind.contains(hero.at));
        if !hides {
            screen.fill_rect(glass, DUSK.alpha(200));
            screen.fill_rect(glass, AMBER.alpha((brightness * 130).floor() as u8));
        }
        let flash = RED.alpha(if lantern.hurt.blinks(3) { 170 } else { 0 });
        let look = self.art.lantern.look().pivot(LANTERN_PIVOT).flash(flash);
        screen.sprite(look.alpha(if hides { 150 } else { 255 }), at);
        if lantern.flame > 0 {
            let size = Fx::ratio(2, 5).lerp(Fx::ONE, brightness);
            self.draw_flame(screen, at + WICK, size);
        }
        if self.night.party().next().is_some() && self.night.outcome.is_none() {
            bar(
                screen,
                Rect::new(at.x - 12, at.y + 9, 24, 2),
                brightness,
                flame_color(brightness, ticks),
            );
        }
    }

    /// Draws a flickering flame that stands on `foot`.
    pub(super) fn draw_flame(self, screen: &mut Canvas, foot: Vec2, size: Fx) {
        let frame = &self.art.flame[self.view.ticks as usize / 6 % self.art.flame.len()];
        screen.sprite(frame.look().pivot(Vec2::px(8, 24)).zoom(size), foot);
    }
}

/// The colour of a gauge of the flame, which blinks when that is low.
pub(super) fn flame_color(brightness: Fx, ticks: u32) -> Color {
    match brightness < LOW_FLAME {
        true if ticks % 24 < 12 => RED,
        true => Color::WHITE,
        false => GOLD,
    }
}
