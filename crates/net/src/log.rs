//! The log of a match's inputs, as the room writes it and as a client reads it.
//!
//! Each tick is a list of the seats whose input is not the last one repeated. So a tick in which
//! nothing changes takes one byte.

use crate::input::{Inputs, SEATS, SeatInput};
use crate::message::encode;
use crate::time::TICKS_PER_SECOND;

/// The most ticks that a match has: twelve hours.
pub(crate) const MOST_TICKS: u32 = 12 * 3600 * TICKS_PER_SECOND;

type Changes = Vec<(u8, Option<SeatInput>)>;

/// What the seats give the next tick, if none of them does anything new.
pub(crate) fn repeated(inputs: Inputs) -> Inputs {
    inputs.map(|input| input.map(SeatInput::repeated))
}

#[derive(Debug, Default)]
pub(crate) struct Writer {
    pub(crate) bytes: Vec<u8>,
    pub(crate) ticks: u32,
    last: Inputs,
}

impl Writer {
    pub(crate) fn push(&mut self, inputs: Inputs) {
        let expected = repeated(std::mem::replace(&mut self.last, inputs));
        let changed = (0..SEATS).filter(|&seat| inputs[seat] != expected[seat]);
        let changes: Changes = changed.map(|seat| (seat as u8, inputs[seat])).collect();
        self.bytes.extend(encode(&changes));
        self.ticks += 1;
    }
}

/// The bytes are no log.
#[derive(Debug)]
pub(crate) struct Damaged;

/// Reads a log that arrives in pieces, which may end in the middle of a tick.
#[derive(Debug, Default)]
pub(crate) struct Reader {
    /// All that has arrived, of which the first `read` bytes held `ticks` ticks.
    pub(crate) bytes: Vec<u8>,
    read: usize,
    pub(crate) ticks: u32,
    pub(crate) last: Inputs,
}

impl Reader {
    /// The inputs of the next tick, if all of it has arrived.
    pub(crate) fn next(&mut self) -> Result<Option<Inputs>, Damaged> {
        let (changes, rest) = match postcard::take_from_bytes::<Changes>(&self.bytes[self.read..]) {
            Ok(taken) if self.ticks < MOST_TICKS => taken,
            Err(postcard::Error::DeserializeUnexpectedEnd) => return Ok(None),
            _ => return Err(Damaged),
        };
        let mut inputs = repeated(self.last);
        for (seat, input) in changes {
            *inputs.get_mut(usize::from(seat)).ok_or(Damaged)? = input;
        }
        (self.read, self.ticks, self.last) =
            (self.bytes.len() - rest.len(), self.ticks + 1, inputs);
        Ok(Some(inputs))
    }
}
