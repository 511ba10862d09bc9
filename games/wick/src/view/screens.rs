//! Draws the title, the choice of heroes, and the boxes for a pause, a win and a loss.

use std::fmt::Display;

use jostle::{
    Button, Camera, Canvas, Color, Facing, Fx, Labels, Menu, Movement, Pen, Rect, TICKS_PER_SECOND,
    Vec2,
};

use super::Scene;
use super::art::Action;
use super::heroes::outline;
use super::land::noise;
use super::palette::{AMBER, CORAL, CREAM, GOLD, INK, LIME, PLAYERS, STONE, SURF};
use super::widgets::{PEN, panel, rounded_rect, sway};
use crate::lobby::Lobby;
use crate::rules::{Outcome, SCREEN, Species};

/// The middle of the screen's width, in pixels.
const MIDDLE: i32 = 240;
/// How far above the lantern the title looks, in pixels.
const TITLE_LIFT: i32 = 36;
const BUTTON: Vec2 = Vec2::px(140, 38);
/// A dialog's width, the height of what stands above its menu, and that of each choice, in pixels.
const DIALOG_WIDTH: i32 = 260;
const DIALOG_HEAD: i32 = 80;
const ROW: i32 = 28;

/// Each hero's name and gifts, in the order of [`Movement::ALL`].
const HEROES: [(&str, &str); 3] = [
    ("Fox", "The quickest.\nSwings a blade."),
    ("Axolotl", "Swims, with a heart more.\nSends out waves."),
    ("Owl", "Flies over water.\nThrows feathers."),
];

pub(crate) fn title_menu(choices: usize) -> Menu {
    let size = Vec2::new(BUTTON.x * choices as i32, BUTTON.y);
    Menu::row(choices).within(Rect::centered(Vec2::px(MIDDLE, 226), size))
}

pub(crate) fn hero_menu() -> Menu {
    Menu::row(HEROES.len()).within(Rect::px(24, 62, 432, 144))
}

pub(crate) fn dialog_menu(choices: usize) -> Menu {
    let Rect { x, y, w, .. } = dialog_frame(choices);
    Menu::column(choices).within(Rect::new(x + 8, y + DIALOG_HEAD, w - 16, ROW * choices as i32))
}

fn dialog_frame(choices: usize) -> Rect {
    Rect::centered(SCREEN / 2, Vec2::px(DIALOG_WIDTH, DIALOG_HEAD + ROW * choices as i32 + 8))
}

