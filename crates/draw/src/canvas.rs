use jostle_collide::{Rect, Vec2};

use crate::area::{Area, Pixel};
use crate::blit::{STRIP, blit, blit_image};
use crate::light::Lights;
use crate::style::Style;
use crate::transform::Transform;
use crate::view::View;
use crate::{Blend, Camera, Color, Image, Look, Sprite};

/// A frame buffer: an [`Image`] with a camera and a clip, to draw on.
///
/// Positions are rounded to whole pixels. Whatever falls outside the clip is left out, so any
/// position is safe.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub(crate) image: Image,
    /// Always inside the image.
    pub(crate) clip: Area,
    pub(crate) view: View,
    pub(crate) blend: Blend,
    /// The view of this frame's last camera.
    camera: View,
    actors: Vec<Actor>,
    /// For each actor, the y of its feet in the high half, and its index in the low.
    ranks: Vec<u64>,
    pub(crate) lights: Lights,
    /// Text is formatted here, so that drawing it allocates nothing.
    pub(crate) text: String,
    /// Likewise, the columns at which a polygon's outline crosses a row.
    pub(crate) crossings: Vec<i32>,
    seat: Option<usize>,
}

/// A sprite that waits to be sorted.
#[derive(Clone, Debug)]
struct Actor {
    sprite: Sprite,
    at: Pixel,
    style: Style,
    transform: Option<Transform>,
    clip: Area,
}

impl From<Image> for Canvas {
    fn from(image: Image) -> Self {
        let clip = Area::new([0, 0], image.size());
        let (view, blend, camera, actors, ranks, lights, text, crossings) = Default::default();
        Self {
            image,
            clip,
            view,
            blend,
            camera,
            actors,
            ranks,
            lights,
            text,
            crossings,
            seat: None,
        }
    }
}

impl Canvas {
    /// A clear canvas.
    pub fn new(width: u32, height: u32) -> Self {
        Image::new(width, height).into()
    }

    /// Which player looks at this canvas in an online match, from 0 to 3, so that each can have a
    /// camera. It is `None` where all share one screen, for a watcher, and in a replay.
    pub fn seat(&self) -> Option<usize> {
        self.seat
    }

    /// Sets the [`seat`](Self::seat). The engine does that for the screen, and a test may.
    pub fn set_seat(&mut self, seat: Option<usize>) {
        self.seat = seat;
    }

    /// The width and the height.
    pub fn size(&self) -> Vec2 {
        let [width, height] = self.image.size();
        Vec2::px(width, height)
    }

    /// What has been drawn.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// What has been drawn, for keeping.
    pub fn into_image(self) -> Image {
        self.image
    }

