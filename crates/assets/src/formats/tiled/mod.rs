//! Tiled: `.tmx`, `.tmj` and `.json`, from version 1.0 on. One reader serves XML and JSON.

mod cells;
mod layers;
mod objects;
#[cfg(feature = "tiled")]
mod packed;
mod project;
mod properties;
mod tilesets;
pub(super) mod world;

use std::collections::BTreeMap;
use std::path::PathBuf;

use jostle_collide::Vec2;

use self::objects::Template;
use self::project::Classes;
use super::color;
use crate::error::{AssetErrorKind, Result, quote, quote_path};
use crate::map::Model;
use crate::source::{Field, Record, Source, Text, limits, tidy};

struct Reader<'s, 'f> {
    source: &'s mut Source<'f>,
    map: Model,
    /// The files that are being read, each for the one before it.
    open_files: Vec<PathBuf>,
    /// The first tile of each external tileset.
    tileset_files: BTreeMap<PathBuf, u32>,
    /// For each tileset's first tile, the point of a tile that an object's position names, in
    /// halves of the tile's size.
    anchors: BTreeMap<u32, Vec2>,
    /// By the file that names one, and what it calls it.
    templates: BTreeMap<(PathBuf, String), Template>,
    /// The project is looked for only when something has a class.
    classes: Option<Classes>,
}

pub(super) fn read(source: &mut Source, root: &Record) -> Result<Model> {
    if let Some(field) =
        root.get("orientation").filter(|f| f.text().is_ok_and(|o| o != "orthogonal"))
    {
        let cause = format!("this map is {}; only orthogonal maps are read", quote(&field.text()?));
        return Err(field.error(cause).of_kind(AssetErrorKind::Unsupported));
    }
    let tile_size = root.both(["tilewidth", "tileheight"], Field::size)?;
    let infinite = root.or("infinite", Field::flag, false)?;
    // An infinite map's stated size bounds nothing.
    let size = root.both(["width", "height"], if infinite { Field::count } else { Field::size })?;
    let stated = if infinite { size.map(|side| side.clamp(1, 64)) } else { size };
    limits::check_grid(&source.path, stated.map(u64::from), tile_size)?;
    let mut map = Model { size, ..Model::new("tiled", stated, tile_size) };
    map.background = color(root, "backgroundcolor")?.unwrap_or_default();

    let open_files = vec![tidy(&source.path)];
    let (tileset_files, anchors, templates, classes) = Default::default();
    let mut reader = Reader { source, map, open_files, tileset_files, anchors, templates, classes };
    let defaults = reader.defaults(&root.string("class")?, "map");
    reader.map.properties = reader.properties(root)?;
    reader.map.properties.inherit(&defaults);
    let layers = reader.find_layers(root)?;
    let extent = reader.measure(&layers, infinite)?;
    reader.tilesets(root)?;
    let order = root.string("renderorder")?;
    let backward = [order.starts_with("left"), order.ends_with("up")];
    for found in layers {
        reader.add_layer(found, extent, backward)?;
    }
    if let Some(extent) = extent {
        reader.shrink_to_tiles(extent);
    }
    Ok(reader.map)
}

impl Reader<'_, '_> {
    /// Reads the tileset or template that `field` names, and hands its record to `read`.
    fn in_file<T>(
        &mut self,
        field: Field,
        read: impl FnOnce(&mut Self, &Record) -> Result<T>,
    ) -> Result<T> {
        let stated = field.text()?;
        let text = Text::decode(self.source.require(field, &stated)?);
        if self.open_files.contains(&tidy(&text.path)) {
            let cause =
                format!("files refer to each other in a circle, through {}", quote_path(&stated));
            return Err(field.error(cause));
        } else if self.open_files.len() > limits::NESTING {
            return Err(field.error(limits::NESTED_TOO_DEEP).of_kind(AssetErrorKind::TooLarge));
        }
        self.open_files.push(tidy(&text.path));
        let result = read(self, &Record::root(&text)?);
        self.open_files.pop();
        result
    }
}

/// An object's or a tile's class, which only Tiled 1.9 calls `class`.
fn class(record: &Record) -> Result<Option<String>> {
    let said = [record.string("class")?, record.string("type")?];
    Ok(said.into_iter().find(|class| !class.is_empty()))
}
