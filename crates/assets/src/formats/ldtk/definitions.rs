//! The project's `defs`: tilesets, layers and entities, which levels refer to by `uid`.

use std::collections::BTreeMap;

use super::Reader;
use crate::error::{Result, quote};
use crate::formats::picture;
use crate::map::{MapCell, Pictures, Properties, Property, Region, Tileset};
use crate::source::{Field, Record, Source, limits};

pub(super) struct Definitions<'t> {
    pub(super) layers: BTreeMap<u32, Record<'t>>,
    pub(super) entities: BTreeMap<u32, Record<'t>>,
    tilesets: BTreeMap<u32, TilesetDefinition<'t>>,
    /// How many tiles the tilesets have in all.
    pub(super) tiles: u32,
}

struct TilesetDefinition<'t> {
    record: Record<'t>,
    cut: Cut,
}

/// How a tileset's picture is cut, and numbered. The numbers are the same in every level.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    first: u32,
    columns: u32,
    rows: u32,
    pub(super) size: u32,
    margin: u32,
    spacing: u32,
    pub(super) picture: Option<Region>,
}

impl Cut {
    /// The number of the tile with this id.
    pub(super) fn by_id(&self, id: u32) -> u32 {
        if id < self.columns * self.rows { self.first + id } else { MapCell::LAST_TILE }
    }

    /// The number of the tile whose top left is at this pixel.
    pub(super) fn by_pixel(&self, pixel: [u32; 2]) -> u32 {
        let [column, row] =
            pixel.map(|at| at.saturating_sub(self.margin) / (self.size + self.spacing));
        let id = row.saturating_mul(self.columns).saturating_add(column);
        self.by_id(if column < self.columns { id } else { u32::MAX })
    }
}

impl<'t> Definitions<'t> {
    pub(super) fn read(source: &mut Source, project: &Record<'t>) -> Result<Self> {
        let defs = project.need("defs")?.record()?;
        let mut by_uid = |key| -> Result<BTreeMap<u32, Record<'t>>> {
            let entry = |record: Result<Record<'t>>| {
                source.spend(limits::LAYER_BYTES)?;
                record.and_then(|record| Ok((record.need("uid")?.count()?, record)))
            };
            defs.list(key, "").map(entry).collect()
        };
        let (layers, entities) = (by_uid("layers")?, by_uid("entities")?);
        let (mut tilesets, mut first) = (BTreeMap::new(), 0);
        for (uid, record) in by_uid("tilesets")? {
            let px = |key, least| record.or(key, |px| px.int(least..=limits::REACH.into()), least);
            let [size, margin, spacing] =
                [px("tileGridSize", 1)?, px("padding", 0)?, px("spacing", 0)?].map(|px| px as u32);
            let pixels = [px("pxWid", 0)?, px("pxHei", 0)?];
            limits::check_image(record.path(), pixels.map(|side| side.max(size.into()) as u64))?;
            let [columns, rows] = pixels
                .map(|side| (side as u32).saturating_sub(2 * margin).div_ceil(size + spacing));
            let cut = Cut { first, columns, rows, size, margin, spacing, picture: None };
            first += columns * rows;
            limits::check_cells(record.path(), first.into())?;
            tilesets.insert(uid, TilesetDefinition { record, cut });
        }
        Ok(Self { layers, entities, tilesets, tiles: first })
    }
}

impl Reader<'_, '_, '_> {
    /// The tileset with the uid at `field`. The first call adds it to the map.
    pub(super) fn tileset(&mut self, field: Field) -> Result<Cut> {
        let uid = field.count()?;
        let unknown = || field.error(format!("the project has no tileset with the uid {uid}"));
        if let Some(&cut) = self.cuts.get(&uid) {
            return Ok(cut);
        }
        let definition = self.definitions.tilesets.get(&uid).ok_or_else(unknown)?;
        let (record, mut cut) = (&definition.record, definition.cut);
        let name = record.string("identifier")?;
        let image =
            record.get("relPath").map(|path| picture(self.source, path, None)).transpose()?;
        // The editor's built-in icons are in no file, and are no fault of the map's.
        if image.is_none() && record.get("embedAtlas").is_none() {
            self.source
                .warn(format!("the tileset {} has no picture: pick one in LDtk", quote(&name)));
        }
        cut.picture = image.flatten().map(|image| self.map.tiles.add_image(image));
        let Cut { first, columns, rows, size, margin, spacing, picture } = cut;
        let pictures = picture.map_or(Pictures::Missing, |Region { image, .. }| Pictures::Sheet {
            image,
            columns,
            margin,
            spacing,
        });
        let count = columns * rows;
        self.map.tiles.add_set(Tileset {
            name,
            first,
            count,
            tile_size: [size; 2],
            pictures,
            ..Tileset::default()
        });

        for (id, values) in
            tile_values(self.source, record)?.into_iter().filter(|(id, _)| *id < count)
        {
            self.map.tiles.entry(first + id).properties = Properties::from_iter(values);
        }
        self.cuts.insert(uid, cut);
        Ok(cut)
    }
}

/// By tile: a true property for each enum value that it is tagged with, and its custom `data`.
fn tile_values(
    source: &mut Source,
    set: &Record,
) -> Result<BTreeMap<u32, Vec<(String, Property)>>> {
    let mut values = BTreeMap::<_, Vec<_>>::new();
    for tag in set.list("enumTags", "") {
        let tag = tag?;
        let name = tag.string("enumValueId")?;
        for id in tag.need("tileIds")?.items()? {
            source.spend(limits::OBJECT_BYTES + name.len() as u64)?;
            values.entry(id.count()?).or_default().push((name.clone(), Property::Flag(true)));
        }
    }
    for custom in set.list("customData", "") {
        let custom = custom?;
        source.spend(limits::OBJECT_BYTES)?;
        let data = ("data".into(), Property::Text(custom.string("data")?));
        values.entry(custom.need("tileId")?.count()?).or_default().push(data);
    }
    Ok(values)
}
