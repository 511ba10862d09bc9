//! Reading all the maps of a file, each with its place.

use std::mem;
use std::path::Path;
use std::sync::Arc;

use super::{Content, identify, ldtk, left_out, tiled};
use crate::error::{AssetError, Result, quote, quote_path};
use crate::map::Model;
use crate::source::{Field, File, MOST_WARNINGS, Record, Source};

/// Reads every map of an LDtk project or a Tiled world. For any other file it gives `None`.
///
/// Each map has its own warnings, and those of the whole are left in `source`.
pub(crate) fn read_world(source: &mut Source, file: File) -> Result<Option<Vec<Model>>> {
    identify(file, |content| match content {
        Content::TiledWorld(_) if !cfg!(feature = "tiled") => Err(left_out(&source.path, "tiled")),
        Content::TiledWorld(root) => tiled_world(source, &root).map(Some),
        content => project(source, content),
    })
}

/// Like [`read_world`], for LDtk alone. A game that reads no worlds is so spared Tiled's patterns.
pub(crate) fn read_project(source: &mut Source, file: File) -> Result<Option<Vec<Model>>> {
    identify(file, |content| project(source, content))
}

/// The index that the Tiled world in `file` gives to the map in `map`, if it lists that one.
pub(crate) fn index_in_world(source: &mut Source, file: File, map: &File) -> Result<Option<usize>> {
    identify(file, |content| {
        let Content::TiledWorld(root) = content else { return Ok(None) };
        // Two paths to one file need not look alike, so its name and its content are compared.
        for (index, member) in tiled::world::members(source, &root)?.iter().enumerate() {
            let name = map.path.file_stem().unwrap_or_default().to_string_lossy();
            if stem(&member.path).eq_ignore_ascii_case(&name)
                && source.follow(root.path(), &member.path)?.is_some_and(|it| it.bytes == map.bytes)
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    })
}

fn project(source: &mut Source, content: Content) -> Result<Option<Vec<Model>>> {
    match content {
        Content::Ldtk(root) if cfg!(feature = "ldtk") => {
            let maps = ldtk::read_all(source, &root)?;
            checked(source, &root, maps).map(Some)
        }
        _ => Ok(None),
    }
}

fn tiled_world(source: &mut Source, root: &Record) -> Result<Vec<Model>> {
    let members = tiled::world::members(source, root)?;
    let names: Arc<[String]> = members.iter().map(|member| stem(&member.path)).collect();
    let mut maps = Vec::new();
    for (level, member) in members.into_iter().enumerate() {
        let file = source.require(member.field, &member.path)?;
        let world_path = mem::replace(&mut source.path, file.path.clone());
        let world_warnings = mem::take(&mut source.warnings);
        let mut map = identify(file, |content| match content {
            Content::Tiled(root) => tiled::read(source, &root),
            _ => {
                Err(member.field.error(format!("{} is not a Tiled map", quote_path(&member.path))))
            }
        })?;
        map.path = mem::replace(&mut source.path, world_path);
        map.warnings = mem::replace(&mut source.warnings, world_warnings);
        (map.levels, map.level, map.place.origin) = (names.clone(), level, member.position);
        maps.push((map, member.field));
    }
    checked(source, root, maps)
}

fn stem(path: &str) -> String {
    Path::new(&path.replace('\\', "/")).file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Refuses a world with no maps, and warns of each map that overlaps an earlier one.
fn checked(source: &mut Source, root: &Record, maps: Vec<(Model, Field)>) -> Result<Vec<Model>> {
    if maps.is_empty() {
        return Err(AssetError::invalid(root.path(), "this world has no maps"));
    }
    let overlapping = maps.iter().enumerate().filter_map(|(index, (map, field))| {
        Some((map, field, &maps[..index].iter().find(|(other, _)| other.overlaps(map))?.0))
    });
    for (map, field, other) in overlapping.take(MOST_WARNINGS) {
        let [name, other_name] = [map, other].map(|map| quote(&map.levels[map.level]));
        let (own, other) = (map.world_bounds(), other.world_bounds());
        let (x, y) = (own.x.max(other.x), own.y.max(other.y));
        let cause = format!(
            "{name} overlaps {other_name} at {x}, {y}, so neither leads into the other: move one"
        );
        source.warn(field.error(cause).to_string());
    }
    Ok(maps.into_iter().map(|(map, _)| map).collect())
}
