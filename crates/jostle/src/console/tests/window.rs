//! Full screen, the cursor, and the engine's own keys.

use super::*;
use crate::{Color, Replay, Status};

/// Works the full screen with `a` and hides the cursor with `b`. Its score counts presses of
/// `start`, and its lives the ticks that it spent in full screen.
#[derive(Clone, Default, Hash)]
struct Options {
    starts: u32,
    full_ticks: u32,
}

impl Game for Options {
    fn update(&mut self, tick: &mut Tick) -> crate::Result {
        if tick.pressed(Button::A) {
            tick.set_full_screen(!tick.is_full_screen());
        }
        if tick.pressed(Button::B) {
            tick.show_cursor(false);
        }
        self.starts += u32::from(tick.pressed(Button::Start));
        self.full_ticks += u32::from(tick.is_full_screen());
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status::default().score(self.starts).lives(self.full_ticks)
    }
}

fn options() -> App {
    App::new("options", |_| Ok(Options::default())).size(8, 8)
}

/// Presses a key, and says whether the screen is then full. The shell and the game agree.
fn is_full_after(rig: &mut Rig, key: Key) -> bool {
    rig.hold(key, 2);
    rig.wait(2);
    assert_eq!(rig.console.is_full_screen(), rig.console.session.now.tick.is_full_screen());
    rig.console.is_full_screen()
}

#[test]
fn the_players_choice_of_full_screen_outlasts_the_run_and_the_games_default() {
    for (app, default) in [(options(), false), (options().starts_full_screen(), true)] {
        let files = Files::default();
        let mut first = Rig::new(&app, &files);
        assert_eq!(is_full_after(&mut first, Key::ArrowUp), default);
        assert_eq!(is_full_after(&mut first, Key::KeyZ), !default);
        first.console.close();
        assert_eq!(is_full_after(&mut Rig::new(&app, &files), Key::ArrowUp), !default);
    }
}

#[test]
fn a_replay_holds_the_full_screen_and_leaves_the_watchers_window_alone() {
    let mut rig = Rig::new(&options(), &Files::default());
    rig.console.set_full_screen(true);
    let keys = [Key::ArrowUp, Key::KeyZ, Key::F4, Key::KeyZ];
    assert_eq!(keys.map(|key| is_full_after(&mut rig, key)), [true, false, false, true]);
    let bytes = rig.console.session.record().unwrap().to_bytes();
    let playback = Playback::new(&options(), Replay::from_bytes(&bytes).unwrap()).unwrap();
    let mut viewer = Rig { console: Console::new(playback.session, Store::default()), time: 0.0 };
    viewer.wait(rig.place().0);
    assert_eq!(viewer.console.session.report(), rig.console.session.report());
    assert!(!viewer.console.is_full_screen());
}

#[test]
fn a_hidden_cursor_shows_while_the_game_stands_still() {
    let mut rig = Rig::new(&options(), &Files::default());
    assert!(rig.console.shows_cursor());
    rig.hold(Key::KeyX, 2);
    rig.wait(2);
    let shown = [true, false, true].map(|focused| {
        rig.console.focus(focused);
        rig.console.shows_cursor()
    });
    assert_eq!(shown, [false, true, false]);
}

#[test]
fn each_of_the_engines_keys_can_be_turned_off_alone() {
    use Key::*;
    const KEYS: [Key; 11] = [F1, F2, F3, F4, F9, F11, F12, KeyM, Minus, Equal, Escape];
    let outcome = |app: &App, key| {
        let mut rig = Rig::new(app, &Files::default());
        rig.wait(5);
        let request = rig.console.key(key, true);
        rig.wait(2);
        (request, rig.place(), rig.console.screen().clone())
    };
    let app = options().size(64, 32);
    let nothing = outcome(&app, F7);
    for off in KEYS {
        let app = app.clone().without_keys(&[off]);
        assert_eq!(KEYS.map(|key| outcome(&app, key) == nothing), KEYS.map(|key| key == off));
    }
}

#[test]
fn escape_can_press_a_button_beside_the_games_own_keys() {
    let mut rig = Rig::new(&options().escape_presses(Button::Start), &Files::default());
    for key in [Key::Escape, Key::Enter, Key::Escape] {
        assert_eq!(rig.console.key(key, true), None);
        rig.hold(key, 2);
        rig.wait(2);
    }
    assert_eq!(rig.place().1, 3);
}

#[test]
fn an_icon_is_made_square_and_large_in_whole_pixels() {
    let icon = |image: Image| options().icon(&image).icon.unwrap();
    let stripes = icon(Image::from_fn(24, 12, |x, _| Color::rgb(x as u8, 0, 0)));
    let expected = Image::from_fn(240, 240, |x, y| match y {
        60..180 => Color::rgb(x as u8 / 10, 0, 0),
        _ => Color::default(),
    });
    assert!(*stripes == expected);
    assert!(
        *icon(Image::filled(1000, 1000, Color::WHITE)) == Image::filled(256, 256, Color::WHITE)
    );
    assert!(icon(Image::new(0, 0)).pixels().iter().all(|pixel| pixel.a == 0));
}