impl Scene<'_> {
    /// The lantern's court at dusk, with eyes that open in the dark round it.
    fn draw_backdrop(self, screen: &mut Canvas) {
        let camera =
            Camera::new(Rect::at(self.night.lantern.at - Vec2::px(0, TITLE_LIFT), Vec2::ZERO));
        Scene { camera: &camera, ..self }.draw_world(screen);
        let lantern = SCREEN / 2 + Vec2::px(0, TITLE_LIFT);
        for pair in 0..140 {
            let at = Vec2::px(noise([pair, 0]) as i32 % 480, noise([pair, 1]) as i32 % 270);
            let time = self.view.ticks as usize % 400 + noise([pair, 2]);
            if time % 400 < 260 && time % 100 > 6 && at.distance(lantern) > Fx::px(130) {
                screen.sprite(&self.art.poses(Species::Mite)[time / 25 % 4].glow, at);
            }
        }
    }

    pub(crate) fn draw_title(self, screen: &mut Canvas, menu: &Menu, choices: &[&str], best: u32) {
        self.draw_backdrop(screen);
        let ticks = self.view.ticks;
        let logo = Vec2::new(MIDDLE - self.art.logo.size().x.floor(), sway(ticks, 200) * 2 + 12);
        screen.sprite(self.art.logo.look().scale(2), logo);
        self.draw_flame(screen, logo + Vec2::px(117, 42), Fx::px(2));

        let places = [(-28, 2, Facing::Right), (0, 22, Facing::Up), (28, -2, Facing::Left)];
        for (hero, (x, y, facing)) in Movement::ALL.into_iter().zip(places) {
            let at = SCREEN / 2 + Vec2::px(x, TITLE_LIFT + y);
            screen.sprite(self.art.shadow.look().centered(), at + Vec2::px(0, 5));
            screen.sprite(self.art.hero(hero.into(), facing, Action::Idle, ticks), at);
        }
        for (index, choice) in choices.iter().enumerate() {
            let (button, is_selected) = (menu.area(index).grow(-3), index == menu.selected());
            panel(screen, button, is_selected.then_some(GOLD));
            let pen = Pen::new(if is_selected { GOLD } else { STONE }).scale(2).centered();
            screen.text(choice, button.center() - Vec2::px(0, 7), pen);
        }
        if best > 0 {
            screen.text(format_args!("Best {best}"), Vec2::new(SCREEN.x - 6, 6), PEN.right());
        }
    }

    pub(crate) fn draw_lobby(self, screen: &mut Canvas, lobby: &Lobby, shares_keys: bool) {
        self.draw_backdrop(screen);
        screen.fade(INK.alpha(130));
        screen.text(
            "Who keeps the flame?",
            Vec2::px(MIDDLE, 26),
            PEN.color(GOLD).scale(2).centered(),
        );
        let is_alone = lobby.players().count() == 1;
        for (index, (hero, (name, gifts))) in Movement::ALL.into_iter().zip(HEROES).enumerate() {
            let here =
                || lobby.players().filter(move |(_, player)| player.menu.selected() == index);
            let chooser = here().find(|&(seat, _)| Some(seat) == self.seat).or(here().next());
            let color = chooser.map(|(seat, _)| if is_alone { GOLD } else { PLAYERS[seat] });
            let card = hero_menu().area(index).grow(-4);
            let at = |y| Vec2::new(card.center().x, card.y + y);
            panel(screen, card, color);
            let action = match chooser {
                Some((_, player)) if player.is_ready => Action::Cheer,
                Some(_) => Action::Move,
                None => Action::Idle,
            };
            screen.fill_circle(at(42), 31, INK);
            let look = self.art.hero(hero.into(), Facing::Down, action, self.view.ticks);
            screen.sprite(look.centered().scale(2), at(41));
            screen.text(
                name,
                at(80),
                Pen::new(color.map_or(STONE, |_| GOLD)).scale(2).shadow(INK).centered(),
            );
            screen.text(gifts, at(103), Pen::new(CREAM).centered());
            for ((seat, player), place) in here().zip(0..).filter(|_| !is_alone) {
                let tag = Rect::new(card.x + 2 + 33 * place, card.bottom() + 3, 31, 13);
                rounded_rect(screen, tag, if player.is_ready { PLAYERS[seat] } else { INK });
                let pen = Pen::new(if player.is_ready { INK } else { PLAYERS[seat] }).centered();
                match Some(seat) == self.seat {
                    true => screen.text("You", tag.center() - Vec2::px(0, 4), pen),
                    false => screen.text(
                        format_args!("P{}", seat + 1),
                        tag.center() - Vec2::px(0, 4),
                        pen,
                    ),
                }
            }
        }
        if shares_keys {
            help(screen, &"P1: WASD and F  ·  P2: Arrows and K  ·  More gamepads: press A to join");
        }
        if lobby.countdown.is_running() {
            let seconds = lobby.countdown.left().div_ceil(TICKS_PER_SECOND);
            screen.text(
                format_args!("Night falls in {seconds}"),
                Vec2::px(MIDDLE, 234),
                PEN.color(LIME).centered(),
            );
        }
    }

    pub(crate) fn draw_pause(self, screen: &mut Canvas, menu: &Menu, choices: &[&str]) {
        let top = dialog(screen, "Paused", CREAM, menu, choices);
        screen.text(
            format_args!("Score {}", self.night.score()),
            top + Vec2::px(0, 38),
            Pen::new(SURF).centered(),
        );
        if let Some((_, hero)) = self.night.party().next() {
            self.draw_owned(screen, hero, top + Vec2::px(0, 51));
        }
    }

    /// Says how the night ended: in large words, and once there is a `menu`, in a box.
    pub(crate) fn draw_ending(
        self,
        screen: &mut Canvas,
        menu: Option<&Menu>,
        choices: &[&str],
        best: u32,
    ) {
        let night = self.night;
        let (heading, color, action) = match night.outcome {
            Some(Outcome::Dawn) => ("Dawn!", GOLD, Action::Cheer),
            Some(Outcome::LanternOut) => ("The flame is out", CORAL, Action::Hurt),
            _ => ("Overrun", CORAL, Action::Hurt),
        };
        let Some(menu) = menu else { return self.draw_banner(screen, heading, color) };
        let top = dialog(screen, heading, color, menu, choices);
        let (seconds, pen) = (night.ticks / TICKS_PER_SECOND, Pen::new(CREAM).centered());
        let (minutes, seconds, kills) = (seconds / 60, seconds % 60, night.kills);
        screen.text(
            format_args!("Lasted {minutes}:{seconds:02}  ·  {kills} creatures felled"),
            top + Vec2::px(0, 43),
            pen,
        );
        screen.text(
            format_args!("Score {}  ·  Best {best}", night.score()),
            top + Vec2::px(0, 58),
            pen.color(SURF),
        );
        let count = night.party().count() as i32;
        for ((seat, hero), place) in night.party().zip(0..) {
            let ticks = self.view.ticks.wrapping_add(9 * seat as u32);
            let look = self.art.hero(hero.kind.into(), Facing::Down, action, ticks);
            let at = top + Vec2::px(15 * (2 * place + 1 - count), -5);
            outline(screen, look, at, PLAYERS[seat]);
            screen.sprite(look, at);
        }
    }

    pub(crate) fn draw_trouble(self, screen: &mut Canvas, trouble: &str) {
        screen.text(
            trouble,
            Vec2::px(MIDDLE, 248),
            PEN.color(CORAL).wrap(2 * MIDDLE - 16).centered(),
        );
    }

    pub(crate) fn draw_controls(self, screen: &mut Canvas, labels: Option<Labels>) {
        let Some(labels) = labels else { return };
        let [pick, pause] = [Button::A, Button::Start].map(|button| labels.button(button));
        let words = format_args!(
            "{}: move  ·  {pick}: pick  ·  {pause}: pause  ·  Weapons fire by themselves",
            labels.directions()
        );
        help(screen, &words);
    }

    /// Darkens the screen while a new one comes in.
    pub(crate) fn draw_fade(self, screen: &mut Canvas, darkness: Fx) {
        screen.fade(INK.alpha((darkness * 255).floor() as u8));
    }
}

/// Says how to play, in a strip along the bottom.
fn help(screen: &mut Canvas, words: &dyn Display) {
    let strip = Rect::new(0, SCREEN.y - 16, SCREEN.x, 16);
    screen.fill_rect(strip, INK.alpha(225));
    screen.text(words, Vec2::new(MIDDLE, strip.y + 4), Pen::new(CREAM).centered());
}

/// Draws a box with a heading and a menu, and returns the middle of its top edge.
fn dialog(screen: &mut Canvas, heading: &str, color: Color, menu: &Menu, choices: &[&str]) -> Vec2 {
    let frame = dialog_frame(choices.len());
    let top = Vec2::new(MIDDLE, frame.y);
    screen.fade(INK.alpha(110));
    panel(screen, frame, Some(CREAM));
    screen.text(heading, top + Vec2::px(0, 14), Pen::new(color).scale(2).shadow(INK).centered());
    screen.fill_rect(
        Rect::new(frame.x + 20, frame.y + DIALOG_HEAD - 5, frame.w - 40, 1),
        AMBER.alpha(120),
    );
    menu.draw_labels(screen, choices, Pen::new(CREAM).scale(2), GOLD);
    top
}
