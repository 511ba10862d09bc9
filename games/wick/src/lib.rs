//! Wick, a game made with [jostle]: one to four heroes keep a lantern alight until dawn, against
//! thousands of creatures that really collide.
//!
//! It uses only the public API of `jostle`. Start reading at `game.rs`, which switches screens, and
//! `rules/night.rs`, which gives the order of things in a tick. `view/` and `sound/` only read the
//! rules' state.

mod bot;
mod game;
mod lobby;
mod rules;
mod sound;
#[cfg(test)]
mod tests;
mod trial;
mod view;

pub use game::{Wick, app};
pub use rules::Weapon;
