//! Font files.

#[cfg(feature = "bmfont")]
mod binary;
#[cfg(feature = "bmfont")]
mod bmfont;
#[cfg(feature = "bmfont")]
mod pages;
#[cfg(feature = "truetype")]
mod truetype;

use std::path::Path;

use jostle_draw::{Font, Glyph, Image, Sprite};

#[cfg(feature = "bmfont")]
pub(crate) use self::bmfont::read as read_bmfont;
#[cfg(feature = "truetype")]
pub(crate) use self::truetype::read as read_truetype;
use crate::error::{AssetError, Result};
use crate::source::{File, LFS_POINTER, Source, is_lfs_pointer, limits};

/// More than any font for one language has, Chinese included.
const MOST_CHARACTERS: usize = 100_000;

/// What the reader of either format gathers.
#[derive(Default)]
struct Glyphs {
    glyphs: Vec<Glyph>,
    kerning: Vec<([char; 2], i32)>,
    line_height: i32,
    baseline: i32,
}

impl Glyphs {
    fn add(
        &mut self,
        source: &mut Source,
        character: char,
        image: Image,
        offset: [i32; 2],
        advance: i32,
    ) -> Result<()> {
        check_count(&source.path, 0..=self.glyphs.len())?;
        source.spend(limits::VALUE_BYTES + 32 * u64::from(image.height()))?;
        self.glyphs.push(Glyph { character, sprite: Sprite::new(image), offset, advance });
        Ok(())
    }

    fn finish(self, file: &Path) -> Result<Font> {
        if self.glyphs.is_empty() {
            return Err(AssetError::invalid(file, "the font has no characters"));
        }
        Ok(Font::from_glyphs(self.glyphs, self.kerning, self.line_height, self.baseline))
    }
}

/// Refuses too many characters, and counts no further than the limit.
fn check_count(file: &Path, mut characters: impl Iterator) -> Result<()> {
    match characters.nth(MOST_CHARACTERS) {
        Some(_) => Err(limits::too_large(file, "the font is past the limit of 100,000 characters")),
        None => Ok(()),
    }
}

/// Whether this starts as a TrueType or OpenType font does, or a collection of them.
fn is_truetype(bytes: &[u8]) -> bool {
    matches!(bytes.first_chunk(), Some(b"\0\x01\0\0" | b"true" | b"OTTO" | b"ttcf"))
}

/// Why a file is not the `wanted` kind of font.
fn other_kind(file: &File, wanted: &str) -> AssetError {
    let cause = match *file.bytes {
        [] => return AssetError::invalid(&file.path, "the file is empty"),
        _ if is_lfs_pointer(&file.bytes) => format!("this {LFS_POINTER}"),
        _ if is_truetype(&file.bytes) => {
            "this is a TrueType font: give it a size with `read_truetype`".into()
        }
        [b'w', b'O', b'F', ..] => "this is a WOFF font: convert it to TrueType".into(),
        _ => format!("this is not {wanted}"),
    };
    AssetError::unsupported(&file.path, cause)
}
