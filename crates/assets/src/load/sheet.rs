//! Opening a sprite sheet.

use std::path::Path;

use jostle_draw::Sheet;

use crate::error::{Result, quote};
use crate::formats;
use crate::sheet::SheetFile;
use crate::source::{Disk, Files, Source};

/// Reads a sprite sheet from Aseprite or Pyxel Edit, ready to draw. It is short for
/// [`SheetFile::read`] and [`to_sheet`](SheetFile::to_sheet).
pub fn read_sheet(path: impl AsRef<Path>, files: impl Files) -> Result<Sheet> {
    Ok(SheetFile::read(path, files)?.to_sheet())
}

impl SheetFile {
    /// Reads an Aseprite file, its JSON export or a `.pyxel` document from the disk.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(path, Disk)
    }

    /// Like [`load`](Self::load), for the file at `path` among `files`.
    pub fn read(path: impl AsRef<Path>, files: impl Files) -> Result<Self> {
        Self::open(path.as_ref(), &files, None)
    }

    /// Reads a plain PNG, and cuts it into frames of this width and height, row by row. Any other
    /// kind of sheet has frames of its own, and is read as it is.
    pub fn read_grid(path: impl AsRef<Path>, files: impl Files, frame: [u32; 2]) -> Result<Self> {
        Self::open(path.as_ref(), &files, Some(frame))
    }

    fn open(path: &Path, files: &dyn Files, frame: Option<[u32; 2]>) -> Result<Self> {
        let mut source = Source::new(path, files);
        let file = source.open(path)?;
        let mut sheet = formats::read_sheet(&mut source, file, frame)?;
        let last = sheet.frames.len() - 1;
        for clip in sheet.clips.iter_mut().filter(|clip| clip.to > last) {
            source.warn(format!("the tag {} runs past the last frame, {last}", quote(&clip.name)));
            (clip.from, clip.to) = (clip.from.min(last), last);
        }
        source.spend(sheet.clips.iter().map(|clip| 32 * clip.length()).sum())?;
        Ok(Self { warnings: source.warnings, ..sheet })
    }
}
