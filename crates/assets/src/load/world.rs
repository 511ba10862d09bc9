//! Opening a world: all its maps, each with the side files and the rules.

use std::collections::BTreeSet;
use std::iter::successors;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::MapOptions;
use super::map::side_text_beside;
use crate::error::{AssetError, Result, quote, quote_path};
use crate::formats;
use crate::map::{LevelKey, Map, MapWorld, Model, Place};
use crate::rules::{Lack, SideFile};
use crate::source::{Disk, Files, MOST_WARNINGS, Source, folder_of, lowercase};

/// How many folders are searched for the world of a Tiled map, from the map's own upward.
const MOST_FOLDERS: usize = 3;
/// Applying a side file to one more map counts as unpacking so many times its length.
const SIDE_FILE_COST: u64 = 8;

impl MapWorld {
    /// Reads a world from the disk, with all its maps.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(path, Disk)
    }

    /// Reads the LDtk project or the Tiled `.world` at `path` among `files`.
    ///
    /// A Tiled map stands for the nearby `.world` that lists it, and is that world's
    /// [start](Self::start). Any other map is a world of its own.
    pub fn read(path: impl AsRef<Path>, files: impl Files) -> Result<Self> {
        MapOptions::new().read_world(path, files)
    }
}

impl MapOptions {
    /// Like [`MapWorld::read`]. The level that is picked becomes the world's
    /// [start](MapWorld::start).
    pub fn read_world(&self, path: impl AsRef<Path>, files: impl Files) -> Result<MapWorld> {
        self.open_world(path.as_ref(), &files)
    }

    fn open_world(&self, path: &Path, files: &dyn Files) -> Result<MapWorld> {
        let mut source = self.source(path, files);
        let file = source.open(path)?;
        let Some(mut models) = formats::read_world(&mut source, file)? else {
            return self.open_world_of_map(path, files);
        };
        let mut warnings = mem::take(&mut source.warnings);
        self.finish_all(&mut models, source)?;
        let start = match &self.level {
            Some(level) => {
                level.find(&models[0].levels).map_err(|c| AssetError::invalid(path, c))?
            }
            None => models.iter().position(|map| map.is_named_by_start).unwrap_or(0),
        };
        // Maps that share a tileset share its warnings too, and each is given only once.
        let mut given = BTreeSet::new();
        for map in &models {
            let new = map.warnings.iter().filter(|&warning| given.insert(warning));
            let (file, level) = (path.display(), quote(&map.levels[map.level]));
            warnings.extend(new.map(|warning| format!("{file}: level {level}: {warning}")));
        }
        warnings.truncate(MOST_WARNINGS);
        Ok(MapWorld::new(
            path,
            models.into_iter().map(|map| Map(map.into())).collect(),
            start,
            warnings,
        ))
    }

    /// Reads the world that lists the map at `path`, or else makes a world of that map alone.
    fn open_world_of_map(&self, path: &Path, files: &dyn Files) -> Result<MapWorld> {
        if let Some((world, index)) = find_world(&mut self.source(path, files)) {
            let mut options = self.clone();
            options.level.get_or_insert(LevelKey::Number(index as u32 + 1));
            return options.open_world(&world, files);
        }
        let map = self.open(path, files)?;
        let name = quote_path(&path.file_name().unwrap_or_default().to_string_lossy());
        let alone = format!("no .world file nearby lists {name}, so it has no neighbours");
        let warnings = map.warnings().iter().chain([&alone]);
        let warnings = warnings.map(|warning| format!("{}: {warning}", path.display())).collect();
        Ok(MapWorld::new(path, vec![map], 0, warnings))
    }

    /// Reads one level of an LDtk project by reading them all.
    pub(super) fn open_in_project(
        &self,
        path: &Path,
        files: &dyn Files,
        index: usize,
    ) -> Result<Option<Map>> {
        let mut source = self.source(path, files);
        let file = source.open(path)?;
        let Some(mut models) = formats::read_project(&mut source, file)? else { return Ok(None) };
        self.finish_all(&mut models, source)?;
        let alone = |map| Map(Model { place: Place::default(), ..map }.into());
        Ok(models.into_iter().nth(index).map(alone))
    }

    /// Applies to each map the world's side file, then its own if it has one, and then the rules.
    fn finish_all(&self, maps: &mut [Model], mut source: Source) -> Result<()> {
        let (world_path, text) = (source.path.clone(), self.side_text(&mut source)?);
        let side_file = text.as_ref().map(SideFile::parse).transpose()?;
        let mut lacking_everywhere: Option<Vec<Lack>> = None;
        for map in &mut *maps {
            (source.path, source.warnings) = (map.path.clone(), mem::take(&mut map.warnings));
            if let (Some(side_file), Some(text)) = (&side_file, &text) {
                source.spend(SIDE_FILE_COST * text.content.len() as u64)?;
                let lacks = side_file.apply(map, &mut source)?;
                let places: BTreeSet<_> = lacks.iter().map(|lack| lack.offset).collect();
                lacking_everywhere
                    .get_or_insert(lacks)
                    .retain(|lack| places.contains(&lack.offset));
            }
            // A map that has the world's name has the world's side file too.
            if map.path.with_extension("") != world_path.with_extension("")
                && let Some(text) = side_text_beside(&mut source)?
            {
                let own = SideFile::parse(&text)?;
                own.apply(map, &mut source)?.first().map_or(Ok(()), |lack| Err(own.error(lack)))?;
            }
            map.finish(&mut source)?;
        }
        if let Some((side_file, lacks)) = side_file.zip(lacking_everywhere)
            && let Some(lack) = lacks.first()
        {
            return Err(side_file.error(lack));
        }
        let files: Arc<[PathBuf]> = source.touched.into_iter().collect();
        maps.iter_mut().for_each(|map| map.files = files.clone());
        Ok(())
    }
}

/// The nearest `.world` that lists the map that `source` reads, and the map's index in it. The map
/// does not name its world, so one that cannot be read is passed over.
fn find_world(source: &mut Source) -> Option<(PathBuf, usize)> {
    let map = source.open(&source.path.clone()).ok()?;
    let home = folder_of(&map.path).to_owned();
    for folder in successors(Some(home), |folder| Some(folder.join(".."))).take(MOST_FOLDERS) {
        for name in source.list(&folder).iter().filter(|name| lowercase(name).ends_with(".world")) {
            let path = folder.join(name);
            let index = source.open(&path).and_then(|it| formats::index_in_world(source, it, &map));
            if let Ok(Some(index)) = index {
                return Some((path, index));
            }
        }
    }
    None
}
