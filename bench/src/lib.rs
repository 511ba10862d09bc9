//! What the benchmark of the crates shares with that of the npm and Python packages.

pub mod data;
pub mod table;

/// The middle one of some samples, or of two in the middle, the greater.
pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
