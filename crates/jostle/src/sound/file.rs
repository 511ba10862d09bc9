//! A sound file, as a small value that can be copied and compared.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::{Location, RefUnwindSafe};

use super::Frame;

/// A file that has been read and checked.
///
/// It is a trait so that a game which reads no file carries no decoder.
pub(super) trait Recording: Sync + RefUnwindSafe {
    /// Frames a second.
    fn rate(&self) -> u32;
    /// The frame before which a loop turns back.
    fn loop_end(&self) -> u64;
    /// Its frames from the start, decoded as they are asked for.
    fn play(&'static self, looped: bool, loop_from: Option<u32>) -> Option<Frames>;
}

pub(super) type Frames = Box<dyn Iterator<Item = Frame> + Send>;
/// A recording, or why there is none.
pub(super) type Outcome = Result<&'static dyn Recording, &'static str>;

#[derive(Clone, Copy)]
pub(super) enum File {
    /// From `read_sound`, which gives one recording for each path and content.
    Read { path: &'static str, recording: &'static dyn Recording },
    /// From `Sound::wav`, which is `const`, and so must leave the reading for later.
    #[cfg_attr(not(feature = "wav"), allow(dead_code, reason = "only `Sound::wav` makes one"))]
    Included {
        bytes: &'static [u8],
        place: &'static Location<'static>,
        read: fn(&'static [u8]) -> Outcome,
    },
}

impl File {
    pub(super) fn recording(self) -> Outcome {
        match self {
            Self::Read { recording, .. } => Ok(recording),
            Self::Included { bytes, read, .. } => read(bytes),
        }
    }

    /// Why it cannot be played, or looped from that frame.
    pub(super) fn fault(self, loop_from: Option<u32>) -> Option<String> {
        match (self.recording().map(Recording::loop_end), loop_from) {
            (Err(cause), _) => Some(format!("{self:?}: {cause}")),
            (Ok(end), Some(start)) if u64::from(start) >= end => {
                Some(format!("{self:?}: it cannot loop from sample {start}, as it ends at {end}"))
            }
            _ => None,
        }
    }
}

/// Music is compared at every tick, so the common case must not read the whole file.
impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Read { recording: a, .. }, Self::Read { recording: b, .. }) => {
                std::ptr::addr_eq(a, b)
            }
            (Self::Included { bytes: a, .. }, Self::Included { bytes: b, .. }) => {
                std::ptr::eq(a, b) || a == b
            }
            _ => false,
        }
    }
}

impl Eq for File {}

/// No rule can depend on what a file holds or on its folder. So only its name is hashed, and a
/// replay outlives a new mix of the music.
impl Hash for File {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if let Self::Read { path, .. } = self {
            path.rsplit(['/', '\\']).next().hash(hasher);
        }
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Read { path, .. } => f.write_str(path),
            Self::Included { place, .. } => write!(f, "the WAV file included at {place}"),
        }
    }
}
