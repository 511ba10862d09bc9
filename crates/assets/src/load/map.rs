//! Opening a map: its reader, then its side file, then the rules.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::formats::{self, TilesetPath, Wanted, level_index};
use crate::map::Map;
use crate::rules::SideFile;
use crate::source::{Disk, Files, RulesVersion, Source, Text};

impl Map {
    /// Reads a map from the disk, with its tilesets and its side file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(path, Disk)
    }

    /// Reads the map at `path` among `files`. Its content tells its format.
    pub fn read(path: impl AsRef<Path>, files: impl Files) -> Result<Self> {
        MapOptions::new().read(path, files)
    }
}

/// How to read a map, where the defaults of [`Map::load`] and [`Map::read`] will not do.
///
/// ```no_run
/// # use jostle_assets::{Disk, MapOptions};
/// let cellar = MapOptions::new().level(2).read("castle.ldtk", Disk)?;
/// # Ok::<(), jostle_assets::AssetError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct MapOptions {
    tileset: Option<PathBuf>,
    side_file: Option<PathBuf>,
    level: Option<u32>,
    version: RulesVersion,
}

impl MapOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the tileset of a Pyxel Edit export: a PNG, or a folder of `0.png`, `1.png` and so on.
    /// The default is the side file's, or else the likely PNG near the map.
    pub fn tileset(self, path: impl Into<PathBuf>) -> Self {
        Self { tileset: Some(path.into()), ..self }
    }

    /// Names the side file. The default for `island.json` is `island.jostle.toml`, if it is there.
    pub fn side_file(self, path: impl Into<PathBuf>) -> Self {
        Self { side_file: Some(path.into()), ..self }
    }

    /// Picks a level, counted from 1 through every world of the file. The default is the first.
    pub fn level(self, number: u32) -> Self {
        Self { level: Some(number), ..self }
    }

    /// Gives the files the meaning that an older jostle gave them, for a replay that rests on what
    /// blocked then and where the start was. Version 1 is jostle 0.1.0. The default is the newest, 2.
    pub fn rules_version(self, version: u32) -> Self {
        Self { version: if version < 2 { RulesVersion::One } else { RulesVersion::Two }, ..self }
    }

    /// Reads the map at `path` among `files`.
    pub fn read(&self, path: impl AsRef<Path>, files: impl Files) -> Result<Map> {
        self.open(path.as_ref(), &files)
    }

    fn open(&self, path: &Path, files: &dyn Files) -> Result<Map> {
        let mut source = Source::new(path, files);
        source.version = self.version;
        let file = source.open(path)?;
        let side_text = match &self.side_file {
            Some(path) => Some(source.open(path)?),
            None => source.open_any_case(&path.with_extension("jostle.toml"))?,
        };
        let side_text = side_text.map(Text::decode);
        let side_file = side_text.as_ref().map(SideFile::parse).transpose()?;
        let in_side_file = side_file.as_ref().map(SideFile::tileset).transpose()?.flatten();
        let tileset = (self.tileset.as_deref().map(TilesetPath::Given))
            .or(in_side_file.map(|(field, path)| TilesetPath::InSideFile(field, path)));

        let level = self.level.unwrap_or(1) as usize;
        let mut map = formats::read_map(&mut source, file, &Wanted { level, tileset })?;
        if map.levels.is_empty() {
            map.levels.push(path.file_stem().unwrap_or_default().to_string_lossy().into());
            level_index(path, &map.levels, level)?;
        }
        if let Some(side_file) = side_file {
            side_file.apply(&mut map, &mut source)?;
        }
        map.finish(source)
    }
}
