//! The default sound device of Windows and macOS.

use std::sync::Arc;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, OutputCallbackInfo};

use super::{Health, Stream, spread};
use crate::Result;
use crate::console::Speaker;

/// Gives a function that starts the default device on a speaker's samples.
pub(super) fn opener() -> impl FnMut(Speaker, Arc<Health>) -> Result<Stream> {
    open
}

fn open(speaker: Speaker, health: Arc<Health>) -> Result<Stream> {
    let device = cpal::default_host().default_output_device().ok_or("no device was found")?;
    let config = device.default_output_config()?.config();
    speaker.mixer().set_rate(config.sample_rate);
    let (channels, mut frames) = (usize::from(config.channels).max(1), Vec::new());
    let playing = health.clone();
    let fill = move |out: &mut [f32], _: &OutputCallbackInfo| {
        frames.resize(out.len() / channels, [0.0; 2]);
        speaker.mixer().render(&mut frames);
        spread(&frames, out, channels);
        playing.note_samples();
    };
    let fail = move |error: cpal::Error| match error.kind() {
        // The stream goes on after these. macOS moves it to a new default device by itself.
        ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged => {}
        _ => health.note_failure(),
    };
    let stream = device.build_output_stream(config, fill, fail, None)?;
    stream.play()?;
    Ok(Box::new(stream))
}
