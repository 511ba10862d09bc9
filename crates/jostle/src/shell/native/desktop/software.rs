//! Shows frames with the CPU alone, where there is no OpenGL.

use std::num::NonZeroU32;
use std::rc::Rc;

use jostle_draw::{Color, Image};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use super::viewport::Viewport;

pub(super) struct Software(Surface<Rc<Window>, Rc<Window>>);

impl Software {
    pub(super) fn new(window: Rc<Window>) -> Result<Self, SoftBufferError> {
        Surface::new(&Context::new(window.clone())?, window).map(Self)
    }

    pub(super) fn present(
        &mut self,
        frame: &Image,
        [width, height]: [NonZeroU32; 2],
    ) -> Result<(), SoftBufferError> {
        self.0.resize(width, height)?;
        let mut buffer = self.0.buffer_mut()?;
        scale_into(&mut buffer, [width.get(), height.get()], frame);
        buffer.present()
    }
}

fn scale_into(buffer: &mut [u32], window: [u32; 2], frame: &Image) {
    let viewport = Viewport::new([frame.width(), frame.height()], window);
    let width = window[0] as usize;
    for y in 0..window[1] as i32 {
        let (row, start) = (viewport.to_frame(1, y), y as usize * width);
        if y > 0 && row == viewport.to_frame(1, y - 1) {
            buffer.copy_within(start - width..start, start);
            continue;
        }
        for (x, pixel) in (0..).zip(&mut buffer[start..start + width]) {
            // Left of the frame or above it, the cast gives a number that is outside it too.
            let color = frame.get(viewport.to_frame(0, x).cast_unsigned(), row.cast_unsigned());
            let Color { r, g, b, .. } = color.unwrap_or(Color::BLACK);
            *pixel = u32::from_be_bytes([0, r, g, b]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pixel_becomes_a_square_between_black_bars() {
        let frame = Image::from_fn(2, 1, |x, _| Color::hex(x + 1));
        let mut buffer = [9; 20];
        scale_into(&mut buffer, [5, 4], &frame);
        assert_eq!(buffer.as_chunks().0, [[0; 5], [1, 1, 2, 2, 0], [1, 1, 2, 2, 0], [0; 5]]);
    }
}
