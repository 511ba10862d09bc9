//! Opening a file: the calls that join the readers, the rules and the models.

mod finish;
#[cfg(any(feature = "bmfont", feature = "truetype"))]
mod font;
mod map;
mod sheet;
mod world;

#[cfg(feature = "bmfont")]
pub use self::font::read_bmfont;
#[cfg(feature = "truetype")]
pub use self::font::read_truetype;
pub use self::map::MapOptions;
pub use self::sheet::read_sheet;
