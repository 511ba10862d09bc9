//! One sound that is playing: its frames at the device's rate, with its pitch, pan and fades.

use super::file::Frames;
use super::synth::Note;
use super::tune::Band;
use super::{Frame, Sound, Source};

/// A change of loudness takes at least this long, in milliseconds, since a sudden one clicks.
const SHORTEST_FADE: u16 = 5;

pub(super) struct Voice {
    pub(super) sound: Sound,
    /// Whether any of it has been mixed yet.
    pub(super) is_heard: bool,
    /// Whether it is fading out, to end there.
    pub(super) is_stopping: bool,
    looped: bool,
    /// The device's frames a second.
    rate: f32,
    samples: Samples,
    /// How many of its own frames pass in one of the device's, at its own pitch.
    speed: f32,
    /// Its last four frames. The device's next one lies `between` the middle two, from 0 to 1.
    recent: [Frame; 4],
    between: f32,
    /// How many of those frames are from past its end.
    past_the_end: u8,
    gain: Fade,
}

enum Samples {
    Note(Note),
    Band(Band),
    File(Option<Frames>),
}

impl Samples {
    /// Gives their rate too.
    fn new(sound: &Sound, looped: bool, rate: f32) -> (Self, f32) {
        match sound.source {
            Source::Slide { wave, hertz, millis } => {
                let length = f32::from(millis) * rate / 1000.0;
                let note = Note::new(wave, hertz.map(f32::from), length as u32, length, rate);
                (Self::Note(note), rate)
            }
            Source::Tune { steps_per_minute, tracks } => {
                (Self::Band(Band::new(steps_per_minute, tracks, rate)), rate)
            }
            Source::File(file) => match file.recording() {
                Ok(it) => (Self::File(it.play(looped, sound.loop_from)), it.rate() as f32),
                Err(_) => (Self::File(None), rate),
            },
        }
    }

    fn next(&mut self) -> Option<Frame> {
        match self {
            Self::Note(note) => note.next().map(|sample| [sample; 2]),
            Self::Band(band) => band.next().map(|sample| [sample; 2]),
            Self::File(frames) => frames.as_mut()?.next(),
        }
    }
}

impl Voice {
    pub(super) fn new(sound: Sound, looped: bool, fade_millis: u16, rate: f32) -> Self {
        let (samples, own_rate) = Samples::new(&sound, looped, rate);
        let from = if fade_millis == 0 { gain(&sound) } else { [0.0; 2] };
        let mut voice = Self {
            sound,
            is_heard: false,
            is_stopping: false,
            looped,
            rate,
            samples,
            speed: own_rate / rate,
            recent: [[0.0; 2]; 4],
            // Three steps bring its first frame to the middle.
            between: 3.0,
            past_the_end: 0,
            gain: Fade { from, to: from, done: 0, length: 0 },
        };
        voice.change_to(sound, fade_millis);
        voice
    }

    /// Goes on from where it is, with the volume, pan and pitch of `sound`.
    pub(super) fn change_to(&mut self, sound: Sound, fade_millis: u16) {
        (self.sound, self.is_stopping) = (sound, false);
        self.fade_to(gain(&sound), fade_millis);
    }

    pub(super) fn stop(&mut self, fade_millis: u16) {
        self.is_stopping = true;
        self.fade_to([0.0; 2], fade_millis);
    }

    /// Adds the next frames to `out`, and says whether there will be more.
    pub(super) fn add_to(&mut self, out: &mut [Frame], volume: f32) -> bool {
        self.is_heard = true;
        let speed = self.speed * (f32::from(self.sound.pitch) / 100.0);
        for sum in out {
            while self.between >= 1.0 {
                self.step();
            }
            if self.past_the_end >= 3 {
                return false;
            }
            let gain = self.gain.now();
            for side in 0..2 {
                let [a, b, c, d] = &self.recent;
                let sample = interpolate([a[side], b[side], c[side], d[side]], self.between);
                sum[side] += sample * gain[side] * volume;
            }
            self.between += speed;
            self.gain.done += u32::from(self.gain.done < self.gain.length);
        }
        !(self.is_stopping && self.gain.done == self.gain.length)
    }

    fn step(&mut self) {
        let mut frame = self.samples.next();
        // A file loops by itself, at its own points.
        if frame.is_none() && self.looped && !matches!(self.samples, Samples::File(_)) {
            self.samples = Samples::new(&self.sound, true, self.rate).0;
            frame = self.samples.next();
        }
        self.past_the_end = self.past_the_end.saturating_add(frame.is_none().into());
        let [_, b, c, d] = self.recent;
        self.recent = [b, c, d, frame.unwrap_or_default()];
        self.between -= 1.0;
    }

    fn fade_to(&mut self, to: Frame, millis: u16) {
        if self.gain.to != to {
            let length = (f32::from(millis.max(SHORTEST_FADE)) * self.rate / 1000.0) as u32;
            self.gain = Fade { from: self.gain.now(), to, done: 0, length };
        }
    }
}

/// What each speaker's samples are multiplied by. Panning turns the far speaker down.
fn gain(sound: &Sound) -> Frame {
    let (volume, pan) = (f32::from(sound.volume) / 100.0, f32::from(sound.pan) / 100.0);
    [volume * (1.0 - pan).min(1.0), volume * (1.0 + pan).min(1.0)]
}

/// A gain on its way from one value to another. Times are in the device's frames.
struct Fade {
    from: Frame,
    to: Frame,
    done: u32,
    length: u32,
}

impl Fade {
    fn now(&self) -> Frame {
        if self.done == self.length {
            return self.to;
        }
        let time = self.done as f32 / self.length as f32;
        [0, 1].map(|side| {
            // Each way is quickest at its quiet end. With straight lines, a cross-fade would dip.
            let rise = self.to[side] - self.from[side];
            self.from[side] + rise * time * if rise > 0.0 { 2.0 - time } else { time }
        })
    }
}

/// The point at `t` between `b` and `c`, on the Catmull-Rom curve through all four.
fn interpolate([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
