//! Tests of the screens, the view and the sound, through the game's own `update` and `draw`.

mod screens;
mod view;

use jostle::{Canvas, Game, Image, Phase, Run, Start};

use crate::Wick;

fn run(start: &Start) -> Run<Wick> {
    Run::from_start(Wick::new(start).unwrap(), start)
}

/// The fox alone, at dusk.
fn dusk() -> Run<Wick> {
    run(&Start::new(1).level(1))
}

fn phase(run: &Run<Wick>) -> Phase {
    run.game.status().phase
}

fn picture(run: &Run<Wick>, seat: Option<usize>) -> Image {
    let mut screen = Canvas::new(480, 270);
    screen.set_seat(seat);
    run.game.draw(&mut screen);
    screen.into_image()
}
