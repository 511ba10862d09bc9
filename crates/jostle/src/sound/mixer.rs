//! The mixer: every sound that plays, summed into one channel.

use super::synth::Note;
use super::tune::Band;
#[cfg(feature = "wav")]
use super::wav::{File, Recording};
use super::{Sound, Source};

/// The most effects at once. One more cuts off the oldest.
const MOST_VOICES: usize = 32;
/// The sum is left as it is up to this level, and bent above it so that it never clips.
const KNEE: f32 = 0.7;

pub(crate) struct Mixer {
    rate: f32,
    /// Oldest first.
    voices: Vec<Voice>,
    music: Option<Voice>,
    /// From 0 to 1.
    pub(crate) volume: f32,
    /// Silences all, and keeps each sound's place.
    pub(crate) paused: bool,
    /// Why sounds could not be played, for the shell to take and show.
    pub(crate) warnings: Vec<String>,
    #[cfg(feature = "wav")]
    recordings: Vec<(File, Recording)>,
}

struct Voice {
    sound: Sound,
    samples: Samples,
    /// Whether any of it has been mixed yet.
    heard: bool,
}

enum Samples {
    Note(Note),
    Band(Band),
    #[cfg(feature = "wav")]
    Recording(Recording),
}

impl Voice {
    /// Adds the next samples to `out`, and says how many there were.
    fn add_to(&mut self, out: &mut [f32]) -> usize {
        let samples: &mut dyn Iterator<Item = f32> = match &mut self.samples {
            Samples::Note(note) => note,
            Samples::Band(band) => band,
            #[cfg(feature = "wav")]
            Samples::Recording(recording) => recording,
        };
        let volume = f32::from(self.sound.volume) / 100.0;
        self.heard = true;
        let mut count = 0;
        for (sum, sample) in out.iter_mut().zip(samples) {
            *sum += sample * volume;
            count += 1;
        }
        count
    }
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new(48_000)
    }
}

impl Mixer {
    fn new(rate: u32) -> Self {
        Self {
            rate: rate as f32,
            voices: Vec::with_capacity(MOST_VOICES),
            music: None,
            volume: 1.0,
            paused: false,
            warnings: Vec::new(),
            #[cfg(feature = "wav")]
            recordings: Vec::new(),
        }
    }

    /// Starts afresh, for a device that takes `rate` samples a second. The volume stays.
    pub(crate) fn set_rate(&mut self, rate: u32) {
        *self = Self { volume: self.volume, paused: self.paused, ..Self::new(rate) };
    }

    pub(crate) fn play(&mut self, sound: Sound) {
        let same = |voice: &Voice| voice.sound == sound;
        // Two copies that start together would only be one, twice as loud.
        if sound.voices == 0 || self.voices.iter().any(|voice| same(voice) && !voice.heard) {
            return;
        }
        if self.voices.iter().filter(|voice| same(voice)).count() >= sound.voices.into() {
            self.voices.extract_if(.., |voice| same(voice)).next();
        } else if self.voices.len() == MOST_VOICES {
            self.voices.remove(0);
        }
        let voice = self.start(sound);
        self.voices.push(voice);
    }

    pub(crate) fn set_music(&mut self, music: Option<Sound>) {
        if self.music.as_ref().map(|voice| voice.sound) != music {
            self.music = music.map(|sound| self.start(sound));
        }
    }

    /// Fills `out` with the next samples, each from -1 to 1.
    pub(crate) fn render(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        if self.paused {
            return;
        }
        self.voices.retain_mut(|voice| voice.add_to(out) == out.len());
        if let Some(mut music) = self.music.take() {
            let mut filled = music.add_to(out);
            while filled < out.len() {
                music = self.start(music.sound);
                match music.add_to(&mut out[filled..]) {
                    0 => break,
                    more => filled += more,
                }
            }
            self.music = Some(music);
        }
        for sample in out {
            *sample = limit(*sample) * self.volume;
        }
    }

    fn start(&mut self, sound: Sound) -> Voice {
        let samples = match sound.source {
            Source::Slide { wave, hertz, millis } => {
                let length = f32::from(millis) * self.rate / 1000.0;
                Samples::Note(Note::new(
                    wave,
                    hertz.map(f32::from),
                    length as u32,
                    length,
                    self.rate,
                ))
            }
            Source::Tune { steps_per_minute, tracks } => {
                Samples::Band(Band::new(steps_per_minute, tracks, self.rate))
            }
            #[cfg(feature = "wav")]
            Source::Wav(file) => Samples::Recording(self.recording(file)),
        };
        Voice { sound, samples, heard: false }
    }

