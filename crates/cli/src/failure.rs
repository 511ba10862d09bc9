//! How a subcommand fails: one message on standard error, and an exit status.

use std::error::Error;
use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

/// What every subcommand returns.
pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// A message for the user, and the status to exit with.
///
/// `?` turns any error into a failure with status 1, so the error must name its file.
#[derive(Debug)]
pub(crate) struct Failure {
    message: String,
    status: u8,
}

impl Failure {
    /// A bad file or a failed check: status 1.
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), status: 1 }
    }

    /// Like [`Failure::new`], for a cause that does not name its file.
    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.display()))
    }

    /// A wrong call: status 2.
    pub(crate) fn usage(message: impl Display) -> Self {
        Self { status: 2, ..Self::new(message) }
    }

    /// Prints the message, and gives the status.
    pub(crate) fn report(self) -> ExitCode {
        // With standard error closed, the status is all that is left to tell.
        let _ = writeln!(std::io::stderr(), "error: {}", self.message);
        ExitCode::from(self.status)
    }
}

impl<E: Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
