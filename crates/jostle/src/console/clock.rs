//! How many ticks each frame of a display runs.

use crate::TICKS_PER_SECOND;

/// One tick, in seconds.
pub(crate) const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// The most ticks that make up for a stall. The rest of it is lost.
const MOST_TICKS: f64 = 4.0;
/// The display's period is averaged over about this many frames.
const SMOOTHING: f64 = 64.0;
/// A display this near to a multiple of 60 Hz, such as 59.94 Hz, is taken to be exactly that.
const NEAR: f64 = 0.01;

/// Turns the times of frames into ticks.
///
/// A display refreshes evenly, but a program hears of each refresh a little early or late. Counting
/// that noise would run no tick in one frame and two in the next. So the clock counts the display's
/// average period, and follows real time directly only once the two have drifted apart.
#[derive(Debug, Default)]
pub(crate) struct Clock {
    last_frame: Option<f64>,
    period: f64,
    samples: f64,
    /// Real time that the counted periods have not covered.
    lag: f64,
    /// Counted time, in ticks, for which no tick has run yet.
    owed: f64,
}

impl Clock {
    /// The ticks to run for a frame at `now`, in seconds.
    pub(crate) fn ticks(&mut self, now: f64) -> u32 {
        let Some(last) = self.last_frame.replace(now) else {
            self.owed = 0.5;
            return 1;
        };
        let elapsed = (now - last).clamp(0.0, MOST_TICKS * TICK);
        self.samples = (self.samples + 1.0).min(SMOOTHING);
        self.period += (elapsed - self.period) / self.samples;
        self.lag += elapsed - self.period;

        let settled = if self.lag.abs() > 0.75 * TICK {
            // Frames were dropped, or the window is on another display.
            self.samples = 0.0;
            self.lag
        } else {
            self.lag / 16.0
        };
        self.lag -= settled;

        let frames = (TICK / self.period).round();
        if self.samples > 0.0 && (frames * self.period / TICK - 1.0).abs() < NEAR {
            // Stay in the middle of a frame, as far as can be from running a tick early or late.
            self.owed = ((self.owed * frames).floor() + 1.5) / frames;
        } else {
            self.owed += (self.period + settled).max(0.0) / TICK;
        }
        let due = self.owed.floor();
        self.owed -= due;
        due.min(MOST_TICKS) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// The ticks of each frame, on a display whose frames are heard of up to 1.5 ms early or late.
    fn watch(clock: &mut Clock, hertz: f64, from: f64, seconds: f64, seed: u64) -> Vec<u32> {
        let mut rng = Rng::new(seed);
        let mut jitter = || f64::from(rng.range(-1500..1501)) / 1e6;
        let frames = 0..(hertz * seconds).round() as u32;
        frames.map(|frame| clock.ticks(from + f64::from(frame) / hertz + jitter())).collect()
    }

    /// The fewest and the most frames from one tick to the next. Two ticks in a frame are 0 apart.
    fn gaps(frames: &[u32]) -> (usize, usize) {
        let at = frames.iter().enumerate().flat_map(|(at, &ticks)| (0..ticks).map(move |_| at));
        let at: Vec<usize> = at.collect();
        let gaps = || at.windows(2).map(|pair| pair[1] - pair[0]);
        (gaps().min().unwrap(), gaps().max().unwrap())
    }

    #[test]
    fn ticks_fall_as_evenly_as_the_display_allows() {
        let displays = [(59.94, 1, 1), (60.0, 1, 1), (75.0, 1, 2), (120.0, 2, 2), (144.0, 2, 3)];
        for (hertz, fewest, most) in displays {
            for seed in 0..20 {
                let frames = watch(&mut Clock::default(), hertz, 0.0, 61.0, seed);
                let after_a_second = &frames[hertz.round() as usize..];
                assert_eq!(gaps(after_a_second), (fewest, most), "{hertz} Hz, seed {seed}");
            }
        }
    }

    #[test]
    fn a_minute_has_3600_ticks_on_any_display() {
        for hertz in [24.0, 30.0, 50.0, 60.0, 75.0, 90.0, 120.0, 144.0, 165.0, 240.0] {
            let ticks: u32 = watch(&mut Clock::default(), hertz, 0.0, 60.0, 1).iter().sum();
            assert!(ticks.abs_diff(3600) <= 3, "{ticks} ticks at {hertz} Hz");
        }
    }

    #[test]
    fn a_stall_is_made_up_by_a_few_ticks_at_most() {
        let mut clock = Clock::default();
        watch(&mut clock, 60.0, 0.0, 2.0, 1);
        let after = watch(&mut clock, 60.0, 100.0, 2.0, 2);
        assert_eq!(after[0], 4);
        assert!(after[1..].iter().all(|&ticks| ticks == 1), "{after:?}");
    }

    #[test]
    fn the_pace_holds_when_the_window_moves_to_another_display() {
        for (from, to) in [(60.0, 144.0), (144.0, 60.0), (120.0, 60.0), (60.0, 30.0)] {
            let mut clock = Clock::default();
            watch(&mut clock, from, 0.0, 2.0, 1);
            let ticks: u32 = watch(&mut clock, to, 2.0, 2.0, 2).iter().sum();
            assert!(ticks.abs_diff(120) <= 2, "{ticks} ticks from {from} to {to} Hz");
        }
    }
}
