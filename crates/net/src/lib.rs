//! The protocol and the rooms of jostle's online play, with no sockets, clocks or games.
//!
//! A [`Room`] is the relay's half. It owns the clock, and seals each tick with the inputs that have
//! arrived. A [`Client`] is a player's half. Both are given the time as a value, so they are tested
//! with made-up time.
//!
//! ```text
//!  Client                      Room
//!    │ Hello ─────────────────▶ │
//!    │ ◀──────────────── Vacant │  only if there is no match yet
//!    │ Make ──────────────────▶ │
//!    │ ◀─────────────── Welcome │  the match's setup, a seat and its token
//!    │ Ping, Input ───────────▶ │
//!    │ ◀───── Pong, Roster, Log │
//!    │ Leave ─────────────────▶ │  or the room sends Refused, and closes
//! ```
//!
//! This crate is no part of jostle's API: `jostle` and `jostle-relay` depend on exactly their own
//! release of it. What lasts is the protocol, which has a version.

mod client;
mod input;
mod log;
mod message;
mod refusal;
mod room;
mod time;

#[doc(hidden)]
pub use self::{
    client::{Client, Failure, Join, Socket, SocketEvent, Wait},
    input::{Inputs, SEATS, SeatInput},
    message::{GameId, Roster, SeatState, Setup, Token},
    refusal::{Refusal, printable},
    room::{ClientId, Event, Limits, Room},
    time::time_of,
};
