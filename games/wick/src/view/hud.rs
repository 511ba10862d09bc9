//! What lies over the island during play: the night's gauges, and a corner for each hero.

use jostle::{Canvas, Color, Fx, Pen, Rect, TICKS_PER_SECOND, Vec2};

use super::Scene;
use super::art::Icon;
use super::palette::{AMBER, CREAM, GOLD, INK, LILAC, PLAYERS, RED, SURF};
use super::things::flame_color;
use super::widgets::{PEN, bar, rounded_rect};
use crate::rules::{DAWN, Hero, SCREEN, Upgrade};

/// The size of a hero's corner, in pixels.
const CORNER: Vec2 = Vec2::px(104, 35);
/// The box of the night's gauges.
const GAUGES: Rect = Rect::px(150, 6, 180, 28);
const SHADE: u8 = 215;

impl Scene<'_> {
    pub(crate) fn draw_hud(self, screen: &mut Canvas) {
        let night = self.night;
        let is_own = |seat| self.seat.is_none_or(|own| own == seat);
        if night.party().any(|(seat, _)| is_own(seat) && self.winces(seat)) {
            for inset in 0..6 {
                let frame = Rect::at(Vec2::ZERO, SCREEN).grow(-inset);
                screen.stroke_rect(frame, RED.alpha(200 - 32 * inset as u8));
            }
        }
        bar(screen, Rect::new(0, 0, SCREEN.x, 3), night.progress(), SURF);
        self.draw_gauges(screen);
        for (seat, hero) in night.party() {
            self.draw_corner(screen, seat, hero);
        }
        if let Some(giant) = night.giant() {
            let gauge = Rect::new(GAUGES.x + 12, SCREEN.y - 14, GAUGES.w - 16, 5);
            bar(screen, gauge, giant.vigor(), RED);
            screen.sprite(self.art.icon(Icon::Skull), gauge.position() - Vec2::px(16, 6));
        }
        // The cards lie where the notice would.
        if !night.party().any(|(seat, hero)| is_own(seat) && hero.offer.is_some()) {
            self.view.notice.draw(screen);
        }
        self.draw_markers(screen);
    }

    /// The flame, the time until dawn, the level, and how many creatures there are.
    fn draw_gauges(self, screen: &mut Canvas) {
        let (night, at) = (self.night, |x, y| GAUGES.position() + Vec2::px(x, y));
        rounded_rect(screen, GAUGES, INK.alpha(SHADE));
        let brightness = night.lantern.brightness();
        let color = if night.lantern.hurt.blinks(3) {
            RED
        } else {
            flame_color(brightness, self.view.ticks)
        };
        bar(screen, Rect::at(at(18, 5), Vec2::px(156, 6)), brightness, color);
        screen.sprite(self.art.icon(Icon::Flame), at(1, 0));

        screen.text(format_args!("Level {}", night.level), at(6, 17), SURF);
        let seconds = DAWN.saturating_sub(night.ticks).div_ceil(TICKS_PER_SECOND);
        screen.sprite(self.art.icon(if seconds > 60 { Icon::Moon } else { Icon::Sun }), at(66, 12));
        screen.text(format_args!("{}:{:02}", seconds / 60, seconds % 60), at(84, 17), CREAM);
        screen.sprite(self.art.icon(Icon::Skull), at(132, 12));
        screen.text(night.creatures.len(), at(150, 17), LILAC);
    }

    /// A hero's hearts, weapons and embers.
    fn draw_corner(self, screen: &mut Canvas, seat: usize, hero: &Hero) {
        let left = if seat.is_multiple_of(2) { Fx::px(3) } else { SCREEN.x - CORNER.x - 3 };
        // Online, the engine shows who is there along the bottom.
        let margin = if self.seat.is_some() { 15 } else { 3 };
        let top = if seat < 2 { GAUGES.y } else { SCREEN.y - CORNER.y - margin };
        let at = |x, y| Vec2::new(left + x, top + y);
        rounded_rect(screen, Rect::at(at(0, 0), CORNER), INK.alpha(SHADE));
        screen.fill_rect(Rect::at(at(0, 1), Vec2::new(2, CORNER.y - 2)), PLAYERS[seat]);

        let step = (86 / (hero.most_hearts() as i32 - 1).max(1)).min(10);
        for heart in 0..hero.most_hearts() {
            let look = self.art.hearts[usize::from(heart >= hero.hearts)].look();
            let is_just_lost = heart == hero.hearts && self.winces(seat);
            screen.sprite(
                if is_just_lost { look.flash(CREAM) } else { look },
                at(5 + step * heart as i32, 3),
            );
        }
        let weapons =
            hero.gear.owned().filter(|(upgrade, _)| matches!(upgrade, Upgrade::Weapon(_)));
        for ((weapon, rank), place) in weapons.zip(0..) {
            self.draw_gear(screen, weapon, rank, at(5 + 18 * place, 13));
        }
        let is_full = hero.embers == Hero::MOST_EMBERS && self.view.ticks % 30 < 15;
        screen.sprite(&self.art.embers[2 + usize::from(is_full)], at(86, 14));
        screen.text(
            hero.embers,
            at(90, 24),
            Pen::new(if is_full { CREAM } else { AMBER }).centered(),
        );
    }

    /// An upgrade's icon, with a dot under it for each rank.
    pub(super) fn draw_gear(self, screen: &mut Canvas, upgrade: Upgrade, rank: u32, at: Vec2) {
        screen.sprite(self.art.upgrade(upgrade), at);
        for dot in 0..rank as i32 {
            screen.fill_rect(Rect::at(at + Vec2::px(1 + 3 * dot, 17), Vec2::px(2, 2)), GOLD);
        }
    }

    /// Large words above the heroes.
    pub(super) fn draw_banner(self, screen: &mut Canvas, text: &str, color: Color) {
        screen.text(text, Vec2::new(SCREEN.x / 2, 56), PEN.color(color).scale(3).centered());
    }
}