    /// Every pixel, for effects of your own. The camera and the clip do not apply.
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        self.image.pixels_mut()
    }

    /// Starts a frame: sets every pixel, and drops the camera, the clip, the blend, and any waiting
    /// actors and lights.
    pub fn clear(&mut self, color: Color) {
        self.image.pixels_mut().fill(color);
        self.actors.clear();
        self.ranks.clear();
        self.lights.map.clear();
        self.blend = Blend::Normal;
        self.camera = View::default();
        self.reset_camera();
        self.reset_clip();
    }

    /// From now on, positions are in the world that `camera` looks at.
    pub fn set_camera(&mut self, camera: &Camera) {
        self.camera = camera.view(self.image.size());
        self.restore_camera();
    }

    /// From now on, the position `origin` is the canvas's top left.
    pub fn set_origin(&mut self, origin: Vec2) {
        self.view = View::at(origin);
    }

    /// From now on, positions are the canvas's own again: for a score, or a menu.
    pub fn reset_camera(&mut self) {
        self.view = View::default();
    }

    /// From now on, positions are again those of the last camera that was set in this frame.
    /// The engine's debug view needs it. It is no part of the API.
    #[doc(hidden)]
    pub fn restore_camera(&mut self) {
        self.view = self.camera;
    }

    /// The part of the world that can show, given the camera and the clip.
    pub fn visible(&self) -> Rect {
        let Area { left, top, right, bottom } = self.clip;
        let [x, y] = self.view.origin;
        Rect::px(x + left, y + top, (right - left).max(0), (bottom - top).max(0))
    }

    /// From now on, draws only inside `rect`.
    pub fn set_clip(&mut self, rect: Rect) {
        self.reset_clip();
        self.clip = self.view.area(rect).within(self.clip);
    }

    /// From now on, draws on the whole canvas again.
    pub fn reset_clip(&mut self) {
        self.clip = Area::new([0, 0], self.image.size());
    }

    /// From now on, sprites, shapes and text combine with what lies below them in this way. For one
    /// sprite there is [`Look::blend`].
    pub fn set_blend(&mut self, blend: Blend) {
        self.blend = blend;
    }

    /// Draws a sprite, or a [`Look`] of one, with its top left or its [pivot](Look::pivot) at `at`.
    #[inline]
    pub fn sprite<'a>(&mut self, look: impl Into<Look<'a>>, at: Vec2) {
        let look = look.into();
        let (at, transform) = look.place(self.view.pixel(at), None);
        draw(&mut self.image, self.clip, look.sprite, at, look.style.under(self.blend), transform);
    }

    /// Draws an image with its top left at `at`. For pixels that keep changing: a [`Sprite`] is
    /// faster to draw, but takes time and memory to make.
    pub fn draw_image(&mut self, image: &Image, at: Vec2) {
        blit_image(&mut self.image, self.clip, image, self.view.pixel(at), self.blend);
    }

    /// Stands a sprite's [feet](Sprite::feet) on the middle of `hitbox`'s bottom edge.
    ///
    /// It appears at the next [`draw_actors`](Self::draw_actors).
    pub fn actor<'a>(&mut self, look: impl Into<Look<'a>>, hitbox: Rect) {
        let look = look.into();
        let Area { left, right, bottom, .. } = self.view.area(hitbox);
        let (at, transform) =
            look.place([left.midpoint(right), bottom], Some(look.sprite.feet.into()));
        self.ranks.push(u64::from(bottom.abs_diff(i32::MIN)) << 32 | self.actors.len() as u64);
        self.actors.push(Actor {
            sprite: look.sprite.clone(),
            at,
            style: look.style.under(self.blend),
            transform,
            clip: self.clip,
        });
    }

    /// Draws the waiting [actors](Self::actor), sorted by their feet: the lowest is in front.
    /// Among equals, the later one is.
    pub fn draw_actors(&mut self) {
        self.ranks.sort_unstable();
        for rank in self.ranks.drain(..) {
            let Actor { ref sprite, at, style, transform, clip } =
                self.actors[rank as u32 as usize];
            draw(&mut self.image, clip, sprite, at, style, transform);
        }
        self.actors.clear();
    }

    /// Paints over all that the clip holds. A translucent colour fades the picture toward it.
    pub fn fade(&mut self, color: Color) {
        self.fill(self.clip, color);
    }

    pub(crate) fn fill(&mut self, area: Area, color: Color) {
        let area = area.within(self.clip);
        if area.is_empty() || color.a == 0 {
            return;
        }
        let strip = [color; STRIP];
        for row in self.image.rows_mut(area) {
            match color.a {
                255 if self.blend == Blend::Normal => row.fill(color),
                _ => row.chunks_mut(STRIP).for_each(|part| self.blend.row(part, &strip)),
            }
        }
    }
}

#[inline(always)]
fn draw(
    target: &mut Image,
    clip: Area,
    sprite: &Sprite,
    at: Pixel,
    style: Style,
    transform: Option<Transform>,
) {
    match transform {
        Some(transform) => (transform.blit)(target, clip, &sprite.picture, at, style, &transform),
        None => blit(target, clip, &sprite.picture, at, style),
    }
}
