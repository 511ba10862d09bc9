//! The PNG decoder of a native build, which reads every kind.

use std::io::Cursor;

use jostle_draw::{Color, Image};
use png::{ColorType, Decoder, DecodingError, Transformations};

/// Fills `image`, which has the size that the PNG's header states, or gives the cause.
pub(super) fn decode(bytes: &[u8], image: &mut Image) -> Result<(), String> {
    let mut cursor = Cursor::new(bytes);
    read(&mut cursor, image).map_err(|error| match error {
        DecodingError::IoError(_) => format!("the PNG is cut off at byte {}", bytes.len()),
        _ => format!("the PNG is corrupt near byte {}: {error}", cursor.position()),
    })
}

fn read(cursor: &mut Cursor<&[u8]>, image: &mut Image) -> Result<(), DecodingError> {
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
