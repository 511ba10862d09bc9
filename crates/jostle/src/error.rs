//! Why a game did not start, or a run did not finish.

use std::io;

use crate::ReplayError;

/// Any error, so that a game's constructor can use `?` on maps, sheets and bodies alike.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// What a game's constructor returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a run did not start, or did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// An option does not fit the game, such as a level that it does not have.
    #[error("{0}")]
    Usage(String),
    /// The game's constructor failed.
    #[error("{0}")]
    Game(Error),
    /// A file could not be read or written. The message names it.
    #[error(transparent)]
    File(#[from] io::Error),
    /// A replay could not be played.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// There is no display, or it failed.
    #[error("cannot open a window: {0}\nAdd --headless to run without one.")]
    Window(String),
}

impl RunError {
    /// What a command exits with: 2 for a wrong call, and otherwise 1.
    pub const fn exit_status(&self) -> u8 {
        if matches!(self, Self::Usage(_)) { 2 } else { 1 }
    }
}
