//! The flags that say how to read a map, and what is read with them.

use std::path::{Path, PathBuf};

use jostle::cli::LevelChoice;
use jostle::{AssetError, AssetErrorKind, Map, MapOptions, MapWatcher, MapWorld};

use crate::output::warn;

/// The files that go with a map.
#[derive(clap::Args)]
pub(crate) struct MapFiles {
    /// The tileset of a Pyxel Edit export, which does not name its own
    #[arg(long, value_name = "PNG")]
    pub(crate) tileset: Option<PathBuf>,
    /// The side file [default: MAP.jostle.toml, if it is there]
    #[arg(long, value_name = "FILE")]
    pub(crate) rules: Option<PathBuf>,
    /// Take all the levels of an LDtk project, or all the maps of the Tiled world that lists this
    /// one, each in its place. A .world file implies it
    #[arg(long)]
    pub(crate) world: bool,
}

impl MapFiles {
    /// The options for reading a level, or else the one that the files start in.
    pub(crate) fn options(&self, level: Option<&LevelChoice>) -> MapOptions {
        let mut options = match level {
            Some(LevelChoice::Number(number)) => MapOptions::new().level(*number),
            Some(LevelChoice::Name(name)) => MapOptions::new().level_named(name),
            None => MapOptions::new(),
        };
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
    pub(crate) files: MapFiles,
    /// Which level of an LDtk project or a Tiled world: its name, or its number from 1
    #[arg(long, value_name = "LEVEL")]
    pub(crate) level: Option<LevelChoice>,
}

impl MapArgs {
    pub(crate) fn read(&self, path: &Path) -> Result<Maps, AssetError> {
        let mut watcher = MapWatcher::new(path, self.files.options(self.level.as_ref()));
        Maps::read(&mut watcher, self.files.world)
    }
}

/// What a command has read.
pub(crate) enum Maps {
    One(Map),
    World(MapWorld),
}

impl Maps {
    /// Reads a world if one is asked for or the file is one, and otherwise a map.
    pub(crate) fn read(watcher: &mut MapWatcher, is_world: bool) -> Result<Self, AssetError> {
        if !is_world {
            match watcher.read() {
                Err(error) if error.kind() == AssetErrorKind::World => {}
                map => return map.map(Self::One),
            }
        }
        watcher.read_world().map(Self::World)
    }

    /// The one map, or the one that the world starts in.
    pub(crate) fn start(&self) -> &Map {
        match self {
            Self::One(map) => map,
            Self::World(world) => world.start(),
        }
    }

    /// Passes on what looked wrong while the file at `path` was read.
    pub(crate) fn warn(&self, path: &Path) {
        match self {
            Self::One(map) => {
                map.warnings().iter().for_each(|it| warn(format_args!("{}: {it}", path.display())));
            }
            Self::World(world) => world.warnings().iter().for_each(warn),
        }
    }
}
