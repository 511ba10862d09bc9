//! Frames to an animated GIF.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use jostle::{Color, Image, TICKS_PER_SECOND};

/// Browsers slow down a GIF that has more than 50 frames a second, so every second tick is filmed.
pub(super) const TICKS_PER_FRAME: u32 = 2;
/// From 1, the best, to 30. It only matters for a frame of more than 256 colours.
const QUANTIZER_SPEED: i32 = 10;

/// A GIF in the making, which loops. Each frame holds only the pixels that changed.
pub(super) struct Film {
    encoder: Encoder<Vec<u8>>,
    scale: u32,
    shown: Image,
    frames: u64,
}

impl Film {
    /// A film of frames that have this one's size. Scaled, its sides must fit 16 bits.
    pub(super) fn new(like: &Image, scale: u32) -> Result<Self, EncodingError> {
        let [width, height] = [like.width(), like.height()].map(|side| (side * scale) as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, scale, shown: Image::default(), frames: 0 })
    }

    pub(super) fn add(&mut self, image: &Image) -> Result<(), EncodingError> {
        let Self { scale, shown, .. } = &*self;
        let changed = Image::from_fn(image.width() * scale, image.height() * scale, |x, y| {
            let (x, y) = (x / scale, y / scale);
            let new = image.get(x, y).filter(|&color| shown.get(x, y) != Some(color));
            new.map_or(Color::CLEAR, |color| color.alpha(255))
        });
        let [width, height] = [changed.width(), changed.height()].map(|side| side as u16);
        let mut frame =
            Frame::from_rgba_speed(width, height, &mut changed.bytes().to_vec(), QUANTIZER_SPEED);

        // Delays are whole hundredths of a second. They go 3, 3, 4, and so keep the game's pace.
        let hundredths =
            |frames| frames * u64::from(TICKS_PER_FRAME) * 100 / u64::from(TICKS_PER_SECOND);
        frame.delay = (hundredths(self.frames + 1) - hundredths(self.frames)) as u16;
        frame.dispose = DisposalMethod::Keep;
        self.frames += 1;
        self.shown.clone_from(image);
        self.encoder.write_frame(&frame)
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_film_shows_each_frame_exactly_and_keeps_the_pace() {
        let picture = |lit| {
            Image::from_fn(3, 1, |x, _| Color::hex(if x == lit { 0xffa010 } else { 0x102030 }))
        };
        let mut film = Film::new(&picture(0), 1).unwrap();
        (0..30).for_each(|frame| film.add(&picture(frame / 2 % 3)).unwrap());
        let bytes = film.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let (mut screen, mut hundredths) = ([[0; 4]; 3], 0);
        for (index, frame) in (0..).zip(options.read_info(bytes.as_slice()).unwrap()) {
            let frame = frame.unwrap();
            let painted =
                screen.iter_mut().zip(frame.buffer.as_chunks().0).filter(|(_, new)| new[3] > 0);
            painted.for_each(|(pixel, new)| *pixel = *new);
            assert_eq!(screen.as_flattened(), picture(index / 2 % 3).bytes());
            hundredths += frame.delay;
        }
        assert_eq!(hundredths, 100);
    }
}
