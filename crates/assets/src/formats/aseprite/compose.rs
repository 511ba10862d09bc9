//! Lays a frame's cels over each other, as the editor shows them.

use std::io::Read;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::color_depth::ColorDepth;
use flate2::read::ZlibDecoder;
use jostle_draw::{Color, Flip, Image};

use super::document::{Document, fault};
use crate::error::{AssetError, Result};
use crate::map::Blend;
use crate::picture::unflipped;
use crate::source::{Source, limits};

// The library's own constants for the last two are wrong.
const LAYER_VISIBLE: u16 = 1;
const LAYER_BACKGROUND: u16 = 8;
const LAYER_REFERENCE: u16 = 64;

const HEADER_LAYER_OPACITY: u32 = 1;
const HEADER_GROUP_OPACITY: u32 = 2;

pub(super) fn compose(source: &mut Source, document: &Document, frame: usize) -> Result<Image> {
    let mut image = source.blank(&document.file().path, document.size())?;
    source.spend(document.layers.len() as u64)?;
    let opacities = opacities(document);
    let mut cels: Vec<_> = document.frames[frame].cels.iter().collect();
    cels.sort_by_key(|&(&layer, cel)| (layer as i32 + i32::from(cel.z_index), cel.z_index));

    for (&index, cel) in cels.into_iter().filter(|(layer, _)| opacities[**layer] > 0) {
        let layer = &document.layers[index];
        let linked = match cel.content {
            CelContent::LinkedCel { frame_position } => {
                document.frames.get(usize::from(frame_position)).and_then(|f| f.cels.get(&index))
            }
            _ => Some(cel),
        };
        let Some(cel) = linked.filter(|cel| !matches!(cel.content, CelContent::LinkedCel { .. }))
        else {
            let cause = format!("in frame {frame}, a cel is linked to nothing, or in a circle");
            return Err(AssetError::invalid(&document.file().path, cause));
        };
        let pixels = pixels(source, document, layer, cel)?;
        let tint = Color::WHITE.alpha(opacities[index]).multiply(Color::WHITE.alpha(cel.opacity));
        let blend = Blend::named(&format!("{:?}", layer.blend_mode));
        for (color, at) in pixels.pixels().iter().zip(0u32..) {
            let x = (at % pixels.width()).wrapping_add_signed(cel.x.into());
            let y = (at / pixels.width()).wrapping_add_signed(cel.y.into());
            if let Some(below) = image.get(x, y) {
                image.set(x, y, blend.paint(*color, tint, below));
            }
        }
    }
    Ok(image)
}

/// Each layer's opacity with that of its groups, and 0 if it or one of them is hidden.
fn opacities(document: &Document) -> Vec<u8> {
    let mut groups: Vec<Color> = Vec::new();
    let opacity = |layer: &LayerChunk| {
        let valid = if layer.layer_type == LayerType::Group {
            HEADER_GROUP_OPACITY
        } else {
            HEADER_LAYER_OPACITY
        };
        let own = match layer.flags.bits() & (LAYER_VISIBLE | LAYER_REFERENCE) {
            LAYER_VISIBLE if document.header.flags & valid != 0 => layer.opacity,
            LAYER_VISIBLE => 255,
            _ => 0,
        };
        groups.truncate(layer.child_level.into());
        let all = groups.last().unwrap_or(&Color::WHITE).multiply(Color::WHITE.alpha(own));
        groups.push(all);
        all.a
    };
    document.layers.iter().map(opacity).collect()
}

