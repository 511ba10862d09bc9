//! Buttons between one tick and the next.

use crate::{Button, Buttons};

/// The most taps of one button that wait for their ticks.
const MOST_TAPS: u8 = 3;

/// Remembers presses between ticks, so that each shows as one press, however short it was.
#[derive(Default)]
pub(super) struct Latch {
    pub(super) now: Buttons,
    taken: Buttons,
    taps: [u8; Button::NAMED.len()],
}

impl Latch {
    pub(super) fn set(&mut self, held: Buttons) {
        for (taps, (button, _)) in self.taps.iter_mut().zip(Button::NAMED) {
            if held.contains(button) && !self.now.contains(button) {
                *taps = MOST_TAPS.min(*taps + 1);
            }
        }
        self.now = held;
    }

    pub(super) fn take(&mut self) -> Buttons {
        let mut held = self.now;
        for (taps, (button, _)) in self.taps.iter_mut().zip(Button::NAMED) {
            if *taps > 0 {
                // A button that the last tick held must first be seen to come up.
                let press = !self.taken.contains(button);
                *taps -= u8::from(press);
                held = held.with(button, press);
            }
        }
        self.taken = held;
        held
    }
}
