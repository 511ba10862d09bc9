//! Replays of every format. One that opens must survive being written and read again, and its
//! inputs must be fit to play: here, on all that reads text, presses and four players.

#![no_main]

use jostle::*;

const AREA: Rect = Rect::px(0, 0, 40, 40);

#[derive(Clone, Hash)]
struct Screens(TextField, BindingsMenu, Bindings, Menu);

impl Game for Screens {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.0.read(tick);
        self.1.read(tick, &mut self.2);
        self.3.read(tick);
        assert!(self.0.text().chars().count() <= 8 && !self.0.text().contains(char::is_control));
        assert!(tick.typed(AREA).count() <= 4 && tick.composing().chars().count() <= 64);
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        self.0.draw(screen, Color::WHITE, Color::WHITE);
        self.1.draw(screen, &self.2, Color::WHITE, Color::WHITE);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(replay) = Replay::from_bytes(input) {
        let again = Replay::from_bytes(&replay.to_bytes()).expect("what is written can be read");
        assert!(again.inputs() == replay.inputs());

        let rebind = BindingsMenu::new(AREA, &[(Button::A, "A"), (Button::Up, "Up")]);
        let grid = Menu::grid(5, 3).within(AREA);
        let mut run = Run::new(Screens(TextField::new(AREA, 8), rebind, Bindings::default(), grid));
        replay.inputs().iter().for_each(|&input| run.step(input).expect("the game cannot fail"));
        run.game.draw(&mut Canvas::new(40, 40));
    }
});
