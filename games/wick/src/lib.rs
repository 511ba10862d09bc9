//! Wick, a game made with [jostle]: one to four heroes keep a lantern alight until dawn, against
//! thousands of creatures that really collide.
//!
//! It uses only the public API of `jostle`. Start reading at `rules/night.rs`.

#![allow(dead_code, unused_imports, reason = "the view does not read all of the state yet")]

mod bot;
mod game;
mod rules;
mod trial;

pub use game::{Wick, app};
pub use rules::Weapon;
