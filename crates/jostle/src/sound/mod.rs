//! Sounds as plain values, and the mixer that turns them into samples.
//!
//! Nothing here feeds back into a game, so the mixer is free to use floats.

#[cfg(any(feature = "ogg", feature = "wav"))]
mod decode;
#[cfg_attr(
    not(any(feature = "ogg", feature = "wav")),
    allow(dead_code, reason = "no format is read, so there are no files")
)]
mod file;
#[cfg_attr(
    not(any(feature = "desktop", target_family = "wasm")),
    allow(dead_code, reason = "no device asks for samples in a build that only runs headless")
)]
mod mixer;
#[cfg(any(feature = "ogg", feature = "wav"))]
mod read;
mod requests;
mod saved;
mod synth;
#[cfg(test)]
mod tests;
mod tune;
mod voice;

use serde::{Deserialize, Serialize};

use self::file::File;
pub(crate) use self::mixer::Mixer;
#[cfg(any(feature = "ogg", feature = "wav"))]
pub use self::read::read_sound;
pub(crate) use self::requests::Requests;
pub use self::synth::Wave;
pub use self::tune::Track;

/// One sample for the left speaker, and one for the right.
pub(crate) type Frame = [f32; 2];

/// A sound effect or a piece of music, for [`Tick::play`](crate::Tick::play) and
/// [`Tick::music`](crate::Tick::music). It is synthesized, or comes from a file by `read_sound`.
///
/// Its methods give a changed copy, for good or for one play: `tick.play(&HIT.pan(60).pitch(110))`.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sound {
    source: Source,
    volume: u8,
    voices: u8,
    #[serde(deserialize_with = "saved::pan")]
    pan: i8,
    #[serde(deserialize_with = "saved::pitch")]
    pitch: u16,
    id: u32,
    loop_from: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    #[cfg_attr(
        not(any(feature = "ogg", feature = "wav")),
        allow(dead_code, reason = "no format is read, so there are no files")
    )]
    File(File),
}

impl Sound {
    const fn new(source: Source) -> Self {
        Self { source, volume: 100, voices: 3, pan: 0, pitch: 100, id: 0, loop_from: None }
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

    /// A WAV file, from `include_bytes!`, as a constant. [`read_sound`] finds a fault sooner.
    ///
    /// The file is read when it is first played. One that cannot be read is silent, with one
    /// warning that names this line and the cause. In a [`Run`](crate::Run), it is an error.
    #[cfg(feature = "wav")]
    #[track_caller]
    pub const fn wav(bytes: &'static [u8]) -> Self {
        let place = std::panic::Location::caller();
        Self::new(Source::File(File::Included { bytes, place, read: read::included_wav }))
    }

    /// How loud it is, in percent. The default is 100.
    #[must_use]
    pub const fn volume(self, percent: u8) -> Self {
        Self { volume: percent, ..self }
    }

    /// Where it is heard, from -100 at the left to 100 at the right. The default is 0.
    ///
    /// Any number will do, so a distance in pixels can be given as it is.
    #[must_use]
    pub const fn pan(self, percent: i32) -> Self {
        Self { pan: clamp(percent, -100, 100) as i8, ..self }
    }

    /// How fast it plays, in percent, kept from 10 to 1,000. At 200 it is an octave higher, and
    /// half as long. The default is 100.
    #[must_use]
    pub const fn pitch(self, percent: i32) -> Self {
        Self { pitch: clamp(percent, 10, 1000) as u16, ..self }
    }

    /// Tells one play of a sound from the others, with any number that the game keeps, such as an
    /// enemy's. [`Tick::stop`](crate::Tick::stop) and
    /// [`Tick::keep_playing`](crate::Tick::keep_playing) go by it. The default is 0.
    #[must_use]
    pub const fn id(self, id: u32) -> Self {
        Self { id, ..self }
    }

    /// Where a file goes on when it loops, so that its intro is heard once. `sample` counts from 0
    /// at the file's own rate, as a sound editor does. A synthesized sound always loops whole.
    ///
    /// The default is an Ogg file's `LOOPSTART` tag, or else 0. A point past the end is reported as
    /// a damaged `Sound::wav` is, and the whole file loops.
    #[must_use]
    pub const fn loop_from(self, sample: u32) -> Self {
        Self { loop_from: Some(sample), ..self }
    }

    /// How many times it can sound at once, at any volume, pan and pitch: one more cuts off the
    /// oldest. The default is 3.
    #[must_use]
    pub const fn voices(self, most: u8) -> Self {
        Self { voices: most, ..self }
    }

    /// Whether both are one play of one sound, however loud, high or far to a side.
    pub(crate) fn is_same_play(&self, other: &Self) -> bool {
        (self.id, self.loop_from) == (other.id, other.loop_from) && self.source == other.source
    }

    /// Why it cannot be played as it was asked for, with the name of its file.
    fn fault(&self) -> Option<String> {
        let Source::File(file) = self.source else { return None };
        file.fault(self.loop_from)
    }
}

const fn clamp(value: i32, least: i32, most: i32) -> i32 {
    match value {
        _ if value < least => least,
        _ if value > most => most,
        _ => value,
    }
}
