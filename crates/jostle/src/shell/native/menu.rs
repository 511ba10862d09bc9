//! A menu of several games, in one window.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use super::desktop;
use super::play::{PlayOptions, any_seed, in_window};
use crate::console::Console;
use crate::console::store::Store;
use crate::session::{Autopilot, Moment};
use crate::{App, Button, Canvas, Color, Device, Game, Labels, Menu, MenuEvent, Pen, Rect};
use crate::{Result, RunError, Sound, Start, Status, Tick, Vec2, Wave};

/// It tells the menu from the games.
const NAME: &str = "(menu)";
const MOVE: Sound = Sound::tone(Wave::Pulse, 880, 50).volume(60);

const INK: Color = Color::hex(0x0d0e14);
const TEXT: Color = Color::hex(0xc9cddb);
const GOLD: Color = Color::hex(0xffd166);
const PANEL_WIDTH: i32 = 112;
const ROW_HEIGHT: i32 = 16;

/// Opens a window with a menu of `games`, behind which each game's bot shows it off.
///
/// Escape leaves a game for the menu, and the menu for good. A lone game starts at once.
///
/// # Errors
///
/// If a game does not start, or there is no display.
pub fn play_menu(title: &str, games: &[App]) -> Result<(), RunError> {
    let options = PlayOptions::default();
    if let [game] = games {
        return options.play(game, options.start()?).map(drop);
    }
    let (heading, apps) = (title.to_owned(), games.to_vec());
    let lobby = App::new(NAME, move |start| Lobby::new(&heading, &apps, start));
    // The window keeps the menu's size, so every game must fit that.
    let side =
        |axis| games.iter().fold(lobby.size[axis], |side: u32, game| side.max(game.size[axis]));
    let [width, height] = [0, 1].map(side);
    let lobby =
        lobby.title(title).size(width, height).levels(games.len() as u32).without_debug_keys();
    let open_menu = |at: usize| {
        let start = Start::default().level(at as u32 + 1);
        Console::live(&lobby, start, Autopilot::default(), Store::default())
    };

    let mut chosen = 0;
    let mut next = |ended: &Console| match &ended.session {
        session if session.app.name != NAME => open_menu(chosen).map(Some),
        session if session.now.tick.quit => {
            chosen = session.now.game.status().level as usize - 1;
            let (game, start) = (&games[chosen], Start::new(any_seed()));
            Console::live(game, start, Autopilot::default(), desktop::store(game)).map(Some)
        }
        _ => Ok(None),
    };
    in_window(open_menu(0)?, &mut next, &options).map(drop)
}

/// The menu is a game too. It quits on a choice, which is its level.
#[derive(Clone)]
struct Lobby {
    heading: String,
    menu: Menu,
    device: Device,
    demos: Vec<Demo>,
}

#[derive(Clone)]
struct Demo {
    title: String,
    first: Moment,
    now: Moment,
    screen: RefCell<Canvas>,
}

impl Lobby {
    fn new(heading: &str, games: &[App], start: &Start) -> Result<Self> {
        let demo = |app: &App| -> Result<Demo, RunError> {
            let first = Moment {
                game: app.begin(&Start::default().level(1))?,
                tick: Tick::new().on_screen(app.size),
            };
            let screen = RefCell::new(Canvas::new(app.size[0], app.size[1]));
            Ok(Demo { title: app.title.clone(), now: first.clone(), first, screen })
        };
        let demos = games.iter().map(demo).collect::<Result<_, _>>()?;
        let rows = Rect::px(4, 64, PANEL_WIDTH - 8, ROW_HEIGHT * games.len() as i32);
        let mut menu = Menu::column(games.len()).within(rows);
        menu.select(start.level.map_or(0, |level| level as usize - 1));
        Ok(Self { heading: heading.to_owned(), menu, device: Device::default(), demos })
    }
}

impl Hash for Lobby {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.menu, self.device).hash(hasher);
    }
}

