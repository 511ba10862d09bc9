//! The mixer: every sound that plays, summed into two channels.

use super::voice::Voice;
use super::{Frame, Requests, Sound};

/// The most effects at once, and the most loops. One more effect cuts off the oldest.
pub(super) const MOST_VOICES: usize = 32;
/// The most pieces of music at once, of which all but one are fading out.
const MOST_MUSIC: usize = 4;
/// The sum is left as it is up to this level, and bent above it so that it never clips.
const KNEE: f32 = 0.7;

pub(crate) struct Mixer {
    rate: f32,
    /// Each list has its oldest first.
    pub(super) effects: Vec<Voice>,
    pub(super) loops: Vec<Voice>,
    pub(super) music: Vec<Voice>,
    /// Each is from 0 to 1.
    volume: f32,
    music_volume: f32,
    effects_volume: f32,
    /// Silences all, and keeps each sound's place.
    pub(crate) paused: bool,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            rate: 48_000.0,
            effects: Vec::with_capacity(MOST_VOICES),
            loops: Vec::new(),
            music: Vec::new(),
            volume: 1.0,
            music_volume: 1.0,
            effects_volume: 1.0,
            paused: false,
        }
    }
}

impl Mixer {
    /// Starts afresh, for a device that takes `rate` frames a second. The volumes stay.
    pub(crate) fn set_rate(&mut self, rate: u32) {
        self.rate = rate as f32;
        self.effects.clear();
        self.loops.clear();
        self.music.clear();
    }

    /// Stops and starts the effects of one tick. Call it once for each tick that is to be heard.
    pub(crate) fn trigger(&mut self, requests: &Requests) {
        requests.stopped.iter().for_each(|sound| self.stop(sound));
        requests.played.iter().for_each(|&sound| self.play(sound));
    }

    /// Makes the music, the loops and the volumes those of a tick, whichever came before it.
    /// `volume` is the player's, from 0 to 1.
    pub(crate) fn follow(&mut self, requests: &Requests, volume: f32) {
        self.volume = volume * f32::from(requests.volume) / 100.0;
        self.music_volume = f32::from(requests.music_volume) / 100.0;
        self.effects_volume = f32::from(requests.effects_volume) / 100.0;
        self.set_loops(&requests.looped);
        self.set_music(requests.music, requests.fade_millis);
    }

    /// Drops the effects that play once, since the ticks that began them are being undone.
    pub(crate) fn rewind(&mut self) {
        self.effects.clear();
    }

    pub(crate) fn stop(&mut self, sound: &Sound) {
        self.effects.retain_mut(|voice| !sound.is_same_play(&voice.sound) || stop(voice, 0));
    }

    pub(crate) fn play(&mut self, sound: Sound) {
        // Two copies that start together would only be one, twice as loud.
        let is_twin = |voice: &Voice| voice.sound == sound && !voice.is_heard;
        if sound.voices == 0 || self.effects.iter().any(is_twin) {
            return;
        }
        let same = |voice: &Voice| voice.sound.source == sound.source && !voice.is_stopping;
        if self.effects.iter().filter(|voice| same(voice)).count() >= sound.voices.into() {
            self.effects.extract_if(.., |voice| same(voice)).next();
        } else if self.effects.len() == MOST_VOICES {
            self.effects.remove(0);
        }
        self.effects.push(Voice::new(sound, false, 0, self.rate));
    }

    /// Fills `out` with the next frames, whose samples are from -1 to 1.
    pub(crate) fn render(&mut self, out: &mut [Frame]) {
        out.fill([0.0; 2]);
        if self.paused {
            return;
        }
        for (voices, volume) in [
            (&mut self.effects, self.effects_volume),
            (&mut self.loops, self.effects_volume),
            (&mut self.music, self.music_volume),
        ] {
            voices.retain_mut(|voice| voice.add_to(out, volume));
        }
        for sample in out.as_flattened_mut() {
            *sample = limit(*sample) * self.volume;
        }
    }

    fn set_loops(&mut self, wanted: &[Sound]) {
        // The voices before this place have been matched with a request.
        let mut kept = 0;
        for &sound in wanted {
            let copies = self.loops[..kept].iter().filter(|it| it.sound.source == sound.source);
            if kept == MOST_VOICES || copies.count() >= sound.voices.into() {
                continue;
            }
            let plays = |voice: &Voice| !voice.is_stopping && voice.sound.is_same_play(&sound);
            let voice = self.loops.extract_if(kept.., |voice| plays(voice)).next();
            let mut voice = voice.unwrap_or_else(|| Voice::new(sound, true, 0, self.rate));
            voice.change_to(sound, 0);
            self.loops.insert(kept, voice);
            kept += 1;
        }
        self.loops.extract_if(kept.., |voice| !stop(voice, 0)).for_each(drop);
    }

    fn set_music(&mut self, music: Option<Sound>, fade_millis: u16) {
        // A fade back to music that is still fading out takes it up where it is.
        let plays = |voice: &mut Voice| {
            music.is_some_and(|sound| sound.is_same_play(&voice.sound))
                && (!voice.is_stopping || fade_millis > 0)
        };
        let voice = self.music.extract_if(.., plays).next();
        self.music.retain_mut(|voice| stop(voice, fade_millis));
        let Some(sound) = music else { return };
        let mut voice = voice.unwrap_or_else(|| Voice::new(sound, true, fade_millis, self.rate));
        voice.change_to(sound, fade_millis);
        if self.music.len() == MOST_MUSIC {
            self.music.remove(0);
        }
        self.music.push(voice);
    }
}

/// Fades a voice out, and says whether it must be kept for that. One that nobody has heard need not.
fn stop(voice: &mut Voice, fade_millis: u16) -> bool {
    voice.stop(fade_millis);
    voice.is_heard
}

fn limit(sample: f32) -> f32 {
    let (over, room) = (sample.abs() - KNEE, 1.0 - KNEE);
    if over <= 0.0 { sample } else { (1.0 - room * room / (over + room)).copysign(sample) }
}
