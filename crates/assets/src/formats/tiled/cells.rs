//! The cells of a tile layer, in each of the ways that Tiled stores them.

use crate::error::{Result, quote};
use crate::map::{Cells, MapCell};
use crate::source::{Field, Record};

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) corner: [i64; 2],
    pub(super) size: [u32; 2],
}

impl Block {
    pub(super) fn of_chunk(chunk: &Record) -> Result<Self> {
        let corner = chunk.both(["x", "y"], |at| at.int(i32::MIN.into()..=i32::MAX.into()))?;
        Ok(Self { corner, size: chunk.both(["width", "height"], Field::size)? })
    }
}

/// The record that says how a layer's cells are stored, and lists its chunks.
pub(super) fn storage<'t>(layer: &Record<'t>) -> Result<Record<'t>> {
    match layer.element {
        Some(_) => layer.child("data")?.ok_or_else(|| layer.error("this layer has no data")),
        None => Ok(layer.clone()),
    }
}

/// Reads the cells that `holder` (the storage itself, or a chunk) has, into `block` of `cells`.
pub(super) fn read(
    storage: &Record,
    holder: &Record,
    cells: &mut Cells,
    block: Block,
) -> Result<()> {
    let [left, top] = block.corner.map(|at| at as usize);
    let [width, height] = block.size.map(|side| side as usize);
    let rows = cells.all.chunks_exact_mut(cells.columns as usize).skip(top).take(height);
    let mut slots = rows.flat_map(|row| &mut row[left..left + width]);
    let wrong = |more_or_fewer: &str| {
        holder.error(format!("this layer has {more_or_fewer} cells than its {width}×{height}"))
    };
    let mut add = |bits: u32| {
        *slots.next().ok_or_else(|| wrong("more"))? = MapCell::from_bits(bits);
        Ok(())
    };

    let data = match holder.element {
        Some((_, inner)) => Field::word(holder.file(), "data", inner),
        None => holder.need("data")?,
    };
    match storage.string("encoding")?.as_str() {
        _ if data.opens('[') => data.items()?.try_for_each(|gid| add(bits(gid)?))?,
        #[cfg(feature = "tiled")]
        "base64" => super::packed::unpack(data, storage, add)?,
        "csv" if holder.element.is_some() => {
            let words = data.raw.split(',').map(str::trim_ascii).filter(|word| !word.is_empty());
            for word in words {
                add(bits(Field::word(holder.file(), "gid", word))?)?;
            }
        }
        "" if holder.element.is_some() => {
            holder.list("", "tile").try_for_each(|tile| add(tile?.or("gid", bits, 0)?))?;
        }
        other => return Err(storage.error(format!("the encoding {} is unknown", quote(other)))),
    }
    if slots.next().is_some() { Err(wrong("fewer")) } else { Ok(()) }
}

/// A tile's id and flips. Some tools write the top bit as a sign.
pub(super) fn bits(gid: Field) -> Result<u32> {
    Ok(gid.int(i32::MIN.into()..=u32::MAX.into())? as u32)
}
