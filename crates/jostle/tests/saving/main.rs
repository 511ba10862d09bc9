//! Saving a whole game, as a user writes it.

mod damage;
#[allow(dead_code, reason = "its `main` is for the tests of the window and the page")]
#[path = "../games/slots.rs"]
mod game;
mod levels;
mod slots;
mod values;

use jostle::*;

use self::game::{Assets, DIG, Dig};

/// A run that has changed both rooms, and stands in the second.
fn played() -> Run<Dig> {
    let mut run = Run::new(Dig::new(&Assets::usual().unwrap()).unwrap());
    let digs = "y:1 :1 ".repeat(12);
    run.keys(&format!("{digs} right:70 {digs} left+up:3 y:1")).unwrap();
    assert_eq!(run.game.level.map().name(), "east");
    run
}

/// What the next run starts with, once that one has saved slot 1.
fn saved() -> Start {
    let mut run = played();
    run.keys("a:1").unwrap();
    run.next_start()
}

fn picture(game: &impl Game) -> Image {
    let mut screen = Canvas::new(160, 90);
    game.draw(&mut screen);
    screen.into_image()
}