impl Game for Lobby {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.device = tick.device();
        match self.menu.read(tick) {
            Some(MenuEvent::Moved) => tick.play(&MOVE),
            Some(MenuEvent::Chosen(_)) => tick.quit(),
            _ => {}
        }
        if let Some(Demo { first, now, .. }) = self.demos.get_mut(self.menu.selected()) {
            if now.game.status().phase.is_over() {
                *now = first.clone();
            }
            now.step(now.game.bot().unwrap_or_default())?;
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        let size = screen.size();
        if let Some(demo) = self.demos.get(self.menu.selected()) {
            let mut picture = demo.screen.borrow_mut();
            picture.clear(Color::BLACK);
            demo.now.game.draw(&mut picture);
            let corner = (size + Vec2::px(PANEL_WIDTH, 0) - picture.size()) / 2;
            screen.draw_image(picture.image(), corner);
        }
        screen.fill_rect(Rect::new(0, 0, PANEL_WIDTH, size.y), INK);
        screen.fill_rect(Rect::new(PANEL_WIDTH, 0, 1, size.y), GOLD);

        let (middle, pen) = (PANEL_WIDTH / 2, Pen::new(TEXT).centered());
        screen.text(&self.heading, Vec2::px(middle, 22), pen.color(GOLD).scale(3));
        let titles = self.demos.iter().map(|demo| &demo.title);
        self.menu.draw_labels(screen, titles, pen, GOLD);
        let hint = Vec2::new(middle, size.y - 28);
        let start = Labels::new(self.device, self.bindings()).button(Button::Start);
        screen.text(format_args!("{start} plays\nEsc goes back"), hint, pen.color(TEXT.alpha(140)));
    }

    fn status(&self) -> Status {
        Status::default().level(self.menu.selected() as u32 + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Input, Phase, Run};

    /// Fills the screen with its colour, and a blue that counts the bot's three steps to a win.
    #[derive(Clone, Hash)]
    struct Paint {
        red: u8,
        steps: u8,
    }

    impl Game for Paint {
        fn update(&mut self, tick: &mut Tick) -> Result {
            self.steps += u8::from(tick.held(Button::Right));
            Ok(())
        }

        fn draw(&self, screen: &mut Canvas) {
            screen.clear(Color::rgb(self.red, 0, self.steps));
        }

        fn status(&self) -> Status {
            Status::new(if self.steps == 3 { Phase::Won } else { Phase::Playing })
        }

        fn bot(&self) -> Option<Input> {
            Some(Button::Right.into())
        }
    }

    fn lobby(start: &Start) -> Lobby {
        let games = [10, 20].map(|red| App::new("paint", move |_| Ok(Paint { red, steps: 0 })));
        Lobby::new("Games", &games, start).unwrap()
    }

    #[test]
    fn the_selected_games_bot_plays_behind_the_menu_and_starts_again() {
        let (mut run, mut screen) = (Run::new(lobby(&Start::default())), Canvas::new(320, 180));
        let seen = [":2", "down:1", ":2", ":1", "down:1"].map(|keys| {
            run.keys(keys).unwrap();
            run.game.draw(&mut screen);
            screen.image().get(200, 90).map(|pixel| (pixel.r, pixel.b)).unwrap()
        });
        assert_eq!(seen, [(10, 2), (20, 1), (20, 3), (20, 1), (10, 3)]);
    }

    #[test]
    fn the_menu_opens_on_the_last_game_and_quits_with_the_choice_as_its_level() {
        let (mut lobby, mut tick) = (lobby(&Start::default().level(2)), Tick::new());
        let seen = [Button::B, Button::Up, Button::Start].map(|button| {
            lobby.update(tick.advance(button.into())).unwrap();
            (lobby.status().level, tick.quit)
        });
        assert_eq!(seen, [(2, false), (1, false), (1, true)]);
    }

    #[test]
    fn a_click_on_a_title_starts_that_game() {
        let (mut lobby, mut tick) = (lobby(&Start::default()), Tick::new());
        for input in "@56,88+click:1 :1".parse::<crate::input::Script>().unwrap().inputs([0, 0]) {
            lobby.update(tick.advance(input)).unwrap();
        }
        assert_eq!((lobby.status().level, tick.quit), (2, true));
    }
}
