use jostle_collide::{Fx, Rect, Vec2};

use crate::area::{Area, Pixel};

/// How positions become pixels of a canvas.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View {
    /// The position of the canvas's top left.
    pub(crate) origin: Pixel,
    /// Positions with this fraction of a pixel move with the camera's target…
    pub(crate) fraction: [i32; 2],
    /// …and so are shown this far from where rounding would put them.
    pub(crate) correction: Pixel,
}

impl View {
    pub(crate) fn at(origin: Vec2) -> Self {
        Self { origin: rounded(origin), ..Self::default() }
    }

    #[inline]
    pub(crate) fn pixel(&self, at: Vec2) -> Pixel {
        let [x, y] = rounded(at);
        let [dx, dy] = if fraction(at) == self.fraction { self.correction } else { [0, 0] };
        [x + dx - self.origin[0], y + dy - self.origin[1]]
    }

    /// The size is rounded on its own, so it does not change as the rectangle moves.
    pub(crate) fn area(&self, rect: Rect) -> Area {
        Area::new(self.pixel(rect.position()), [rect.w.round(), rect.h.round()])
    }
}

/// Halves go up, on both sides of zero, so a shift by whole pixels never changes the rounding.
#[inline]
pub(crate) fn rounded(at: Vec2) -> Pixel {
    [(at.x + Fx::HALF).floor(), (at.y + Fx::HALF).floor()]
}

#[inline]
pub(crate) fn fraction(at: Vec2) -> [i32; 2] {
    [at.x.raw().rem_euclid(Fx::ONE.raw()), at.y.raw().rem_euclid(Fx::ONE.raw())]
}
