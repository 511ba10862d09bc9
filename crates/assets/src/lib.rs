//! Maps and sprite sheets from pixel-art editors, as pictures and as collision.
//!
//! A [`Map`] is read from Pyxel Edit, Tiled or LDtk into one model. A [`Level`] puts it in play: it
//! has the collision world, draws the picture, and keeps what the game changes. A [`MapWorld`] is
//! many maps side by side. A [`SheetFile`] is read from Aseprite, Pyxel Edit or a plain PNG.
//!
//! ```no_run
//! use jostle_assets::{Level, Map, Movement};
//! use jostle_collide::Vec2;
//!
//! let mut level: Level = Level::new(&Map::load("island.tmx")?);
//! let hitbox = level.start_place(Vec2::px(12, 12), Movement::Swim).ok_or("no room")?;
//! let hero = level.world.add_body(Movement::Swim.body(hitbox))?;
//! level.world.move_body(hero, Vec2::px(2, 0))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each format is a Cargo feature: `pyxel-json`, `pyxel-xml`, `pyxel-text`, `pyxel-document`,
//! `tiled`, `ldtk`, `aseprite`, `jpeg-bmp-gif`, and `bmfont`. The default is `all-formats`. PNG and
//! the side file are always there. The feature `truetype` adds `read_truetype`, and `scenes` adds
//! `Scene`, the collision scenes that `jostle sim` runs.

mod error;
mod formats;
mod image;
mod island;
mod level;
mod load;
mod map;
mod movement;
mod picture;
mod report;
mod rules;
#[cfg(feature = "scenes")]
mod scene;
mod sheet;
mod source;
mod watch;

pub use error::{AssetError, AssetErrorKind};
pub use image::{read_image, read_png, write_png};
pub use island::Island;
pub use level::{LayerRef, Level, LevelError};
#[cfg(feature = "bmfont")]
pub use load::read_bmfont;
#[cfg(feature = "truetype")]
pub use load::read_truetype;
pub use load::{MapOptions, read_sheet};
pub use map::{
    BlockRule, Guess, Layer, LayerKind, Map, MapCell, MapWorld, Object, Properties, Property,
};
pub use movement::Movement;
pub use picture::RenderOptions;
pub use report::{LayerReport, MapReport};
#[cfg(feature = "scenes")]
pub use scene::{Scene, SceneRun};
pub use sheet::{Clip, ClipDirection, SheetFile};
/// For the engine's `--map`. It is no part of the API.
#[doc(hidden)]
pub use source::decode_text;
pub use source::{Disk, Files};
pub use watch::MapWatcher;
