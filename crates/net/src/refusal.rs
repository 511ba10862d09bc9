//! Why a relay turns a client away, or ends a match.

use serde::{Deserialize, Serialize};

use crate::message::{PROTOCOL, ToClient, encode};

/// Why a relay turns a client away, or ends a match. It displays as a message for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    /// The relay speaks this version of the protocol, and the client another.
    #[error("the relay speaks protocol {0}, and the game does not (this build speaks {PROTOCOL})")]
    Protocol(u32),
    /// The room plays the game of this name.
    #[error("the room plays another game, `{}`", printable(.0))]
    OtherGame(String),
    /// The room plays this version of the game.
    #[error("the room plays another version of the game, `{}`", printable(.0))]
    OtherVersion(String),
    /// Every seat is taken, and so is every watcher's place.
    #[error("the room is full")]
    Full,
    /// The room of a client that comes back is gone.
    #[error("the match is no longer on the relay")]
    Gone,
    /// Another connection has shown the seat's token.
    #[error("the seat was taken over from another connection")]
    Replaced,
    /// Two peers had different states after this tick.
    #[error(
        "the players' games differ by tick {0}: they are different builds, or the game is not deterministic"
    )]
    Differs(u32),
    /// No seat has had a player for too long.
    #[error("the players have left")]
    Abandoned,
    /// The log is at its limit.
    #[error("the match is as long as the relay allows")]
    LogFull,
    /// A message was none of the protocol's, or came out of turn.
    #[error("the relay could not read a message")]
    BadMessage,
    /// A message was over this many bytes.
    #[error("a message was over the relay's limit of {0} bytes")]
    TooLarge(u32),
    /// The client sent more messages than the limit allows.
    #[error("too many messages were sent to the relay")]
    TooFast,
    /// The client said nothing, or read nothing, for too long. It may come back.
    #[error("the connection was silent for too long")]
    Idle,
    /// The relay has as many rooms or connections as it allows.
    #[error("the relay is full")]
    RelayFull,
    /// The client's address has as many rooms or connections as the relay allows one.
    #[error("this address has too many rooms or connections on the relay")]
    AddressFull,
    /// The path names no room.
    #[error("a room's name must have 1 to 128 bytes")]
    BadName,
    /// The relay is shutting down.
    #[error("the relay has shut down")]
    ShutDown,
}

impl Refusal {
    /// The message that tells a client, for a relay that turns it away before any room has it.
    pub fn to_message(&self) -> Vec<u8> {
        encode(&ToClient::Refused(self.clone()))
    }
}

/// A stranger's text, cut to 200 characters, with none that could steer a terminal or end a line.
pub fn printable(text: &str) -> String {
    let is_safe = |c: char| {
        !c.is_control() && !matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().take(200).map(|c| if is_safe(c) { c } else { '?' }).collect()
}
