//! Ticks as time, and time as ticks.

use std::time::Duration;

pub(crate) const TICKS_PER_SECOND: u32 = 60;

/// How long after a match begins a tick is sealed. Ticks are counted from 1.
pub fn time_of(tick: u32) -> Duration {
    Duration::from_micros((u64::from(tick) * 1_000_000).div_ceil(TICKS_PER_SECOND.into()))
}

/// How many ticks are sealed, so long after a match begins.
pub(crate) fn ticks_in(time: Duration) -> u32 {
    time.saturating_mul(TICKS_PER_SECOND).as_secs().try_into().unwrap_or(u32::MAX)
}

/// A time as messages hold it. No sum of a few such times overflows a `Duration`.
pub(crate) fn micros(time: Duration) -> u64 {
    time.as_micros() as u64
}
