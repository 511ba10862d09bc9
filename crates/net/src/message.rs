//! The messages of the protocol. Each is one binary WebSocket message, in postcard's encoding.
//!
//! A change to any of them raises [`PROTOCOL`]. Two things never change, so that any two versions
//! can tell each other that they differ: a client starts with a zero and its version, and
//! [`Refusal::Protocol`] is two zeros and the relay's version.

use serde::{Deserialize, Serialize};

use crate::input::{SEATS, SeatInput};
use crate::refusal::Refusal;

/// The version of the protocol.
pub(crate) const PROTOCOL: u32 = 1;
/// Peers compare their states after every so many ticks.
pub(crate) const CHECK_EVERY: u32 = 30;

/// The secret that gives a player their seat back.
pub type Token = [u8; 16];

/// Which game a client plays. All in a room must have the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId {
    /// The game's name.
    pub name: String,
    /// Its version, and that of its rules.
    pub version: String,
}

/// What the first to arrive decides for a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// How many seats there are, from 1 to [`SEATS`].
    pub seats: u8,
    /// How many of them must be taken for the match to begin.
    pub players: u8,
    /// What the game starts from. The relay does not read it.
    pub start: Vec<u8>,
    /// The hash of the game before its first tick.
    pub hash: u64,
}

/// Who is in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// The seats, of which the room uses the first [`Setup::seats`].
    pub seats: [SeatState; SEATS],
    /// How many watch.
    pub watchers: u32,
    /// When the match begins, in microseconds of the room's clock, once that is known.
    pub(crate) begins: Option<u64>,
}

/// Whether somebody is in a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatState {
    /// Anyone can take it.
    #[default]
    Free,
    /// Its player is connected.
    Here,
    /// It is kept for a player who has dropped.
    Away,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToRoom {
    Hello(Hello),
    /// The answer to [`ToClient::Vacant`].
    Make(Setup),
    /// What the sender's seat gives this tick, and those after it until the next such message.
    Input {
        tick: u32,
        input: SeatInput,
    },
    /// The first one also says that the game has started from the setup, and is ready to play.
    Ping {
        check: Option<Check>,
    },
    /// The seat is given up.
    Leave,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hello {
    pub(crate) protocol: u32,
    pub(crate) game: GameId,
    /// Whether the client wants no seat.
    pub(crate) watches: bool,
    /// The token of the seat that the client had a moment ago. The room may not have noticed yet
    /// that its connection is gone, so this one takes the seat over.
    pub(crate) token: Option<Token>,
    /// Tokens from earlier runs on this computer. Another window may still be using one, so they
    /// only take a seat whose player is away.
    pub(crate) stored_tokens: Vec<Token>,
    pub(crate) resume: Option<Resume>,
}

/// Where a client was in a match when its connection was lost.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Resume {
    /// Tells the match from a later one in a room of the same name.
    pub(crate) room_id: u64,
    pub(crate) log_bytes: u32,
}

/// The hash of the state after a sealed tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Check {
    pub(crate) tick: u32,
    pub(crate) hash: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToClient {
    /// The last message of a connection.
    Refused(Refusal),
    /// The room has no match yet.
    Vacant,
    Welcome(Welcome),
    /// It comes at each change, and at least once a second.
    Roster(Roster),
    /// The room's clock as the ping arrived, in microseconds, and the count of the seat's inputs.
    Pong {
        at: u64,
        inputs: u32,
    },
    /// The next bytes of the log, and how many ticks all of the log has.
    Log {
        sealed: u32,
        bytes: Vec<u8>,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Welcome {
    pub(crate) room_id: u64,
    /// A client that resumes has it already.
    pub(crate) setup: Option<Setup>,
    pub(crate) seat: Option<(u8, Token)>,
    /// How many inputs the seat has had, so that those which a lost connection took are sent again.
    pub(crate) inputs: u32,
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("numbers, text and lists can always be encoded")
}

impl ToRoom {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        match postcard::from_bytes::<(u8, u32)>(bytes) {
            Ok((0, protocol)) if protocol != PROTOCOL => Err(Refusal::Protocol(PROTOCOL)),
            _ => postcard::from_bytes(bytes).map_err(|_| Refusal::BadMessage),
        }
    }
}
