use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use jostle_collide::Vec2;

use crate::area::Pixel;
use crate::runs::{Cover, Runs};
use crate::{Color, Image, Look};

/// An image made ready for fast drawing.
///
/// Clones share their pixels, and a hash leaves them out. So a game's state can hold a sprite,
/// and repainting it spoils no replay.
#[derive(Clone)]
pub struct Sprite {
    pub(crate) picture: Arc<Picture>,
    pub(crate) feet: Pixel,
}

pub(crate) struct Picture {
    /// Every pixel with an alpha of 0 is all zeros, which a masked copy relies on.
    pub(crate) image: Image,
    pub(crate) cover: Cover,
    pub(crate) runs: Runs,
}

impl Sprite {
    /// Prepares an image. Do it once, when loading.
    pub fn new(mut image: Image) -> Self {
        for pixel in image.pixels_mut() {
            *pixel = if pixel.a == 0 { Color::CLEAR } else { *pixel };
        }
        let [width, height] = image.size();
        let picture = Picture { cover: Cover::of(image.pixels()), runs: Runs::of(&image), image };
        Self { picture: Arc::new(picture), feet: [width / 2, height] }
    }

    /// Sets the point, from the top left, on which the sprite stands when it is drawn as an
    /// [actor](crate::Canvas::actor). The default is the middle of its bottom edge.
    pub fn feet(self, at: Vec2) -> Self {
        Self { feet: [at.x.round(), at.y.round()], ..self }
    }

    /// The pixels.
    pub fn image(&self) -> &Image {
        &self.picture.image
    }

    /// The width and the height.
    pub fn size(&self) -> Vec2 {
        let [width, height] = self.image().size();
        Vec2::px(width, height)
    }

    /// Whether no pixel shows.
    pub fn is_clear(&self) -> bool {
        self.picture.cover == Cover::Clear
    }

    /// Starts a change of appearance for one draw: `sprite.look().flip_x().alpha(128)`.
    #[inline]
    pub fn look(&self) -> Look<'_> {
        self.into()
    }
}

impl Hash for Sprite {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size().hash(state);
    }
}

impl fmt::Debug for Sprite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sprite({}×{})", self.image().width(), self.image().height())
    }
}
