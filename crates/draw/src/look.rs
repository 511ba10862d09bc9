use jostle_collide::{Angle, Fx, Vec2};

use crate::area::Pixel;
use crate::style::Style;
use crate::transform::Transform;
use crate::{Blend, Color, Flip, Sprite};

/// A sprite, and how to draw it this once. [`Sprite::look`] starts one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Look<'a> {
    pub(crate) sprite: &'a Sprite,
    pub(crate) style: Style,
    pub(crate) shift: Pixel,
    pivot: Option<Vec2>,
    transform: Option<Transform>,
}

impl<'a> From<&'a Sprite> for Look<'a> {
    #[inline]
    fn from(sprite: &'a Sprite) -> Self {
        Self { sprite, style: Style::PLAIN, shift: [0, 0], pivot: None, transform: None }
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

    /// Draws this point of the sprite at the position, in place of its top left or its feet. It is
    /// counted from the sprite's top left, and flips with the picture.
    ///
    /// The sprite [rotates](Self::rotate) and [zooms](Self::zoom) about that point. With no pivot, it
    /// does so about its middle, and an [actor](crate::Canvas::actor) about its feet.
    ///
    /// ```
    /// # use jostle_collide::{Angle, Vec2};
    /// # use jostle_draw::{Canvas, Image, Sprite};
    /// # let (mut screen, sword) = (Canvas::new(64, 64), Sprite::new(Image::new(16, 6)));
    /// # let (hand, swing) = (Vec2::px(32, 32), Angle::degrees(30));
    /// const HILT: Vec2 = Vec2::px(2, 3);
    /// screen.sprite(sword.look().pivot(HILT).rotate(swing), hand);
    /// ```
    pub fn pivot(self, at: Vec2) -> Self {
        Self { pivot: Some(at), ..self }
    }

    /// Makes the sprite's middle its [pivot](Self::pivot).
    pub fn centered(self) -> Self {
        self.pivot(self.sprite.size() / 2)
    }

    /// Turns clockwise by any angle, about the [pivot](Self::pivot). All flips and stretches come
    /// first, in whatever order they were asked for.
    pub fn rotate(mut self, angle: Angle) -> Self {
        self.transform.get_or_insert(Transform::NONE).angle += angle;
        self
    }

    /// Grows or shrinks by any factor, about the [pivot](Self::pivot).
    pub fn zoom(self, factor: impl Into<Fx>) -> Self {
        let factor = factor.into();
        self.stretch(factor, factor)
    }

    /// Like [`zoom`](Self::zoom), with one factor for the width and one for the height. A negative
    /// one mirrors.
    pub fn stretch(mut self, x: impl Into<Fx>, y: impl Into<Fx>) -> Self {
        let factors = &mut self.transform.get_or_insert(Transform::NONE).factors;
        *factors = [factors[0] * x.into(), factors[1] * y.into()];
        self
    }

    /// Adds to what lies below, or multiplies it, in place of covering it.
    pub fn blend(mut self, blend: Blend) -> Self {
        self.style.blend = blend;
        self
    }

    /// Moves the picture, but not its place among the actors: for a jump, or a hovering pickup.
    pub fn shift(mut self, by: Vec2) -> Self {
        let [x, y] = self.shift;
        self.shift = [x.saturating_add(by.x.round()), y.saturating_add(by.y.round())];
        self
    }

    /// Where the top left goes before any transform, when the look is drawn at `at`, and that
    /// transform. `feet` stand in for a pivot that was not set.
    #[inline(always)]
    pub(crate) fn place(&self, at: Pixel, feet: Option<Vec2>) -> (Pixel, Option<Transform>) {
        let pivot = self.pivot.or(feet).map(|pivot| self.flipped(pivot));
        let [x, y] = pivot.map_or([0, 0], Vec2::floor);
        let corner =
            [(at[0] - x).saturating_add(self.shift[0]), (at[1] - y).saturating_add(self.shift[1])];
        let middle = || self.flipped(self.sprite.size() / 2);
        let transform =
            self.transform.map(|own| Transform { pivot: pivot.unwrap_or_else(middle), ..own });
        (corner, transform)
    }

    /// Where a point of the sprite is, from the top left of what its style makes of it.
    fn flipped(&self, point: Vec2) -> Vec2 {
        let [width, height] = self.style.stretch(self.sprite.image().size());
        let [x, y] = self.style.stretch([point.x.raw(), point.y.raw()]).map(Fx::from_raw);
        let mirror = |on, side: i32, at: Fx| if on { Fx::px(side) - at } else { at };
        Vec2::new(mirror(self.style.flip.x, width, x), mirror(self.style.flip.y, height, y))
    }
}
