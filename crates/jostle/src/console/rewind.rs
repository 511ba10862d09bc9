//! Going back in time: a clone from earlier, and the recorded inputs since.

use crate::session::{Moment, Session};

/// Ticks from one snapshot to the next, and so the most that a step back usually runs again.
const SPACING: u32 = 30;
/// When there are this many snapshots, the older ones are thinned out.
const MOST: usize = 32;

/// Snapshots of a run, oldest first. The start is always kept, so any tick can be reached.
pub(crate) struct Rewind(Vec<Moment>);

impl Rewind {
    pub(crate) fn new(start: &Moment) -> Self {
        Self(vec![start.clone()])
    }

    /// Call it after every tick.
    pub(crate) fn remember(&mut self, moment: &Moment) {
        if !moment.tick.count.is_multiple_of(SPACING) {
            return;
        }
        if self.0.len() == MOST {
            // Drop the one that leaves the smallest gap for its age, so gaps grow toward the past.
            let tick = |index: usize| u64::from(self.0[index].tick.count);
            let age = |index: usize| u64::from(moment.tick.count) - tick(index);
            let missed = |&index: &usize| ((tick(index + 1) - tick(index - 1)) << 16) / age(index);
            let least_missed = (1..MOST - 1).min_by_key(missed).unwrap_or(1);
            self.0.remove(least_missed);
        }
        self.0.push(moment.clone());
    }

    /// Takes a session back by so many ticks, or to its start or its last reload.
    pub(crate) fn back(&mut self, session: &mut Session, ticks: u32) {
        let target = session.now.tick.count.saturating_sub(ticks).max(self.0[0].tick.count);
        self.0.retain(|snapshot| snapshot.tick.count <= target);
        let (Some(snapshot), Some(record)) = (self.0.last(), session.whole_record()) else {
            return;
        };
        let mut moment = snapshot.clone();
        for &input in &record.inputs[moment.tick.count as usize..target as usize] {
            // Each of these ticks has run once already.
            _ = moment.step(input);
            self.remember(&moment);
        }
        session.return_to(moment);
    }
}
