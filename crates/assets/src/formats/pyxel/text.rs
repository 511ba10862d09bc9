//! The plain-text export: four sizes, then each layer as rows of tile numbers.

use super::{empty_layer, empty_map, tile, tileset};
use crate::error::Result;
use crate::formats::Wanted;
use crate::map::Model;
use crate::source::{Field, Source, Text};

pub(crate) fn read_text(source: &mut Source, text: &Text, wanted: &Wanted) -> Result<Model> {
    let lines = text.content.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let starts_layer = |line: &&str| line.starts_with("layer");
    let end = &text.content[text.content.len()..];
    let size = |key: &'static str| {
        let mut head = lines.clone().take_while(|line| !starts_layer(line));
        let value = head.find_map(|line| line.strip_prefix(key));
        let value = value.ok_or_else(|| text.error_at(0, format!("\"{key}\" is missing")))?;
        Field::word(text, key, value.trim()).size()
    };
    let cells = [size("tileswide")?, size("tileshigh")?];
    let tile_size = [size("tilewidth")?, size("tileheight")?];
    let layers = lines.clone().filter(starts_layer).count();
    let mut map = empty_map(source, "pyxel-txt", cells, tile_size, layers)?;
    if layers == 0 {
        return Err(text.error(end, "the file is cut off: it has no layer"));
    }

    let mut lines = lines.skip_while(|line| !starts_layer(line)).peekable();
    while lines.next().is_some() {
        let mut layer = empty_layer(&map, format!("layer {}", map.layers.len()));
        let wrong = |place, more_or_fewer| {
            let (name, [columns, rows]) = (&layer.name, cells);
            let cause = format!("{name} has {more_or_fewer} cells than its {columns}×{rows}");
            text.error(place, cause)
        };
        let rows = std::iter::from_fn(|| lines.next_if(|line| !starts_layer(line)));
        let mut slots = layer.cells.all.iter_mut();
        for word in rows.flat_map(|row| row.split(',')).map(str::trim).filter(|w| !w.is_empty()) {
            *slots.next().ok_or_else(|| wrong(word, "more"))? =
                tile(Field::word(text, "tile", word))?;
        }
        if slots.next().is_some() {
            return Err(wrong(lines.peek().unwrap_or(&end), "fewer"));
        }
        map.layers.push(layer);
    }
    tileset::attach(source, &mut map, wanted.tileset)?;
    Ok(map)
}
