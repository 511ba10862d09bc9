//! A game for testing shells. It reports its input, hums, counts its starts, fails on `x`, and
//! panics on `y`.

use jostle::*;

const STARTS: Save<u32> = Save::new("starts", 1);
const HUM: Sound = Sound::tune(60, &[Track::new(Wave::Sine, "A4 - - - - - - -")]);

#[derive(Clone, Default, Hash)]
struct Probe {
    starts: u32,
    /// How far each player has gone, and how far the first has aimed.
    ways: [Vec2; 3],
    taps: u32,
    clicked: Vec2,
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
        if tick.pointer_buttons().pressed(Button::A) {
            self.clicked = tick.pointer();
        }
        tick.save(STARTS, &self.starts);
        tick.music(&HUM);
        Ok(())
    }

    /// A chequerboard, in which uneven or blurred scaling shows.
    fn draw(&self, screen: &mut Canvas) {
        for (index, pixel) in screen.pixels_mut().iter_mut().enumerate() {
            *pixel = Color::hex(if index % 2 == 0 { 0xff_00_00 } else { 0x00_ff_00 });
        }
    }

    fn status(&self) -> Status {
        Status::default()
            .player(Rect::at(self.ways[0], Vec2::px(1, 1)))
            .with("starts", self.starts)
            .with("second_x", self.ways[1].x.round())
            .with("aim_y", self.ways[2].y.round())
            .with("taps", self.taps)
            .with("click_x", self.clicked.x.round())
            .with("click_y", self.clicked.y.round())
    }
}

fn main() -> std::process::ExitCode {
    let new = |start: &Start| {
        Ok(Probe { starts: start.load(STARTS).unwrap_or(0) + 1, ..Probe::default() })
    };
    App::new("probe", new).title("</title><b>Probe</b> & co").size(101, 75).run()
}
