/// Why an image, a sheet or a font could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// The pixel data does not match the image's size.
    #[error("an image of {width}×{height} px needs 4 bytes a pixel, but there are {bytes} bytes")]
    #[allow(missing_docs)]
    #[non_exhaustive]
    WrongLength { width: u32, height: u32, bytes: usize },
    /// Not even one cell fits in the image that was to be cut up.
    #[error("an image of {width}×{height} px holds no cell of {cell_width}×{cell_height} px")]
    #[allow(missing_docs)]
    #[non_exhaustive]
    NoCells { width: u32, height: u32, cell_width: u32, cell_height: u32 },
    /// A sheet or one of its clips has no frames.
    #[error("{0} has no frames")]
    NoFrames(String),
    /// A clip names a frame that its sheet lacks.
    #[error("clip `{clip}` shows frame {frame}, but the sheet has {frames} frames, counted from 0")]
    #[allow(missing_docs)]
    #[non_exhaustive]
    NoSuchFrame { clip: String, frame: usize, frames: usize },
    /// A font lists more characters than its image has cells.
    #[error("the font lists {characters} characters, but its image has {cells} cells")]
    #[allow(missing_docs)]
    #[non_exhaustive]
    TooFewGlyphs { characters: usize, cells: usize },
}
