//! Decoders that are kept for the next sound.
//!
//! Setting up a Vorbis decoder takes milliseconds, which a frame with several effects does not
//! have. Files that were encoded alike have the same header, so a few decoders serve them all.

use std::sync::{Mutex, PoisonError};

use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};

const MOST_KEPT: usize = 16;

/// Oldest first.
static KEPT: Mutex<Vec<Box<dyn AudioDecoder>>> = Mutex::new(Vec::new());

/// A decoder for this header, as good as new, if one is kept.
pub(super) fn take(codec: &AudioCodecParameters) -> Option<Box<dyn AudioDecoder>> {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let index = kept.iter().position(|it| it.codec_params().extra_data == codec.extra_data)?;
    let mut decoder = kept.remove(index);
    decoder.reset();
    Some(decoder)
}

/// Keeps a decoder, unless it has no header, and so is quick to make.
pub(super) fn keep(decoder: Box<dyn AudioDecoder>) {
    if decoder.codec_params().extra_data.is_some() {
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push(decoder);
    }
}
