//! Sound from a game's requests to the samples.

#[cfg(any(feature = "ogg", feature = "wav"))]
mod files;
mod mixing;
#[cfg(feature = "ogg")]
mod ogg;
#[cfg(feature = "wav")]
mod wav;

use super::{Frame, Mixer};
use crate::{Input, Tick};

/// A mixer, and the ticks that ask it for sounds.
struct Rig {
    mixer: Mixer,
    tick: Tick,
    rate: u32,
}

impl Rig {
    fn new(rate: u32) -> Self {
        let mut mixer = Mixer::default();
        mixer.set_rate(rate);
        Self { mixer, tick: Tick::new(), rate }
    }

    /// Runs one tick, and gives the frames of so many milliseconds after it.
    fn hear(&mut self, millis: u32, update: impl FnOnce(&mut Tick)) -> Vec<Frame> {
        update(self.tick.advance(Input::default()));
        self.mixer.trigger(&self.tick.sound);
        self.mixer.follow(&self.tick.sound, 1.0);
        let mut out = vec![[9.0; 2]; (self.rate * millis / 1000) as usize];
        // A device asks for a little at a time.
        out.chunks_mut(333).for_each(|piece| self.mixer.render(piece));
        out
    }
}

/// The loudest sample of each side.
fn peaks(frames: &[Frame]) -> Frame {
    [0, 1].map(|side| frames.iter().fold(0.0, |peak, frame| frame[side].abs().max(peak)))
}

/// How often each side falls through zero.
fn cycles(frames: &[Frame]) -> [usize; 2] {
    [0, 1]
        .map(|side| frames.windows(2).filter(|it| it[0][side] > 0.0 && it[1][side] <= 0.0).count())
}

/// The amplitude of one frequency on the left side, where a cycle of it takes so many frames.
fn level(frames: &[Frame], period: f32) -> f32 {
    let turn = |index: usize| (index as f32 / period).fract() * std::f32::consts::TAU;
    let sum = |wave: fn(f32) -> f32| {
        frames.iter().enumerate().map(|(index, it)| it[0] * wave(turn(index))).sum::<f32>()
    };
    2.0 * sum(f32::sin).hypot(sum(f32::cos)) / frames.len() as f32
}

/// The largest step from one sample to the next. A click or a gap is a large one.
fn largest_step(frames: &[Frame]) -> f32 {
    let steps = frames.windows(2).flat_map(|it| [0, 1].map(|side| it[1][side] - it[0][side]));
    steps.fold(0.0, |largest, step| step.abs().max(largest))
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}
