//! The `.pyxel` document: a ZIP of `docData.json`, a PNG for each layer and one for each tile.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use jostle_collide::{Rect, Vec2};
use jostle_draw::Color;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{empty_layer, empty_map, tileset, turned_tile};
use crate::error::{AssetError, AssetErrorKind, Result, quote};
use crate::map::{Blend, Marks, Model, Paint, Pictures, to_vec2};
use crate::picture;
use crate::sheet::{Clip, ClipDirection, SheetFile};
use crate::source::{Field, File, Record, Source, Text, limits};

struct Archive<'a> {
    file: &'a File<'a>,
    zip: ZipArchive<Cursor<&'a [u8]>>,
}

impl<'a> Archive<'a> {
    fn open(file: &'a File) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(&*file.bytes)).map_err(|error| {
            let end = file.bytes.len();
            let cause = format!("the document is cut off or corrupt before byte {end}: {error}");
            AssetError::invalid(&file.path, cause)
        })?;
        Ok(Self { file, zip })
    }

    /// Unpacks one entry, if it is there. Errors call it `map.pyxel/name`.
    fn entry(&mut self, source: &mut Source, name: &str) -> Result<Option<File<'static>>> {
        let path = self.file.path.join(name);
        let corrupt = |error: ZipError| AssetError::invalid(&path, format!("corrupt: {error}"));
        let entry = match self.zip.by_name(name) {
            Err(ZipError::FileNotFound) => return Ok(None),
            entry => entry.map_err(corrupt)?,
        };
        let size = entry.size();
        if size > limits::FILE_BYTES {
            return Err(limits::too_large(&path, limits::FILE_TOO_LARGE));
        }
        source.spend(size)?;
        let mut bytes = Vec::new();
        // One byte more than is stated reaches the checksum, or shows that the size was false.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| corrupt(error.into()))?;
        if bytes.len() as u64 != size {
            return Err(AssetError::invalid(&path, "corrupt: it is not of its stated size"));
        }
        Ok(Some(File { path, bytes: bytes.into() }))
    }

    fn description(&mut self, source: &mut Source) -> Result<Text> {
        let cause = "this ZIP has no docData.json, so it is not a Pyxel Edit document";
        let file = self.entry(source, "docData.json")?;
        Ok(Text::decode(file.ok_or_else(|| AssetError::unsupported(&self.file.path, cause))?))
    }
}

pub(crate) fn read_document(source: &mut Source, file: &File) -> Result<Model> {
    let mut archive = Archive::open(file)?;
    let text = archive.description(source)?;
    read_canvas(source, &mut archive, &Record::root(&text)?)
}

/// The records of a table whose keys are numbers, in the order of those numbers.
fn numbered<'t>(
    source: &mut Source,
    table: Option<Field<'t>>,
) -> Result<BTreeMap<u32, Record<'t>>> {
    let mut records = BTreeMap::new();
    for (number, entry) in table.map(keyed).transpose()?.into_iter().flatten() {
        source.spend(limits::LAYER_BYTES)?;
        records.insert(number.count()?, entry.record()?);
    }
    Ok(records)
}

/// The keys and values of a table. Old versions write an empty one as `[]`.
fn keyed(table: Field<'_>) -> Result<impl Iterator<Item = (Field<'_>, Field<'_>)>> {
    let is_empty_list = table.opens('[') && table.items()?.next().is_none();
    let entries = (!is_empty_list).then(|| table.entries()).transpose()?;
    Ok(entries.into_iter().flatten().map(|entry| (entry.key_as_value(), entry)))
}

