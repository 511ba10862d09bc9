//! JPEG, BMP and GIF files. Each states its size first, so the limits hold before it is decoded.

use std::fmt::Debug;

use jostle_draw::{Color, Image};
use zune_bmp::BmpDecoder;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{File, Source};
use crate::error::{AssetError, Result, quote};

impl Source<'_> {
    pub(super) fn jpeg(&mut self, file: &File) -> Result<Image> {
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&*file.bytes), any_size());
        decoder.decode_headers().map_err(|error| corrupt(file, "JPEG", error))?;
        let image = self.sized(file, decoder.dimensions())?;
        Ok(filled(image, &decoder.decode().map_err(|error| corrupt(file, "JPEG", error))?))
    }

    pub(super) fn bmp(&mut self, file: &File) -> Result<Image> {
        let mut decoder = BmpDecoder::new_with_options(ZCursor::new(&*file.bytes), any_size());
        decoder.decode_headers().map_err(|error| corrupt(file, "BMP", error))?;
        let image = self.sized(file, decoder.dimensions())?;
        Ok(filled(image, &decoder.decode().map_err(|error| corrupt(file, "BMP", error))?))
    }

    /// The first frame, in its place on the GIF's canvas.
    pub(super) fn gif(&mut self, file: &File) -> Result<Image> {
        let corrupt = |error: gif::DecodingError| corrupt(file, "GIF", error);
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        options.check_frame_consistency(true);
        let mut decoder = options.read_info(&*file.bytes).map_err(corrupt)?;
        let mut image =
            self.blank(&file.path, [decoder.width().into(), decoder.height().into()])?;
        let Some(frame) = decoder.next_frame_info().map_err(corrupt)? else {
            return Err(AssetError::invalid(&file.path, "the GIF has no frames"));
        };
        let [left, top, width] = [frame.left, frame.top, frame.width].map(u32::from);
        let mut bytes = vec![0; decoder.buffer_size()];
        decoder.read_into_buffer(&mut bytes).map_err(corrupt)?;
        for (&[r, g, b, a], at) in bytes.as_chunks().0.iter().zip(0..) {
            image.set(left + at % width, top + at / width, Color::rgba(r, g, b, a));
        }
        Ok(image)
    }

    fn sized(&mut self, file: &File, size: Option<(usize, usize)>) -> Result<Image> {
        let size: [usize; 2] = size.unwrap_or_default().into();
        self.blank(&file.path, size.map(|side| side.try_into().unwrap_or(u32::MAX)))
    }
}

/// Lifts the libraries' limits on size, so that a picture past ours gets our message.
fn any_size() -> DecoderOptions {
    DecoderOptions::default().set_max_width(1 << 24).set_max_height(1 << 24)
}

fn corrupt(file: &File, format: &str, error: impl Debug) -> AssetError {
    let error = quote(format!("{error:?}").trim());
    AssetError::invalid(&file.path, format!("the {format} is cut off or corrupt: {error}"))
}

/// Fills `image` from grey or RGB samples, with or without alpha.
fn filled(mut image: Image, samples: &[u8]) -> Image {
    let each = (samples.len() / image.pixels().len().max(1)).max(1);
    for (pixel, samples) in image.pixels_mut().iter_mut().zip(samples.chunks_exact(each)) {
        *pixel = match *samples {
            [r, g, b, a] => Color::rgba(r, g, b, a),
            [r, g, b] => Color::rgb(r, g, b),
            [grey, a] => Color::rgba(grey, grey, grey, a),
            _ => Color::rgb(samples[0], samples[0], samples[0]),
        };
    }
    image
}
