//! The flags that say how to read a map.

use std::path::PathBuf;

use jostle::MapOptions;

/// The files that go with a map.
#[derive(clap::Args)]
pub(crate) struct MapFiles {
    /// The tileset of a Pyxel Edit export, which does not name its own
    #[arg(long, value_name = "PNG")]
    pub(crate) tileset: Option<PathBuf>,
    /// The side file [default: MAP.jostle.toml, if it is there]
    #[arg(long, value_name = "FILE")]
    pub(crate) rules: Option<PathBuf>,
}

impl MapFiles {
    /// The options for reading a level, counted from 1.
    pub(crate) fn options(&self, level: Option<u32>) -> MapOptions {
        let mut options = MapOptions::new().level(level.unwrap_or(1));
        if let Some(path) = &self.tileset {
            options = options.tileset(path);
        }
        if let Some(path) = &self.rules {
            options = options.side_file(path);
        }
        options
    }
}

/// The files that go with a map, and which of its levels to read.
#[derive(clap::Args)]
pub(crate) struct MapArgs {
    #[command(flatten)]
    files: MapFiles,
    /// Which level of an LDtk project, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
}

impl MapArgs {
    pub(crate) fn options(&self) -> MapOptions {
        self.files.options(self.level)
    }
}
