//! Tilesets, embedded or in files of their own.

use std::collections::BTreeMap;

use jostle_collide::Vec2;

use super::{Reader, class, properties};
use crate::error::{Result, quote};
use crate::formats::{self, color};
use crate::map::{Fit, MapCell, Pictures, Properties, Region, Tileset};
use crate::picture::stand_in;
use crate::source::{Field, Record, RulesVersion, limits, tidy};

/// How many tiles a tileset is taken to have if neither it nor its picture tells.
const UNKNOWN_COUNT: u32 = 1 << 16;
const AUTOMAPPING_TILES: u32 = 5;

/// The picture of a tileset, a tile or an image layer.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    /// `None` if it was not found.
    pub(super) region: Option<Region>,
    /// Its real size, or else the stated one, or else zero.
    size: [u32; 2],
}

/// The record that describes `owner`'s picture, its path, and the keys of its size and colour key.
fn picture_of<'t>(
    owner: &Record<'t>,
) -> Result<Option<(Record<'t>, Field<'t>, [&'static str; 3])>> {
    let found = match owner.element {
        Some(_) => {
            owner.child("image")?.map(|image| (image, "source", ["width", "height", "trans"]))
        }
        None => Some((owner.clone(), "image", ["imagewidth", "imageheight", "transparentcolor"])),
    };
    Ok(found.and_then(|(record, key, keys)| {
        let path = record.get(key).filter(|path| !path.raw.trim_matches('"').is_empty())?;
        Some((record, path, keys))
    }))
}

impl Reader<'_, '_> {
    pub(super) fn tilesets(&mut self, root: &Record) -> Result<()> {
        let mut listed = BTreeMap::new();
        for record in root.list("tilesets", "tileset") {
            let record = record?;
            self.source.spend(limits::LAYER_BYTES)?;
            listed.insert(first_tile(&record)?, record);
        }
        for (&first, record) in &listed {
            let next =
                listed.range(first + 1..).next().map_or(MapCell::LAST_TILE + 1, |(next, _)| *next);
            self.tileset(record, first, next - first)?;
        }
        Ok(())
    }

    /// The first tile of the tileset that a template refers to. It is added if the map lacks it.
    pub(super) fn shared_tileset(&mut self, reference: &Record) -> Result<u32> {
        self.in_file(reference.need("source")?, |reader, record| {
            if let Some(&first) = reader.tileset_files.get(&tidy(record.path())) {
                return Ok(first);
            }
            let first = reader.map.tiles.sets.last().map_or(0, |set| set.first + set.count);
            reader.tileset_files.insert(tidy(record.path()), first);
            reader.tileset(record, first, MapCell::LAST_TILE + 1 - first).map(|()| first)
        })
    }

    /// Reads a tileset whose tiles are numbered from `first`, with `room` for so many.
    fn tileset(&mut self, record: &Record, first: u32, room: u32) -> Result<()> {
        if let Some(path) = record.get("source") {
            if [":/", "qrc:"].iter().any(|start| path.text().is_ok_and(|p| p.starts_with(start))) {
                self.built_in_tileset(first, room);
                return Ok(());
            }
            return self.in_file(path, |reader, record| {
                reader.tileset_files.insert(tidy(record.path()), first);
                reader.tileset(record, first, room)
            });
        }
        if !matches!(record.tag(), "tileset" | "") || record.get("layers").is_some() {
            return Err(record.error("this is not a Tiled tileset"));
        }
        let tile_size = record.both(["tilewidth", "tileheight"], Field::count)?;
        limits::check_image(record.path(), tile_size.map(u64::from))?;
        let offset =
            record.child("tileoffset")?.map(|offset| offset.point(["x", "y"])).transpose()?;
        let keeps_shape = record.string("fillmode")? == "preserve-aspect-fit";
        let fit = match &*record.string("tilerendersize")? {
            "grid" if keeps_shape => Fit::KeepShape,
            "grid" => Fit::Stretch,
            _ => Fit::OwnSize,
        };
        self.anchors.insert(first, anchor(&record.string("objectalignment")?));
        let (name, offset) = (record.string("name")?, offset.unwrap_or_default().floor());
        let mut set = Tileset { name, first, tile_size, offset, fit, ..Tileset::default() };
        set.objects_keep_shape = match self.source.version {
            RulesVersion::One => fit == Fit::KeepShape,
            RulesVersion::Two => keeps_shape,
        };

        if let Some(Picture { region, size }) = self.picture(record)? {
            record.both(["tilewidth", "tileheight"], Field::size)?;
            let gap = |key| record.or(key, |gap| gap.int(0..=limits::PIXELS_A_SIDE as i64), 0);
            let (margin, spacing) = (gap("margin")? as u32, gap("spacing")? as u32);
            let [columns, rows] = [0, 1].map(|axis| {
                size[axis].saturating_add(spacing).saturating_sub(margin)
                    / (tile_size[axis] + spacing)
            });
            let stated = record.or("columns", Field::count, 0)?;
            if region.is_some() && ![0, columns].contains(&stated) {
                self.source.warn(format!(
                    "the tileset {} had {stated} columns and now has {columns}, so its tiles have \
                     moved: open the map in Tiled, and let it adjust them",
                    quote(&set.name)
                ));
            }
            (set.pictures, set.count) = match (region, columns.saturating_mul(rows)) {
                (Some(Region { image, .. }), count) => {
                    (Pictures::Sheet { image, columns, margin, spacing }, count)
                }
                (None, 0) => {
                    (Pictures::Missing, record.or("tilecount", Field::count, UNKNOWN_COUNT)?)
                }
                (None, count) => (Pictures::Missing, count),
            };
        }
        let past_last = self.tiles(record, first, room, tile_size)?;
        set.count =
            if matches!(set.pictures, Pictures::Each) { past_last } else { set.count.min(room) };
        self.map.tiles.add_set(set);
        Ok(())
    }

    /// Stands in for a tileset inside Tiled itself, such as the one that Automapping leaves behind.
    fn built_in_tileset(&mut self, first: u32, room: u32) {
        let (count, tile_size) = (room.min(AUTOMAPPING_TILES), self.map.tile_size);
        let pictures = Pictures::Missing;
        self.map.tiles.add_set(Tileset { first, count, tile_size, pictures, ..Tileset::default() });
        self.anchors.insert(first, anchor(""));
    }

    /// Reads what a tileset says of single tiles, and gives one more than the highest id.
    fn tiles(&mut self, set: &Record, first: u32, room: u32, tile_size: [u32; 2]) -> Result<u32> {
        // Before Tiled 1.2, JSON kept tiles and their properties in two objects, by id.
        let by_id = |key| set.get(key).filter(|table| table.opens('{')).map(Field::entries);
        let described: Box<dyn Iterator<Item = Result<(Field, Record)>>> = match by_id("tiles") {
            Some(entries) => {
                Box::new(entries?.map(|tile| Ok((tile.key_as_value(), tile.record()?))))
            }
            None => {
                Box::new(set.list("tiles", "tile").map(|t| t.and_then(|t| Ok((t.need("id")?, t)))))
            }
        };
        let (mut past_last, mut pictures) = (0, BTreeMap::new());
        for tile in described {
            let (id, record) = tile?;
            let id = id.count()?;
            if id < room {
                past_last = past_last.max(id + 1);
                self.tile(&record, first, id)?;
                let picture = self.tile_picture(&record, first + id, tile_size, &mut pictures)?;
                self.map.tiles.entry(first + id).picture = picture;
            }
        }
        for entry in by_id("tileproperties").transpose()?.into_iter().flatten() {
            let id = entry.key_as_value().count()?;
            if id < room {
                self.source.spend(limits::OBJECT_BYTES)?;
                self.map.tiles.entry(first + id).properties =
                    properties::in_table(self.source, entry)?;
            }
        }
        Ok(past_last)
    }

    fn tile(&mut self, record: &Record, first: u32, id: u32) -> Result<()> {
        self.source.spend(limits::OBJECT_BYTES)?;
        let hitbox =
            record.child("objectgroup")?.map(|shapes| self.tile_shapes(&shapes)).transpose()?;
        let (class, mut properties) =
            (class(record)?.unwrap_or_default(), self.properties(record)?);
        properties.inherit(&self.defaults(&class, "tile"));
        let tile = self.map.tiles.entry(first + id);
        (tile.class, tile.properties) = (class, properties);
        tile.hitbox = hitbox.unwrap_or_default();
        let frames = match record.element {
            Some(_) => record.child("animation")?.map(|frames| frames.list("", "frame")),
            None => Some(record.list("animation", "")),
        };
        for frame in frames.into_iter().flatten() {
            let [id, ms] = frame?.both(["tileid", "duration"], Field::count)?;
            tile.add_frame(first.saturating_add(id), ms);
        }
        if tile.frames.is_empty() {
            for [id, ms] in frames_in_properties(&tile.properties) {
                tile.add_frame(first.saturating_add(id), ms);
            }
        }
        Ok(())
    }

    /// The picture of a tile in a collection. Several may be parts of one file, which is read once.
    fn tile_picture<'t>(
        &mut self,
        tile: &Record<'t>,
        number: u32,
        tile_size: [u32; 2],
        known: &mut BTreeMap<&'t str, Option<Picture>>,
    ) -> Result<Option<Region>> {
        let Some((_, path, _)) = picture_of(tile)? else { return Ok(None) };
        if !known.contains_key(path.raw) {
            known.insert(path.raw, self.picture(tile)?);
        }
        let Some(Picture { region, size }) = known[path.raw] else { return Ok(None) };
        let whole = if size.contains(&0) { tile_size } else { size };
        let part = |key, default| tile.or(key, Field::count, default);
        let size = [part("width", whole[0])?, part("height", whole[1])?];
        if let Some(Region { image, .. }) = region {
            return Ok(self.map.tiles.region(image, [part("x", 0)?, part("y", 0)?], size));
        }
        let mut image = self.source.blank(tile.path(), size.map(|side| side.max(1)))?;
        stand_in(&mut image, number);
        Ok(Some(self.map.tiles.add_image(image)))
    }

    /// Reads the picture that `owner` has, if it has one.
    pub(super) fn picture(&mut self, owner: &Record) -> Result<Option<Picture>> {
        let Some((record, path, [width, height, key])) = picture_of(owner)? else {
            return Ok(None);
        };
        let Some(image) = formats::picture(self.source, path, color(&record, key)?)? else {
            let size = [record.or(width, Field::count, 0)?, record.or(height, Field::count, 0)?];
            return Ok(Some(Picture { region: None, size }));
        };
        let region = self.map.tiles.add_image(image);
        Ok(Some(Picture { region: Some(region), size: region.size }))
    }
}

