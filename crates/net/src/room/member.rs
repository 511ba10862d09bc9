//! One connection to a room, and what it is still owed.

use std::time::Duration;

use super::{ClientId, Limits};
use crate::log::Writer;
use crate::message::{Hello, Roster, ToClient, Token};
use crate::refusal::Refusal;

/// The most bytes of the log in one message.
const LARGEST_PIECE: usize = 16 << 10;

#[derive(Debug)]
pub(super) enum Stage {
    Connected,
    /// It was told that the room is vacant, and is to send a setup.
    Asked(Hello),
    /// It has a seat, or with none, watches.
    Welcome(Option<usize>),
    /// Its `answer` is a refusal, and it is gone once that is sent.
    Refused,
}

/// Nothing queues up for a client that reads slowly: it only falls behind in the room's one log.
#[derive(Debug)]
pub(super) struct Member {
    pub(super) id: ClientId,
    pub(super) stage: Stage,
    /// The token that a new seat gets.
    pub(super) token: Token,
    pub(super) is_ready: bool,
    pub(super) heard: Duration,
    /// The time until which its messages so far use up its rate.
    busy_until: Duration,
    /// The answers to its last step in joining, and to its last ping.
    pub(super) answer: Option<ToClient>,
    pub(super) pong: Option<ToClient>,
    /// The roster that it has been sent, and how many bytes of the log.
    pub(super) roster: Option<Roster>,
    pub(super) log_bytes: usize,
}

impl Member {
    pub(super) fn new(id: ClientId, token: Token, now: Duration) -> Self {
        Self {
            id,
            stage: Stage::Connected,
            token,
            is_ready: false,
            heard: now,
            busy_until: now,
            answer: None,
            pong: None,
            roster: None,
            log_bytes: 0,
        }
    }

    pub(super) fn seat(&self) -> Option<usize> {
        if let Stage::Welcome(seat) = self.stage { seat } else { None }
    }

    pub(super) fn is_joining(&self) -> bool {
        matches!(self.stage, Stage::Connected | Stage::Asked(_))
    }

    pub(super) fn is_welcome(&self) -> bool {
        matches!(self.stage, Stage::Welcome(_))
    }

    /// Counts a message of so many bytes against the limits.
    pub(super) fn hear(
        &mut self,
        bytes: usize,
        limits: &Limits,
        now: Duration,
    ) -> Result<(), Refusal> {
        self.heard = now;
        let cost = Duration::from_secs(1) / limits.messages_per_second.max(1);
        self.busy_until = self.busy_until.max(now) + cost;
        let largest = if self.is_welcome() { limits.message_bytes } else { limits.setup_bytes };
        if bytes > largest as usize {
            Err(Refusal::TooLarge(largest))
        } else if self.busy_until > now + limits.burst {
            Err(Refusal::TooFast)
        } else {
            Ok(())
        }
    }

    /// The next thing that it has not been told.
    pub(super) fn next_message(&mut self, roster: Roster, log: &Writer) -> Option<ToClient> {
        if self.answer.is_some() || !self.is_welcome() {
            return self.answer.take();
        }
        if self.roster.replace(roster) != Some(roster) {
            return Some(ToClient::Roster(roster));
        }
        self.pong.take().or_else(|| {
            let bytes = log.bytes[self.log_bytes..].chunks(LARGEST_PIECE).next()?.to_vec();
            self.log_bytes += bytes.len();
            Some(ToClient::Log { sealed: log.ticks, bytes })
        })
    }
}
