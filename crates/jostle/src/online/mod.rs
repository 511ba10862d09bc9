//! Online play: rollback over the ticks that a relay seals. It has no sockets and no clocks.
//!
//! ```text
//!  sealed: every peer has these    predicted    own input taken
//!  ────────────────────────────●┄┄┄┄┄┄┄┄┄┄┄┄○ ─ ─ ─ ─▶
//!                           Session       shown
//! ```
//!
//! The [`Session`](crate::session::Session) only ever runs sealed ticks, so its record is an
//! ordinary replay, and its saves are final. What the player sees is a clone that runs ahead.

mod check;
mod network;
mod peer;
mod prediction;
mod seat_input;
mod setup;
mod sounds;
#[cfg(test)]
mod tests;

pub use check::check_online;
#[cfg(test)]
pub(crate) use network::Network;
pub(crate) use peer::{Arrival, Peer};
pub(crate) use sounds::Effect;
