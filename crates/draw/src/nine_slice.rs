//! A small picture of a frame, drawn at any size.

use jostle_collide::Rect;

use crate::blit::sampled;
use crate::style::Style;
use crate::{Canvas, Look};

impl Canvas {
    /// Fills `rect` with a nine-slice panel: the sprite's corners stay as they are, and its sides
    /// and its middle repeat.
    ///
    /// `border` is the width of the frame in the sprite's pixels, at the left, top, right and
    /// bottom. In a rectangle that is too small for it, the corners are cut where they meet.
    /// A look's colours, flips, whole `scale` and `shift` apply.
    ///
    /// ```
    /// # use jostle_collide::Rect;
    /// # use jostle_draw::{Canvas, Color, Image, Sprite};
    /// # let (mut screen, frame) = (Canvas::new(320, 180), Sprite::new(Image::new(12, 12)));
    /// screen.nine_slice(&frame, [4; 4], Rect::px(8, 128, 304, 44));
    /// ```
    pub fn nine_slice<'a>(&mut self, look: impl Into<Look<'a>>, border: [u32; 4], rect: Rect) {
        let Look { sprite, style, shift, .. } = look.into();
        let whole = self.view.area(rect.translate(shift.into()));
        let area = whole.within(self.clip);
        if area.is_empty() || sprite.is_clear() || style.scale == 0 {
            return;
        }
        let [left, top, right, bottom] = border.map(|width| width as usize);
        let mut borders = [[left, right], [top, bottom]];
        if style.flip.diagonal {
            borders.reverse();
        }
        let sides = Style { scale: 1, ..style }.stretch(sprite.image().size());
        let slices = |k: usize, is_mirrored: bool, [start, end]: [i32; 2], shown: i32| {
            let ([near, far], side) = (borders[k], sides[k] as usize);
            let (first, last) = if is_mirrored { (far, near) } else { (near, far) };
            // At least one pixel is left to repeat.
            let first = first.min(side - 1);
            let slices = Slices { first, last: last.min(side - 1 - first), side };
            let (skip, length) = (shown.abs_diff(start) as usize, end.abs_diff(start) as usize);
            move |index: usize| slices.source(skip + index, length, style.scale.into())
        };
        let column = slices(0, style.flip.x, [whole.left, whole.right], area.left);
        let row = slices(1, style.flip.y, [whole.top, whole.bottom], area.top);
        sampled(&mut self.image, area, &sprite.picture, style.under(self.blend), column, row);
    }
}

/// How one side of a sprite is cut in three.
#[derive(Clone, Copy)]
struct Slices {
    first: usize,
    last: usize,
    side: usize,
}

impl Slices {
    /// The sprite's pixel that shows at `index`, on a side of the panel that is `length` long.
    #[inline]
    fn source(self, index: usize, length: usize, scale: usize) -> usize {
        let Self { first, last, side } = self;
        let (from_start, from_end) = (index / scale, (length - 1 - index) / scale);
        match (from_start < first, from_end < last) {
            (true, true) if from_start <= from_end => from_start,
            (_, true) => side - 1 - from_end,
            (true, false) => from_start,
            (false, false) => first + (from_start - first) % (side - first - last),
        }
    }
}
