//! A player's own inputs, from when they are taken until the room has them.

use std::collections::VecDeque;

use crate::input::SeatInput;
use crate::message::ToRoom;

/// An input that does not change is sent again after so many ticks, to show that it still holds.
const REPEAT_EVERY: u32 = 6;

#[derive(Debug, Default)]
pub(super) struct OwnInputs {
    /// The last tick that an input was taken for.
    pub(super) tick: u32,
    /// The inputs that predictions still need, each with its tick.
    recent: VecDeque<(u32, SeatInput)>,
    /// The inputs that the room may not have, of which this connection has carried the first `sent`.
    unconfirmed: VecDeque<(u32, SeatInput)>,
    sent: usize,
    /// How many inputs the room is known to have.
    confirmed: u32,
}

impl OwnInputs {
    /// Takes the input of the next tick.
    pub(super) fn push(&mut self, input: SeatInput) {
        self.tick += 1;
        let is_implied = |&(tick, last): &(u32, SeatInput)| {
            input == last.repeated() && self.tick < tick + REPEAT_EVERY
        };
        if !self.recent.back().is_some_and(is_implied) {
            self.recent.push_back((self.tick, input));
            self.unconfirmed.push_back((self.tick, input));
        }
    }

    /// What the seat gives `tick`, if the room gets its inputs in time.
    pub(super) fn at(&self, tick: u32) -> Option<SeatInput> {
        let &(taken, input) = self.recent.iter().rfind(|(taken, _)| *taken <= tick)?;
        Some(if taken == tick { input } else { input.repeated() })
    }

    /// Forgets the inputs that no tick after `sealed` needs.
    pub(super) fn forget(&mut self, sealed: u32) {
        while self.recent.get(1).is_some_and(|&(tick, _)| tick <= sealed) {
            self.recent.pop_front();
        }
    }

    /// The first tick whose input the room may not have.
    pub(super) fn first_unconfirmed(&self) -> u32 {
        self.unconfirmed.front().map_or(self.tick + 1, |&(tick, _)| tick)
    }

    pub(super) fn next_message(&mut self) -> Option<ToRoom> {
        let &(tick, input) = self.unconfirmed.get(self.sent)?;
        self.sent += 1;
        Some(ToRoom::Input { tick, input })
    }

    /// The room has had `count` inputs from this seat.
    pub(super) fn confirm(&mut self, count: u32) {
        let more = (count.wrapping_sub(self.confirmed) as usize).min(self.sent);
        self.unconfirmed.drain(..more);
        (self.sent, self.confirmed) = (self.sent - more, count);
    }

    /// As `confirm`, on a new connection, which must carry the rest again.
    pub(super) fn resume(&mut self, count: u32) {
        self.confirm(count);
        self.sent = 0;
    }
}
