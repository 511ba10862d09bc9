//! WAV files, read once and played at the device's rate.

use std::fmt;
use std::sync::Arc;

use hound::{SampleFormat, WavReader};

/// The bytes of a WAV file.
#[derive(Clone, Copy, Eq)]
pub(super) struct File(pub(super) &'static [u8]);

/// Music is compared at every tick, so the common case must not read the whole file.
impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0) || self.0 == other.0
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }
}

/// A file's samples in mono, and a place among them. A clone shares the samples.
#[derive(Clone, Default)]
pub(super) struct Recording {
    samples: Arc<[f32]>,
    at: f64,
    speed: f64,
}

impl Recording {
    pub(super) fn read(file: File, rate: f32) -> Result<Self, hound::Error> {
        let mut reader = WavReader::new(file.0)?;
        let spec = reader.spec();
        if spec.sample_rate == 0 {
            return Err(hound::Error::FormatError("the sample rate is 0"));
        }
        let full_scale = (f32::from(spec.bits_per_sample) - 1.0).exp2();
        let samples: Result<Vec<f32>, _> = match spec.sample_format {
            SampleFormat::Float => reader.samples().collect(),
            SampleFormat::Int => {
                reader.samples::<i32>().map(|s| Ok(s? as f32 / full_scale)).collect()
            }
        };
        let mono = |frame: &[f32]| {
            frame.iter().filter(|sample| sample.is_finite()).sum::<f32>() / frame.len() as f32
        };
        Ok(Self {
            samples: samples?.chunks(spec.channels.into()).map(mono).collect(),
            at: 0.0,
            speed: f64::from(spec.sample_rate) / f64::from(rate),
        })
    }
}

impl Iterator for Recording {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let (index, between) = (self.at as usize, self.at.fract() as f32);
        let here = *self.samples.get(index)?;
        let next = self.samples.get(index + 1).copied().unwrap_or(here);
        self.at += self.speed;
        Some(here + (next - here) * between)
    }
}
