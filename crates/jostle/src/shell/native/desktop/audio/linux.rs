//! The default sound device of Linux, through miniaudio.

use std::fs;
use std::sync::Arc;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::{Health, Stream};
use crate::Result;
use crate::console::Speaker;

/// The buffer is a few of these, in milliseconds. Some defaults are seconds long.
const PERIOD: u32 = 10;

/// Gives a function that starts the default device on a speaker's samples.
pub(super) fn opener() -> impl FnMut(Speaker, Arc<Health>) -> Result<Stream> {
    // ALSA fills the terminal with complaints whenever it fails. So it is asked only if there are
    // cards, and after a failure only once they have changed.
    let mut failed_cards = None;
    move |speaker, health| {
        let cards = fs::metadata("/dev/snd").and_then(|folder| folder.modified()).ok();
        let alsa = (cards.is_some() && cards != failed_cards).then_some(Backend::Alsa);
        // PipeWire answers as PulseAudio.
        let opened = open([Backend::PulseAudio].into_iter().chain(alsa), speaker, health);
        failed_cards = cards.filter(|_| opened.is_err());
        opened
    }
}

fn open(
    backends: impl Iterator<Item = Backend>,
    speaker: Speaker,
    health: Arc<Health>,
) -> Result<Stream> {
    let context = ContextBuilder::new().preferred_backends(backends).build();
    let context = context.map_err(|_| "no device was found")?;
    speaker.mixer().set_rate(48_000);
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD)
        .with_callback(move |_, out| {
            speaker.mixer().render(out.as_chunks_mut().0);
            health.note_samples();
        })
        .map_err(|error| error.to_string())?;
    device.device_start().map_err(|error| error.to_string())?;
    Ok(Box::new(Started(device)))
}

struct Started(Device<f32>);

impl Drop for Started {
    fn drop(&mut self) {
        // Closed while it runs, a device whose sound server has gone would wait for it for ever.
        let _ = self.0.device_stop();
    }
}
