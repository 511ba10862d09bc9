//! Maps and sprite sheets, through the public API, on small files that the tests make.

mod blocking;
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
mod watch;
mod worlds;
