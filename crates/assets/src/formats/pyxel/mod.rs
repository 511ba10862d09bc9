//! Pyxel Edit: the JSON, XML and text exports, and the `.pyxel` document.

#[cfg(feature = "pyxel-document")]
mod document;
mod export;
mod text;
mod tileset;

use jostle_draw::Flip;

#[cfg(feature = "pyxel-document")]
pub(super) use self::document::{read_document, read_sheet};
pub(super) use self::export::read_export;
pub(super) use self::text::read_text;
use crate::error::Result;
use crate::map::{Cells, Layer, LayerKind, MapCell, Model};
use crate::source::{Field, Record, Source, limits};

/// A tile's number, or −1 for none.
fn tile(field: Field) -> Result<MapCell> {
    let number = field.int(-1..=MapCell::LAST_TILE.into())?;
    Ok(u32::try_from(number).map_or(MapCell::EMPTY, MapCell::new))
}

/// A tile that is mirrored first, and then turned clockwise.
fn turned_tile(cell: &Record, number: Field) -> Result<MapCell> {
    let mirror = Flip { x: cell.or("flipX", Field::flag, false)?, ..Flip::NONE };
    let quarters = cell.or("rot", |rot| rot.int(0..=3), 0)?;
    Ok(tile(number)?.with_flip(mirror.turn(quarters as i32)))
}

/// A map with no layers yet, once it is sure that so many of them are within the limits.
fn empty_map(
    source: &mut Source,
    format: &'static str,
    size: [u32; 2],
    tile_size: [u32; 2],
    layers: usize,
) -> Result<Model> {
    limits::check_grid(&source.path, size.map(u64::from), tile_size)?;
    let cells = u64::from(size[0] * size[1]) * layers as u64;
    limits::check_cells(&source.path, cells)?;
    source.spend(4 * cells + limits::LAYER_BYTES * layers as u64)?;
    Ok(Model::new(format, size, tile_size))
}

fn empty_layer(map: &Model, name: String) -> Layer {
    Layer::new(name, LayerKind::Tiles, Cells::new(map.size, map.tile_size, [0, 0]))
}
