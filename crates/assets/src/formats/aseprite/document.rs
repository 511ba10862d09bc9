//! The parts of an `.aseprite` file.
//!
//! `aseprite-loader` parses each chunk. Its whole-file parser is not used: it panics on a cel of an
//! unknown layer and on damaged user data, and cannot say where a fault lies.

use std::collections::BTreeMap;

use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use jostle_collide::Rect;
use jostle_draw::Color;

use crate::error::{AssetError, Result};
use crate::sheet::{Clip, ClipDirection, Slice};
use crate::source::{File, Source, limits};

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;
const PALETTE_HEADER_BYTES: usize = 20;

pub(super) struct Document<'a> {
    file: &'a File<'a>,
    pub(super) header: Header,
    pub(super) palette: [Color; 256],
    has_new_palette: bool,
    pub(super) layers: Vec<LayerChunk<'a>>,
    pub(super) tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    /// Never empty.
    pub(super) frames: Vec<Frame<'a>>,
    pub(super) tags: Vec<Clip>,
    pub(super) slices: Vec<Slice>,
}

pub(super) struct Frame<'a> {
    pub(super) ms: u32,
    /// By layer.
    pub(super) cels: BTreeMap<usize, CelChunk<'a>>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(source: &mut Source, file: &'a File<'a>) -> Result<Self> {
        let bytes = &*file.bytes;
        let (_, header) = parse_header(bytes).map_err(|_| fault(file, bytes, "the header"))?;
        if header.width.min(header.height).min(header.frames) == 0 {
            return Err(AssetError::invalid(&file.path, "the header states no size or no frames"));
        }
        limits::check_image(&file.path, [header.width.into(), header.height.into()])?;
        let mut document = Self {
            file,
            header,
            palette: [Color::CLEAR; 256],
            has_new_palette: false,
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        };
        let mut rest = &bytes[HEADER_BYTES..];
        for _ in 0..header.frames {
            let frame = take_sized(&mut rest, FRAME_HEADER_BYTES);
            let frame = frame.filter(|frame| word(frame, 4) == 0xF1FA);
            let frame = frame.ok_or_else(|| fault(file, rest, "a frame"))?;
            document.frames.push(Frame { ms: word(frame, 8).into(), cels: BTreeMap::new() });
            let mut chunks = &frame[FRAME_HEADER_BYTES..];
            while !chunks.is_empty() {
                let chunk = take_sized(&mut chunks, CHUNK_HEADER_BYTES);
                let chunk = chunk.ok_or_else(|| fault(file, chunks, "a chunk"))?;
                source.spend(limits::VALUE_BYTES)?;
                let added = document.add(word(chunk, 4), &chunk[CHUNK_HEADER_BYTES..]);
                added.ok_or_else(|| fault(file, chunk, "a chunk"))?;
            }
        }
        Ok(document)
    }

    fn add(&mut self, kind: u16, data: &'a [u8]) -> Option<()> {
        let indexed = self.header.color_depth == ColorDepth::Indexed;
        match kind {
            0x2004 => self.layers.push(parse_layer_chunk(data).ok()?.1),
            0x2005 => {
                let (_, cel) = parse_cel_chunk(data).ok()?;
                self.layers.get(usize::from(cel.layer_index))?;
                self.frames.last_mut()?.cels.insert(cel.layer_index.into(), cel);
            }
            0x2018 => self.tags.extend(parse_tags_chunk(data).ok()?.1.tags.iter().map(tag)),
            0x2022 => self.slices.push(slice(&parse_slice_chunk(data).ok()?.1)),
            0x2023 => {
                let (_, tileset) = parse_tileset_chunk(data).ok()?;
                self.tilesets.insert(tileset.id, tileset);
            }
            // A palette that changes in a later frame is not followed.
            _ if !indexed || self.frames.len() > 1 => {}
            0x2019 => {
                // The library refuses a palette of more than 256 colours, so it is given one entry
                // at a time. No pixel can name the later ones.
                let (head, mut entries) = data.split_at_checked(PALETTE_HEADER_BYTES)?;
                let [first, last] = [1, 2].map(|at| u32::from_le_bytes(head.as_chunks().0[at]));
                for index in first..=last.min(255) {
                    let (rest, entry) = parse_palette_entry(entries).ok()?;
                    let c = entry.color;
                    self.palette[index as usize] = Color::rgba(c.red, c.green, c.blue, c.alpha);
                    entries = rest;
                }
                self.has_new_palette = true;
            }
            0x0004 | 0x0011 if !self.has_new_palette => {
                let widen = |c: u8| if kind == 0x0011 { c << 2 | c >> 4 } else { c };
                let mut index = 0;
                for packet in parse_old_palette_chunk(data).ok()?.1.packets {
                    index += usize::from(packet.entries_to_skip);
                    for c in packet.colors {
                        let color = Color::rgb(widen(c.red), widen(c.green), widen(c.blue));
                        *self.palette.get_mut(index)? = color;
                        index += 1;
                    }
                }
            }
            _ => {}
        }
        Some(())
    }

    pub(super) fn size(&self) -> [u32; 2] {
        [self.header.width.into(), self.header.height.into()]
    }

    pub(super) fn file(&self) -> &File<'_> {
        self.file
    }
}

/// An error at `part`, which is a slice of the file.
pub(super) fn fault(file: &File, part: &[u8], what: &str) -> AssetError {
    let offset = part.as_ptr().addr().saturating_sub(file.bytes.as_ptr().addr());
    AssetError::invalid(&file.path, format!("{what} at byte {offset} is cut off or corrupt"))
}

/// Takes a block that begins with its own length, which must be at least `shortest`.
fn take_sized<'a>(rest: &mut &'a [u8], shortest: usize) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*rest.first_chunk()?) as usize;
    (length >= shortest).then(|| rest.split_off(..length))?
}

fn word(block: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([block[at], block[at + 1]])
}

fn tag(tag: &tags::Tag) -> Clip {
    let direction = match tag.animation_direction {
        AnimationDirection::Reverse => ClipDirection::Reverse,
        AnimationDirection::PingPong => ClipDirection::PingPong,
        AnimationDirection::PingPongReverse => ClipDirection::PingPongReverse,
        AnimationDirection::Forward | AnimationDirection::Unknown(_) => ClipDirection::Forward,
    };
    let (from, to) = ((*tag.frames.start()).into(), (*tag.frames.end()).into());
    Clip { repeat: tag.animation_repeat.into(), ..Clip::new(tag.name.into(), from, to, direction) }
}

fn slice(slice: &SliceChunk) -> Slice {
    let keys = slice.slice_keys.iter().map(|key| {
        (key.frame_number as usize, Rect::px(key.x, key.y, key.width as i32, key.height as i32))
    });
    Slice { name: slice.name.into(), keys: keys.collect() }
}
