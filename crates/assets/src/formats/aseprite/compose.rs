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
    source.spend(document.layers.len() as u64)?;
    let mut cels: Vec<_> = document.frames[frame].cels.iter().collect();
    cels.sort_by_cached_key(|&(&layer, cel)| (layer as i32 + i32::from(cel.z_index), cel.z_index));
    let shown = shown_layers(document)?;
    let cels: Vec<_> = cels
        .into_iter()
        .filter_map(|(&layer, _)| Some((layer, shown[layer].as_deref()?)))
        .collect();
    compose_group(source, document, frame, &cels, 0)
}

/// For each layer that shows, the groups round it that are composed apart, from the outside in.
fn shown_layers(document: &Document) -> Result<Vec<Option<Vec<usize>>>> {
    let composes_groups = document.header.flags & HEADER_GROUP_OPACITY != 0;
    let (mut shown, mut groups) = (Vec::<Option<Vec<usize>>>::new(), Vec::<usize>::new());
    for (index, layer) in document.layers.iter().enumerate() {
        groups.truncate(layer.child_level.into());
        if groups.len() > limits::NESTING {
            return Err(limits::too_large(&document.file().path, limits::NESTED_TOO_DEEP));
        }
        let shows = layer.flags.bits() & (LAYER_VISIBLE | LAYER_REFERENCE) == LAYER_VISIBLE
            && groups.last().is_none_or(|&group| shown[group].is_some());
        shown.push(shows.then(|| if composes_groups { groups.clone() } else { Vec::new() }));
        groups.push(index);
    }
    Ok(shown)
}

/// Composes these layers, each given with its groups. They share the outer `depth` of those.
fn compose_group(
    source: &mut Source,
    document: &Document,
    frame: usize,
    layers: &[(usize, &[usize])],
    depth: usize,
) -> Result<Image> {
    let mut image = source.blank(&document.file().path, document.size())?;
    let same_group = |a: &(usize, &[usize]), b: &(usize, &[usize])| {
        a.1.get(depth).is_some_and(|group| b.1.get(depth) == Some(group))
    };
    for run in layers.chunk_by(same_group) {
        let (index, groups) = run[0];
        let layer = &document.layers[*groups.get(depth).unwrap_or(&index)];
        let (pixels, [left, top], opacity) = if depth < groups.len() {
            (compose_group(source, document, frame, run, depth + 1)?, [0, 0], 255)
        } else {
            let cel = cel(document, frame, index)?;
            (pixels(source, document, layer, cel)?, [cel.x, cel.y], cel.opacity)
        };
        let has_opacity = layer.layer_type == LayerType::Group
            || document.header.flags & HEADER_LAYER_OPACITY != 0;
        let tint = Color::WHITE.alpha(if has_opacity { layer.opacity } else { 255 });
        let tint = tint.multiply(Color::WHITE.alpha(opacity));
        let blend = Blend::named(&format!("{:?}", layer.blend_mode));
        for (color, at) in pixels.pixels().iter().zip(0u32..) {
            let x = (at % pixels.width()).wrapping_add_signed(left.into());
            let y = (at / pixels.width()).wrapping_add_signed(top.into());
            if let Some(below) = image.get(x, y) {
                image.set(x, y, blend.paint_as_aseprite(*color, tint, below));
            }
        }
    }
    Ok(image)
}

/// The cel that a layer has in a frame, or the one that it is linked to.
fn cel<'a>(document: &'a Document, frame: usize, layer: usize) -> Result<&'a CelChunk<'a>> {
    let in_frame = |frame: usize| document.frames.get(frame)?.cels.get(&layer);
    let linked = in_frame(frame).and_then(|cel| match cel.content {
        CelContent::LinkedCel { frame_position } => in_frame(frame_position.into()),
        _ => Some(cel),
    });
    linked.filter(|cel| !matches!(cel.content, CelContent::LinkedCel { .. })).ok_or_else(|| {
        let cause = format!("in frame {frame}, a cel is linked to nothing, or in a circle");
        AssetError::invalid(&document.file().path, cause)
    })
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
