//! Sound files, through Symphonia. A file is split into its packets when it is read, and those are
//! decoded as it plays.

mod fault;
#[cfg(feature = "ogg")]
mod ogg;
mod packets;
mod pool;
mod stream;
#[cfg(feature = "wav")]
mod wav;

use self::fault::Fault;
use self::packets::Packets;
#[cfg(feature = "wav")]
pub(super) use self::wav::read as wav;
use super::file::{Frames, Recording};

/// Reads a file of the format that its first bytes show.
pub(super) fn any(bytes: &[u8]) -> Result<Packets, Fault> {
    match bytes {
        #[cfg(feature = "ogg")]
        [b'O', b'g', b'g', b'S', ..] => ogg::read(bytes),
        #[cfg(not(feature = "ogg"))]
        [b'O', b'g', b'g', b'S', ..] => Err(Fault::unsupported("it needs jostle's `ogg` feature")),
        #[cfg(feature = "wav")]
        [b'R', b'I', b'F', b'F', ..] => wav(bytes),
        #[cfg(not(feature = "wav"))]
        [b'R', b'I', b'F', b'F', ..] => Err(Fault::unsupported("it needs jostle's `wav` feature")),
        _ => Err(Fault::other_format(bytes, "WAV or Ogg Vorbis")),
    }
}

impl Recording for Packets {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn loop_end(&self) -> u64 {
        self.looped.end
    }

    fn play(&'static self, looped: bool, loop_from: Option<u32>) -> Option<Frames> {
        let start = loop_from.map_or(self.looped.start, u64::from);
        let start = if start < self.looped.end { start } else { 0 };
        let stream = stream::Stream::new(self, looped.then_some(start..self.looped.end))?;
        Some(Box::new(stream))
    }
}
