//! Why a sound file cannot be played.

use symphonia::core::errors::Error;

use crate::AssetErrorKind;

/// An `AssetError` that does not know its file's name yet.
pub(in crate::sound) struct Fault {
    pub(in crate::sound) kind: AssetErrorKind,
    pub(in crate::sound) cause: String,
}

impl Fault {
    pub(super) fn invalid(cause: impl Into<String>) -> Self {
        Self { kind: AssetErrorKind::Invalid, cause: cause.into() }
    }

    pub(super) fn unsupported(cause: impl Into<String>) -> Self {
        Self { kind: AssetErrorKind::Unsupported, cause: cause.into() }
    }

    /// Says what a file is instead of the `wanted` formats, where that is a common slip.
    pub(super) fn other_format(bytes: &[u8], wanted: &str) -> Self {
        match bytes {
            [] => Self::invalid("it is empty"),
            _ if bytes.starts_with(b"version https://git-lfs") => {
                Self::invalid("it is a Git LFS pointer, not the sound: run `git lfs pull`")
            }
            [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => {
                Self::unsupported(format!("it is an MP3 file: save it as {wanted}"))
            }
            _ => Self::unsupported(format!("it is not a {wanted} file")),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            // The bytes are in memory, so only their end can stop a read.
            Error::IoError(_) => Self::invalid("it is cut off"),
            Error::DecodeError(cause) => Self::invalid(format!("it is damaged ({cause})")),
            Error::ResetRequired => {
                Self::unsupported("it is several files joined end to end: save it as one")
            }
            other => Self::unsupported(other.to_string()),
        }
    }
}
