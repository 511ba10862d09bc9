//! Reading each sound file once.
//!
//! A [`Sound`] is `Copy`, so what it plays is kept until the program ends. The lists here only
//! keep a file from being stored twice, and no game can tell that they are there.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::file::File;
use super::{Sound, Source, decode};
use crate::{AssetError, AssetErrorKind, Files, state_hash};

/// Reads a WAV or Ogg Vorbis file, as the features `wav` and `ogg` allow.
///
/// The file is checked now, and decoded as it plays. It stays in memory until the program ends,
/// and reading it again takes no more.
///
/// ```no_run
/// # use jostle::*;
/// let theme = read_sound("assets/theme.ogg", Disk)?.loop_from(88_200);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
///
/// If the file is missing, damaged or of another format.
pub fn read_sound(path: impl AsRef<Path>, files: impl Files) -> Result<Sound, AssetError> {
    read(path.as_ref(), &files)
}

fn read(path: &Path, files: &dyn Files) -> Result<Sound, AssetError> {
    /// Each file, under the hash of its path and its bytes.
    static KNOWN: Mutex<Vec<(u64, File)>> = Mutex::new(Vec::new());

    let bytes = files.read(path).map_err(|error| {
        let is_too_large = error.kind() == std::io::ErrorKind::FileTooLarge;
        let kind = if is_too_large { AssetErrorKind::TooLarge } else { AssetErrorKind::Missing };
        AssetError::new(kind, path, format!("cannot read it: {error}"))
    })?;
    let name = path.display().to_string();
    let key = state_hash(&(&name, &bytes));
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let file = match known.iter().find(|(other, _)| *other == key) {
        Some(&(_, file)) => file,
        None => {
            let packets =
                decode::any(&bytes).map_err(|it| AssetError::new(it.kind, path, it.cause))?;
            let file = File::Read { path: name.leak(), recording: Box::leak(Box::new(packets)) };
            known.push((key, file));
            file
        }
    };
    Ok(Sound::new(Source::File(file)))
}

/// The recording in the bytes of a [`Sound::wav`].
#[cfg(feature = "wav")]
pub(super) fn included_wav(bytes: &'static [u8]) -> super::file::Outcome {
    static KNOWN: Mutex<Vec<(&[u8], super::file::Outcome)>> = Mutex::new(Vec::new());

    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&(_, outcome)) = known.iter().find(|(other, _)| std::ptr::eq(*other, bytes)) {
        return outcome;
    }
    let outcome: super::file::Outcome = match decode::wav(bytes) {
        Ok(packets) => Ok(Box::leak(Box::new(packets))),
        Err(fault) => Err(fault.cause.leak()),
    };
    known.push((bytes, outcome));
    outcome
}
