//! When to start the next frame.

use crate::console::clock::TICK;

/// Frames are counted in batches of this many, to see whether vsync holds them back.
const BATCH: u32 = 30;

/// With vsync, showing a frame waits for the display, so the next can start at once. But a driver
/// may ignore vsync, or do so while the window is covered. Then the pacer waits, a tick a frame.
#[derive(Debug)]
pub(super) enum Pacer {
    Vsync { refresh: f64, since: f64, frames: u32 },
    Timer { next: f64 },
}

impl Pacer {
    /// `refresh` is the display's period, if showing a frame should wait for it. Times are seconds.
    pub(super) fn new(refresh: Option<f64>, now: f64) -> Self {
        refresh.map_or(Self::Timer { next: now }, |refresh| Self::Vsync {
            refresh,
            since: now,
            frames: 0,
        })
    }

    /// When the next frame is due.
    pub(super) fn due(&self) -> f64 {
        match *self {
            Self::Vsync { since, .. } => since,
            Self::Timer { next } => next,
        }
    }

    /// Counts a frame that starts at `now`, and gives the time that the clock should take it for.
    pub(super) fn frame(&mut self, now: f64) -> f64 {
        match self {
            Self::Vsync { frames, .. } if *frames < BATCH => *frames += 1,
            Self::Vsync { refresh, since, .. } => {
                let waits = now - *since > 0.75 * *refresh * f64::from(BATCH);
                *self = Self::new(waits.then_some(*refresh), now);
            }
            // The system asked for a frame of its own, as it does for a resize.
            Self::Timer { next } if now < *next => return *next - TICK,
            Self::Timer { next } => {
                let missed = ((now - *next) / TICK).floor();
                *next += (missed + 1.0) * TICK;
                return *next - TICK;
            }
        }
        now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many frames start in ten seconds, if showing each takes `cost`.
    fn frames(refresh: Option<f64>, cost: f64) -> u32 {
        let (mut pacer, mut now, mut frames) = (Pacer::new(refresh, 0.0), 0.0, 0);
        while now < 10.0 {
            pacer.frame(now);
            now = pacer.due().max(now + cost);
            frames += 1;
        }
        frames
    }

    #[test]
    fn vsync_sets_the_pace_where_it_works() {
        assert!(frames(Some(1.0 / 144.0), 1.0 / 144.0).abs_diff(1440) <= 1);
    }

    #[test]
    fn without_vsync_the_window_sleeps_between_ticks() {
        assert!(frames(None, 0.001).abs_diff(600) <= 1);
        assert!(frames(Some(1.0 / 60.0), 0.001).abs_diff(600) <= BATCH + 1);
    }
}
