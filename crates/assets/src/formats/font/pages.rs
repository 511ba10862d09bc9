//! Cuts a BMFont's glyphs from its pictures, whichever syntax describes them.

use jostle_draw::{Color, Image};

use super::Glyphs;
use crate::error::{AssetError, AssetErrorKind, Result, quote, quote_path};
use crate::source::Source;

/// Makes an error at the place in the file that is being read.
pub(super) type Fail<'a> = &'a dyn Fn(String) -> AssetError;

/// One character, as the file describes it.
pub(super) struct Entry {
    pub(super) id: u32,
    pub(super) page: u32,
    pub(super) at: [u32; 2],
    pub(super) size: [u32; 2],
    pub(super) offset: [i32; 2],
    pub(super) advance: i32,
    /// One bit for each channel that holds the glyph: blue, green, red and alpha, from the lowest.
    pub(super) channels: u32,
}

struct Page {
    id: u32,
    image: Image,
    /// Whether it shows white on black, with no alpha, as BMFont's pictures of 8 bits do.
    is_grey: bool,
}

#[derive(Default)]
pub(super) struct Pages {
    pub(super) font: Glyphs,
    /// Whether each channel of a picture holds other glyphs.
    pub(super) is_packed: bool,
    pages: Vec<Page>,
}

impl Pages {
    pub(super) fn page(
        &mut self,
        source: &mut Source,
        id: u32,
        name: &str,
        fail: Fail,
    ) -> Result<()> {
        if self.pages.len() == 256 {
            let cause = "the font is past the limit of 256 pages".into();
            return Err(fail(cause).of_kind(AssetErrorKind::TooLarge));
        }
        let Some(file) = source.follow(&source.path.clone(), name)? else {
            let (name, advice) = (quote_path(name), &source.advice);
            let cause = format!("{name} is not at that path, nor beside the font{advice}");
            return Err(fail(cause).of_kind(AssetErrorKind::Missing));
        };
        // A map opens without a picture that cannot be read, but a font is nothing without it.
        source.warnings.clear();
        let image = source
            .picture(&file)?
            .ok_or_else(|| fail(source.warnings.concat()).of_kind(AssetErrorKind::Unsupported))?;
        let is_grey =
            image.pixels().iter().all(|&Color { r, g, b, a }| a == 255 && r == g && g == b);
        self.pages.push(Page { id, image, is_grey });
        Ok(())
    }

    pub(super) fn glyph(&mut self, source: &mut Source, entry: Entry, fail: Fail) -> Result<()> {
        let Entry { id, page, at: [x, y], size: [width, height], channels, .. } = entry;
        // BMFont gives the id -1 to its picture for a missing character.
        let Some(character) = char::from_u32(id) else { return Ok(()) };
        let fail = |cause: String| fail(format!("{} {cause}", quote(&character.to_string())));
        let Some(Page { image, is_grey, .. }) = self.pages.iter().find(|own| own.id == page) else {
            return Err(fail(format!("is on page {page}, which the font does not list")));
        };
        let mut glyph = Image::default();
        if width > 0 && height > 0 {
            let (columns, rows) = (image.width(), image.height());
            if x.saturating_add(width) > columns || y.saturating_add(height) > rows {
                return Err(fail(format!("lies outside its picture of {columns}×{rows} px")));
            }
            source.spend(4 * u64::from(width) * u64::from(height))?;
            glyph = image.crop(x, y, width, height);
        }
        for pixel in glyph.pixels_mut() {
            *pixel = match (self.is_packed, channels) {
                (true, 1) => Color::WHITE.alpha(pixel.b),
                (true, 2) => Color::WHITE.alpha(pixel.g),
                (true, 4) => Color::WHITE.alpha(pixel.r),
                (true, 8) => Color::WHITE.alpha(pixel.a),
                _ if *is_grey => Color::WHITE.alpha(pixel.r),
                _ => *pixel,
            };
        }
        self.font.add(source, character, glyph, entry.offset, entry.advance)
    }

    pub(super) fn kerning(&mut self, ids: [u32; 2], amount: i32) {
        if let [Some(first), Some(second)] = ids.map(char::from_u32) {
            self.font.kerning.push(([first, second], amount));
        }
    }
}
