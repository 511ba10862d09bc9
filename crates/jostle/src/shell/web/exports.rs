//! What the page can ask of the game. `web/game.js` has the other side of each function.

use std::cell::RefCell;

use super::page::{self, LocalStorage};
use crate::console::store::Store;
use crate::console::{Console, Request};
use crate::listen::Listening;
use crate::session::Autopilot;
use crate::sound::Frame;
use crate::{App, Button, Buttons, Error, Key, Pad, RunError, Start};

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
    static CONSOLE: RefCell<Option<Console>> = const { RefCell::new(None) };
    static SAMPLES: RefCell<Vec<Frame>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn offer(app: App) {
    APP.set(Some(app));
}

pub(super) fn app() -> Result<App, RunError> {
    let missing = || RunError::Usage("the game's `main` did not call `App::run`".to_owned());
    APP.with_borrow(Option::clone).ok_or_else(missing)
}

/// Does nothing before the game has started.
pub(super) fn with_console<T: Default>(action: impl FnOnce(&mut Console) -> T) -> T {
    CONSOLE.with_borrow_mut(|console| console.as_mut().map(action).unwrap_or_default())
}

#[unsafe(no_mangle)]
extern "C" fn jostle_before_main() {
    page::show_panics();
    jostle_draw::show_warnings_with(page::warn);
}

/// Fails with the error that `main` has just returned.
#[unsafe(no_mangle)]
extern "C" fn jostle_main_failed() {
    const UNSEEN: &str =
        "the game's `main` failed; if it returns a `jostle::Result`, the error shows here";
    page::fail(Error::last_printed().as_deref().unwrap_or(UNSEEN));
}

/// Starts the game afresh, and replies with what the page must know of it. Level 0 is none.
#[unsafe(no_mangle)]
extern "C" fn jostle_start(seed: u64, level: u32, bot: bool, debug: bool) {
    start(seed, level, bot, debug, Console::live);
}

/// Does what `jostle_start` says, with the console that `make` gives.
pub(super) fn start(
    seed: u64,
    level: u32,
    bot: bool,
    debug: bool,
    make: impl FnOnce(&App, Start, Autopilot, Store) -> Result<Console, RunError>,
) {
    let started = app().and_then(|app| {
        let app = if debug { app } else { app.without_debug_keys() };
        let start = Start { level: Some(level).filter(|&level| level > 0), ..Start::new(seed) };
        let store = Store::open(LocalStorage { game: app.storage_name() });
        make(&app, start, Autopilot { bot, ..Autopilot::default() }, store)
    });
    match started {
        Ok(console) => {
            console.session.app.icon.iter().for_each(|icon| page::set_icon(icon));
            page::reply(about(&console.session.app).as_bytes());
            CONSOLE.with_borrow_mut(|slot| match slot {
                Some(old) => old.hand_over(console),
                None => *slot = Some(console),
            });
        }
        Err(error) => page::fail(&error.to_string()),
    }
}

/// What the page must know of a game, as JSON.
fn about(app: &App) -> String {
    let labels = app.touch_labels.iter().map(|(button, label)| (*button as u8, label));
    let about = serde_json::json!({
        "name": app.name,
        "title": app.title,
        "size": app.size,
        "buttons": app.touch_buttons.0,
        "aims": app.touch_aim,
        "labels": labels.collect::<Vec<_>>(),
    });
    about.to_string()
}

/// Runs and shows a frame. Returns 0 if the run is over, 1 to go on, and 2 to sleep until an event.
#[unsafe(no_mangle)]
extern "C" fn jostle_frame(milliseconds: f64) -> u32 {
    with_console(|console| {
        let going_on = console.frame(milliseconds / 1000.0, &page::now);
        let going_on =
            going_on.inspect_err(|error| page::fail(&error.to_string())).unwrap_or(false);
        if !going_on {
            console.close();
        }
        console.take_warnings().iter().for_each(|warning| page::warn(warning));
        page::present(console.screen());
        u32::from(going_on) + u32::from(going_on && console.is_idle())
    })
}

/// Takes the key whose code is in the inbox.
/// Returns 0 if the browser may have the key too, 1 if not, 2 to download the replay, and 3 to pause.
#[unsafe(no_mangle)]
extern "C" fn jostle_key(down: bool) -> u32 {
    let Some(key) = str::from_utf8(&page::received()).ok().and_then(Key::from_code) else {
        return 0;
    };
    with_console(|console| match console.key(key, down) {
        Some(Request::SaveReplay) => 2,
        Some(Request::Leave) => 3,
        _ if console.devices.is_bound(key) || console.is_listened_to(key) => 1,
        _ if matches!(key, Key::F1 | Key::F2 | Key::F3 | Key::F4) => {
            console.session.app.has_key(key).into()
        }
        _ => 0,
    })
}

#[unsafe(no_mangle)]
extern "C" fn jostle_toggle_mute() {
    with_console(Console::toggle_mute);
}

