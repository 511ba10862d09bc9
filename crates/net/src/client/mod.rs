//! A player's or a watcher's half of the protocol: the sealed ticks, and a guess at those to come.

mod clock;
mod connection;
mod inputs;

use std::time::Duration;

use self::clock::RoomClock;
use self::connection::Link;
pub use self::connection::{Socket, SocketEvent};
use self::inputs::OwnInputs;
use crate::input::{Inputs, SeatInput};
use crate::log::{MOST_TICKS, Reader, repeated};
use crate::message::{CHECK_EVERY, Check, GameId, Roster, SeatState, Setup, Token};
use crate::refusal::Refusal;
use crate::time::ticks_in;

/// A player's input shows so many ticks after it is taken. That hides as many of the way to the room.
const INPUT_DELAY: u32 = 2;
/// The most ticks that are predicted. On a slower link, the player's own input shows later.
const MOST_PREDICTED: u32 = 20;
/// An input is sent this many whole ticks before it is needed, in case it is slow.
const MARGIN: u32 = 1;
/// A client that is more than so many ticks behind is catching up, and gives no input.
const MOST_BEHIND: u32 = 30;
/// A client that has had no tick for this long says so, and gives no input.
const STALL: Duration = Duration::from_millis(500);
/// So does one whose ping has had no answer for this long, since its inputs would only pile up.
const UNANSWERED: Duration = Duration::from_secs(2);

/// What a client brings to a room.
#[derive(Clone, Debug)]
pub struct Join {
    /// The game that it plays.
    pub game: GameId,
    /// The match that it makes, if the room has none.
    pub setup: Setup,
    /// Whether it wants no seat.
    pub watches: bool,
    /// The tokens that earlier runs got in this room.
    pub stored_tokens: Vec<Token>,
}

/// Why a client cannot go on. It displays as a message for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The first connection failed, for this reason.
    #[error("cannot reach the relay: {0}")]
    Unreachable(String),
    /// A later one did, and so did every attempt to come back.
    #[error("the relay has gone away: {0}")]
    Lost(String),
    /// What arrived is not this protocol.
    #[error("what answers at that address is no jostle relay")]
    NoRelay,
    /// The relay said why.
    #[error("{0}")]
    Refused(Refusal),
}

/// Why the game does not move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// The client is not in the room yet.
    Connecting,
    /// Too few seats are taken.
    Players,
    /// The client is playing the log.
    CatchingUp,
    /// The connection is open, and nothing gets through in one of its directions.
    Stalled,
    /// The connection was lost.
    Reconnecting,
}

/// A player's or a watcher's half of the protocol. Times are those of any one clock.
#[derive(Debug)]
pub struct Client {
    join: Join,
    link: Link,
    /// When the connection last brought anything, and when it last brought ticks.
    heard: Duration,
    last_sealed_at: Duration,
    lost_at: Option<Duration>,
    failure: Option<Failure>,
    room_id: Option<u64>,
    seat: Option<(u8, Token)>,
    /// It is here until the game takes it, and the client is not ready until the game has started.
    setup: Option<Setup>,
    is_ready: bool,
    roster: Roster,
    clock: RoomClock,
    log: Reader,
    /// How many ticks the room has sealed, as far as is known.
    sealed: u32,
    own: OwnInputs,
    check: Option<Check>,
}

impl Client {
    /// A client that connects at its first [`exchange`](Self::exchange).
    pub fn new(join: Join) -> Self {
        Self {
            join,
            link: Link::Closed(Duration::ZERO),
            heard: Duration::ZERO,
            last_sealed_at: Duration::ZERO,
            lost_at: None,
            failure: None,
            room_id: None,
            seat: None,
            setup: None,
            is_ready: false,
            roster: Roster::default(),
            clock: RoomClock::default(),
            log: Reader::default(),
            sealed: 0,
            own: OwnInputs::default(),
            check: None,
        }
    }

    /// The setup of the match that was just joined. Start the game from it, or else
    /// [`leave`](Self::leave): the next exchange says that the client is ready. A client that drops
    /// before the match begins gets a setup again.
    pub fn take_setup(&mut self) -> Option<Setup> {
        self.is_ready |= self.setup.is_some();
        self.setup.take()
    }

