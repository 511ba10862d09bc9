//! Single pictures, to and from PNG.

use std::path::Path;

use jostle_draw::Image;

use crate::source::{File, Source};
use crate::{AssetError, Files};

/// Decodes a PNG. `name` is what an error calls the file.
pub fn read_png(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Image, AssetError> {
    let path = name.as_ref();
    let files = [(path, bytes)];
    Source::new(path, &files).png(&File { path: path.into(), bytes: bytes.into() })
}

/// Reads the PNG at `path` among `files`: [`Disk`](crate::Disk), or those that are built in.
///
/// ```
/// # use jostle_assets::{read_image, write_png};
/// # let dot = jostle_draw::Image::new(1, 1);
/// let files = [("art/dot.png", write_png(&dot))];
/// assert_eq!(read_image("art/dot.png", &files)?, dot);
/// assert!(read_image("dash.png", &files).unwrap_err().to_string().starts_with("dash.png: "));
/// # Ok::<(), jostle_assets::AssetError>(())
/// ```
pub fn read_image(path: impl AsRef<Path>, files: impl Files) -> Result<Image, AssetError> {
    let mut source = Source::new(path.as_ref(), &files);
    let file = source.open(path.as_ref())?;
    source.png(&file)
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
