//! AngelCode's BMFont, in version 3 of its binary form: blocks of little-endian numbers.

use super::pages::{Entry, Pages};
use crate::error::{AssetError, Result};
use crate::source::{File, Source, decode_text};

const COMMON: u8 = 2;
const PAGES: u8 = 3;
const CHARS: u8 = 4;
const KERNING: u8 = 5;

pub(super) fn read(source: &mut Source, file: &File) -> Result<Pages> {
    if let Some(version) = file.bytes.get(3).filter(|&&version| version != 3) {
        let cause = format!("this is version {version} of the binary BMFont: export it as text");
        return Err(AssetError::unsupported(&file.path, cause));
    }
    let (mut pages, mut start) = (Pages::default(), 4);
    while start != file.bytes.len() {
        let fail = &|cause| {
            AssetError::invalid(&file.path, format!("{cause}, in the block at byte {start}"))
        };
        let block = file.bytes.get(start..).and_then(|rest| {
            let (head, rest) = rest.split_first_chunk::<5>()?;
            Some((head[0], rest.get(..long(head, 1) as usize)?))
        });
        let (kind, block) = block.ok_or_else(|| fail("the file is cut off".into()))?;
        match kind {
            COMMON if block.len() >= 15 && short(block, 0) > 0 => {
                [pages.font.line_height, pages.font.baseline] = [0, 2].map(|at| short(block, at));
                // The format's page counts this bit from the top, and some tools from the bottom.
                pages.is_packed = block[10] != 0;
            }
            PAGES => {
                let names = block.split(|&byte| byte == 0).filter(|name| !name.is_empty());
                for (name, id) in names.zip(0..) {
                    pages.page(source, id, &decode_text(name.into()), fail)?;
                }
            }
            CHARS if block.len() % 20 == 0 => {
                for bytes in block.chunks(20) {
                    let unsigned = |at| u32::from(short(bytes, at) as u16);
                    let entry = Entry {
                        id: long(bytes, 0),
                        at: [4, 6].map(unsigned),
                        size: [8, 10].map(unsigned),
                        offset: [12, 14].map(|at| short(bytes, at)),
                        advance: short(bytes, 16),
                        page: bytes[18].into(),
                        channels: bytes[19].into(),
                    };
                    pages.glyph(source, entry, fail)?;
                }
            }
            KERNING if block.len() % 10 == 0 => {
                for bytes in block.chunks(10) {
                    pages.kerning([long(bytes, 0), long(bytes, 4)], short(bytes, 8));
                }
            }
            COMMON | CHARS | KERNING => return Err(fail("the font is damaged".into())),
            _ => {}
        }
        start += 5 + block.len();
    }
    if pages.font.line_height == 0 {
        return Err(AssetError::invalid(
            &file.path,
            "the font does not give the height of its lines",
        ));
    }
    Ok(pages)
}

fn short(bytes: &[u8], at: usize) -> i32 {
    i16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn long(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[at + byte]))
}
