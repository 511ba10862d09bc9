//! The shells: each gives a game its input, and carries out its requests, on one kind of platform.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::run;
#[cfg(not(target_family = "wasm"))]
pub use native::{LevelChoice, PlayOptions, play_menu, show_replay, start_replay, write_file};
#[cfg(target_family = "wasm")]
pub(crate) use web::run;
