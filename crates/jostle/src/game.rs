//! The one trait that a game implements.

use std::any::Any;
use std::hash::Hash;

use jostle_draw::Canvas;

use crate::{Binding, DebugView, Input, Result, Status, Tick, state_hash};

/// A game: a plain value, with rules that change it and a way to draw it.
///
/// Keep all that the rules depend on in the value, and use no clocks, globals, floats or hash-map
/// order. Then the same inputs give the same game on every machine, which is all that replays,
/// rewind and tests need. [`check_determinism`](crate::check_determinism) finds a slip.
pub trait Game: Clone + Hash + 'static {
    /// Runs the rules for one tick, a sixtieth of a second.
    ///
    /// # Errors
    ///
    /// An error is a bug in the game, such as the id of a body that is gone. It ends the run, with
    /// the tick and the line of the `?`, and the replay that led to it is saved.
    fn update(&mut self, tick: &mut Tick) -> Result;

    /// Draws the state, on a screen that starts black.
    fn draw(&self, screen: &mut Canvas);

    /// How the game stands. A headless run prints it, and ends when the game is won or lost.
    fn status(&self) -> Status {
        Status::default()
    }

    /// What a built-in player would do now, for `--bot`. `None` if the game has no such player.
    fn bot(&self) -> Option<Input> {
        None
    }

    /// Which keys press which buttons, or aim. It is asked at every tick, so it may follow the state.
    fn bindings(&self) -> &[Binding] {
        Binding::ONE_PLAYER
    }

    /// Shows the game's collision world in the debug view, which F1 opens.
    fn debug(&self, _view: &mut DebugView) {}
}

/// A [`Game`] of any type, so that the shells are compiled once and one program can list games.
pub(crate) trait AnyGame: Any {
    fn update(&mut self, tick: &mut Tick) -> Result;
    fn draw(&self, screen: &mut Canvas);
    fn status(&self) -> Status;
    fn bot(&self) -> Option<Input>;
    fn bindings(&self) -> &[Binding];
    fn debug(&self, view: &mut DebugView);
    fn hash(&self) -> u64;
    fn duplicate(&self) -> Box<dyn AnyGame>;
}

impl<G: Game> AnyGame for G {
    fn update(&mut self, tick: &mut Tick) -> Result {
        Game::update(self, tick)
    }

    fn draw(&self, screen: &mut Canvas) {
        Game::draw(self, screen);
    }

    fn status(&self) -> Status {
        Game::status(self)
    }

    fn bot(&self) -> Option<Input> {
        Game::bot(self)
    }

    fn bindings(&self) -> &[Binding] {
        Game::bindings(self)
    }

    fn debug(&self, view: &mut DebugView) {
        Game::debug(self, view);
    }

    fn hash(&self) -> u64 {
        state_hash(self)
    }

    fn duplicate(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }
}
