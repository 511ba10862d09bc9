//! From a map to pictures.

mod chunks;
mod hitboxes;
mod painter;
mod stand_in;

use std::path::Path;

#[cfg(feature = "scenes")]
pub(crate) use self::hitboxes::draw_shape;
use jostle_draw::{Canvas, Image};

pub(crate) use self::chunks::Chunks;
use self::painter::Painter;
#[cfg(feature = "aseprite")]
pub(crate) use self::painter::unflipped;
pub(crate) use self::stand_in::stand_in;
use crate::map::{Depth, Edits, Layer, LayerKind, Model};
use crate::source::limits;
use crate::{AssetError, Map};

/// What [`Map::render`] draws. By default, all that the editor shows of the art.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct RenderOptions {
    no_objects: bool,
    hitboxes: bool,
}

impl RenderOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to draw the layers of objects and entities.
    pub fn objects(self, objects: bool) -> Self {
        Self { no_objects: !objects, ..self }
    }

    /// Whether to draw what blocks: red if it blocks everyone, blue if only walkers, yellow if
    /// walkers and swimmers, and purple for any other mix.
    pub fn hitboxes(self, hitboxes: bool) -> Self {
        Self { hitboxes, ..self }
    }
}

impl Map {
    /// Draws the whole map, 1:1, on a clear background, with its layers in the editor's order.
    ///
    /// It fails if the picture would be past the limits on images, or on how much is painted. A
    /// [`Level`](crate::Level) draws a map of any size, a screen at a time.
    pub fn render(&self, options: RenderOptions) -> Result<Image, AssetError> {
        let map = &*self.0;
        let [width, height] = map.bounds.size().floor().map(|side| side as u32);
        limits::check_image(&map.path, [width.into(), height.into()])?;
        let mut image = Image::new(width, height);
        paint(map, &map.path, &mut image, |layer| {
            let left_out = options.no_objects && layer.kind == LayerKind::Objects;
            layer.depth != Depth::Backdrop && !left_out
        })?;
        let mut canvas = Canvas::from(image);
        if options.hitboxes {
            hitboxes::draw(map, &mut canvas);
        }
        Ok(canvas.into_image())
    }
}

/// Paints the `wanted` layers, as they first look, onto an image of the whole map.
pub(crate) fn paint(
    map: &Model,
    file: &Path,
    image: &mut Image,
    wanted: impl Fn(&Layer) -> bool,
) -> Result<(), AssetError> {
    let (edits, origin) = (Edits::default(), map.bounds.position().floor());
    let pixels = Painter::new(map, &edits, image, origin, 0).count(&wanted);
    if pixels > limits::PAINTED_PIXELS {
        let cause = format!(
            "its tiles and pictures lie over each other so deep that painting {} million pixels \
             is past the limit of 1,000 million: hide some layers, or use smaller tiles",
            pixels / 1_000_000
        );
        return Err(limits::too_large(file, cause));
    }
    Painter::new(map, &edits, image, origin, 0).layers(wanted);
    Ok(())
}
