//! The synthesizer: one note of one wave.

use serde::{Deserialize, Serialize};

/// The loudest that a note gets, so that several fit under full scale.
const LEVEL: f32 = 0.2;
/// A note rises and falls over this long, in seconds, since a sudden edge clicks.
const EDGE: f32 = 0.003;
/// Noise takes a new value this many times in each cycle of its pitch.
const NOISE_STEPS: f32 = 16.0;

/// The shape of a synthesized sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Wave {
    /// Hollow: the classic lead and blip.
    Square,
    /// Thin and reedy: a square that is high for a quarter of the time.
    Pulse,
    /// Soft: bass and flute.
    Triangle,
    /// Bright and buzzing.
    Saw,
    /// Pure.
    Sine,
    /// A rumble at a low pitch, and a hiss at a high one: drums and explosions.
    Noise,
}

/// A note that is sounding. Times are in samples.
#[derive(Clone, Debug)]
pub(super) struct Note {
    wave: Wave,
    /// How far through a cycle it is, from 0 to 1.
    phase: f32,
    /// Cycles per sample, and what that is multiplied by at each sample.
    speed: f32,
    slide: f32,
    noise: u32,
    age: u32,
    length: u32,
    decay: f32,
    edge: f32,
}

impl Note {
    /// A note that slides over `length` samples, and has faded to nothing after `decay`.
    pub(super) fn new(wave: Wave, hertz: [f32; 2], length: u32, decay: f32, rate: f32) -> Self {
        let [from, to] = hertz.map(|hertz| hertz.min(rate / 2.0).max(1.0));
        let slide = (to / from).powf(1.0 / length.max(1) as f32);
        let (speed, edge) = (from / rate, EDGE * rate);
        Self { wave, phase: 0.0, speed, slide, noise: 0x2545_f491, age: 0, length, decay, edge }
    }

    /// Moves on by one sample, and gives the wave there, from -1 to 1.
    fn oscillate(&mut self) -> f32 {
        let steps = if self.wave == Wave::Noise { NOISE_STEPS } else { 1.0 };
        self.speed *= self.slide;
        self.phase += self.speed * steps;
        if self.phase >= 1.0 {
            self.phase = self.phase.fract();
            self.noise ^= self.noise << 13;
            self.noise ^= self.noise >> 17;
            self.noise ^= self.noise << 5;
        }
        let saw = |shift: f32| smooth_saw((self.phase + shift).fract(), self.speed);
        match self.wave {
            // Two saws, one behind the other, differ by a pulse with no offset.
            Wave::Square => saw(0.0) - saw(0.5),
            Wave::Pulse => saw(0.0) - saw(0.25),
            Wave::Saw => saw(0.0),
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Sine => sine(self.phase),
            Wave::Noise => self.noise.cast_signed() as f32 / i32::MAX as f32,
        }
    }
}

impl Iterator for Note {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let left = self.length.checked_sub(self.age).filter(|&left| left > 0)?;
        let edges = (self.age.min(left) as f32 / self.edge).min(1.0);
        let fade = (1.0 - self.age as f32 / self.decay).max(0.0);
        self.age += 1;
        Some(self.oscillate() * edges * fade * LEVEL)
    }
}

/// A saw whose drop is rounded over two samples (PolyBLEP), so that high notes stay clean.
fn smooth_saw(phase: f32, speed: f32) -> f32 {
    let after = (1.0 - phase / speed).max(0.0);
    let before = (1.0 - (1.0 - phase) / speed).max(0.0);
    2.0 * phase - 1.0 + after * after - before * before
}

/// A sine of this share of a turn, from its Taylor series over the half turn round 0.
///
/// `f32::sin` handles any angle, and for that adds 3 kB to every game's download.
fn sine(phase: f32) -> f32 {
    let x = (0.25 - ((phase + 0.25).fract() - 0.5).abs()) * std::f32::consts::TAU;
    x * [72.0, 42.0, 20.0, 6.0].iter().fold(1.0, |rest, divisor| 1.0 - x * x / divisor * rest)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sine_is_right_to_16_bits() {
        for phase in (0..1000).map(|step| step as f32 / 1000.0) {
            let error = super::sine(phase) - (phase * std::f32::consts::TAU).sin();
            assert!(error.abs() < 1.0 / 65_536.0, "{error} at {phase}");
        }
    }
}
