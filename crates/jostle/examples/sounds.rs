//! Sounds are constants, and a menu picks one.

use jostle::*;

const COIN: Sound = Sound::tune(900, &[Track::new(Wave::Pulse, "B5 E6 - -")]);
const JUMP: Sound = Sound::slide(Wave::Square, 220, 660, 120);
const BOOM: Sound = Sound::slide(Wave::Noise, 400, 40, 500);
const EFFECTS: [(&str, Sound); 3] = [("Coin", COIN), ("Jump", JUMP), ("Boom", BOOM)];

/// 360 steps a minute. `-` holds a note, `.` rests, and a short track repeats.
const MUSIC: Sound = Sound::tune(
    360,
    &[
        Track::new(Wave::Triangle, "A3 - C4 E4 | D4 - F4 D4 | G3 - B3 D4 | E4 - . ."),
        Track::new(Wave::Noise, "C3 . C7 .").decay(60),
    ],
);

#[derive(Clone, Hash)]
struct Jukebox(Menu);

impl Game for Jukebox {
    fn update(&mut self, tick: &mut Tick) -> Result {
        tick.music(&MUSIC.volume(40));
        if let Some(MenuEvent::Chosen(choice)) = self.0.read(tick) {
            tick.play(&EFFECTS[choice].1);
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Color::hex(0x211a35));
        let (names, pen) = (EFFECTS.map(|(name, _)| name), Pen::new(Color::WHITE));
        self.0.draw_labels(screen, names, pen.scale(2), Color::hex(0xffe26b));
        screen.text(
            "Click or tap one, or use Up, Down and Space",
            Vec2::px(160, 160),
            pen.centered(),
        );
    }
}

fn main() -> std::process::ExitCode {
    let menu = Menu::column(EFFECTS.len()).within(Rect::px(100, 40, 120, 84));
    App::new("sounds", move |_| Ok(Jukebox(menu))).run()
}
