//! A client's estimate of the room's clock, from its pings.

use std::collections::VecDeque;
use std::time::Duration;

const PING_EVERY: Duration = Duration::from_millis(250);
/// How many of the last pings count.
const SAMPLES: usize = 16;

/// A ping that was answered. `arrived` is by the room's clock, and the others by the client's.
#[derive(Clone, Copy, Debug)]
struct Sample {
    sent: Duration,
    arrived: Duration,
    answered: Duration,
}

/// Only one ping is under way at a time, so that a stall spoils only one sample.
#[derive(Debug, Default)]
pub(super) struct RoomClock {
    samples: VecDeque<Sample>,
    under_way: Option<Duration>,
}

impl RoomClock {
    /// Whether it is time for a ping. If so, it counts as sent.
    pub(super) fn ping(&mut self, now: Duration) -> bool {
        let is_due = self.samples.back().is_none_or(|last| now >= last.sent + PING_EVERY);
        let sends = is_due && self.under_way.is_none();
        self.under_way = self.under_way.or(sends.then_some(now));
        sends
    }

    /// Whether a ping has been under way for longer than `patience`.
    pub(super) fn is_unanswered(&self, patience: Duration, now: Duration) -> bool {
        self.under_way.is_some_and(|sent| now > sent + patience)
    }

    pub(super) fn pong(&mut self, arrived: Duration, now: Duration) {
        let Some(sent) = self.under_way.take() else { return };
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample { sent, arrived, answered: now });
    }

    /// The time on the room's clock by which most messages that are sent now will have arrived.
    pub(super) fn arrival(&self, now: Duration) -> Option<Duration> {
        self.quantile(3, |sample| sample.arrived + now.saturating_sub(sample.sent))
    }

    pub(super) fn round_trip(&self) -> Option<Duration> {
        self.quantile(2, |sample| sample.answered.saturating_sub(sample.sent))
    }

    /// The least value that so many quarters of the samples do not exceed.
    fn quantile(&self, quarters: usize, value: impl Fn(&Sample) -> Duration) -> Option<Duration> {
        let values = || self.samples.iter().map(&value);
        let covered = |limit| values().filter(|&other| other <= limit).count();
        values().filter(|&limit| 4 * covered(limit) >= quarters * self.samples.len()).min()
    }
}
