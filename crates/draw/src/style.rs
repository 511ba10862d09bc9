use crate::{Blend, Color, Flip};

/// How a picture is drawn, as far as that keeps its pixels on the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) tint: Color,
    pub(crate) flash: Color,
    pub(crate) flip: Flip,
    pub(crate) scale: u8,
    pub(crate) blend: Blend,
}

impl Style {
    pub(crate) const PLAIN: Self = Self {
        tint: Color::WHITE,
        flash: Color::CLEAR,
        flip: Flip::NONE,
        scale: 1,
        blend: Blend::Normal,
    };

    /// A pair of lengths along the picture's axes, as they lie on the canvas.
    #[inline]
    pub(crate) fn stretch(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let (x, y) = if self.flip.diagonal { (y, x) } else { (x, y) };
        [x.saturating_mul(self.scale.into()), y.saturating_mul(self.scale.into())]
    }

    /// The same style on a canvas that is set to `blend`.
    #[inline]
    pub(crate) fn under(self, blend: Blend) -> Self {
        Self { blend: self.blend.or(blend), ..self }
    }
}
