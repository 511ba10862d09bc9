//! A replay that is being played, tick by tick.

use std::fmt;

use jostle_draw::{Canvas, Image};

use crate::error::warn;
use crate::session::Session;
use crate::{App, Replay, RunError, RunReport};

/// A [`Replay`] that is being played, and checked against its recorded hashes at every tick.
///
/// A replay from an older [rules version](App::rules_version) plays without those checks.
///
/// It neither reads nor writes saved data: the replay holds the values that its run started with.
pub struct Playback {
    pub(crate) session: Session,
    screen: Canvas,
}

impl Playback {
    /// Starts `app` as the recorded run started.
    ///
    /// # Errors
    ///
    /// If the replay is of another game, or the game does not start as it did then.
    pub fn new(app: &App, replay: Replay) -> Result<Self, RunError> {
        Session::replay(app, replay, true).map(Self::of)
    }

    /// As [`new`](Self::new), but it plays the inputs whatever becomes of the state. That is how to
    /// try a fix on the replay of a bug.
    ///
    /// # Errors
    ///
    /// If the replay is of another game, or the game cannot start from it.
    pub fn unchecked(app: &App, replay: Replay) -> Result<Self, RunError> {
        Session::replay(app, replay, false).map(Self::of)
    }

    fn of(session: Session) -> Self {
        Self { screen: session.screen(), session }
    }

    /// Whether each state is compared with the recorded one. It is not for a replay of older rules,
    /// nor after [`unchecked`](Self::unchecked).
    pub fn is_checked(&self) -> bool {
        !self.session.is_unchecked()
    }

    /// Runs the next tick. `false` if there is none. A sound that cannot be played is named on
    /// standard error.
    ///
    /// # Errors
    ///
    /// If the game fails, or its state then differs from the recorded one.
    pub fn step(&mut self) -> Result<bool, RunError> {
        let stepped = self.session.advance(None);
        self.session.take_warnings().iter().for_each(warn);
        stepped
    }

    /// Runs all the ticks that are left, and says how the run ended.
    ///
    /// # Errors
    ///
    /// At the first tick that fails, or whose state differs from the recorded one.
    pub fn finish(&mut self) -> Result<RunReport, RunError> {
        while self.step()? {}
        Ok(self.session.report())
    }

    /// Draws the game as it is now.
    pub fn frame(&mut self) -> &Image {
        self.session.draw(&mut self.screen);
        self.screen.image()
    }
}

impl fmt::Debug for Playback {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Playback").field(&self.session.report()).finish()
    }
}
