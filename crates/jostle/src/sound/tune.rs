//! Tunes: notes written as text, checked at compile time.

use jostle_draw::saved::intern;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::Wave;
use super::synth::Note;

const WRONG_STEP: &str = "a step of a tune is a note (C4, F#3, Bb5), `-` to hold, or `.` to rest";

/// One instrument's part in a [`Sound::tune`](super::Sound::tune).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Track {
    wave: Wave,
    notes: &'static str,
    #[serde(skip)]
    steps: u32,
    volume: u8,
    decay_millis: u16,
}

impl Track {
    /// Notes in steps of equal length, with spaces between them.
    ///
    /// `C4` is middle C, `F#3` is sharp and `Bb5` flat. `-` holds the last note for another step,
    /// and `.` rests. `|` is only for the eye, to mark bars.
    ///
    /// # Panics
    ///
    /// On anything else. In a `const`, that is an error at compile time.
    pub const fn new(wave: Wave, notes: &'static str) -> Self {
        let Some(steps) = count_steps(notes) else { panic!("{}", WRONG_STEP) };
        Self { wave, notes, steps, volume: 100, decay_millis: 0 }
    }

    /// How loud it is, in percent. The default is 100.
    #[must_use]
    pub const fn volume(self, percent: u8) -> Self {
        Self { volume: percent, ..self }
    }

    /// Makes each note die away in this long, like a plucked string or a drum.
    /// By default a note only softens a little while it lasts.
    #[must_use]
    pub const fn decay(self, millis: u16) -> Self {
        Self { decay_millis: millis, ..self }
    }
}

impl<'de> Deserialize<'de> for Track {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Track {
            wave: Wave,
            notes: String,
            volume: u8,
            decay_millis: u16,
        }

        let Track { wave, notes, volume, decay_millis } = Track::deserialize(from)?;
        let steps = count_steps(&notes).ok_or_else(|| de::Error::custom(WRONG_STEP))?;
        Ok(Self { wave, notes: intern(notes), steps, volume, decay_millis })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    /// Semitones above the A of 440 Hz.
    Note(i32),
    Hold,
    Rest,
    /// Anything else, which no track has.
    Wrong,
}

/// How many steps there are, unless one is wrong.
const fn count_steps(notes: &str) -> Option<u32> {
    let (mut rest, mut steps) = (notes.as_bytes(), 0);
    while let Some((step, after)) = first_step(rest) {
        if matches!(step, Step::Wrong) {
            return None;
        }
        (rest, steps) = (after, steps + 1);
    }
    Some(steps)
}

/// The first step of `text`, and the text after it.
const fn first_step(mut text: &[u8]) -> Option<(Step, &[u8])> {
    while let [b' ' | b'\t' | b'\r' | b'\n' | b'|', rest @ ..] = text {
        text = rest;
    }
    let (letter, shift, octave, rest) = match text {
        [] => return None,
        [b'-', rest @ ..] => return Some((Step::Hold, rest)),
        [b'.', rest @ ..] => return Some((Step::Rest, rest)),
        [letter @ b'A'..=b'G', b'#', octave @ b'0'..=b'8', rest @ ..] => (letter, 1, octave, rest),
        [letter @ b'A'..=b'G', b'b', octave @ b'0'..=b'8', rest @ ..] => (letter, -1, octave, rest),
        [letter @ b'A'..=b'G', octave @ b'0'..=b'8', rest @ ..] => (letter, 0, octave, rest),
        [_, rest @ ..] => return Some((Step::Wrong, rest)),
    };
    // An octave starts at C, so C to G lie below its A.
    let from_a = [0, 2, -9, -7, -5, -4, -2][(*letter - b'A') as usize];
    Some((Step::Note(from_a + shift + 12 * (*octave as i32 - b'4' as i32)), rest))
}

/// A tune that is playing.
pub(super) struct Band {
    parts: Vec<Part>,
    rate: f32,
    step_length: u32,
    steps_left: u32,
    samples_left: u32,
}

struct Part {
    track: Track,
    unread: &'static [u8],
    note: Option<Note>,
}

impl Band {
    pub(super) fn new(steps_per_minute: u16, tracks: &[Track], rate: f32) -> Self {
        Self {
            parts: tracks.iter().map(|&track| Part { track, unread: &[], note: None }).collect(),
            rate,
            step_length: ((rate * 60.0 / f32::from(steps_per_minute)) as u32).max(1),
            steps_left: tracks.iter().map(|track| track.steps).max().unwrap_or(0),
            samples_left: 0,
        }
    }
}

impl Iterator for Band {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.samples_left == 0 {
            self.steps_left = self.steps_left.checked_sub(1)?;
            self.samples_left = self.step_length;
            for part in &mut self.parts {
                part.step(self.step_length, self.steps_left, self.rate);
            }
        }
        self.samples_left -= 1;
        let sample = |part: &mut Part| {
            Some(part.note.as_mut()?.next()? * f32::from(part.track.volume) / 100.0)
        };
        Some(self.parts.iter_mut().filter_map(sample).sum())
    }
}

impl Part {
    fn step(&mut self, step_length: u32, steps_left: u32, rate: f32) {
        let from_the_top = || first_step(self.track.notes.as_bytes());
        let Some((step, mut rest)) = first_step(self.unread).or_else(from_the_top) else { return };
        self.unread = rest;
        let Step::Note(semitones) = step else { return };

        let mut holds = 0;
        while let Some((Step::Hold, after)) = first_step(rest) {
            (rest, holds) = (after, holds + 1);
        }
        let length = step_length.saturating_mul(1 + steps_left.min(holds));
        let decay = match self.track.decay_millis {
            0 => length as f32 * 2.0,
            millis => f32::from(millis) * rate / 1000.0,
        };
        let hertz = 440.0 * (semitones as f32 / 12.0).exp2();
        self.note = Some(Note::new(self.track.wave, [hertz; 2], length, decay, rate));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_are_counted_in_semitones_from_a4() {
        for (text, semitones) in [("A4", 0), ("C4", -9), ("F#3", -15), ("Bb5", 13), ("| B0", -46)] {
            assert_eq!(first_step(text.as_bytes()).unwrap().0, Step::Note(semitones), "{text}");
        }
    }

    #[test]
    #[should_panic(expected = "a step of a tune")]
    fn a_wrong_note_is_refused() {
        let _ = Track::new(Wave::Sine, "C4 H4");
    }

    #[test]
    fn a_short_track_repeats_until_the_longest_ends() {
        let tracks = [Track::new(Wave::Sine, "A4 - ."), Track::new(Wave::Sine, ". . . . . . .")];
        let samples: Vec<f32> = Band::new(600, &tracks, 8000.0).collect();
        let sounding: Vec<bool> =
            samples.chunks(800).map(|step| step.iter().any(|&sample| sample != 0.0)).collect();
        assert_eq!(sounding, [true, true, false, true, true, false, true]);
    }
}
