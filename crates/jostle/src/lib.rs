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
//!     fn update(&mut self, tick: &mut Tick) -> Result {
//!         self.0 += tick.direction() * 2;
//!         Ok(())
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

mod app;
#[cfg_attr(
    not(any(feature = "desktop", target_family = "wasm")),
    allow(dead_code, reason = "no shell drives a console in a build that only runs headless")
)]
mod console;
mod debug;
mod determinism;
mod error;
mod game;
mod input;
mod kit;
mod listen;
#[cfg(feature = "online")]
mod online;
mod playback;
mod replay;
mod report;
mod run;
mod save;
mod saving;
mod session;
mod shell;
mod sound;
mod start;
mod status;
mod tick;

#[cfg(feature = "bmfont")]
pub use jostle_assets::read_bmfont;
#[cfg(feature = "truetype")]
pub use jostle_assets::read_truetype;
pub use jostle_assets::{
    AssetError, AssetErrorKind, BlockRule, Clip, ClipDirection, Disk, Files, Guess, Island, Layer,
    LayerKind, LayerRef, LayerReport, Level, LevelError, Map, MapCell, MapOptions, MapReport,
    MapWatcher, MapWorld, Movement, Object, Properties, Property, RenderOptions, SheetFile,
    include_files, read_image, read_png, read_sheet, write_png,
};
pub use jostle_collide::{
    Angle, Body, BodyId, Cell, CellIter, CellList, Circle, Error as CollideError, Event, EventIter,
    EventKind, Events, Filter, Found, Fx, Grid, GridId, Groups, Hitbox, Id, Impact, Mask, Moved,
    Normal, Rect, Response, Shape, Tile, Time, Vec2, Wall, WallId, World, state_hash,
};
pub use jostle_draw::{
    Animator, Blend, Camera, Canvas, Color, DrawError, Facing, Flip, Font, Image, Light, Look, Pen,
    Sheet, Sprite, TICKS_PER_SECOND,
};
pub use jostle_macros::{include_folder, saveable};
/// The serde that saved values go through, so that a game need not depend on it itself.
pub use serde;

pub use app::App;
pub use debug::DebugView;
pub use determinism::check_determinism;
pub use error::{Error, Result, RunError};
pub use game::Game;
pub use input::{
    Binding, Bindings, Button, Buttons, Controls, Device, GamepadButton, Input, Key, Labels, Pad,
    Pointer, Press, Typed,
};
pub use kit::{
    BindingsMenu, Burst, Ease, FlowError, FlowField, Menu, MenuEvent, Particles, Rng, Route,
    RouteError, TextEvent, TextField, Timer, Transition,
};
#[cfg(feature = "online")]
pub use online::check_online;
pub use playback::Playback;
pub use replay::{Replay, ReplayError};
pub use report::RunReport;
pub use run::Run;
pub use save::{OldSave, Save, SaveError, with_assets};
#[cfg(any(feature = "ogg", feature = "wav"))]
pub use sound::read_sound;
pub use sound::{Sound, Track, Wave};
pub use start::{MapText, Start};
pub use status::{Phase, Status};
pub use tick::Tick;

/// What the `jostle` command shares with every game's own command line. It is no part of the API:
/// the command depends on exactly its own release of this crate.
#[doc(hidden)]
pub mod cli {
    pub use crate::input::{Script, ScriptError};
    #[cfg(not(target_family = "wasm"))]
    pub use crate::shell::{
        LevelChoice, PlayOptions, play_menu, show_replay, start_replay, write_file,
    };
}
