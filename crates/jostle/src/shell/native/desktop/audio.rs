//! The system's sound device.

use std::any::Any;

use crate::Result;
use crate::console::Speaker;

/// Sound plays for as long as this is kept.
pub(super) type Device = Box<dyn Any>;

/// Starts the default device on `speaker`'s samples.
#[cfg(target_os = "linux")]
pub(super) fn open(speaker: Speaker) -> Result<Device> {
    use maudio::audio::sample_rate::SampleRate;
    use maudio::backend::Backend;
    use maudio::context::ContextBuilder;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    /// The buffer is a few of these, in milliseconds. Some defaults are seconds long.
    const PERIOD: u32 = 10;

    // PipeWire answers as PulseAudio. With no card, ALSA would fill the terminal with complaints.
    let alsa = std::path::Path::new("/dev/snd").exists().then_some(Backend::Alsa);
    let backends = [Backend::PulseAudio].into_iter().chain(alsa);
    let context = ContextBuilder::new().preferred_backends(backends).build();
    let context = context.map_err(|_| "no device was found")?;

    speaker.mixer().set_rate(48_000);
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(PERIOD)
        .with_callback(move |_, out| speaker.mixer().render(out))
        .map_err(|error| error.to_string())?;
    device.device_start().map_err(|error| error.to_string())?;
    Ok(Box::new(device))
}

/// Starts the default device on `speaker`'s samples.
#[cfg(any(windows, target_os = "macos"))]
pub(super) fn open(speaker: Speaker) -> Result<Device> {
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

    let device = cpal::default_host().default_output_device().ok_or("no device was found")?;
    let config = device.default_output_config()?.config();
    speaker.mixer().set_rate(config.sample_rate);
    let (channels, mut mono) = (usize::from(config.channels).max(1), Vec::new());
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        mono.resize(out.len() / channels, 0.0);
        speaker.mixer().render(&mut mono);
        out.chunks_mut(channels).zip(&mono).for_each(|(frame, &sample)| frame.fill(sample));
    };
    let stream = device.build_output_stream(&config, fill, crate::shell::native::warn, None)?;
    stream.play()?;
    Ok(Box::new(stream))
}

#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
pub(super) fn open(_: Speaker) -> Result<Device> {
    Err("this system's devices are not supported".into())
}
