//! Lets the contenders take turns at a scene, and times them.

mod trial;

use std::time::{Duration, Instant};

use jostle_bench::median;

use self::trial::trials;
use crate::contenders::Contender;
use crate::data::{Case, Trap};
use crate::scenes::Work;

/// The samples in a turn. Only the first finds the caches cold, and the median passes over it.
const SAMPLES: usize = 6;

/// One contender's result in one scene.
pub struct Figure {
    pub contender: &'static str,
    /// In the scene's unit.
    pub value: f64,
    pub outcome: Outcome,
}

impl Figure {
    pub fn bare(contender: &'static str, value: f64) -> Self {
        Self { contender, value, outcome: Outcome::default() }
    }
}

/// What the work came to, which shows whether the contenders did the same.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// The mean length of a move or a cast, in pixels.
    pub travel: Option<f64>,
    /// The deepest overlap between two bodies at the end, in pixels.
    pub overlap: Option<f64>,
    /// A checksum of the screen.
    pub picture: Option<u32>,
}

/// The figure of each contender that takes part.
pub fn measure(work: &Work, contenders: &[&dyn Contender], at_least: Duration) -> Vec<Figure> {
    if let Work::Load(map) = work {
        let load = |each: &&dyn Contender| Some(Figure::bare(each.name(), each.load(map)? as f64));
        return contenders.iter().filter_map(load).collect();
    }
    measure_together(std::slice::from_ref(work), contenders, at_least).remove(0)
}

/// Plays rounds until `at_least` has passed, each from the start, and gives each work's figures.
///
/// All contenders take turns at all of the works, so that all meet the same load on the machine.
/// The works must be of one kind, whose rounds are equally long.
pub fn measure_together(
    works: &[Work],
    contenders: &[&dyn Contender],
    at_least: Duration,
) -> Vec<Vec<Figure>> {
    let (start, mut samples) = (Instant::now(), Vec::<Vec<f64>>::new());
    loop {
        let mut entries = Vec::new();
        for (index, work) in works.iter().enumerate() {
            for &each in contenders {
                entries.extend(trials(work, each).into_iter().map(|t| (index, each.name(), t)));
            }
        }
        samples.resize(entries.len(), Vec::new());
        for _ in 0..turns(&works[0]) {
            for ((.., trial), samples) in entries.iter_mut().zip(&mut samples) {
                samples.extend((0..SAMPLES).map(|_| trial.sample()));
            }
        }
        if start.elapsed() >= at_least || entries.is_empty() {
            let mut figures: Vec<_> = works.iter().map(|_| Vec::new()).collect();
            for ((index, contender, trial), samples) in entries.into_iter().zip(samples) {
                let value = summary(&works[index], samples);
                figures[index].push(Figure { contender, value, outcome: trial.outcome() });
            }
            return figures.into_iter().map(best_settings).collect();
        }
    }
}

/// How many turns each contender has in a round.
fn turns(work: &Work) -> usize {
    match work {
        Work::Move(crowd) | Work::Worst(crowd) => {
            assert!(crowd.timed.len().is_multiple_of(SAMPLES), "a round must be the timed ticks");
            crowd.timed.len() / SAMPLES
        }
        // Where the cost does grow too fast, one tick takes seconds.
        Work::Grow(..) => 1,
        Work::Cast(_) | Work::Paint(_) | Work::Light(_) | Work::Load(_) => 10,
    }
}

fn summary(work: &Work, samples: Vec<f64>) -> f64 {
    match work {
        Work::Worst(crowd) => worst(&samples, crowd.timed.len()) * crowd.starts.len() as f64,
        _ => median(samples),
    }
}

/// The longest of the `ticks` in a round. A tick does the same work in every round, so its fastest
/// sample is the one that the machine disturbed least.
fn worst(samples: &[f64], ticks: usize) -> f64 {
    let fastest = |tick| samples[tick..].iter().step_by(ticks).copied().fold(f64::MAX, f64::min);
    (0..ticks).map(fastest).fold(0.0, f64::max)
}

/// How many cases of a trap each contender gets wrong.
pub fn count_wrong(trap: &Trap, contenders: &[&dyn Contender]) -> Vec<Figure> {
    let count = |contender: &&dyn Contender| {
        let is_wrong = |case| Some(usize::from(!Case::is_right(&case, &contender.play(&case)?)));
        let wrong: usize = trap.cases().map(is_wrong).sum::<Option<_>>()?;
        Some(Figure::bare(contender.name(), wrong as f64))
    };
    contenders.iter().filter_map(count).collect()
}

/// Keeps the fastest figure of each contender.
fn best_settings(mut figures: Vec<Figure>) -> Vec<Figure> {
    figures.dedup_by(|next, kept| {
        let is_same = next.contender == kept.contender;
        if is_same && next.value < kept.value {
            std::mem::swap(next, kept);
        }
        is_same
    });
    figures
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tick_that_is_slow_in_one_round_only_is_not_the_worst() {
        assert_eq!(worst(&[1.0, 5.0, 90.0, 70.0, 6.0, 2.0], 3), 5.0);
    }
}
