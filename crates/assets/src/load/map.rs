//! Opening a map: its reader, then its side file, then the rules.

use std::path::{Path, PathBuf};

use crate::error::{AssetError, Result};
use crate::formats::{self, TilesetPath, Wanted};
use crate::map::{LevelKey, Map};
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
    pub(super) level: Option<LevelKey>,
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
        Self { level: Some(LevelKey::Number(number)), ..self }
    }

    /// Picks a level by its [name](Map::name), in any letter case.
    pub fn level_named(self, name: impl Into<String>) -> Self {
        Self { level: Some(LevelKey::Name(name.into())), ..self }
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

    pub(super) fn open(&self, path: &Path, files: &dyn Files) -> Result<Map> {
        let mut source = self.source(path, files);
        let file = source.open(path)?;
        let side_text = self.side_text(&mut source)?;
        let side_file = side_text.as_ref().map(SideFile::parse).transpose()?;
        let in_side_file = side_file.as_ref().map(SideFile::tileset).transpose()?.flatten();
        let tileset = (self.tileset.as_deref().map(TilesetPath::Given))
            .or(in_side_file.map(|(field, path)| TilesetPath::InSideFile(field, path)));

        let level = &self.level.clone().unwrap_or_default();
        let mut map = formats::read_map(&mut source, file, &Wanted { level, tileset })?;
        if map.levels.is_empty() {
            map.levels = [path.file_stem().unwrap_or_default().to_string_lossy().into()].into();
            level.find(&map.levels).map_err(|cause| AssetError::invalid(path, cause))?;
        }
        if let Some(side_file) = side_file
            && let Some(lack) = side_file.apply(&mut map, &mut source)?.first()
        {
            // What this level lacks may be in another, and then the side file is right.
            if !cfg!(feature = "ldtk") || map.levels.len() == 1 {
                return Err(side_file.error(lack));
            }
            return self
                .open_in_project(path, files, map.level)?
                .ok_or_else(|| side_file.error(lack));
        }
        map.finish(&mut source)?;
        (map.path, map.files) = (source.path, source.touched.into_iter().collect());
        Ok(Map(map.into()))
    }

    pub(super) fn source<'f>(&self, path: &Path, files: &'f dyn Files) -> Source<'f> {
        let mut source = Source::new(path, files);
        source.version = self.version;
        source
    }

    /// The side file that was named, or else the one beside the file that `source` reads.
    pub(super) fn side_text(&self, source: &mut Source) -> Result<Option<Text>> {
        match &self.side_file {
            Some(path) => Ok(Some(Text::decode(source.open(path)?))),
            None => side_text_beside(source),
        }
    }
}

/// The side file beside the file that `source` reads, if there is one.
pub(super) fn side_text_beside(source: &mut Source) -> Result<Option<Text>> {
    Ok(source.open_any_case(&source.path.with_extension("jostle.toml"))?.map(Text::decode))
}
