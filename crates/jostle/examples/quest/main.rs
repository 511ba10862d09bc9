//! A small action RPG, with all that a shipped game needs. This file has its screens.

#![allow(unreachable_pub, reason = "a game is no library")]

mod adventure;
mod assets;
#[cfg(test)]
mod tests;

use jostle::MenuEvent::{Back, Changed, Chosen};
use jostle::*;

use self::{adventure::Adventure, assets::*};

const SLOTS: Save<Adventure> = Save::new("quest", 1);
const BINDINGS: Save<Bindings> = Save::new("bindings", 1);
const ACTIONS: &[(Button, &str)] = &[
    (Button::Up, "Up"),
    (Button::Down, "Down"),
    (Button::Left, "Left"),
    (Button::Right, "Right"),
    (Button::A, "Sword"),
];
const CHOICES: Rect = Rect::px(52, 38, 216, 120);
const MAIN: Screen = Screen::Main(Menu::column(4).within(Rect::px(100, 50, 120, 96)));
const GRID: Menu = Menu::grid(10, 3).within(Rect::px(52, 38, 216, 80));
const NAME: Screen = Screen::Name(TextField::new(Rect::px(110, 60, 100, 18), 12));
const ERRAND: &str = "Slimes have rolled our gem into the cave beyond the wood. Bring it home!";
const THANKS: &str = "You have found the gem! The whole village thanks you.";

#[derive(Clone, Hash)]
struct Quest {
    assets: Assets,
    bindings: Bindings,
    screen: Screen,
    /// Until a game has begun, this has no name, and is only the menus' backdrop.
    adventure: Adventure,
}

#[derive(Clone, Hash)]
enum Screen {
    Play,
    /// The elder's words, and the timer that reveals them.
    Talk(String, Timer),
    Main(Menu),
    Name(TextField),
    /// Each row of the menu loads, saves or deletes one slot. The text is about that slot.
    Slots(Menu, String),
    Options(BindingsMenu),
}

impl Quest {
    fn new(start: &Start) -> Result<Self> {
        let (assets, bindings) = (Assets::read()?, start.load(BINDINGS).unwrap_or_default());
        Ok(Self { adventure: Adventure::new(&assets, "")?, assets, bindings, screen: MAIN })
    }
}

impl Game for Quest {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let Self { assets, bindings, screen, adventure } = self;
        let has_begun = !adventure.name.is_empty();
        tick.fade_to_music(if adventure.is_dark() { &DARK } else { &DAY }, 1000);
        match screen {
            Screen::Play if tick.pressed(Button::Start) => *screen = MAIN,
            Screen::Play => {
                if adventure.update(tick, assets)? {
                    let words = if adventure.has_gem { THANKS } else { ERRAND };
                    let words = format!("“Ça va, {}? {words}”", adventure.name);
                    *screen = Screen::Talk(words, Timer::new(100));
                }
            }
            Screen::Talk(_, timer) if timer.is_running() => _ = timer.tick(),
            Screen::Talk(..) if tick.pressed(Button::A) => *screen = Screen::Play,
            Screen::Talk(..) => {}
            Screen::Main(menu) => match menu.read(tick) {
                Some(Chosen(0) | Back) if has_begun => *screen = Screen::Play,
                Some(Chosen(0)) => *screen = NAME,
                Some(Chosen(1)) => *screen = Screen::Slots(GRID, String::new()),
                Some(Chosen(2)) => *screen = Screen::Options(BindingsMenu::new(CHOICES, ACTIONS)),
                Some(Chosen(_)) => tick.quit(),
                _ => {}
            },
            Screen::Name(field) => match field.read(tick) {
                Some(TextEvent::Done) if !field.text().is_empty() => {
                    (*adventure, *screen) = (Adventure::new(assets, field.text())?, Screen::Play);
                }
                Some(TextEvent::Back) => *screen = MAIN,
                _ => {}
            },
            Screen::Slots(menu, about) => {
                let event = menu.read(tick);
                let slot = SLOTS.slot(menu.selected() as u32 / 3 + 1);
                match event {
                    Some(Chosen(1 | 4 | 7)) if has_begun => {
                        tick.save_with(slot, adventure, assets)?
                    }
                    Some(Chosen(2 | 5 | 8)) => tick.delete(slot),
                    None if !about.is_empty() => return Ok(()),
                    _ => {}
                }
                match (event, tick.load_with(slot, assets)) {
                    (Some(Back | Chosen(9)), _) => *screen = MAIN,
                    (Some(Chosen(0 | 3 | 6)), Ok(Some(it))) => {
                        (*adventure, *screen) = (it, Screen::Play)
                    }
                    (_, Ok(Some(it))) => {
                        *about = format!("{}, in the {}", it.name, it.level.map().name())
                    }
                    (_, Ok(None)) => *about = "—".into(),
                    (_, Err(error)) => *about = error.to_string(),
                }
            }
            Screen::Options(menu) => match menu.read(tick, bindings) {
                Some(Changed) => tick.save(BINDINGS, bindings),
                Some(Back) => *screen = MAIN,
                _ => {}
            },
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        let Self { assets, bindings, adventure, .. } = self;
        let (pen, gold) = (Pen::new(Color::WHITE), Color::hex(0xffd166));
        adventure.draw(screen, assets);
        if !matches!(self.screen, Screen::Play | Screen::Talk(..)) {
            screen.nine_slice(&assets.panel, [4; 4], Rect::px(44, 10, 232, 160));
            screen.text("The Lost Gem", Vec2::px(160, 19), Pen::new(gold).centered().scale(2));
        }
        match &self.screen {
            Screen::Play => {}
            Screen::Talk(words, timer) => {
                screen.nine_slice(&assets.panel, [4; 4], Rect::px(8, 134, 304, 40));
                screen.text(words, Vec2::px(18, 144), pen.wrap(284).reveal(timer.elapsed()));
            }
            Screen::Main(menu) => {
                let play = if adventure.name.is_empty() { "New game" } else { "Go on" };
                menu.draw_labels(screen, [play, "Load and save", "Options", "Quit"], pen, gold);
            }
            Screen::Name(field) => {
                screen.text("What is your name?", Vec2::px(160, 46), pen.centered());
                field.draw(screen, pen, gold);
            }
            Screen::Slots(menu, about) => {
                let row = |slot| ["Load", "Save", "Delete"].map(|verb| format!("{verb} {slot}"));
                menu.draw_labels(screen, (1..=3).flat_map(row).chain(["Back".into()]), pen, gold);
                screen.text(about, Vec2::px(160, 124), pen.centered().wrap(216));
            }
            Screen::Options(menu) => menu.draw(screen, bindings, pen, gold),
        }
    }

    fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    fn status(&self) -> Status {
        let level = self.adventure.level.map().index() as u32 + 1;
        Status::new(Phase::Playing).level(level).player(self.adventure.hitbox())
    }
}

fn main() -> std::process::ExitCode {
    App::new("quest", Quest::new).title("The Lost Gem").escape_presses(Button::Start).run()
}
