//! Badges at the screen's edge, which point to what matters and is out of sight.

use jostle::{Canvas, Color, Facing, Look, Vec2};

use super::Scene;
use super::art::{Action, Icon};
use super::palette::{CORAL, DUSK, INK, PLAYERS, RED, SURF};
use super::things::flame_color;

/// How far a badge's centre stays from the screen's sides, and from its top and bottom, in pixels.
const INSET: Vec2 = Vec2::px(22, 50);

impl Scene<'_> {
    pub(super) fn draw_markers(self, screen: &mut Canvas) {
        let Self { night, art, .. } = self;
        let icon = |icon| art.icon(icon).look().centered();
        if let Some(tide) = &night.tide {
            self.point_to(screen, tide.from, art.poses(tide.kind)[0].body.look().centered(), CORAL);
        }
        if let Some(shrine) = &night.shrine {
            self.point_to(screen, shrine.at, icon(Icon::Star), SURF);
        }
        if let Some(giant) = night.giant() {
            self.point_to(screen, giant.at, icon(Icon::Skull), RED);
        }
        for (seat, hero) in night.party() {
            let action = if hero.is_down() { Action::Hurt } else { Action::Idle };
            let calls = hero.is_down() && self.view.ticks % 20 < 10;
            let face = art.hero(hero.kind.into(), Facing::Down, action, 8).centered();
            self.point_to(screen, hero.at, face, if calls { RED } else { PLAYERS[seat] });
        }
        let color = flame_color(night.lantern.brightness(), self.view.ticks);
        let color = if night.lantern.hurt.blinks(3) { RED } else { color };
        self.point_to(screen, night.lantern.at, icon(Icon::Flame), color);
    }

    fn point_to(self, screen: &mut Canvas, target: Vec2, picture: Look, color: Color) {
        let view = self.camera.visible(screen.size());
        if view.contains(target) {
            return;
        }
        let (edge, way) = (screen.size() / 2 - INSET, target - view.center());
        let at = screen.size() / 2 + way / (way.x.abs() / edge.x).max(way.y.abs() / edge.y);
        let arrow = self.art.icon(Icon::Arrow).look().centered().rotate(way.angle()).tint(color);
        screen.sprite(arrow, at + way.with_length(15 + (self.view.ticks / 20 % 2) as i32));
        for (radius, color) in [(12, INK), (11, color), (9, DUSK)] {
            screen.fill_circle(at, radius, color);
        }
        screen.sprite(picture, at);
    }
}