    /// The client's seat, counted from 0.
    pub fn seat(&self) -> Option<usize> {
        self.seat.map(|(seat, _)| seat.into())
    }

    /// The token of that seat.
    pub fn token(&self) -> Option<Token> {
        self.seat.map(|(_, token)| token)
    }

    /// Who is in the room.
    pub fn roster(&self) -> Roster {
        self.roster
    }

    /// The usual time to the relay and back.
    pub fn round_trip(&self) -> Option<Duration> {
        self.clock.round_trip()
    }

    /// Why the client has stopped. The ticks that had arrived can still be taken.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// Why the game does not move, if it does not.
    pub fn wait(&self, now: Duration) -> Option<Wait> {
        Some(match self.link {
            _ if self.room_id.is_none() => Wait::Connecting,
            Link::Closed(_) | Link::Joining => Wait::Reconnecting,
            _ if self.roster.begins.is_none() => Wait::Players,
            _ if self.backlog() > MOST_BEHIND => Wait::CatchingUp,
            _ if self.sealed > 0 && now > self.last_sealed_at + STALL => Wait::Stalled,
            _ if self.clock.is_unanswered(UNANSWERED, now) => Wait::Stalled,
            _ => return None,
        })
    }

    /// How many sealed ticks have not been taken yet.
    pub fn backlog(&self) -> u32 {
        self.sealed.saturating_sub(self.log.ticks)
    }

    /// The inputs of the next sealed tick, if it has arrived.
    pub fn next_sealed(&mut self) -> Option<Inputs> {
        let inputs = self.log.next().unwrap_or_else(|_| {
            self.failure = Some(Failure::NoRelay);
            None
        });
        self.own.forget(self.log.ticks);
        inputs
    }

    /// Notes the hash of the state after the last sealed tick that was taken, to be compared.
    pub fn report(&mut self, hash: u64) {
        if self.log.ticks.is_multiple_of(CHECK_EVERY) {
            self.check = Some(Check { tick: self.log.ticks, hash });
        }
    }

    /// How many inputs to [`give`](Self::give) in this frame, where the display's pace asks for
    /// `wanted`. It is more or fewer as needed for each to reach the room just before its tick.
    pub fn inputs_due(&mut self, wanted: u32, now: Duration) -> u32 {
        let plays = self.seat.is_some() && self.failure.is_none() && self.wait(now).is_none();
        let (Some(begins), Some(arrival), true) =
            (self.roster.begins, self.clock.arrival(now), plays)
        else {
            return 0;
        };
        let early = arrival + crate::time_of(1 + MARGIN);
        let least = ticks_in(early.saturating_sub(Duration::from_micros(begins))).min(MOST_TICKS);
        if least > self.own.tick + MOST_BEHIND {
            self.own.tick = least - 1;
        }
        // One tick of slack keeps the display's even pace, wherever its frames fall among the ticks.
        let most = if least == 0 { 0 } else { least + 1 };
        (self.own.tick + wanted).clamp(least, most).saturating_sub(self.own.tick)
    }

    /// Takes the player's input for the next tick, and says which tick that is.
    pub fn give(&mut self, input: SeatInput) -> u32 {
        self.own.push(input);
        self.own.tick
    }

    /// The room is known to have the player's inputs for all ticks before this one.
    pub fn delivered(&self) -> u32 {
        self.own.first_unconfirmed()
    }

    /// The tick that the player should see, if it is past the last sealed one that was taken.
    pub fn shown_tick(&self) -> u32 {
        self.own.tick.saturating_sub(INPUT_DELAY).min(self.log.ticks + MOST_PREDICTED)
    }

    /// The likeliest inputs of a tick that is not sealed yet: the others go on as they were.
    pub fn predict(&self, tick: u32) -> Inputs {
        let mut inputs = match self.log.ticks {
            0 => self.roster.seats.map(|seat| (seat == SeatState::Here).then(SeatInput::default)),
            _ => repeated(self.log.last),
        };
        if let (Some(seat), Some(own)) = (self.seat(), self.own.at(tick)) {
            inputs[seat] = Some(own);
        }
        inputs
    }
}
