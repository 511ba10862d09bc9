//! One reader for each format, and telling the formats apart by their content.
//!
//! Only a module that needs an optional library is behind its feature. The others are always
//! compiled, so that no part of the model looks unused, and left out of a game that never calls them.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(any(feature = "bmfont", feature = "truetype"))]
pub(crate) mod font;
mod ldtk;
mod pyxel;
mod tiled;
mod world;

use std::path::Path;
use std::sync::Arc;

use jostle_draw::{Color, Image};

pub(crate) use self::world::{index_in_world, read_project, read_world};
use crate::error::{AssetError, AssetErrorKind, Result, quote_path};
use crate::map::{LevelKey, Model, Property};
use crate::sheet::SheetFile;
use crate::source::{
    Field, File, LFS_POINTER, Record, Source, Text, folder_of, is_lfs_pointer, is_png, tidy,
};

/// What a reader needs to know beyond the file itself.
pub(crate) struct Wanted<'a> {
    pub(crate) level: &'a LevelKey,
    /// The tileset of a Pyxel Edit export, if the user named one.
    pub(crate) tileset: Option<TilesetPath<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) enum TilesetPath<'a> {
    Given(&'a Path),
    InSideFile(Field<'a>, &'a str),
}

/// A file, told by its content.
enum Content<'a> {
    Png(&'a File<'a>),
    Aseprite(&'a File<'a>),
    PyxelDocument(&'a File<'a>),
    PyxelText(&'a Text),
    PyxelExport(Record<'a>),
    Tiled(Record<'a>),
    TiledWorld(Record<'a>),
    Ldtk(Record<'a>),
    AsepriteExport(Record<'a>),
}

/// Tells what a file is, and hands it to `read`.
fn identify<T>(file: File, read: impl FnOnce(Content) -> Result<T>) -> Result<T> {
    match *file.bytes {
        [b'P', b'K', 3 | 5, ..] => return read(Content::PyxelDocument(&file)),
        [_, _, _, _, 0xE0, 0xA5, ..] => return read(Content::Aseprite(&file)),
        _ if is_png(&file.bytes) => return read(Content::Png(&file)),
        _ if is_lfs_pointer(&file.bytes) => {
            return Err(AssetError::unsupported(&file.path, format!("this {LFS_POINTER}")));
        }
        _ => {}
    }
    let text = Text::decode(file);
    let refuse = |cause: &str| Err(AssetError::unsupported(&text.path, cause));
    let unknown = "this is not a map or a sprite sheet from Pyxel Edit, Tiled, LDtk or Aseprite";
    let root = match text.content.trim_start() {
        "" => return Err(AssetError::invalid(&text.path, "the file is empty")),
        start
            if !start.starts_with(['{', '<']) && start.lines().take(16).any(starts_text_export) =>
        {
            return read(Content::PyxelText(&text));
        }
        start if start.starts_with('<') && !cfg!(any(feature = "pyxel-xml", feature = "tiled")) => {
            return Err(left_out(&text.path, "pyxel-xml` or `tiled"));
        }
        start if start.starts_with(['{', '<']) => Record::root(&text)?,
        _ => return refuse(unknown),
    };
    let has = |key| root.get(key).is_some();
    let kind = if root.element.is_some() {
        root.tag().into()
    } else {
        root.string("type").unwrap_or_default()
    };
    match kind.as_str() {
        _ if has("tileswide") || has("tileshigh") => read(Content::PyxelExport(root)),
        "tilemap" => read(Content::PyxelExport(root)),
        "tileset" | "template" => {
            refuse(&format!("this is a Tiled {kind}: open a map that uses it"))
        }
        _ if has("defs") || has("jsonVersion") => read(Content::Ldtk(root)),
        _ if has("layerInstances") => refuse("this is one LDtk level: open its .ldtk project"),
        "map" => read(Content::Tiled(root)),
        _ if has("layers") && (has("tilewidth") || has("tilesets")) => read(Content::Tiled(root)),
        _ if has("frames") && has("meta") => read(Content::AsepriteExport(root)),
        _ if kind == "world" || has("maps") || has("patterns") => read(Content::TiledWorld(root)),
        _ if has("propertyTypes") || has("automappingRulesFile") => {
            refuse("this is a Tiled project: open one of its maps")
        }
        _ => refuse(unknown),
    }
}

fn starts_text_export(line: &str) -> bool {
    line.trim_start().starts_with("tileswide")
}

fn left_out(file: &Path, feature: &str) -> AssetError {
    AssetError::unsupported(file, format!("this format needs the Cargo feature `{feature}`"))
}

/// Calls a reader if its feature is on, and otherwise says which feature to turn on.
macro_rules! reader {
    ($feature:literal, $source:ident, $call:expr) => {
        if cfg!(feature = $feature) { $call } else { Err(left_out(&$source.path, $feature)) }
    };
    // This form is for a reader whose module is not there without the feature.
    ($feature:literal, $source:ident, $content:ident => $call:expr) => {{
        #[cfg(feature = $feature)]
        let result = $call;
        #[cfg(not(feature = $feature))]
        let (_, result) = ($content, Err(left_out(&$source.path, $feature)));
        result
    }};
}

/// Reads a map.
pub(crate) fn read_map(source: &mut Source, file: File, wanted: &Wanted) -> Result<Model> {
    identify(file, |content| {
        let export = matches!(content, Content::PyxelExport(_) | Content::PyxelText(_));
        let map: Result<Model> = match content {
            Content::PyxelExport(root) if root.element.is_some() => {
                reader!("pyxel-xml", source, pyxel::read_export(source, &root, wanted))
            }
            Content::PyxelExport(root) => {
                reader!("pyxel-json", source, pyxel::read_export(source, &root, wanted))
            }
            Content::PyxelText(text) => {
                reader!("pyxel-text", source, pyxel::read_text(source, text, wanted))
            }
            Content::PyxelDocument(file) => {
                reader!("pyxel-document", source, file => pyxel::read_document(source, file))
            }
            Content::Tiled(root) => reader!("tiled", source, tiled::read(source, &root)),
            Content::Ldtk(root) => {
                reader!("ldtk", source, ldtk::read(source, &root, wanted.level))
            }
            Content::TiledWorld(_) => {
                let cause = "this is a Tiled world: read it as a world, or open one of its maps";
                return Err(AssetError::new(AssetErrorKind::World, &source.path, cause));
            }
            Content::Png(_) | Content::Aseprite(_) | Content::AsepriteExport(_) => {
                let cause = "this is a picture or a sprite sheet, not a map";
                return Err(AssetError::new(AssetErrorKind::NotAMap, &source.path, cause));
            }
        };
        if wanted.tileset.is_some() && !export {
            source.warn("the tileset that was given is not used: this map names its own".into());
        }
        map
    })
}

/// Reads a sprite sheet. A plain PNG needs the size of its `frame`s.
pub(crate) fn read_sheet(
    source: &mut Source,
    file: File,
    frame: Option<[u32; 2]>,
) -> Result<SheetFile> {
    identify(file, |content| match content {
        Content::Png(file) => SheetFile::cut(source, file, frame),
        Content::Aseprite(file) => {
            reader!("aseprite", source, file => aseprite::read(source, file))
        }
        Content::AsepriteExport(root) => {
            reader!("aseprite", source, root => aseprite::read_export(source, &root))
        }
        Content::PyxelDocument(file) => {
            reader!("pyxel-document", source, file => pyxel::read_sheet(source, file))
        }
        _ => Err(AssetError::unsupported(&source.path, "this is a map, not a sprite sheet")),
    })
}

/// Reads the picture that `field` names, and makes the colour `key` clear in it. One that is not
/// found, or is in a format that is not read, gets a warning.
fn picture(source: &mut Source, field: Field, key: Option<Color>) -> Result<Option<Arc<Image>>> {
    let stated = field.text()?;
    let path = tidy(&folder_of(field.path()).join(&*stated));
    let name = (path, key.map(|key| [key.r, key.g, key.b, key.a]));
    if let Some(known) = source.pictures.get(&name) {
        return Ok(Some(known.clone()));
    }
    let Some(file) = source.follow(field.path(), &stated)? else {
        let stated = quote_path(&stated);
        source.warn(format!(
            "the picture {stated} is missing: put it at that path, or beside the map"
        ));
        return Ok(None);
    };
    let image = match *file.bytes {
        #[cfg(feature = "aseprite")]
        [_, _, _, _, 0xE0, 0xA5, ..] => Some(aseprite::read_first_frame(source, &file)?),
        _ => source.picture(&file)?,
    };
    let Some(mut image) = image else { return Ok(None) };
    if let Some(key) = key {
        image.pixels_mut().iter_mut().filter(|c| **c == key).for_each(|c| *c = Color::CLEAR);
    }
    Ok(Some(source.pictures.entry(name).or_insert(image.into()).clone()))
}

/// The colour at `key`, if there is one: `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
fn color(record: &Record, key: &str) -> Result<Option<Color>> {
    let Some(field) = record.get(key) else { return Ok(None) };
    let text = field.text()?;
    let digits = text.trim().trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16)) {
        (0, _) => Ok(None),
        (6, Ok(rgb)) => Ok(Some(Color::hex(rgb))),
        (8, Ok(argb)) => Ok(Some(Color::hex(argb).alpha((argb >> 24) as u8))),
        _ => Err(field.expected("a colour such as #80c0ff")),
    }
}

/// An opacity from 0 to 1, as an alpha.
fn opacity(field: Field) -> Result<u8> {
    Ok((field.number()? * 255.0 + 0.5) as u8)
}

/// A JSON string, number or flag, as a property.
fn plain_property(value: Field) -> Result<Property> {
    Ok(match (value.raw, value.as_number()) {
        ("true" | "false", _) => Property::Flag(value.flag()?),
        (raw, Some(number)) if !raw.starts_with('"') => Property::from_number(number),
        _ => Property::Text(value.text()?.into()),
    })
}
