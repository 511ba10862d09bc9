//! Lets the contenders take turns at a crowd, and sums up their ticks.

use jostle_bench::data::{Crowd, Point, distance};
use jostle_bench::median;

use crate::player::{Entry, Result, Tick, play_all};

/// The ticks in a turn. Only the first finds the caches cold, and the median passes over it.
const TURN: u32 = 6;

/// One contender's result. Its times are for all bodies, in nanoseconds.
pub struct Figure {
    pub name: String,
    /// The median time of the step or the moves.
    pub step: f64,
    /// Their mean time, which shows the pauses of a garbage collector.
    pub mean: f64,
    /// The median time of a whole tick.
    pub whole: f64,
    /// The mean length of a move, in pixels.
    pub travel: f64,
    /// The deepest overlap between two bodies at the end, in pixels.
    pub overlap: f64,
}

/// Plays the crowd from its start, `rounds` times.
pub fn measure(crowd: &Crowd, entries: &mut [Entry], rounds: usize) -> Result<Vec<Figure>> {
    let mut records: Vec<_> = entries.iter().map(|_| Record::default()).collect();
    let boxes: Vec<_> = crowd.areas().collect();
    for _ in 0..rounds {
        entries.iter_mut().try_for_each(|entry| entry.player.build(&crowd.map, &boxes))?;
        let (mut steering, mut velocities) = (crowd.steering.clone(), Vec::new());
        for first in (0..crowd.timed.end).step_by(TURN as usize) {
            // Bodies that roam choose their way wherever they are, and only as a turn starts.
            velocities = steering.velocities(first, &crowd.starts).unwrap_or(velocities);
            for (record, turn) in records.iter_mut().zip(play_all(entries, &velocities, TURN)?) {
                turn.iter().for_each(|tick| record.add(tick, crowd.timed.contains(&first)));
            }
        }
    }
    Ok(records.into_iter().zip(entries).map(|(all, entry)| all.figure(entry, crowd)).collect())
}

#[derive(Default)]
struct Record {
    steps: Vec<f64>,
    wholes: Vec<f64>,
    /// Of all bodies, over the timed ticks.
    travel: f64,
    positions: Vec<Point>,
}

impl Record {
    fn add(&mut self, tick: &Tick, is_timed: bool) {
        let before = std::mem::replace(&mut self.positions, tick.points());
        if is_timed {
            self.steps.push(tick.step);
            self.wholes.push(tick.whole);
            let moves = before.iter().zip(&self.positions);
            self.travel += moves.map(|(&from, &to)| distance(from, to)).sum::<f64>();
        }
    }

    fn figure(self, entry: &Entry, crowd: &Crowd) -> Figure {
        let ticks = self.steps.len() as f64;
        Figure {
            name: entry.name.clone(),
            mean: self.steps.iter().sum::<f64>() / ticks,
            step: median(self.steps),
            whole: median(self.wholes),
            travel: self.travel / ticks / self.positions.len() as f64,
            overlap: crowd.form.overlap(&self.positions).unwrap_or_default(),
        }
    }
}
