//! Why a game did not start, or a run did not finish.

use std::panic::Location;
use std::{fmt, io};

use crate::ReplayError;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// What a game's constructor and its `update` return.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Any error or message, so that a game can use `?` on maps, sheets and bodies alike.
///
/// It prints as its cause. Its `Debug`, which `main` and tests show, adds the line of the `?`.
///
/// ```
/// # use jostle::*;
/// fn hero(level: &mut Level) -> Result<BodyId> {
///     let place = level.start_place(Vec2::px(8, 8), Movement::Walk).ok_or("there is no room")?;
///     Ok(level.world.add_body(Movement::Walk.body(place))?)
/// }
/// ```
pub struct Error(Box<(Cause, &'static Location<'static>)>);

impl Error {
    /// The error that it was made from, to downcast or to hand on.
    pub fn into_cause(self) -> Box<dyn std::error::Error + Send + Sync> {
        self.0.0
    }

    /// The `Debug` text of the error that was printed last.
    #[cfg(target_family = "wasm")]
    pub(crate) fn last_printed() -> Option<String> {
        LAST_PRINTED.take()
    }
}

#[cfg(target_family = "wasm")]
thread_local! {
    /// Rust prints the error that `main` returns, and in a browser that text goes nowhere. This
    /// copy is the only way for the page to show it.
    static LAST_PRINTED: std::cell::Cell<Option<String>> = const { std::cell::Cell::new(None) };
}

// This is why `Error` cannot be a `std::error::Error` itself: it would convert into itself twice.
impl<E: Into<Box<dyn std::error::Error + Send + Sync>>> From<E> for Error {
    #[track_caller]
    fn from(cause: E) -> Self {
        Self(Box::new((cause.into(), Location::caller())))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.0.fmt(f)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = format!("{self} (at {})", self.0.1);
        #[cfg(target_family = "wasm")]
        LAST_PRINTED.set(Some(text.clone()));
        f.write_str(&text)
    }
}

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
    /// The game's `update` failed.
    #[error("at tick {tick}: {error:?}")]
    #[non_exhaustive]
    Update {
        /// The tick that failed, counted from 1.
        tick: u32,
        /// What `update` returned.
        error: Error,
    },
    /// A file could not be read or written. The message names it.
    #[error(transparent)]
    File(#[from] io::Error),
    /// A replay could not be played.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// An online match could not be joined, or could not go on.
    #[error("{0}")]
    Online(String),
    /// There is no display, or it failed.
    #[error("cannot open a window: {0}\nAdd --headless to run without one.")]
    Window(String),
}

/// Tells the user of something that does not stop the game.
pub(crate) fn warn(message: impl fmt::Display) {
    use std::io::Write;
    // With standard error closed, there is no one to tell.
    let _ = writeln!(io::stderr(), "warning: {message}");
}
