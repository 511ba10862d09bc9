use jostle_collide::Vec2;

use crate::area::Pixel;
use crate::{Color, Flip, Sprite};

/// A sprite, and how to draw it this once. [`Sprite::look`] starts one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Look<'a> {
    pub(crate) sprite: &'a Sprite,
    pub(crate) style: Style,
    pub(crate) shift: Pixel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) tint: Color,
    pub(crate) flash: Color,
    pub(crate) flip: Flip,
    pub(crate) scale: u8,
}

impl Style {
    pub(crate) const PLAIN: Self =
        Self { tint: Color::WHITE, flash: Color::CLEAR, flip: Flip::NONE, scale: 1 };

    /// A pair of lengths along the picture's axes, as they lie on the canvas.
    #[inline]
    pub(crate) fn stretch(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let turned = if self.flip.diagonal { [y, x] } else { [x, y] };
        turned.map(|length| length.saturating_mul(self.scale.into()))
    }
}

impl<'a> From<&'a Sprite> for Look<'a> {
    #[inline]
    fn from(sprite: &'a Sprite) -> Self {
        Self { sprite, style: Style::PLAIN, shift: [0, 0] }
    }
}

impl Look<'_> {
    /// Mirrors and turns, after any earlier flip.
    pub fn flip(mut self, flip: Flip) -> Self {
        self.style.flip = self.style.flip.then(flip);
        self
    }

    /// Swaps left and right.
    pub fn flip_x(self) -> Self {
        self.flip(Flip::NONE.flip_x())
    }

    /// Swaps top and bottom.
    pub fn flip_y(self) -> Self {
        self.flip(Flip::NONE.flip_y())
    }

    /// Turns clockwise by so many quarters.
    pub fn turn(self, quarters: i32) -> Self {
        self.flip(Flip::NONE.turn(quarters))
    }

    /// Multiplies every pixel by a colour.
    pub fn tint(mut self, color: Color) -> Self {
        self.style.tint = self.style.tint.multiply(color);
        self
    }

    /// Makes the sprite translucent: 0 is clear, 255 leaves it as it is.
    pub fn alpha(self, alpha: u8) -> Self {
        self.tint(Color::WHITE.alpha(alpha))
    }

    /// Paints the silhouette in a colour, as strongly as that colour's alpha says.
    pub fn flash(mut self, color: Color) -> Self {
        self.style.flash = color;
        self
    }

    /// Draws each pixel as a square of this side.
    pub fn scale(mut self, factor: u8) -> Self {
        self.style.scale = factor;
        self
    }

    /// Moves the picture, but not its place among the actors: for a jump, or a hovering pickup.
    pub fn shift(mut self, by: Vec2) -> Self {
        let [x, y] = self.shift;
        self.shift = [x.saturating_add(by.x.round()), y.saturating_add(by.y.round())];
        self
    }

    /// Where the sprite's feet are, from the top left of what is drawn.
    pub(crate) fn feet(&self) -> Pixel {
        let [width, height] = self.style.stretch(self.sprite.image().size());
        let [x, y] = self.style.stretch(self.sprite.feet);
        let mirror = |on, side: i32, at| if on { side.saturating_sub(at) } else { at };
        [mirror(self.style.flip.x, width, x), mirror(self.style.flip.y, height, y)]
    }
}
