//! The queue that future contacts wait in.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::{Ordering, Reverse};

use crate::geometry::{Moment, Rank};

/// Something that will happen, unless a course changes first.
#[derive(Clone, Copy)]
pub(super) struct Due {
    pub(super) time: Moment,
    /// The end of a detour has none, and so comes before every contact.
    pub(super) rank: Option<Rank>,
    pub(super) source: Source,
    pub(super) stamp: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Detour(u32),
    Solids(u32),
    Pair(u32),
}

/// The earliest is the greatest, so that it is at the top of the heap.
impl Ord for Due {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.time, other.rank).cmp(&(self.time, self.rank))
    }
}

impl PartialOrd for Due {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Due {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Due {}

/// Fractions are slow to compare. So contacts wait by their time rounded down, and only those of the
/// present such *instant* are put in their exact order.
#[derive(Default)]
pub(super) struct Queue {
    instant: u32,
    soon: BinaryHeap<Due>,
    /// The instant of each other, above its place in `waiting`.
    later: BinaryHeap<Reverse<u64>>,
    waiting: Vec<Due>,
}

impl Queue {
    pub(super) fn push(&mut self, due: Due) {
        let instant = due.time.coarse();
        if instant <= self.instant {
            return self.soon.push(due);
        }
        self.later.push(Reverse(u64::from(instant) << 32 | self.waiting.len() as u64));
        self.waiting.push(due);
    }

    /// Adds to `round`, which is empty, all of the earliest time and rank that are still current.
    pub(super) fn next_round(&mut self, round: &mut Vec<Due>, is_current: impl Fn(&Due) -> bool) {
        loop {
            while let Some(&due) = self.soon.peek()
                && round.first().is_none_or(|first| *first == due)
            {
                self.soon.pop();
                round.extend(Some(due).filter(&is_current));
            }
            if !round.is_empty() {
                return;
            }
            let Some(&Reverse(first)) = self.later.peek() else {
                self.instant = 0;
                return self.waiting.clear();
            };
            self.instant = (first >> 32) as u32;
            while let Some(&Reverse(key)) = self.later.peek()
                && key >> 32 == first >> 32
            {
                self.later.pop();
                self.soon.push(self.waiting[key as u32 as usize]);
            }
        }
    }
}
