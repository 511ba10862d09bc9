//! The limits on what is read. Each is checked before the memory is taken.

use std::path::Path;

use crate::error::{AssetError, AssetErrorKind, Result};

pub(crate) const CELLS_A_SIDE: u64 = 8_192;
pub(crate) const CELLS: u64 = 64_000_000;
pub(crate) const PIXELS_A_SIDE: u64 = 16_384;
pub(crate) const PIXELS: u64 = 64_000_000;
/// The pixels that one picture of a whole map may paint, counting all that lie over each other.
pub(crate) const PAINTED_PIXELS: u64 = 1_000_000_000;
pub(crate) const FILE_BYTES: u64 = 256 << 20;
pub(crate) const UNPACKED_BYTES: u64 = 1 << 30;
const MAPS_IN_A_WORLD: usize = 4_096;
pub(crate) const NESTING: usize = 64;
/// How far from the origin anything on a map may lie, in pixels. Half the collision world's reach.
pub(crate) const REACH: i32 = 1_000_000;

/// What one of each counts as toward [`UNPACKED_BYTES`], so that a file cannot hold endless ones.
pub(crate) const LAYER_BYTES: u64 = 16 << 10;
pub(crate) const OBJECT_BYTES: u64 = 1 << 10;
pub(crate) const VALUE_BYTES: u64 = 256;

pub(crate) const FILE_TOO_LARGE: &str = "the file is past the limit of 256 MiB a file";
pub(crate) const NESTED_TOO_DEEP: &str = "this is past the limit of nesting 64 deep";

pub(crate) fn too_large(file: &Path, cause: impl Into<String>) -> AssetError {
    AssetError::new(AssetErrorKind::TooLarge, file, cause)
}

/// Checks the size of one grid of cells, and of the area that it covers.
pub(crate) fn check_grid(file: &Path, [columns, rows]: [u64; 2], cell: [u32; 2]) -> Result<()> {
    if columns.max(rows) > CELLS_A_SIDE {
        let cause = format!("{columns}×{rows} cells is past the limit of 8,192 cells a side");
        return Err(too_large(file, cause));
    }
    check_image(file, cell.map(u64::from))?;
    let [width, height] = [columns * u64::from(cell[0]), rows * u64::from(cell[1])];
    if width.max(height) > REACH as u64 {
        let cause =
            format!("a map of {width}×{height} px is past the limit of 1,000,000 px a side");
        return Err(too_large(file, cause));
    }
    Ok(())
}

/// Checks the number of cells over all layers.
pub(crate) fn check_cells(file: &Path, cells: u64) -> Result<()> {
    if cells > CELLS {
        let cause = format!("{cells} cells is past the limit of 64 million cells over all layers");
        return Err(too_large(file, cause));
    }
    Ok(())
}

pub(crate) fn check_image(file: &Path, [width, height]: [u64; 2]) -> Result<()> {
    let limit = if width.max(height) > PIXELS_A_SIDE {
        "16,384 px a side"
    } else if width * height > PIXELS {
        "64 million pixels"
    } else {
        return Ok(());
    };
    Err(too_large(file, format!("a picture of {width}×{height} px is past the limit of {limit}")))
}

pub(crate) fn check_world(file: &Path, maps: usize) -> Result<()> {
    if maps > MAPS_IN_A_WORLD {
        return Err(too_large(file, "this is past the limit of 4,096 maps in a world"));
    }
    Ok(())
}
