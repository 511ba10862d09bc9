//! Screenshots as the manual's pictures.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use crate::tools::Result;

/// A browser would blur a picture that it enlarged itself.
const SCALE: usize = 2;

/// What to do with a new screenshot.
#[derive(Clone, Copy)]
pub(crate) enum Pictures {
    Compare,
    Replace,
}

impl Pictures {
    pub(super) fn take(self, screenshot: &[u8], path: &Path) -> Result {
        let picture = enlarge(screenshot)?;
        match self {
            Self::Replace => Ok(fs::write(path, picture)?),
            Self::Compare if fs::read(path).is_ok_and(|old| old == picture) => Ok(()),
            Self::Compare => {
                let path = path.display();
                Err(format!("{path} is out of date: run `cargo xtask pictures`, and look").into())
            }
        }
    }
}

fn enlarge(png: &[u8]) -> Result<Vec<u8>> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().ok_or("the screenshot is too large")?];
    let frame = reader.next_frame(&mut pixels)?;
    let widen = |row: &[u8]| -> Vec<u8> {
        row.chunks(frame.color_type.samples()).flat_map(|pixel| pixel.repeat(SCALE)).collect()
    };
    let rows = pixels.chunks(frame.line_size).flat_map(|row| widen(row).repeat(SCALE));

    let mut bytes = Vec::new();
    let [width, height] = [frame.width, frame.height].map(|side| side * SCALE as u32);
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(frame.color_type);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(&rows.collect::<Vec<_>>())?;
    Ok(bytes)
}
