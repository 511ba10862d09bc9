//! The PNG decoder of a browser build. The full one would be a tenth of a game's download.

use jostle_draw::{Color, Image};

const REMEDY: &str = "which a browser build does not read: save it as plain RGBA";

/// Fills `image`, which has the size that the PNG's header states, or gives the cause.
pub(super) fn decode(bytes: &[u8], image: &mut Image) -> Result<(), String> {
    match bytes.get(25..29) {
        Some([.., 1]) => return Err(format!("the PNG is interlaced, {REMEDY}")),
        // Grey or RGB, which would come out opaque where the full decoder makes it clear.
        Some([0 | 2, ..]) if has_chunk(bytes, b"tRNS") => {
            return Err(format!("the PNG has a colour key, {REMEDY}"));
        }
        _ => {}
    }
    let corrupt = |error| format!("the PNG is corrupt: {error}");
    let mut buffer =
        vec![0; minipng::decode_png_header(bytes).map_err(corrupt)?.required_bytes_rgba8bpc()];
    let mut decoded = minipng::decode_png(bytes, &mut buffer).map_err(corrupt)?;
    decoded.convert_to_rgba8bpc().map_err(corrupt)?;
    for (pixel, &[r, g, b, a]) in image.pixels_mut().iter_mut().zip(decoded.pixels().as_chunks().0)
    {
        *pixel = Color::rgba(r, g, b, a);
    }
    Ok(())
}

/// After the signature, each chunk is its length, its name, its data and a checksum.
fn has_chunk(bytes: &[u8], name: &[u8; 4]) -> bool {
    let mut chunks = std::iter::successors(bytes.get(8..), |chunk| {
        chunk.get(12..)?.get(u32::from_be_bytes(*chunk.first_chunk()?) as usize..)
    });
    chunks.any(|chunk| chunk.get(4..8) == Some(name))
}

#[cfg(test)]
mod tests {
    use png::{BitDepth, ColorType};

    use super::*;

    fn encode(kind: ColorType, depth: BitDepth, key: Option<&[u8]>) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 8, 3);
        encoder.set_color(kind);
        encoder.set_depth(depth);
        if kind == ColorType::Indexed {
            encoder.set_palette(
                (0..3 << depth as u8).map(|at: u32| (at * 5) as u8).collect::<Vec<_>>(),
            );
        }
        key.into_iter().for_each(|key| encoder.set_trns(key));
        let data: Vec<u8> =
            (0..3 * kind.samples() * depth as usize).map(|at| (at * 37) as u8).collect();
        encoder.write_header().unwrap().write_image_data(&data).unwrap();
        bytes
    }

    #[test]
    fn it_gives_the_pixels_of_the_full_decoder_or_says_why_not() {
        for (kind, depth, key) in [
            (ColorType::Rgba, BitDepth::Eight, None),
            (ColorType::Rgba, BitDepth::Sixteen, None),
            (ColorType::Rgb, BitDepth::Eight, None),
            (ColorType::Grayscale, BitDepth::Two, None),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, None),
            (ColorType::Indexed, BitDepth::Four, Some(&[0, 128][..])),
            (ColorType::Indexed, BitDepth::Eight, None),
        ] {
            let (bytes, mut image) = (encode(kind, depth, key), Image::new(8, 3));
            decode(&bytes, &mut image).unwrap();
            assert!(image == crate::read_png("a.png", &bytes).unwrap(), "{kind:?} {depth:?}");
        }
        let keyed = encode(ColorType::Rgb, BitDepth::Eight, Some(&[0; 6]));
        assert!(decode(&keyed, &mut Image::new(8, 3)).unwrap_err().contains("colour key"));
    }
}
