//! The JSON and XML exports, which hold the same things.

use super::{empty_layer, empty_map, tileset, turned_tile};
use crate::error::Result;
use crate::formats::Wanted;
use crate::map::{Cells, Model};
use crate::source::{Field, Record, Source};

pub(crate) fn read_export(source: &mut Source, root: &Record, wanted: &Wanted) -> Result<Model> {
    let is_xml = root.element.is_some();
    let size = root.both(["tileswide", "tileshigh"], Field::size)?;
    let tile_size = root.both(["tilewidth", "tileheight"], Field::size)?;
    if !is_xml {
        root.need("layers")?;
    }
    let format = if is_xml { "pyxel-xml" } else { "pyxel-json" };
    let mut map = empty_map(source, format, size, tile_size, root.list("layers", "layer").count())?;

    for record in root.list("layers", "layer") {
        let record = record?;
        let mut layer = empty_layer(&map, record.string("name")?);
        for (order, cell) in record.list("tiles", "tile").enumerate() {
            let cell = cell?;
            // The free version's XML calls the tile `index`. In JSON that is the cell's position.
            let number = match cell.get("index") {
                Some(index) if is_xml && cell.get("tile").is_none() => index,
                _ => cell.need("tile")?,
            };
            let index = position(&cell, &layer.cells, order)?;
            layer.cells.all[index] = turned_tile(&cell, number)?;
        }
        map.layers.push(layer);
    }
    if !is_xml {
        map.layers.reverse();
    }
    tileset::attach(source, &mut map, wanted.tileset)?;
    Ok(map)
}

/// Where a cell lies: at its `x` and `y`, or else at its `index` or its place in the list.
fn position(cell: &Record, cells: &Cells, order: usize) -> Result<usize> {
    let below = |field: Field, count: usize| Ok(field.int(0..=count as i64 - 1)? as usize);
    match (cell.get("x"), cell.get("y"), cell.get("index").filter(|_| cell.element.is_none())) {
        (Some(x), Some(y), _) => {
            let columns = cells.columns as usize;
            Ok(below(x, columns)? + below(y, cells.rows as usize)? * columns)
        }
        (.., Some(index)) => below(index, cells.all.len()),
        _ if order < cells.all.len() => Ok(order),
        _ => Err(cell.error("the layer has more cells than the map's size")),
    }
}
