//! From a map to pictures.

mod cache;
mod chunks;
mod feet;
mod hitboxes;
mod moment;
mod painter;
mod props;
mod sprites;
mod stand_in;

use std::path::Path;

#[cfg(feature = "scenes")]
pub(crate) use self::hitboxes::draw_shape;
use jostle_collide::{Fx, Rect, Vec2};
use jostle_draw::{Canvas, Image};

pub(crate) use self::cache::Cache;
pub(crate) use self::chunks::Pass;
use self::moment::Moment;
use self::painter::Painter;
#[cfg(feature = "aseprite")]
pub(crate) use self::painter::unflipped;
pub(crate) use self::stand_in::stand_in;
use crate::map::placement::{corners, enclose};
use crate::map::{Depth, Edits, Layer, LayerKind, Model};
use crate::source::limits;
use crate::{AssetError, Map, MapWorld};

/// The gap, in pixels, between the depths and worlds of an LDtk project in one picture.
const GAP: Fx = Fx::px(16);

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
        self.render_within(options, &mut { limits::PAINTED_PIXELS })
    }

    /// Like [`render`](Self::render), and takes the pixels that it paints from `budget`.
    fn render_within(&self, options: RenderOptions, budget: &mut u64) -> Result<Image, AssetError> {
        let map = &*self.0;
        let mut image = blank(&map.path, map.bounds)?;
        paint(map, &map.path, &mut image, budget, |layer| {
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

impl MapWorld {
    /// Draws all the maps, each in its place, as [`Map::render`] draws one, and within its limits.
    /// Where an LDtk project has several depths or worlds, each is drawn under the one before.
    pub fn render(&self, options: RenderOptions) -> Result<Image, AssetError> {
        let mut maps: Vec<_> = self.maps().iter().collect();
        maps.sort_by_key(|map| map.0.place.plane);
        let (mut placed, mut size) = (Vec::new(), Vec2::new(0, -GAP));
        for plane in maps.chunk_by(|a, b| a.0.place.plane == b.0.place.plane) {
            let points: Vec<_> =
                plane.iter().flat_map(|map| corners(map.0.world_bounds())).collect();
            let (area, top) = (enclose(&points), Vec2::new(0, size.y + GAP));
            let corner = |map: &Map| map.0.world_bounds().position() - area.position() + top;
            placed.extend(plane.iter().map(|&map| (map, corner(map))));
            size = Vec2::new(size.x.max(area.w), top.y + area.h);
            limits::check_image(self.path(), size.floor().map(|side| side as u64))?;
        }
        let mut canvas = Canvas::from(blank(self.path(), Rect::at(Vec2::ZERO, size))?);
        let mut budget = limits::PAINTED_PIXELS;
        for (map, corner) in placed {
            let image = map.render_within(options, &mut budget)?;
            take(&mut budget, image.pixels().len() as u64, self.path())?;
            canvas.draw_image(&image, corner);
        }
        Ok(canvas.into_image())
    }
}

/// A clear picture of an area, within the limits.
fn blank(file: &Path, area: Rect) -> Result<Image, AssetError> {
    let [width, height] = area.size().floor().map(|side| side as u32);
    limits::check_image(file, [width.into(), height.into()])?;
    Ok(Image::new(width, height))
}

/// Paints the visible layers that are `wanted`, as they first look, onto an image of the whole map.
/// It takes the pixels that it paints from `budget`.
pub(crate) fn paint(
    map: &Model,
    file: &Path,
    image: &mut Image,
    budget: &mut u64,
    wanted: impl Fn(&Layer) -> bool,
) -> Result<(), AssetError> {
    let (edits, origin) = (Edits::default(), map.bounds.position().floor());
    let paint = |painter: &mut Painter| {
        let layers = map.layers.iter().enumerate().filter(|(_, it)| it.visible && wanted(it));
        layers.for_each(|(index, _)| painter.layer(index));
    };
    let mut moment = Moment::new(map, &edits, 0);
    take(budget, Painter::new(&mut moment, image, origin).count(paint), file)?;
    paint(&mut Painter::new(&mut moment, image, origin));
    Ok(())
}

fn take(budget: &mut u64, pixels: u64, file: &Path) -> Result<(), AssetError> {
    let millions = (limits::PAINTED_PIXELS - *budget + pixels) / 1_000_000;
    *budget = budget.checked_sub(pixels).ok_or_else(|| {
        let cause = format!(
            "its tiles and pictures lie over each other so deep that painting {millions} million \
             pixels is past the limit of 1,000 million: hide some layers, or use smaller tiles"
        );
        limits::too_large(file, cause)
    })?;
    Ok(())
}
