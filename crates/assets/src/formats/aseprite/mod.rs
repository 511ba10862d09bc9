//! Aseprite: its own files, and its JSON export.

mod compose;
mod document;
mod export;

use jostle_draw::Image;

use self::compose::compose;
use self::document::Document;
pub(super) use self::export::read_export;
use crate::error::Result;
use crate::sheet::SheetFile;
use crate::source::{File, Source};

pub(super) fn read(source: &mut Source, file: &File) -> Result<SheetFile> {
    let document = Document::parse(source, file)?;
    let [width, height] = document.size().map(u64::from);
    source.afford(4 * width * height * document.frames.len() as u64)?;
    let frames = (0..document.frames.len()).map(|frame| compose(source, &document, frame));
    let frames = frames.collect::<Result<_>>()?;
    let durations_ms = document.frames.iter().map(|frame| frame.ms).collect();
    let Document { tags, slices, .. } = document;
    Ok(SheetFile { clips: tags, slices, ..SheetFile::new("aseprite", frames, durations_ms) })
}

/// The picture of a file that is used as a tileset.
pub(super) fn read_first_frame(source: &mut Source, file: &File) -> Result<Image> {
    let document = Document::parse(source, file)?;
    compose(source, &document, 0)
}