    #[cfg(feature = "wav")]
    fn recording(&mut self, file: File) -> Recording {
        if let Some((_, recording)) = self.recordings.iter().find(|(known, _)| *known == file) {
            return recording.clone();
        }
        let recording = Recording::read(file, self.rate).unwrap_or_else(|error| {
            self.warnings.push(format!("the WAV file of {file:?} cannot be played: {error}"));
            Recording::default()
        });
        self.recordings.push((file, recording.clone()));
        recording
    }
}

fn limit(sample: f32) -> f32 {
    let (over, room) = (sample.abs() - KNEE, 1.0 - KNEE);
    if over <= 0.0 { sample } else { (1.0 - room * room / (over + room)).copysign(sample) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Wave;

    const RATE: u32 = 48_000;
    const BEEP: Sound = Sound::tone(Wave::Sine, 440, 1000);

    fn render(mixer: &mut Mixer, millis: u32) -> Vec<f32> {
        let mut out = vec![9.0; (RATE * millis / 1000) as usize];
        mixer.render(&mut out);
        out
    }

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    fn cycles(samples: &[f32]) -> usize {
        samples.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count()
    }

    #[test]
    fn a_tone_has_its_pitch_and_its_length() {
        for wave in [Wave::Square, Wave::Pulse, Wave::Triangle, Wave::Saw, Wave::Sine] {
            let mut mixer = Mixer::new(RATE);
            mixer.play(Sound::tone(wave, 440, 1000));
            assert!(cycles(&render(&mut mixer, 1000)).abs_diff(440) <= 1, "{wave:?}");
            assert_eq!(peak(&render(&mut mixer, 10)), 0.0);
            assert!(mixer.voices.is_empty());
        }
    }

    #[test]
    fn one_sound_never_has_more_than_its_voices() {
        let mut mixer = Mixer::new(RATE);
        mixer.play(Sound::tone(Wave::Noise, 100, 1000));
        for _ in 0..10 {
            mixer.play(BEEP.voices(2));
            render(&mut mixer, 10);
        }
        assert_eq!(mixer.voices.len(), 3);
    }

    #[test]
    fn a_crowd_of_loud_sounds_stays_under_full_scale() {
        let mut mixer = Mixer::new(RATE);
        (100..200).for_each(|hertz| mixer.play(Sound::tone(Wave::Saw, hertz, 500).volume(255)));
        assert_eq!(mixer.voices.len(), MOST_VOICES);
        assert!((0.9..=1.0).contains(&peak(&render(&mut mixer, 100))));
    }

    #[test]
    fn music_loops_and_asking_again_does_not_restart_it() {
        let mut mixer = Mixer::new(RATE);
        mixer.set_music(Some(BEEP));
        let whole = render(&mut mixer, 1000);
        let mut again = render(&mut mixer, 300);
        mixer.set_music(Some(BEEP));
        again.extend(render(&mut mixer, 700));
        assert!(whole == again);
        mixer.set_music(Some(Sound::tune(60, &[])));
        assert_eq!(peak(&render(&mut mixer, 10)), 0.0);
    }

    #[test]
    fn volume_scales_and_a_pause_keeps_the_place() {
        let (mut loud, mut quiet) = (Mixer::new(RATE), Mixer::new(RATE));
        loud.play(BEEP);
        quiet.play(BEEP);
        (quiet.volume, quiet.paused) = (0.5, true);
        assert_eq!(peak(&render(&mut quiet, 500)), 0.0);
        quiet.paused = false;
        assert_eq!(peak(&render(&mut quiet, 100)), peak(&render(&mut loud, 100)) / 2.0);
    }

    #[cfg(feature = "wav")]
    #[test]
    fn a_wav_file_keeps_its_pitch_at_another_rate() {
        use hound::{SampleFormat, WavSpec, WavWriter};
        let mut file = std::io::Cursor::new(Vec::new());
        let sample_format = SampleFormat::Int;
        let spec = WavSpec { channels: 2, sample_rate: 8000, bits_per_sample: 16, sample_format };
        let mut writer = WavWriter::new(&mut file, spec).unwrap();
        for index in 0..16_000 {
            writer.write_sample(if index / 80 % 2 == 0 { 16_384_i16 } else { -16_384 }).unwrap();
        }
        writer.finalize().unwrap();

        let mut mixer = Mixer::new(RATE);
        mixer.play(Sound::wav(file.into_inner().leak()));
        let samples = render(&mut mixer, 1500);
        assert_eq!((cycles(&samples), peak(&samples)), (100, 0.5));
    }

    #[cfg(feature = "wav")]
    #[test]
    fn a_damaged_wav_file_is_silent_with_one_warning() {
        let mut mixer = Mixer::new(RATE);
        for _ in 0..2 {
            mixer.play(Sound::wav(b"RIFF and no more"));
            assert_eq!(peak(&render(&mut mixer, 10)), 0.0);
        }
        assert_eq!(mixer.warnings.len(), 1);
    }
}