fn read_canvas(source: &mut Source, archive: &mut Archive, root: &Record) -> Result<Model> {
    let canvas = root.need("canvas")?.record()?;
    let pixels = canvas.both(["width", "height"], Field::size)?;
    let sized = root.child("tileset")?.filter(|_| canvas.get("tileWidth").is_none());
    let tile_size =
        sized.as_ref().unwrap_or(&canvas).both(["tileWidth", "tileHeight"], Field::size)?;
    let size = [0, 1].map(|axis| pixels[axis].div_ceil(tile_size[axis]));
    let layers = numbered(source, Some(canvas.need("layers")?))?;
    let is_group = |layer: &Record| layer.string("type").is_ok_and(|kind| kind == "group_layer");
    let count = layers.values().filter(|layer| !is_group(layer)).count();
    let mut map = empty_map(source, "pyxel-document", size, tile_size, count)?;
    limits::check_image(&source.path, pixels.map(u64::from))?;
    let painted =
        |number: &&u32| archive.zip.index_for_name(&format!("layer{number}.png")).is_some();
    source.afford(
        4 * u64::from(pixels[0] * pixels[1]) * layers.keys().filter(painted).count() as u64,
    )?;
    map.bounds = Rect::at(Vec2::ZERO, to_vec2(pixels));

    for (number, record) in layers.iter().rev().filter(|(_, layer)| !is_group(layer)) {
        let mut layer = empty_layer(&map, record.string("name")?);
        layer.blend = Blend::named(&record.string("blendMode")?);
        for (depth, part) in lineage(&layers, record)?.into_iter().enumerate() {
            let alpha = part.or("alpha", |alpha| alpha.int(0..=255), 255)? as u8;
            layer.tint = layer.tint.multiply(Color::WHITE.alpha(alpha));
            layer.visible &= !part.or("hidden", Field::flag, false)?;
            if depth > 0 {
                let group =
                    Marks::of(&[&part.string("name")?], &Default::default(), source.version);
                layer.inherited = layer.inherited.within(group);
            }
        }
        for (key, cell) in record.get("tileRefs").map(keyed).transpose()?.into_iter().flatten() {
            let cell = cell.record()?;
            // A canvas that was cropped keeps the cells that fell off it.
            if let Some(slot) = layer.cells.all.get_mut(key.int(i64::MIN..=i64::MAX)? as usize) {
                *slot = turned_tile(&cell, cell.need("index")?)?;
            }
        }
        if let Some(file) = archive.entry(source, &format!("layer{number}.png"))? {
            layer.paint = Paint::Canvas(map.tiles.add_image(source.png(&file)?));
        }
        map.layers.push(layer);
    }

    let mut count = 0;
    while let Some(file) = archive.entry(source, &format!("tile{count}.png"))? {
        map.tiles.entry(count).picture = Some(map.tiles.add_image(source.png(&file)?));
        count += 1;
    }
    tileset::add_tileset(&mut map, count, Pictures::Each);
    Ok(map)
}

/// A layer, then the groups round it from the inside out.
fn lineage<'a, 't>(
    layers: &'a BTreeMap<u32, Record<'t>>,
    layer: &'a Record<'t>,
) -> Result<Vec<&'a Record<'t>>> {
    let mut line = vec![layer];
    while let Some(parent) = line[line.len() - 1].get("parentIndex") {
        let Some(group) = parent.count().ok().and_then(|number| layers.get(&number)) else { break };
        if line.iter().any(|inner| std::ptr::eq(*inner, group)) {
            return Err(parent.error("these groups lie inside each other, in a circle"));
        } else if line.len() > limits::NESTING {
            return Err(parent.error(limits::NESTED_TOO_DEEP).of_kind(AssetErrorKind::TooLarge));
        }
        line.push(group);
    }
    Ok(line)
}

/// Reads a document as a sprite sheet: each cell of the canvas is a frame.
pub(crate) fn read_sheet(source: &mut Source, file: &File) -> Result<SheetFile> {
    let mut archive = Archive::open(file)?;
    let text = archive.description(source)?;
    let root = Record::root(&text)?;
    let map = read_canvas(source, &mut archive, &root)?;
    let mut canvas = source.blank(&file.path, [0, 1].map(|a| map.size[a] * map.tile_size[a]))?;
    picture::paint(&map, &file.path, &mut canvas, &mut { limits::PAINTED_PIXELS }, |_| true)?;
    let mut sheet = SheetFile::from_grid(source, "pyxel-document", &canvas, map.tile_size)?;

    let frames = sheet.frames.len() as i64;
    for animation in numbered(source, root.get("animations"))?.values() {
        let first = animation.or("baseTile", Field::count, 0)? as i64;
        let last = (first + animation.or("length", Field::count, 1)? as i64).min(frames) - 1;
        let name = animation.string("name")?;
        if first > last {
            source.warn(format!("the animation {} lies off the canvas", quote(&name)));
            continue;
        }
        source.spend(4 * (last - first) as u64)?;
        let ms = animation.or("frameDuration", Field::number, 100.0)?;
        let mut percents =
            animation.get("frameDurationMultipliers").map(Field::items).transpose()?;
        let mut duration = |_| {
            let percent =
                percents.as_mut().and_then(Iterator::next).map_or(Ok(100.0), Field::number)?;
            Ok((ms * percent / 100.0 + 0.5) as u32)
        };
        let durations_ms = (first..=last).map(&mut duration).collect::<Result<Vec<_>>>()?;
        let (from, to) = (first as usize, last as usize);
        sheet.durations_ms[from..=to].copy_from_slice(&durations_ms);
        let clip = Clip::new(name, from, to, ClipDirection::Forward);
        sheet.clips.push(Clip { durations_ms: Some(durations_ms), ..clip });
    }
    Ok(sheet)
}
