//! A countdown in ticks.

use jostle_collide::Fx;
use jostle_draw::deserialize_checked;
use serde::Serialize;

/// A countdown in ticks, for a cooldown, a shield or a fade. The default one has run out.
///
/// ```
/// # use jostle::Timer;
/// let mut shield = Timer::new(2);
/// assert!(!shield.tick() && shield.is_running());
/// assert!(shield.tick(), "it runs out now");
/// assert!(!shield.tick() && !shield.is_running());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Timer {
    left: u32,
    length: u32,
}

deserialize_checked!(
    Timer { left: u32, length: u32 },
    left <= length,
    "a timer has more ticks left than it began with"
);

impl Timer {
    /// A timer that runs for this many ticks.
    pub const fn new(ticks: u32) -> Self {
        Self { left: ticks, length: ticks }
    }

    /// Counts one tick. True on the one tick in which the timer runs out.
    pub const fn tick(&mut self) -> bool {
        let last = self.left == 1;
        self.left = self.left.saturating_sub(1);
        last
    }

    /// Whether any ticks are left.
    pub const fn is_running(self) -> bool {
        self.left > 0
    }

    /// The ticks that are left.
    pub const fn left(self) -> u32 {
        self.left
    }

    /// The ticks that have passed.
    pub const fn elapsed(self) -> u32 {
        self.length - self.left
    }

    /// How far it has run, from 0 to 1.
    pub fn progress(self) -> Fx {
        let steps = (u64::from(self.elapsed()) << 8).checked_div(self.length.into());
        steps.map_or(Fx::ONE, |steps| Fx::from_raw(steps as i32))
    }

    /// While it runs: true for `ticks` ticks, then false for as many, and so on.
    pub fn blinks(self, ticks: u32) -> bool {
        self.is_running() && (self.elapsed() / ticks.max(1)).is_multiple_of(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_and_blinking_follow_the_count() {
        let mut timer = Timer::new(4);
        let mut seen = Vec::new();
        for _ in 0..5 {
            seen.push((timer.progress().raw(), timer.blinks(2)));
            timer.tick();
        }
        assert_eq!(seen, [(0, true), (64, true), (128, false), (192, false), (256, false)]);
        assert_eq!(Timer::default().progress(), Fx::ONE);
    }
}
