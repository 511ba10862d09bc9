#![doc = include_str!("../README.md")]

// A connection goes from `server` to `http`, and if it asks for a room, on to `socket` and `rooms`.
// All of them run on one thread, so they share their state with no locks.

mod http;
mod limits;
mod log;
mod quota;
mod random;
mod relay;
mod rooms;
mod server;
mod socket;
#[cfg(test)]
mod tests;

pub use self::random::room_name;
pub use self::relay::{Error, Relay, Running};
