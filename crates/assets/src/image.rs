//! Single pictures, to and from PNG.

use std::path::Path;

use jostle_draw::Image;

use crate::AssetError;
use crate::source::{File, Source};

/// Decodes a PNG. `name` is what an error calls the file.
pub fn read_png(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Image, AssetError> {
    let path = name.as_ref();
    let files = [(path, bytes)];
    Source::new(path, &files).png(&File { path: path.into(), bytes: bytes.into() })
}

/// Encodes a picture as a PNG. A picture with no pixels becomes one clear pixel, as a PNG cannot
/// be empty.
pub fn write_png(image: &Image) -> Vec<u8> {
    if image.pixels().is_empty() {
        return write_png(&Image::new(1, 1));
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut png| png.write_image_data(image.bytes()));
    written.expect("the pixels match the header, and writing to memory cannot fail");
    bytes
}
