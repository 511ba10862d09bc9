//! A seat that is taken: its token, and the inputs that wait for their ticks.

use std::collections::VecDeque;

use crate::input::SeatInput;
use crate::message::Token;
use crate::refusal::Refusal;

/// A seat that has sent no input for so many ticks lets go of its buttons and sticks.
const NEUTRAL_AFTER: u32 = 30;
/// The most inputs that wait.
const LONGEST_QUEUE: usize = 512;
/// The most ticks that an input waits. Without this limit, one that is meant for a far tick would
/// hold up those behind it, and keep a player who has dropped in the game.
const LONGEST_WAIT: u32 = 300;

#[derive(Debug)]
pub(super) struct Seat {
    pub(super) token: Token,
    /// How many ticks were sealed when the seat was taken.
    pub(super) since: u32,
    /// How many inputs have arrived.
    pub(super) inputs: u32,
    /// Each has the tick that it is meant for.
    queue: VecDeque<(u32, SeatInput)>,
    /// What the seat gave the last tick, and the last tick that got a new input.
    last: Option<SeatInput>,
    last_fresh: u32,
}

impl Seat {
    pub(super) fn new(token: Token, since: u32) -> Self {
        Self { token, since, inputs: 0, queue: VecDeque::new(), last: None, last_fresh: 0 }
    }

    /// Puts the player into the game from its first tick. One who comes later is in it from their
    /// first input, which they send once they have caught up.
    pub(super) fn begin(&mut self) {
        self.last = Some(SeatInput::default());
    }

    /// Takes an input for `tick`, when so many ticks are `sealed`.
    pub(super) fn push(&mut self, tick: u32, input: SeatInput, sealed: u32) -> Result<(), Refusal> {
        if self.queue.len() == LONGEST_QUEUE {
            return Err(Refusal::TooFast);
        }
        self.queue.push_back((tick.min(sealed + LONGEST_WAIT), input));
        self.inputs = self.inputs.wrapping_add(1);
        Ok(())
    }

    /// What the seat gives `tick`, which is being sealed.
    ///
    /// A late input counts now. Where several are late, those that press nothing are skipped, so
    /// the seat soon is on time again and no press is lost.
    pub(super) fn take(&mut self, tick: u32, is_connected: bool) -> Option<SeatInput> {
        let before = self.last.unwrap_or_default();
        let mut pop_due = |wanted: &dyn Fn(SeatInput) -> bool| {
            self.queue.pop_front_if(|&mut (due, input)| due <= tick && wanted(input)).map(|it| it.1)
        };
        self.last = if let Some(mut input) = pop_due(&|_| true) {
            while let Some(after) = pop_due(&|after| input.can_be_skipped(before, after)) {
                input = after;
            }
            self.last_fresh = tick;
            Some(input)
        } else if !is_connected && self.queue.is_empty() {
            None
        } else if tick - self.last_fresh > NEUTRAL_AFTER {
            self.last.map(SeatInput::neutral)
        } else {
            self.last.map(SeatInput::repeated)
        };
        self.last
    }
}
