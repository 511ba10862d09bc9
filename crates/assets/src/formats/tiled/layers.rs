//! Layers, and the groups that they inherit from.

use jostle_collide::{Fx, Rect, Vec2};
use jostle_draw::Color;

use super::Reader;
use super::cells::{self, Block};
use crate::error::{Result, quote};
use crate::formats::color;
use crate::map::{Blend, Cells, Decal, Layer, LayerKind, Paint, to_vec2};
use crate::source::{Field, Record, limits};

/// A layer with all that its groups pass on, but with no content yet.
pub(super) struct Found<'t> {
    record: Record<'t>,
    layer: Layer,
    offset: Vec2,
    opacity: f64,
}

impl Reader<'_, '_> {
    /// Every layer that is not a group, from bottom to top.
    pub(super) fn find_layers<'t>(&mut self, root: &Record<'t>) -> Result<Vec<Found<'t>>> {
        let mut found = Vec::new();
        let layer = Layer::new(String::new(), LayerKind::Objects, Cells::default());
        self.find_in(
            &Found { record: root.clone(), layer, offset: Vec2::ZERO, opacity: 1.0 },
            &mut found,
        )?;
        Ok(found)
    }

    fn find_in<'t>(&mut self, group: &Found<'t>, found: &mut Vec<Found<'t>>) -> Result<()> {
        for record in group.record.list("layers", "") {
            let record = record?;
            let tag = if record.element.is_some() {
                record.tag().into()
            } else {
                record.string("type")?
            };
            let kind = match tag.as_str() {
                "layer" | "tilelayer" => LayerKind::Tiles,
                "objectgroup" | "group" => LayerKind::Objects,
                "imagelayer" => LayerKind::Image,
                // In XML, layers lie among the map's other elements.
                _ if record.element.is_some() => continue,
                other => {
                    self.source
                        .warn(format!("a layer of the unknown type {} is left out", quote(other)));
                    continue;
                }
            };
            self.source.spend(limits::LAYER_BYTES)?;
            let mut layer = Layer::new(record.string("name")?, kind, Cells::default());
            layer.class = record.string("class")?;
            layer.properties = self.properties(&record)?;
            layer.properties.inherit(&self.defaults(&layer.class, "layer"));
            layer.inherited = group.layer.marks(self.source.version);
            layer.visible = group.layer.visible && record.or("visible", Field::flag, true)?;
            layer.tint =
                group.layer.tint.multiply(color(&record, "tintcolor")?.unwrap_or(Color::WHITE));
            let opacity = group.opacity * record.or("opacity", Field::number, 1.0)?.clamp(0.0, 1.0);
            // Unlike all the above, a group's blend mode does not reach its layers.
            layer.blend = Blend::named(&record.string("mode")?);
            let offset = group.offset + record.point(["offsetx", "offsety"])?;
            if offset.x.abs().max(offset.y.abs()) > Fx::px(limits::REACH) {
                return Err(record.error("the offset is past the limit of ±1,000,000 px"));
            }
            let this = Found { record, layer, offset, opacity };
            if tag == "group" { self.find_in(&this, found)? } else { found.push(this) }
        }
        Ok(())
    }

    /// Checks all the tile layers against the limits, before any is unpacked. For an infinite map,
    /// gives the cells that its chunks cover, and makes those its bounds.
    pub(super) fn measure(&mut self, layers: &[Found], infinite: bool) -> Result<Option<Block>> {
        let (path, tile_size) = (self.source.path.clone(), self.map.tile_size);
        let (mut stored, mut count, mut low, mut high) = (0, 0, [i64::MAX; 2], [i64::MIN; 2]);
        let mut add = |size: [u32; 2]| {
            limits::check_grid(&path, size.map(u64::from), tile_size)?;
            stored += u64::from(size[0] * size[1]);
            limits::check_cells(&path, stored)
        };
        for Found { record, .. } in layers.iter().filter(|f| f.layer.kind == LayerKind::Tiles) {
            count += 1;
            if !infinite {
                add(self.own_size(record)?)?;
                continue;
            }
            for chunk in cells::storage(record)?.list("chunks", "chunk") {
                let Block { corner, size } = Block::of_chunk(&chunk?)?;
                add(size)?;
                low = [0, 1].map(|axis| low[axis].min(corner[axis]));
                high = [0, 1].map(|axis| high[axis].max(corner[axis] + i64::from(size[axis])));
            }
        }
        if !infinite {
            return self.source.spend(4 * stored).map(|()| None);
        } else if stored == 0 {
            return Ok(Some(Block { corner: [0, 0], size: [0, 0] }));
        }
        let size = [0, 1].map(|axis| high[axis].abs_diff(low[axis]));
        limits::check_grid(&path, size, tile_size)?;
        limits::check_cells(&path, size[0] * size[1] * count)?;
        self.source.spend(4 * size[0] * size[1] * count)?;
        let pixels = |cells: [i64; 2]| [0, 1].map(|axis| cells[axis] * i64::from(tile_size[axis]));
        let ([left, top], [right, bottom]) = (pixels(low), pixels(high));
        if [left, top, right, bottom].iter().any(|edge| edge.abs() > limits::REACH.into()) {
            return Err(limits::too_large(&path, "a chunk lies past the limit of ±1,000,000 px"));
        }
        self.map.bounds = [left, top, right - left, bottom - top].map(|px| px as i32).into();
        Ok(Some(Block { corner: low, size: size.map(|side| side as u32) }))
    }

    /// Bounds an infinite map as the editor does: by the squares of 16×16 cells that hold a tile.
    pub(super) fn shrink_to_tiles(&mut self, extent: Block) {
        let tile = to_vec2(self.map.tile_size);
        let square = |(at, _): ([i32; 2], _)| {
            [0, 1].map(|axis| (at[axis] + extent.corner[axis] as i32) & !15)
        };
        let squares = self.map.layers.iter().flat_map(Layer::cells).map(square).map(|at| [at; 2]);
        let widen = |[low, high]: [[i32; 2]; 2], [at, _]: [[i32; 2]; 2]| {
            [
                [0, 1].map(|axis| low[axis].min(at[axis])),
                [0, 1].map(|axis| high[axis].max(at[axis])),
            ]
        };
        if let Some([[left, top], [right, bottom]]) = squares.reduce(widen) {
            let (columns, rows) = (right - left + 16, bottom - top + 16);
            self.map.bounds =
                Rect::new(tile.x * left, tile.y * top, tile.x * columns, tile.y * rows);
        }
    }

    fn own_size(&self, layer: &Record) -> Result<[u32; 2]> {
        let [width, height] = self.map.size;
        Ok([layer.or("width", Field::size, width)?, layer.or("height", Field::size, height)?])
    }

    pub(super) fn add_layer(
        &mut self,
        found: Found,
        extent: Option<Block>,
        backward: [bool; 2],
    ) -> Result<()> {
        let Found { record, mut layer, offset, opacity } = found;
        // Tiled rounds an opacity down, in 256ths.
        let alpha = (opacity * 256.0) as u32 * 255 / 256;
        layer.tint = layer.tint.multiply(Color::WHITE.alpha(alpha as u8));
        if layer.blend == Blend::Normal {
            layer.blend = Blend::Premultiplied;
        }
        layer.paint = match layer.kind {
            LayerKind::Objects => Paint::Decals(self.objects(&record, offset)?),
            LayerKind::Image => Paint::Decals(Vec::from_iter(self.image(&record, offset)?)),
            _ => {
                layer.cells = self.cells(&record, offset, extent)?;
                Paint::Cells { backward }
            }
        };
        self.map.layers.push(layer);
        Ok(())
    }

    fn cells(&self, layer: &Record, offset: Vec2, extent: Option<Block>) -> Result<Cells> {
        let (storage, tile_size) = (cells::storage(layer)?, self.map.tile_size);
        let origin = (self.map.bounds.position() + offset + Vec2::px(1, 1) / 2).floor();
        let Some(extent) = extent else {
            let size = self.own_size(layer)?;
            let mut all = Cells::new(size, tile_size, origin);
            cells::read(&storage, &storage, &mut all, Block { corner: [0, 0], size })?;
            return Ok(all);
        };
        let mut all = Cells::new(extent.size, tile_size, origin);
        for chunk in storage.list("chunks", "chunk") {
            let chunk = chunk?;
            let Block { corner, size } = Block::of_chunk(&chunk)?;
            let corner = [0, 1].map(|axis| corner[axis] - extent.corner[axis]);
            cells::read(&storage, &chunk, &mut all, Block { corner, size })?;
        }
        Ok(all)
    }

    fn image(&mut self, layer: &Record, offset: Vec2) -> Result<Option<Decal>> {
        let Some(region) = self.picture(layer)?.and_then(|picture| picture.region) else {
            return Ok(None);
        };
        let repeat =
            [layer.or("repeatx", Field::flag, false)?, layer.or("repeaty", Field::flag, false)?];
        Ok(Some(Decal { repeat, ..Decal::region(region, Rect::at(offset, to_vec2(region.size))) }))
    }
}
