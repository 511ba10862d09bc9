//! The queue that future contacts wait in.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::island::Island;
use crate::geometry::{Moment, Rank};

/// Something that will happen, unless a course changes first.
#[derive(Clone, Copy)]
pub(super) struct Due {
    pub(super) source: Source,
    pub(super) stamp: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Detour(u32),
    Solids(u32),
    Pair(u32),
}

/// Most contacts are of the present moment, which need no sorting. Only the others wait in a heap.
#[derive(Default)]
pub(super) struct Queue {
    now: Option<Moment>,
    /// The ends of detours that are due now, and then the contacts of each [`Rank`].
    present: [Vec<Due>; 4],
    later: BinaryHeap<Later>,
    /// Whether every round so far was of the level faces that touch at time 0.
    pub(super) is_at_flush_faces: bool,
}

struct Later {
    time: Moment,
    list: u8,
    due: Due,
}

impl Queue {
    pub(super) fn clear(&mut self) {
        debug_assert!(self.later.is_empty() && self.present.iter().all(Vec::is_empty));
        (self.now, self.is_at_flush_faces) = (Some(Moment::START), true);
    }

    /// The end of a detour has no rank, and comes before every contact of its moment.
    #[inline]
    pub(super) fn push(&mut self, time: Moment, rank: Option<Rank>, due: Due) {
        debug_assert!(
            self.now <= Some(time) && time < Moment::END,
            "a contact is outside the rest of the tick"
        );
        let list = rank.map_or(0, |rank| rank as u8 + 1);
        if self.now == Some(time) {
            self.present[usize::from(list)].push(due);
        } else {
            self.later.push(Later { time, list, due });
        }
    }

    #[inline]
    pub(super) fn push_solids(
        &mut self,
        island: &Island,
        mover: u32,
        contact: Option<(Moment, Rank)>,
    ) {
        if let Some((time, rank)) = contact {
            self.push(
                time,
                Some(rank),
                Due { source: Source::Solids(mover), stamp: island[mover].stamp },
            );
        }
    }

    /// Fills `round` with all of the earliest time and rank that are still current, and gives that time.
    #[inline]
    pub(super) fn next_round(
        &mut self,
        round: &mut Vec<Due>,
        is_current: impl Fn(&Due) -> bool,
    ) -> Option<Moment> {
        round.clear();
        loop {
            for (number, list) in self.present.iter_mut().enumerate() {
                self.is_at_flush_faces &= number <= 1 + Rank::Face as usize;
                round.extend(list.drain(..).filter(&is_current));
                if !round.is_empty() {
                    return self.now;
                }
            }
            let now = self.later.peek()?.time;
            self.now = Some(now);
            while self.later.peek().is_some_and(|next| next.time == now) {
                let Later { list, due, .. } = self.later.pop()?;
                self.present[usize::from(list)].push(due);
            }
        }
    }
}

/// The earliest is the greatest, so that it is at the top of the heap.
impl Ord for Later {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.time.cmp(&self.time)
    }
}

impl PartialOrd for Later {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Later {
    fn eq(&self, other: &Self) -> bool {
        self.time == other.time
    }
}

impl Eq for Later {}
