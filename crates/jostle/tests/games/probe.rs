//! A game for testing shells. It reports its input, hums, and saves its starts and its most taps.
//! It mutes on `b`, pauses on `start`, fails on `x`, and panics on `y`.

use jostle::*;

const STARTS: Save<u32> = Save::new("starts", 1);
const MOST_TAPS: Save<u32> = Save::new("most-taps", 1);
const HUM: Sound = Sound::tune(60, &[Track::new(Wave::Sine, "A4 - - - - - - -")]);

const BINDINGS: &[Binding] = &[
    Binding::new(Key::ArrowDown, Button::Down),
    Binding::new(Key::ArrowRight, Button::Right),
    Binding::new(Key::KeyD, Button::Right),
    Binding::new(Key::KeyZ, Button::A),
    Binding::new(Key::Space, Button::A),
    Binding::new(Key::KeyX, Button::B),
    Binding::new(Key::KeyC, Button::X),
    Binding::new(Key::KeyV, Button::Y),
    Binding::new(Key::ControlLeft, Button::L),
    Binding::new(Key::AltLeft, Button::R),
    Binding::new(Key::Tab, Button::Select),
    Binding::new(Key::Enter, Button::Start),
];

/// PNGs that are unusual, and that every shell must read alike.
const PICTURES: &[(&str, &[u8])] = include_files!(".", ["adler-zero.png", "colour-key.png"]);

#[derive(Clone, Default, Hash)]
struct Probe {
    starts: u32,
    /// How far each player has gone, and how far the first has aimed.
    ways: [Vec2; 3],
    taps: u32,
    clicked: Vec2,
    paused: bool,
    muted: bool,
    device: Device,
    /// How many pixels of each picture are not clear.
    solid_pixels: [u32; 2],
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick) -> Result {
        assert!(!tick.held(Button::Y), "<b>y</b> was pressed");
        if tick.held(Button::X) {
            return Err("x was pressed".into());
        }
        self.ways[0] += tick.direction();
        self.ways[1] += tick.player(1).direction();
        self.ways[2] += tick.player(0).aim();
        self.taps += u32::from(tick.pressed(Button::A));
        self.paused ^= tick.pressed(Button::Start);
        if tick.pointer_buttons().pressed(Button::A) {
            self.clicked = tick.pointer();
        }
        tick.save(STARTS, &self.starts);
        tick.save(MOST_TAPS, &self.taps);
        if tick.pressed(Button::B) {
            tick.set_muted(!tick.is_muted());
        }
        self.muted = tick.is_muted();
        self.device = tick.device();
        tick.music(&HUM);
        Ok(())
    }

    /// A chequerboard, in which uneven or blurred scaling shows.
    fn draw(&self, screen: &mut Canvas) {
        for (index, pixel) in screen.pixels_mut().iter_mut().enumerate() {
            *pixel = Color::hex(if index % 2 == 0 { 0xff_00_00 } else { 0x00_ff_00 });
        }
    }

    fn bindings(&self) -> &[Binding] {
        BINDINGS
    }

    fn status(&self) -> Status {
        Status::new(if self.paused { Phase::Paused } else { Phase::Playing })
            .player(Rect::at(self.ways[0], Vec2::px(1, 1)))
            .with("starts", self.starts)
            .with("second_x", self.ways[1].x.round())
            .with("aim_y", self.ways[2].y.round())
            .with("muted", self.muted)
            .with("by_touch", self.device == Device::Touch)
            .with("taps", self.taps)
            .with("click_x", self.clicked.x.round())
            .with("click_y", self.clicked.y.round())
            .with("adler_zero", self.solid_pixels[0])
            .with("colour_key", self.solid_pixels[1])
    }
}

fn count_solid_pixels((name, bytes): (&str, &[u8])) -> u32 {
    let picture = read_png(name, bytes).unwrap_or_else(|error| panic!("{error}"));
    picture.bytes().chunks(4).map(|pixel| u32::from(pixel[3] != 0)).sum()
}

fn main() -> std::process::ExitCode {
    let solid_pixels = [PICTURES[0], PICTURES[1]].map(count_solid_pixels);
    let new = move |start: &Start| {
        Ok(Probe { starts: start.load(STARTS).unwrap_or(0) + 1, solid_pixels, ..Probe::default() })
    };
    App::new("probe", new)
        .title("</title><b>Probe</b> & co")
        .size(101, 75)
        .players(4)
        .touch_labels(&[(Button::A, "<i>Tap")])
        .merge_saved(MOST_TAPS, u32::max)
        .run()
}
