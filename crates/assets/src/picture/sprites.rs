//! The picture of one tile or one object.

use jostle_collide::Vec2;
use jostle_draw::{Image, Sprite};

use super::moment::{Moment, whole_pixels};
use super::painter::Painter;
use crate::map::placement::{corners, enclose};
use crate::map::{Art, Decal, Edits, Map, Object, Paint};
use crate::source::limits;

impl Map {
    /// A tile's picture, as its tileset has it. Making it takes time, so keep it.
    pub fn tile_picture(&self, tile: u32) -> Option<Sprite> {
        let region = self.0.tiles.picture(tile)?;
        let ([x, y], [width, height]) = (region.corner, region.size);
        Some(Sprite::new(self.0.tiles.images[region.image].crop(x, y, width, height)))
    }

    /// The picture of a tile object or an entity, as the level first draws it: flipped, stretched or
    /// turned. Making it takes time, so keep it.
    ///
    /// `screen.actor(&picture, object.bounds())` draws it where the map has it. So a game can
    /// [remove](crate::Level::remove_object) the object, and move its picture about.
    pub fn object_picture(&self, object: &Object) -> Option<Sprite> {
        let layer = self.layers().get(object.layer?)?;
        let Paint::Decals(decals) = &layer.paint else { return None };
        // A Tiled object has no decal while it is hidden.
        let hidden = object.tile.map(|(tile, placement)| Decal::new(Art::Tile(tile), placement));
        let mut own: Vec<_> = decals.iter().filter(|it| it.object == Some(object.index)).collect();
        own.extend(hidden.as_ref().filter(|_| own.is_empty()));

        let edits = Edits::default();
        let mut moment = Moment::new(&self.0, &edits, 0);
        let patches: Vec<_> = own.iter().filter_map(|decal| moment.decal(layer, decal)).collect();
        let points: Vec<_> = patches.iter().flat_map(|patch| corners(patch.area())).collect();
        let area = whole_pixels(enclose(&points));
        let [width, height] = area.size().floor().map(|side| side as u32);
        limits::check_image(&self.0.path, [width.into(), height.into()]).ok()?;
        let mut image = (!patches.is_empty()).then(|| Image::new(width, height))?;
        let mut painter = Painter::new(&mut moment, &mut image, area.position().floor());
        patches.iter().for_each(|patch| painter.patch(patch));

        // A canvas rounds a hitbox's corner and its size apart, and stands an actor on that.
        let ([x, y], size) =
            ((object.position() + Vec2::px(1, 1) / 2).floor(), object.bounds.size());
        let ground = Vec2::px(x + size.x.round() / 2, y + size.y.round());
        Some(Sprite::new(image).feet(ground - area.position()))
    }
}