fn pixels(
    source: &mut Source,
    document: &Document,
    layer: &LayerChunk,
    cel: &CelChunk,
) -> Result<Image> {
    let file = document.file();
    match cel.content {
        CelContent::Image(ref image) => {
            let size = [image.width.into(), image.height.into()];
            decode(source, document, layer, size, image.data, image.compressed)
        }
        // The library reads the masks of the two mirrors in the wrong order.
        CelContent::CompressedTilemap {
            width,
            height,
            bits_per_tile: 32,
            bitmask_tile_id,
            bitmask_x_flip: mirror_y,
            bitmask_y_flip: mirror_x,
            bitmask_diagonal_flip,
            data,
        } => {
            let tileset = layer.tileset_index.and_then(|id| document.tilesets.get(&id));
            let Some((set, tiles)) = tileset.and_then(|set| Some((set, set.tiles.as_ref()?)))
            else {
                source
                    .warn("a tilemap layer is left out, as its tileset is in another file".into());
                return Ok(Image::default());
            };
            let size = [set.width, set.height].map(u32::from);
            let strip = [size[0], size[1].saturating_mul(set.number_of_tiles)];
            let strip = decode(source, document, layer, strip, tiles.data, true)?;
            let [columns, rows] = [width, height].map(u32::from);
            let cells = unpack(source, document, data, 4 * u64::from(columns * rows))?;
            let mut image = source.blank(&file.path, [columns * size[0], rows * size[1]])?;
            let across = image.width();
            for (pixel, at) in image.pixels_mut().iter_mut().zip(0u32..) {
                let (x, y) = (at % across, at / across);
                let cell = cells.as_chunks().0[(y / size[1] * columns + x / size[0]) as usize];
                let has = |mask| u32::from_le_bytes(cell) & mask != 0;
                let flip = Flip {
                    x: has(mirror_x),
                    y: has(mirror_y),
                    diagonal: has(bitmask_diagonal_flip),
                };
                let [x, y] = unflipped([x % size[0], y % size[1]], size, flip);
                let top = (u32::from_le_bytes(cell) & bitmask_tile_id).saturating_mul(size[1]);
                *pixel = strip.get(x, top.saturating_add(y)).unwrap_or_default();
            }
            Ok(image)
        }
        _ => {
            source.warn("a cel of an unknown kind is left out".into());
            Ok(Image::default())
        }
    }
}

/// Turns pixels of the file's colour depth into colours.
fn decode(
    source: &mut Source,
    document: &Document,
    layer: &LayerChunk,
    [width, height]: [u32; 2],
    data: &[u8],
    compressed: bool,
) -> Result<Image> {
    let (file, header) = (document.file(), &document.header);
    let depth =
        header.color_depth.pixel_size().ok_or_else(|| fault(file, &file.bytes, "the header"))?;
    // A tileset is one tall strip, so only its area is held to the limit.
    let area = u64::from(width) * u64::from(height);
    if area > limits::PIXELS {
        limits::check_image(&file.path, [width.into(), height.into()])?;
    }
    source.spend(4 * area)?;
    let length = area * depth as u64;
    let unpacked = compressed.then(|| unpack(source, document, data, length)).transpose()?;
    let bytes = unpacked.as_deref().or(data.get(..length as usize));
    let bytes = bytes.ok_or_else(|| fault(file, data, "a cel"))?;
    let has_clear_index = layer.flags.bits() & LAYER_BACKGROUND == 0;
    let mut image = Image::new(width, height);
    for (pixel, b) in image.pixels_mut().iter_mut().zip(bytes.chunks_exact(depth)) {
        *pixel = match header.color_depth {
            ColorDepth::Rgba => Color::rgba(b[0], b[1], b[2], b[3]),
            ColorDepth::Grayscale => Color::rgba(b[0], b[0], b[0], b[1]),
            _ if has_clear_index && b[0] == header.transparent_index => Color::CLEAR,
            _ => document.palette[usize::from(b[0])],
        };
    }
    Ok(image)
}

fn unpack(source: &Source, document: &Document, data: &[u8], length: u64) -> Result<Vec<u8>> {
    source.afford(length)?;
    let mut bytes = Vec::new();
    match ZlibDecoder::new(data).take(length).read_to_end(&mut bytes) {
        Ok(read) if read as u64 == length => Ok(bytes),
        _ => Err(fault(document.file(), data, "a cel")),
    }
}
