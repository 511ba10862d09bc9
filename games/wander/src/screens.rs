//! Draws the title, and the boxes for a pause, a win and a loss.

use jostle::{Angle, Camera, Canvas, Color, Menu, Movement, Pen, Rect, Vec2};

use crate::hud::{Hint, PEN, panel, rounded_rect};
use crate::palette::{AMBER, CREAM, GOLD, INK, NIGHT, STONE, SURF};
use crate::stage::Stage;

const NAMES: [&str; 3] = ["Fox", "Axolotl", "Owl"];
/// How many ticks the title's backdrop takes to drift there and back.
const DRIFT: u32 = 3600;

/// The logo and the three heroes, over the island's south coast drifting by.
pub(crate) fn title(screen: &mut Canvas, stage: &Stage, picked: usize, best: u32) {
    let (art, bounds, middle) = (&stage.art, stage.level.map().bounds(), screen.size().x / 2);
    let wave = |period: u32| Angle::turns((stage.ticks % period) as i32, period as i32).sin();
    let drift = (stage.ticks % DRIFT).abs_diff(DRIFT / 2) as i32 / 4;
    let focus = Vec2::new(bounds.right() - 170 - drift, bounds.bottom());
    stage.draw(screen, &Camera::new(Rect::at(focus, Vec2::ZERO)).inside(bounds), false);
    screen.sprite(&art.logo, Vec2::new(middle - art.logo.size().x / 2, wave(200) * 2 + 14));

    for (index, hero) in Movement::ALL.into_iter().enumerate() {
        let card = Rect::new(middle - 26 + 58 * (index as i32 - 1), 76, 52, 48);
        let (sheet, gait) = art.heroes.of(hero, false);
        let (card, clip, pen) = if index == picked {
            let raised = card.translate(Vec2::px(0, -3));
            panel(screen, raised);
            (raised, gait, Pen::new(GOLD))
        } else {
            rounded_rect(screen, card, INK);
            rounded_rect(screen, card.grow(-1), NIGHT);
            (card, "idle", Pen::new(STONE))
        };
        screen.sprite(&art.shadow, card.position() + Vec2::px(18, 15));
        screen.sprite(sheet.look(clip, stage.ticks), card.position() + Vec2::px(14, 7));
        screen.text(NAMES[index], card.position() + Vec2::px(26, 34), pen.centered());
    }
    screen.text(Hint::Hero(Movement::ALL[picked]).text(), Vec2::new(middle, 133), PEN.centered());
    if stage.ticks % 60 < 44 {
        screen.text("Press Enter or Start", Vec2::new(middle, 148), PEN.color(GOLD).centered());
    }
    if best > 0 {
        screen.text(format_args!("Best {best}"), Vec2::new(screen.size().x - 6, 6), PEN.right());
    }
    controls(screen);
}

/// The keys, in a strip along the bottom.
pub(crate) fn controls(screen: &mut Canvas) {
    const KEYS: [(&str, &str, i32); 4] = [
        ("Arrows", "move", 46),
        ("Z", "dash", 104),
        ("Shift", "switch", 182),
        ("Enter", "pause", 266),
    ];
    let top = screen.size().y - 14;
    screen.fill_rect(Rect::new(0, top, screen.size().x, 14), INK.alpha(225));
    for (key, action, x) in KEYS {
        screen.text(key, Vec2::new(x, top + 3), Pen::new(SURF).right());
        screen.text(action, Vec2::new(x + 5, top + 3), CREAM);
    }
}

/// Large words above the hero.
pub(crate) fn banner(screen: &mut Canvas, text: &str, color: Color) {
    screen.text(text, Vec2::new(screen.size().x / 2, 38), PEN.color(color).scale(2).centered());
}

/// The three heroes side by side, all in one clip, with the middle one's feet `at` a place.
pub(crate) fn cast(screen: &mut Canvas, stage: &Stage, clip: &str, at: Vec2) {
    for (hero, place) in Movement::ALL.into_iter().zip(0u32..) {
        let (sheet, _) = stage.art.heroes.of(hero, false);
        let feet = at + Vec2::RIGHT * 30 * (place as i32 - 1);
        screen.actor(
            sheet.look(clip, stage.ticks.wrapping_add(10 * place)),
            Rect::at(feet, Vec2::ZERO),
        );
    }
    screen.draw_actors();
}

/// A box with a heading, a line under it and a menu.
pub(crate) struct Dialog<'a> {
    pub(crate) heading: &'a str,
    pub(crate) color: Color,
    pub(crate) line: std::fmt::Arguments<'a>,
    pub(crate) labels: &'a [&'a str],
}

impl Dialog<'_> {
    /// Returns the middle of the box's top edge.
    pub(crate) fn draw(&self, screen: &mut Canvas, menu: &Menu) -> Vec2 {
        let size = Vec2::px(168, 56 + 12 * self.labels.len() as i32);
        let rect = Rect::centered(screen.size() / 2, size);
        let top = Vec2::new(rect.center().x, rect.y);
        screen.fade(INK.alpha(110));
        panel(screen, rect);
        let heading = Pen::new(self.color).scale(2).shadow(INK).centered();
        screen.text(self.heading, top + Vec2::px(0, 10), heading);
        screen.text(self.line, top + Vec2::px(0, 30), Pen::new(SURF).centered());
        screen.fill_rect(Rect::new(rect.x + 16, rect.y + 43, rect.w - 32, 1), AMBER.alpha(120));
        menu.draw(screen, self.labels, top + Vec2::px(0, 49), CREAM, GOLD);
        top
    }
}
