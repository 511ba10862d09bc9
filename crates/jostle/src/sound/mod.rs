//! Sounds as plain values, and the mixer that turns them into samples.
//!
//! Nothing here feeds back into a game, so the mixer is free to use floats.

#[cfg_attr(
    not(any(feature = "desktop", target_family = "wasm")),
    allow(dead_code, reason = "no device asks for samples in a build that only runs headless")
)]
mod mixer;
mod synth;
mod tune;
#[cfg(feature = "wav")]
mod wav;

pub(crate) use mixer::Mixer;
pub use synth::Wave;
pub use tune::Track;

/// A sound effect or a piece of music, for [`Tick::play`](crate::Tick::play) and
/// [`Tick::music`](crate::Tick::music).
///
/// ```
/// # use jostle::{Sound, Track, Wave};
/// const JUMP: Sound = Sound::slide(Wave::Square, 220, 660, 120);
/// const BOOM: Sound = Sound::slide(Wave::Noise, 400, 40, 500).volume(80).voices(2);
/// const THEME: Sound = Sound::tune(480, &[
///     Track::new(Wave::Pulse, "E4 G4 C5 - | D5 . B4 G4").volume(60),
///     Track::new(Wave::Triangle, "C3 - - - | G2 - - -"),
///     Track::new(Wave::Noise, "C3 . C7 .").decay(60).volume(40),
/// ]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sound {
    source: Source,
    volume: u8,
    voices: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Slide {
        wave: Wave,
        hertz: [u16; 2],
        millis: u16,
    },
    Tune {
        steps_per_minute: u16,
        tracks: &'static [Track],
    },
    #[cfg(feature = "wav")]
    Wav(wav::File),
}

impl Sound {
    const fn new(source: Source) -> Self {
        Self { source, volume: 100, voices: 3 }
    }

    /// One pitch, which fades out over its length.
    pub const fn tone(wave: Wave, hertz: u16, millis: u16) -> Self {
        Self::slide(wave, hertz, hertz, millis)
    }

    /// A pitch that slides to another, and fades out over its length.
    pub const fn slide(wave: Wave, from_hertz: u16, to_hertz: u16, millis: u16) -> Self {
        Self::new(Source::Slide { wave, hertz: [from_hertz, to_hertz], millis })
    }

    /// Tracks of notes, played together. A short track repeats until the longest ends.
    ///
    /// At 120 beats a minute, with four steps to the beat, `steps_per_minute` is 480.
    ///
    /// # Panics
    ///
    /// If `steps_per_minute` is 0. In a `const`, that is an error at compile time.
    pub const fn tune(steps_per_minute: u16, tracks: &'static [Track]) -> Self {
        assert!(steps_per_minute > 0, "a tune needs at least one step a minute");
        Self::new(Source::Tune { steps_per_minute, tracks })
    }

    /// A WAV file, from `include_bytes!`: whole numbers or floats, at any rate. It plays in mono.
    ///
    /// A file that cannot be read is silent, with one warning that says why.
    #[cfg(feature = "wav")]
    pub const fn wav(bytes: &'static [u8]) -> Self {
        Self::new(Source::Wav(wav::File(bytes)))
    }

    /// How loud it is, in percent. The default is 100.
    #[must_use]
    pub const fn volume(self, percent: u8) -> Self {
        Self { volume: percent, ..self }
    }

    /// How many times it can sound at once: one more cuts off the oldest. The default is 3.
    #[must_use]
    pub const fn voices(self, most: u8) -> Self {
        Self { voices: most, ..self }
    }
}
