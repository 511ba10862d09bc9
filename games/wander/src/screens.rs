//! Draws the title, and the boxes for a pause, a win and a loss.

use std::fmt::Display;

use jostle::{
    Angle, Binding, Button, Camera, Canvas, Color, Device, Labels, Menu, Movement, Pen, Rect, Vec2,
};

use crate::hud::{Hint, PEN, panel, rounded_rect};
use crate::palette::{AMBER, CREAM, GOLD, INK, NIGHT, STONE, SURF};
use crate::stage::Stage;

const NAMES: [&str; 3] = ["Fox", "Axolotl", "Owl"];
/// How many ticks the title's backdrop takes to drift there and back.
const DRIFT: u32 = 3600;
/// The middle of the screen.
const CENTER: [i32; 2] = [160, 90];
/// A dialog's width, the height of its heading and line, and that of each choice, in pixels.
const DIALOG_WIDTH: i32 = 168;
const DIALOG_HEAD: i32 = 46;
const ROW: i32 = 20;

/// The heroes' cards on the title screen.
pub(crate) const CARDS: Menu = Menu::row(NAMES.len()).within(Rect::px(73, 73, 174, 54));

/// The island's south coast, drifting by.
pub(crate) fn backdrop(screen: &mut Canvas, stage: &Stage) {
    let bounds = stage.level.map().bounds();
    let drift = (stage.ticks % DRIFT).abs_diff(DRIFT / 2) as i32 / 4;
    let focus = Vec2::new(bounds.right() - 170 - drift, bounds.bottom());
    stage.draw(screen, &Camera::new(Rect::at(focus, Vec2::ZERO)).inside(bounds), false);
}

/// The logo and the three heroes.
pub(crate) fn title(screen: &mut Canvas, stage: &Stage, menu: &Menu, best: u32, device: Device) {
    let (art, picked, middle) = (&stage.art, menu.selected(), screen.size().x / 2);
    let wave = |period: u32| Angle::turns((stage.ticks % period) as i32, period as i32).sin();
    screen.sprite(&art.logo, Vec2::new(middle - art.logo.size().x / 2, wave(200) * 2 + 14));

    for (index, hero) in Movement::ALL.into_iter().enumerate() {
        let card = menu.area(index).grow(-3);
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
        let (at, pen) = (Vec2::new(middle, 148), PEN.color(GOLD).centered());
        match device {
            Device::Touch => screen.text("Tap a hero", at, pen),
            _ => {
                screen.text(format_args!("Press {}", labels(device).button(Button::Start)), at, pen)
            }
        }
    }
    if best > 0 {
        screen.text(format_args!("Best {best}"), Vec2::new(screen.size().x - 6, 6), PEN.right());
    }
    controls(screen, device);
}

fn labels(device: Device) -> Labels<'static> {
    Labels::new(device, Binding::ONE_PLAYER)
}

/// The controls, in a strip along the bottom. A touch screen needs none: its buttons say what they do.
pub(crate) fn controls(screen: &mut Canvas, device: Device) {
    if device == Device::Touch {
        return;
    }
    let (top, labels) = (screen.size().y - 14, labels(device));
    screen.fill_rect(Rect::new(0, top, screen.size().x, 14), INK.alpha(225));
    let mut entry = |control: &dyn Display, action: &str, x: i32| {
        screen.text(control, Vec2::new(x, top + 3), Pen::new(SURF).right());
        screen.text(action, Vec2::new(x + 5, top + 3), CREAM);
    };
    entry(&labels.directions(), "move", 46);
    entry(&labels.button(Button::A), "dash", 104);
    entry(&labels.button(Button::Select), "switch", 182);
    entry(&labels.button(Button::Start), "pause", 266);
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
    fn frame(choices: usize) -> Rect {
        Rect::centered(
            CENTER.into(),
            Vec2::px(DIALOG_WIDTH, DIALOG_HEAD + ROW * choices as i32 + 6),
        )
    }

    /// The menu of a dialog with so many choices.
    pub(crate) fn menu(choices: usize) -> Menu {
        let Rect { x, y, w, .. } = Self::frame(choices);
        Menu::column(choices).within(Rect::new(
            x + 6,
            y + DIALOG_HEAD,
            w - 12,
            ROW * choices as i32,
        ))
    }

    /// Returns the middle of the box's top edge.
    pub(crate) fn draw(&self, screen: &mut Canvas, menu: &Menu) -> Vec2 {
        let rect = Self::frame(self.labels.len());
        let top = Vec2::new(rect.center().x, rect.y);
        screen.fade(INK.alpha(110));
        panel(screen, rect);
        let heading = Pen::new(self.color).scale(2).shadow(INK).centered();
        screen.text(self.heading, top + Vec2::px(0, 10), heading);
        screen.text(self.line, top + Vec2::px(0, 30), Pen::new(SURF).centered());
        screen.fill_rect(Rect::new(rect.x + 16, rect.y + 43, rect.w - 32, 1), AMBER.alpha(120));
        menu.draw_labels(screen, self.labels, CREAM, GOLD);
        top
    }
}
