//! A game for testing a shell's stereo sound and its window. Its status counts presses of `start`.
//!
//! `left` and `right` play an effect on that side, `up` starts music with an intro, and `down` asks
//! for a damaged sound. `a` works the full screen, and `b` the cursor.

use jostle::*;

static SOUNDS: &[(&str, &[u8])] = include_folder!("tests/data/sounds");
const DAMAGED: Sound = Sound::wav(b"RIFF");

#[derive(Clone, Hash)]
struct Options {
    /// 441 Hz.
    hit: Sound,
    /// Its loop has 440 Hz at the left and 660 Hz at the right, after an intro of 880 Hz.
    theme: Sound,
    starts: u32,
    full_screen: bool,
    hides_cursor: bool,
}

impl Game for Options {
    fn update(&mut self, tick: &mut Tick) -> Result {
        for (button, pan) in [(Button::Left, -100), (Button::Right, 100)] {
            if tick.pressed(button) {
                tick.play(&self.hit.pan(pan).pitch(50));
            }
        }
        if tick.pressed(Button::Up) {
            tick.music(&self.theme);
        }
        if tick.held(Button::Down) {
            tick.play(&DAMAGED);
        }
        if tick.pressed(Button::A) {
            tick.set_full_screen(!tick.is_full_screen());
        }
        self.full_screen = tick.is_full_screen();
        self.hides_cursor ^= tick.pressed(Button::B);
        tick.show_cursor(!self.hides_cursor);
        self.starts += u32::from(tick.pressed(Button::Start));
        if tick.pressed(Button::Y) {
            tick.quit();
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Color::hex(0x204060));
    }

    fn status(&self) -> Status {
        Status::new(Phase::Playing).with("starts", self.starts).with("full", self.full_screen)
    }
}

fn main() -> Result<std::process::ExitCode> {
    let hit = read_sound("streamed.wav", SOUNDS)?;
    let theme = read_sound("theme.ogg", SOUNDS)?.loop_from(8820);
    let game = Options { hit, theme, starts: 0, full_screen: false, hides_cursor: false };
    let app = App::new("options", move |_| Ok(game.clone()))
        .icon(&Image::from_fn(2, 2, |x, _| Color::hex([0xff_00_00, 0x00_00_ff][x as usize])))
        .escape_presses(Button::Start)
        .without_keys(&[Key::F12, Key::KeyM, Key::F2]);
    Ok(app.run())
}
