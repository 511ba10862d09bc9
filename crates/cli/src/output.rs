//! Where results go: standard output, standard error and files.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::failure::{Failure, Outcome};

/// Prints a result. Unlike `println!`, it does not panic when the reader has left, as `head` does.
pub(crate) fn print_line(line: impl Display) -> Outcome {
    match writeln!(io::stdout().lock(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format_args!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Tells the user of something that does not stop the command.
pub(crate) fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// Writes a file whole or not at all.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Outcome {
    Ok(jostle::cli::write_file(path, bytes)?)
}

/// Refuses an output that would replace one of the files that the command reads.
pub(crate) fn refuse_to_overwrite(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    output: &Path,
) -> Outcome {
    let Ok(real) = output.canonicalize() else { return Ok(()) };
    if inputs.into_iter().any(|input| input.as_ref().canonicalize().is_ok_and(|it| it == real)) {
        let cause = "the command reads this file, so it is not overwritten: pick another name";
        return Err(Failure::in_file(output, cause));
    }
    Ok(())
}
