//! PNG files.

use std::io::Cursor;

use jostle_draw::{Color, Image};
use png::{ColorType, Decoder, DecodingError, Transformations};

use super::{File, Source};
use crate::AssetError;

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

/// The width and height that a PNG's header states.
pub(crate) fn png_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let number = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
    (is_png(bytes) && bytes.get(12..16)? == b"IHDR").then_some([number(16)?, number(20)?])
}

impl Source<'_> {
    /// Decodes a PNG of any colour type and depth.
    pub(crate) fn png(&mut self, File { path, bytes }: &File) -> Result<Image, AssetError> {
        if bytes.is_empty() {
            return Err(AssetError::invalid(path, "the file is empty"));
        } else if !is_png(bytes) {
            return Err(AssetError::unsupported(path, "this is not a PNG picture"));
        }
        let mut image = self.blank(path, png_size(bytes).unwrap_or_default())?;
        let mut cursor = Cursor::new(&**bytes);
        decode(&mut cursor, &mut image).map_err(|error| {
            let cause = match error {
                DecodingError::IoError(_) => format!("the PNG is cut off at byte {}", bytes.len()),
                _ => format!("the PNG is corrupt near byte {}: {error}", cursor.position()),
            };
            AssetError::invalid(path, cause)
        })?;
        Ok(image)
    }
}

/// Fills `image`, which has the size that the PNG's header states.
fn decode(cursor: &mut Cursor<&[u8]>, image: &mut Image) -> Result<(), DecodingError> {
    let mut decoder = Decoder::new(cursor);
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(DecodingError::LimitsExceeded)?];
    let kind = reader.next_frame(&mut bytes)?.color_type;
    for (pixel, b) in image.pixels_mut().iter_mut().zip(bytes.chunks_exact(kind.samples())) {
        *pixel = match kind {
            ColorType::Rgba => Color::rgba(b[0], b[1], b[2], b[3]),
            ColorType::Rgb => Color::rgb(b[0], b[1], b[2]),
            ColorType::GrayscaleAlpha => Color::rgba(b[0], b[0], b[0], b[1]),
            ColorType::Grayscale | ColorType::Indexed => Color::rgb(b[0], b[0], b[0]),
        };
    }
    Ok(())
}
