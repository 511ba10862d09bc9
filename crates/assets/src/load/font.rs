//! Opening a font.

use std::path::Path;

use jostle_draw::Font;

use crate::error::Result;
use crate::formats::font;
use crate::source::{Files, Source};

/// Reads a BMFont: a `.fnt` file as text, XML or binary, and the pictures that it names.
///
/// ```no_run
/// # use jostle_assets::{Disk, read_bmfont};
/// let title = read_bmfont("fonts/title.fnt", Disk)?;
/// # Ok::<(), jostle_assets::AssetError>(())
/// ```
#[cfg(feature = "bmfont")]
pub fn read_bmfont(path: impl AsRef<Path>, files: impl Files) -> Result<Font> {
    let mut source = Source::new(path.as_ref(), &files);
    let file = source.open(path.as_ref())?;
    font::read_bmfont(&mut source, file)
}

/// Reads a TrueType or OpenType font, and draws all its characters at `size` pixels to the em, from
/// 1 to 256. Each pixel is inked or clear. Give a pixel font the size that it was made for, or a
/// multiple of that.
///
/// ```no_run
/// # use jostle_assets::{Disk, read_truetype};
/// # use jostle_draw::Font;
/// let font = Font::builtin().fallback(&read_truetype("fonts/japanese.ttf", Disk, 8)?);
/// # Ok::<(), jostle_assets::AssetError>(())
/// ```
#[cfg(feature = "truetype")]
pub fn read_truetype(path: impl AsRef<Path>, files: impl Files, size: u32) -> Result<Font> {
    let mut source = Source::new(path.as_ref(), &files);
    let file = source.open(path.as_ref())?;
    font::read_truetype(&mut source, file, size)
}
