//! A level's layers. An IntGrid layer becomes two: its values, then the tiles that paint them.

use jostle_collide::Vec2;
use jostle_draw::{Color, Flip};

use super::Reader;
use crate::error::Result;
use crate::formats::{color, opacity};
use crate::map::{Cells, Layer, LayerKind, MapCell, Paint, Stamp, Tileset};
use crate::source::{Field, Record, limits};

/// How many numbers the values of one IntGrid layer may take.
const VALUES: u32 = 1 << 12;

/// Every tile of a layer, in the order in which they are drawn.
pub(super) fn tiles<'t>(layer: &Record<'t>) -> impl Iterator<Item = Result<Record<'t>>> + use<'t> {
    layer.list("autoLayerTiles", "").chain(layer.list("gridTiles", ""))
}

/// A layer's columns and rows, and a cell's size.
fn grid(layer: &Record) -> Result<([u32; 2], [u32; 2])> {
    Ok((layer.both(["__cWid", "__cHei"], Field::size)?, [layer.need("__gridSize")?.size()?; 2]))
}

impl Reader<'_, '_, '_> {
    /// Checks all the layers against the limits, before any is read.
    pub(super) fn measure(&mut self, layers: &[Record]) -> Result<()> {
        let mut cells = 0;
        for layer in
            layers.iter().filter(|layer| layer.string("__type").is_ok_and(|t| t != "Entities"))
        {
            let (size, cell) = grid(layer)?;
            limits::check_grid(layer.path(), size.map(u64::from), cell)?;
            cells += u64::from(size[0] * size[1]);
            limits::check_cells(layer.path(), cells)?;
        }
        self.source.spend(8 * cells)
    }

    /// Adds a layer. In a level that has no tiles at all, values are drawn in their colours.
    pub(super) fn layer(&mut self, record: &Record, level_has_tiles: bool) -> Result<()> {
        let offset = record.point(["__pxTotalOffsetX", "__pxTotalOffsetY"])?;
        let mut layer =
            Layer::new(record.string("__identifier")?, LayerKind::Tiles, Cells::default());
        layer.visible = record.or("visible", Field::flag, true)?;
        layer.tint = Color::WHITE.alpha(record.or("__opacity", opacity, 255)?);
        let kind = record.string("__type")?;
        if kind == "Entities" {
            (layer.kind, layer.paint) =
                (LayerKind::Objects, Paint::Decals(self.entities(record, offset)?));
            self.map.layers.push(layer);
            return Ok(());
        }
        layer.is_automatic = kind == "AutoLayer";
        let (size, cell) = grid(record)?;
        layer.cells = Cells::new(size, cell, offset.floor());
        if kind == "IntGrid" {
            let mut values = Layer { kind: LayerKind::Values, ..layer.clone() };
            values.visible &= !level_has_tiles;
            self.values(record, &mut values)?;
            self.map.layers.push(values);
            layer.rule.paint_only = true;
        }
        layer.paint = Paint::Stamps(self.stamps(record, &mut layer, offset)?);
        self.map.layers.push(layer);
        Ok(())
    }

    fn stamps(&mut self, layer: &Record, made: &mut Layer, offset: Vec2) -> Result<Vec<Stamp>> {
        let mut stamps = Vec::new();
        if tiles(layer).next().is_none() {
            return Ok(stamps);
        }
        let definition = layer
            .get("layerDefUid")
            .and_then(|uid| self.definitions.layers.get(&uid.count().ok()?));
        let share = |key| definition.map_or(Ok(0.0), |d| d.or(key, Field::number, 0.0));
        let pivot = [share("tilePivotX")?, share("tilePivotY")?];
        let definition =
            definition.and_then(|d| d.get("tilesetDefUid").or(d.get("autoTilesetDefUid")));
        let uid = layer.get("__tilesetDefUid").or(definition);
        let cut =
            self.tileset(uid.ok_or_else(|| layer.error("this layer has tiles, but no tileset"))?)?;
        let cells = &mut made.cells;
        // The pivot of a tile that is placed by hand lies on that of its cell.
        if layer.string("__type")? == "Tiles" {
            let slack = f64::from(cells.size[0]) - f64::from(cut.size);
            made.stamp_shift = pivot.map(|share| (slack * share.clamp(0.0, 1.0)).round() as i32);
        }
        for tile in tiles(layer) {
            let tile = tile?;
            let number = match tile.get("src") {
                Some(pixel) => cut.by_pixel(pixel.pair(Field::count)?),
                None => cut.by_id(tile.need("t")?.count()?),
            };
            let flips = tile.or("f", |flips| flips.int(0..=3), 0)?;
            let flip = Flip { x: flips & 1 != 0, y: flips & 2 != 0, diagonal: false };
            let [x, y] = tile.need("px")?.pair(Field::pixels)?;
            let (cell, corner) =
                (MapCell::new(number).with_flip(flip), (Vec2 { x, y } + offset).floor());
            if let Some(index) = cells.index_at(corner) {
                cells.all[index] = cell;
            }
            stamps.push(Stamp { cell, corner, opacity: tile.or("a", opacity, 255)? });
        }
        Ok(stamps)
    }

    /// Reads an IntGrid's values as the tiles of a tileset of their own, named after the layer.
    fn values(&mut self, record: &Record, layer: &mut Layer) -> Result<()> {
        let first = self.next_tile;
        self.next_tile += VALUES;
        limits::check_cells(record.path(), first.into())?;
        let (name, tile_size) = (layer.name.clone(), layer.cells.size);
        self.map.tiles.add_set(Tileset {
            name,
            first,
            count: VALUES,
            tile_size,
            ..Tileset::default()
        });
        let value = |field: Field| Ok(field.int(0..=i64::from(VALUES) - 1)? as u32);

        let (csv, [columns, rows]) =
            (record.need("intGridCsv")?, [layer.cells.columns, layer.cells.rows]);
        let wrong = |more_or_fewer| {
            csv.error(format!("this layer has {more_or_fewer} cells than its {columns}×{rows}"))
        };
        let mut slots = layer.cells.all.iter_mut();
        for field in csv.items()? {
            let (slot, value) = (slots.next().ok_or_else(|| wrong("more"))?, value(field)?);
            *slot = if value == 0 { MapCell::EMPTY } else { MapCell::new(first + value) };
        }
        if slots.next().is_some() {
            return Err(wrong("fewer"));
        }
        layer.cells.tiles().into_iter().for_each(|tile| _ = self.map.tiles.entry(tile));

        let definition = record
            .get("layerDefUid")
            .and_then(|uid| self.definitions.layers.get(&uid.count().ok()?));
        for (order, defined) in
            definition.iter().flat_map(|d| d.list("intGridValues", "")).enumerate()
        {
            let defined = defined?;
            let (number, class) = (
                first + defined.or("value", value, (order as u32 + 1) % VALUES)?,
                defined.string("identifier")?,
            );
            self.source.spend(limits::OBJECT_BYTES + class.len() as u64)?;
            self.map.tiles.entry(number).class = class;
            if layer.visible {
                let mut image = self.source.blank(record.path(), tile_size)?;
                image.pixels_mut().fill(color(&defined, "color")?.unwrap_or(Color::WHITE));
                self.map.tiles.entry(number).picture = Some(self.map.tiles.add_image(image));
            }
        }
        Ok(())
    }
}
