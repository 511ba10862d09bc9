//! Counts the cases that each contender gets wrong.

use jostle_bench::data::TRAPS;

use crate::player::{Entry, PACKAGE, Result, play_all};

/// A contender's name, and its count for each of the [`TRAPS`].
pub type Counts = (String, Vec<usize>);

/// Plays the first `cases` of each trap. It fails if jostle's package gets one wrong.
pub fn count(entries: &mut [Entry], cases: usize) -> Result<Vec<Counts>> {
    let mut all: Vec<_> =
        entries.iter().map(|entry| (entry.name.clone(), vec![0; TRAPS.len()])).collect();
    for (index, trap) in TRAPS.iter().enumerate() {
        for case in trap.cases().take(cases) {
            let (map, boxes) = (case.map(), Vec::from_iter(case.areas()));
            entries.iter_mut().try_for_each(|entry| entry.player.build(&map, &boxes))?;
            let velocities: Vec<_> = case.bodies.iter().map(|body| body.velocity).collect();
            let turns = play_all(entries, &velocities, case.ticks)?;
            for ((name, counts), turn) in all.iter_mut().zip(turns) {
                let is_right = turn.last().is_some_and(|tick| case.is_right(&tick.points()));
                if !is_right && name.starts_with(PACKAGE) {
                    return Err(format!("`{name}` got a case of `{}` wrong", trap.name).into());
                }
                counts[index] += usize::from(!is_right);
            }
        }
    }
    Ok(all)
}
