//! Maps, sprite sheets and fonts, through the public API, on small files that the tests make.

mod blocking;
mod bmfont;
mod bridges;
mod conveyors;
mod editors;
mod imports;
mod island;
mod ldtk;
mod level;
mod limits;
mod long_shapes;
mod meaning;
mod odd_files;
mod pyxel;
mod report;
mod samples;
mod sheets;
mod side_file;
mod sorted;
mod support;
mod tiled;
#[cfg(feature = "truetype")]
mod truetype;
mod watch;
mod worlds;