#[unsafe(no_mangle)]
extern "C" fn jostle_is_muted() -> bool {
    with_console(|console| console.is_muted())
}

#[unsafe(no_mangle)]
extern "C" fn jostle_set_full_screen(full_screen: bool) {
    with_console(|console| console.set_full_screen(full_screen));
}

#[unsafe(no_mangle)]
extern "C" fn jostle_is_full_screen() -> bool {
    with_console(|console| console.is_full_screen())
}

#[unsafe(no_mangle)]
extern "C" fn jostle_shows_cursor() -> bool {
    with_console(|console| console.shows_cursor())
}

#[unsafe(no_mangle)]
extern "C" fn jostle_focus(focused: bool) {
    with_console(|console| console.focus(focused));
}

#[unsafe(no_mangle)]
extern "C" fn jostle_touch(buttons: u16, aim_x: f32, aim_y: f32) {
    let pad = Pad { right_stick: stick([aim_x, aim_y]), ..Buttons(buttons).into() };
    with_console(|console| console.devices.touch(pad));
}

#[unsafe(no_mangle)]
extern "C" fn jostle_gamepad(player: usize, buttons: u16, lx: f32, ly: f32, rx: f32, ry: f32) {
    let pad = Pad {
        buttons: Buttons(buttons),
        left_stick: stick([lx, ly]),
        right_stick: stick([rx, ry]),
    };
    with_console(|console| console.devices.gamepad(player, pad));
}

/// The page's sticks go from -1 to 1.
fn stick(axes: [f32; 2]) -> [i8; 2] {
    axes.map(|tilt| (tilt * 127.0) as i8)
}

/// What the game asks for, as bits: 1 for text, 2 for any press, and 4 for the wheel.
#[unsafe(no_mangle)]
extern "C" fn jostle_listening() -> u32 {
    let Listening { text, press, wheel } = with_console(|console| console.devices.listening);
    u32::from(text.is_some()) | u32::from(press) << 1 | u32::from(wheel) << 2
}

/// Where text is typed, in pixels of the frame: the x, y, width or height, for a `part` of 0 to 3.
#[unsafe(no_mangle)]
extern "C" fn jostle_text_area(part: usize) -> i32 {
    let area = with_console(|console| console.devices.listening.text);
    area.map_or(0, |area| [area.x, area.y, area.w, area.h][part % 4].round())
}

/// Takes the inbox as finished text if `kind` is 0, as a composition if 1, and as a key's code if 2.
#[unsafe(no_mangle)]
extern "C" fn jostle_type(kind: u32) {
    let received = page::received();
    let text = str::from_utf8(&received).unwrap_or_default();
    with_console(|console| match (&mut console.devices.typing, kind, Key::from_code(text)) {
        (Some(typing), 0, _) => typing.text(text),
        (Some(typing), 1, _) => typing.compose(text),
        (Some(typing), _, Some(key)) => typing.key(key),
        _ => {}
    });
}

/// The wheel turned by so many notches.
#[unsafe(no_mangle)]
extern "C" fn jostle_wheel(right: f32, down: f32) {
    with_console(|console| console.devices.turn_wheel([right, down]));
}

/// `buttons` is as in a `PointerEvent`.
#[unsafe(no_mangle)]
extern "C" fn jostle_pointer(x: f32, y: f32, buttons: u32) {
    with_console(|console| {
        console.devices.point([x, y].map(|pixel| pixel.floor() as i16));
        console.devices.click(Button::A, buttons & 1 != 0);
        console.devices.click(Button::B, buttons & 2 != 0);
        console.devices.click(Button::X, buttons & 4 != 0);
    });
}

#[unsafe(no_mangle)]
extern "C" fn jostle_sample_rate(rate: u32) {
    with_console(|console| console.speaker.mixer().set_rate(rate));
}

/// Mixes the next `count` frames, which stay where they are until the next call.
#[unsafe(no_mangle)]
extern "C" fn jostle_samples(count: usize) -> *const Frame {
    SAMPLES.with_borrow_mut(|samples| {
        samples.resize(count, [0.0; 2]);
        with_console(|console| console.speaker.mixer().render(samples));
        samples.as_ptr()
    })
}

/// Replies with the JSON that a headless run prints.
#[unsafe(no_mangle)]
extern "C" fn jostle_report() {
    with_console(|console| page::reply(console.report().to_string().as_bytes()));
}

/// Replies with the replay of this run, even after a panic.
#[unsafe(no_mangle)]
extern "C" fn jostle_replay() {
    CONSOLE.with(|console| {
        // SAFETY: the page never calls this from inside another call. So a borrow that is still
        // counted is that of a call which panicked, and will never go on. A panic in the game
        // leaves the record whole.
        let console = unsafe { &*console.as_ptr() };
        if let Some(replay) = console.as_ref().and_then(|console| console.session.record()) {
            page::reply(&replay.to_bytes());
        }
    });
}
