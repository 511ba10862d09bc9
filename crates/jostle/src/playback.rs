//! A replay that is being played, tick by tick.

use std::fmt;

use jostle_draw::{Canvas, Image};

use crate::session::Session;
use crate::{App, Replay, RunError, RunReport};

/// A [`Replay`] that is being played, and checked against its recorded hashes at every tick.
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
        let session = Session::replay(app, replay)?;
        Ok(Self { screen: session.screen(), session })
    }

    /// Runs the next tick. `false` if there is none.
    ///
    /// # Errors
    ///
    /// If the game fails, or its state then differs from the recorded one.
    pub fn step(&mut self) -> Result<bool, RunError> {
        self.session.advance(None)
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
