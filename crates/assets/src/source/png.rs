//! PNG files.

use jostle_draw::Image;

use super::{File, Source};
use crate::error::{AssetError, Result};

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
    pub(crate) fn png(&mut self, File { path, bytes }: &File) -> Result<Image> {
        if bytes.is_empty() {
            return Err(AssetError::invalid(path, "the file is empty"));
        } else if !is_png(bytes) {
            return Err(AssetError::unsupported(path, "this is not a PNG picture"));
        }
        let mut image = self.blank(path, png_size(bytes).unwrap_or_default())?;
        #[cfg(not(target_family = "wasm"))]
        let decoded = super::png_full::decode(bytes, &mut image);
        #[cfg(target_family = "wasm")]
        let decoded = super::png_small::decode(bytes, &mut image);
        decoded.map_err(|cause| AssetError::invalid(path, cause))?;
        Ok(image)
    }
}
