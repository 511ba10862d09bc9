//! The pictures that a map or a sprite sheet refers to.

use jostle_draw::Image;

use super::{File, RulesVersion, Source, is_png};
use crate::error::{Result, quote_path};

/// What a message says of a file for which [`is_lfs_pointer`] holds.
pub(crate) const LFS_POINTER: &str = "is a Git LFS pointer: run `git lfs pull` to fetch the file";

/// Whether this is the short text that Git leaves in place of a large file that it has not fetched.
pub(crate) fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs")
}

impl Source<'_> {
    /// Decodes a picture, whose content tells its format. A file of any other kind gets a warning,
    /// so that the map still opens. An empty or corrupt picture is an error: it may be half saved.
    pub(crate) fn picture(&mut self, file: &File) -> Result<Option<Image>> {
        let cause = match *file.bytes {
            _ if is_png(&file.bytes) || file.bytes.is_empty() => return self.png(file).map(Some),
            _ if is_lfs_pointer(&file.bytes) => LFS_POINTER,
            _ if self.version == RulesVersion::One => "is not a PNG: save it as one",
            #[cfg(feature = "jpeg-bmp-gif")]
            [0xFF, 0xD8, ..] => return self.jpeg(file).map(Some),
            #[cfg(feature = "jpeg-bmp-gif")]
            [b'B', b'M', ..] => return self.bmp(file).map(Some),
            #[cfg(feature = "jpeg-bmp-gif")]
            [b'G', b'I', b'F', b'8', ..] => return self.gif(file).map(Some),
            #[cfg(not(feature = "jpeg-bmp-gif"))]
            [0xFF, 0xD8, ..] | [b'B', b'M', ..] | [b'G', b'I', b'F', b'8', ..] => {
                "needs the Cargo feature `jpeg-bmp-gif`, or save it as a PNG"
            }
            _ => "is not a PNG, JPEG, BMP or GIF: save it as a PNG",
        };
        self.warn(format!("the picture {} {cause}", quote_path(&file.path.to_string_lossy())));
        Ok(None)
    }
}
