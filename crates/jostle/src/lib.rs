//! An engine for top-down pixel-art games, built on exact collision.
//!
//! Implement [`Game`], hand it to an [`App`], and get a window, a browser build, sound, saved
//! data, replays and rewind. This crate re-exports the collision, drawing and asset crates, so a
//! game depends on it alone.
//!
//! ```no_run
//! use jostle::*;
//!
//! #[derive(Clone, Hash)]
//! struct Dot(Vec2);
//!
//! impl Game for Dot {
//!     fn update(&mut self, tick: &mut Tick) {
//!         self.0 += tick.direction() * 2;
//!     }
//!
//!     fn draw(&self, screen: &mut Canvas) {
//!         screen.fill_circle(self.0, 8, Color::WHITE);
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     App::new("dot", |_| Ok(Dot(Vec2::px(160, 90)))).run()
//! }
//! ```

// Parts of the console serve only one shell, or none in a build that is headless alone.
#![cfg_attr(any(not(feature = "desktop"), target_family = "wasm"), allow(dead_code))]

mod app;
mod console;
mod debug;
mod determinism;
mod error;
mod game;
mod hash;
mod input;
mod kit;
mod playback;
mod replay;
mod run;
mod save;
mod session;
mod shell;
mod sound;
mod start;
mod status;
mod tick;

pub use jostle_assets::*;
pub use jostle_collide::{Error as CollideError, *};
pub use jostle_draw::*;

pub use app::App;
pub use debug::DebugView;
pub use determinism::{Divergence, check_determinism};
pub use error::{Error, Result, RunError};
pub use game::Game;
pub use hash::state_hash;
pub use input::{
    Binding, Button, Buttons, Controls, Input, Key, Pad, Pointer, Script, ScriptError,
};
pub use kit::{Burst, FlowError, FlowField, Menu, MenuEvent, Particles, Rng, Timer};
pub use playback::Playback;
pub use replay::{Replay, ReplayError};
pub use run::Run;
pub use save::Save;
#[cfg(not(target_family = "wasm"))]
pub use shell::{PlayOptions, play_menu, write_file};
pub use sound::{Sound, Track, Wave};
pub use start::{LevelFile, Start};
pub use status::{Phase, Report, Status};
pub use tick::{TICKS_PER_SECOND, Tick};

/// The code in the manual is compiled and run with the tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/engine.md")]
struct Manual;
