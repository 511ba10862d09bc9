//! Puts the events of a step in order.

use alloc::vec::Vec;

use crate::Time;
use crate::model::Record;

#[derive(Default)]
pub(super) struct Sorter {
    unsorted: Vec<Record>,
    starts: Vec<u32>,
    /// The time and the place in `unsorted` of each event after the start.
    later: Vec<(Time, u32)>,
}

impl Sorter {
    /// In a crowd most events are at time 0, and a counting sort by body all but orders those.
    pub(super) fn sort(&mut self, records: &mut [Record], slots: usize) {
        if records.len() < 32 + slots / 32 {
            return records.sort_unstable();
        }
        self.unsorted.clear();
        self.unsorted.extend_from_slice(records);
        self.starts.clear();
        self.starts.resize(slots, 0);
        for (record, place) in self.unsorted.iter().zip(0..) {
            match record.time {
                Time::START => self.starts[record.body.0.slot as usize] += 1,
                time => self.later.push((time, place)),
            }
        }
        let mut count = 0;
        for start in &mut self.starts {
            (*start, count) = (count, count + *start);
        }
        for record in self.unsorted.iter().filter(|record| record.time == Time::START) {
            let next = &mut self.starts[record.body.0.slot as usize];
            records[*next as usize] = *record;
            *next += 1;
        }
        self.later.sort_unstable_by_key(|&(time, _)| time);
        for (record, (_, place)) in records[count as usize..].iter_mut().zip(self.later.drain(..)) {
            *record = self.unsorted[place as usize];
        }
        let (early, late) = records.split_at_mut(count as usize);
        let ties = early
            .chunk_by_mut(|a, b| a.body == b.body)
            .chain(late.chunk_by_mut(|a, b| a.time == b.time));
        ties.filter(|tied| tied.len() > 1).for_each(<[Record]>::sort_unstable);
    }
}
