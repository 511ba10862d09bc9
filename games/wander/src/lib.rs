//! Wander, an island game made with [jostle]: a fox, an axolotl and an owl gather gems among
//! slimes and bats.
//!
//! It uses only the public API of `jostle`, so any of it can be copied into a game of your own.
//! Start reading at `game.rs`, which switches screens, and `stage/`, which holds the rules.
//!
//! The same heroes walk through any map in [`Walker`].

mod actor;
mod art;
mod bot;
mod costumes;
mod effects;
mod enemy;
mod game;
mod hero;
mod hud;
mod islands;
mod palette;
mod props;
mod scenery;
mod screens;
mod sounds;
mod stage;
#[cfg(test)]
mod tests;
mod walker;

pub use game::{Wander, app};
pub use islands::{SIDE_FILE, TILESET, island};
pub use walker::Walker;