/// The id and the milliseconds of each frame, in the properties that maps had for this before Tiled
/// had animations. Their delays are in hundredths of a second.
fn frames_in_properties(properties: &Properties) -> Vec<[u32; 2]> {
    let frame = |index: u32| {
        let value = |name| u32::try_from(properties.int(&format!("animation-{name}{index}"))?).ok();
        Some([value("frame")?, value("delay")?.saturating_mul(10)])
    };
    (0..).map_while(frame).collect()
}

/// The number of the first tile of a tileset, where a map or a template refers to it.
pub(super) fn first_tile(reference: &Record) -> Result<u32> {
    Ok(reference.or("firstgid", |gid| gid.int(1..=MapCell::LAST_TILE.into()), 1)? as u32 - 1)
}

/// The point that `objectalignment` names, in halves of a tile's size.
pub(super) fn anchor(alignment: &str) -> Vec2 {
    match alignment {
        "topleft" => Vec2::px(0, 0),
        "top" => Vec2::px(1, 0),
        "topright" => Vec2::px(2, 0),
        "left" => Vec2::px(0, 1),
        "center" => Vec2::px(1, 1),
        "right" => Vec2::px(2, 1),
        "bottom" => Vec2::px(1, 2),
        "bottomright" => Vec2::px(2, 2),
        _ => Vec2::px(0, 2),
    }
}
