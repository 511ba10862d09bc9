//! Where a frame lies in a window.

/// A frame, scaled by the largest whole number that fits, in the middle of a window.
/// A window that is too small shows the middle of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Viewport {
    pub(super) scale: i32,
    /// The frame's top left, in the window's pixels.
    pub(super) corner: [i32; 2],
}

impl Viewport {
    pub(super) fn new(frame: [u32; 2], window: [u32; 2]) -> Self {
        let scale = (window[0] / frame[0]).min(window[1] / frame[1]).max(1) as i32;
        let corner = [0, 1].map(|axis| (window[axis] as i32 - frame[axis] as i32 * scale) / 2);
        Self { scale, corner }
    }

    /// The frame's column (axis 0) or row (axis 1) under one of the window's.
    pub(super) fn to_frame(self, axis: usize, pixel: i32) -> i32 {
        (pixel - self.corner[axis]).div_euclid(self.scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_is_whole_and_the_bars_are_even() {
        let viewport = Viewport::new([320, 180], [1000, 800]);
        assert_eq!(viewport, Viewport { scale: 3, corner: [20, 130] });
        assert_eq!([19, 20, 22, 23].map(|x| viewport.to_frame(0, x)), [-1, 0, 0, 1]);
        assert_eq!(Viewport::new([320, 180], [100, 0]), Viewport { scale: 1, corner: [-110, -90] });
    }
}
