//! Entities, as objects, and custom fields, as properties.

use jostle_collide::{Fx, Rect, Vec2};

use super::Reader;
use crate::error::Result;
use crate::formats::{opacity, plain_property};
use crate::map::placement::{fit_inside, scale};
use crate::map::{Decal, Object, Properties, Property, Region, to_vec2};
use crate::source::{Field, Record, limits};

impl Reader<'_, '_, '_> {
    /// Adds the entities of the next layer, and gives the pictures of those that show a tile.
    pub(super) fn entities(&mut self, layer: &Record, offset: Vec2) -> Result<Vec<Decal>> {
        let (mut decals, grid) = (Vec::new(), layer.need("__gridSize")?.size()?);
        for entity in layer.list("entityInstances", "") {
            let entity = entity?;
            self.source.spend(2 * limits::OBJECT_BYTES)?;
            let [x, y] = entity.need("px")?.pair(Field::pixels)?;
            let pivot = entity.or("__pivot", |pivot| pivot.pair(Field::number), [0.0; 2])?;
            let size = entity.point(["width", "height"])?;
            let bounds = pinned(size, Rect::at(offset + Vec2 { x, y }, Vec2::ZERO), pivot);

            let mut object = Object::new(bounds);
            (object.id, object.class) = (entity.string("iid")?, entity.string("__identifier")?);
            object.layer = Some(self.map.layers.len());
            object.properties = self.fields(&entity, grid, offset)?;
            let name = ["name", "Name"].iter().find_map(|key| object.properties.text(key));
            object.name = name.unwrap_or_default().into();
            let tags = entity.get("__tags").map(Field::items).transpose()?.into_iter().flatten();
            let tags = tags.map(|tag| {
                self.source.spend(limits::VALUE_BYTES)?;
                Ok((tag.text()?.into(), Property::Flag(true)))
            });
            object.properties.inherit(&tags.collect::<Result<_>>()?);

            let object_index = Some(self.map.objects.len());
            let pictures = self.pictures(&entity, &mut object, pivot)?;
            decals
                .extend(pictures.into_iter().map(|decal| Decal { object: object_index, ..decal }));
            self.map.objects.push(object);
        }
        Ok(decals)
    }

    /// The pictures of an entity, whose `object` is told which tile it shows.
    fn pictures(
        &mut self,
        entity: &Record,
        object: &mut Object,
        pivot: [f64; 2],
    ) -> Result<Vec<Decal>> {
        let Some(tile) = entity.child("__tile")? else { return Ok(Vec::new()) };
        let (cut, bounds) = (self.tileset(tile.need("tilesetUid")?)?, object.bounds);
        let Some(whole) = cut.picture else { return Ok(Vec::new()) };
        let (corner, size) = match tile.get("srcRect").map(four).transpose()? {
            Some([x, y, w, h]) => ([x, y], [w, h]),
            None => (tile.both(["x", "y"], Field::count)?, tile.both(["w", "h"], Field::count)?),
        };
        let Some(region) = self.map.tiles.region(whole.image, corner, size) else {
            return Ok(Vec::new());
        };
        object.entity_tile = Some(cut.by_pixel(corner)).filter(|&tile| self.map.tiles.has(tile));
        let definition =
            entity.get("defUid").and_then(|uid| self.definitions.entities.get(&uid.count().ok()?));
        let definition = definition.unwrap_or(entity);
        let own = to_vec2(region.size);
        let cropped = |size| Decal {
            clip: Some(bounds),
            ..Decal::region(region, pinned(size, bounds, pivot))
        };
        let decals = match definition.string("tileRenderMode")?.as_str() {
            "FitInside" => {
                vec![Decal::region(region, pinned(fit_inside(own, bounds).size(), bounds, pivot))]
            }
            "FullSizeUncropped" => vec![Decal::region(region, pinned(own, bounds, pivot))],
            "FullSizeCropped" | "Crop" => vec![cropped(own)],
            "Cover" => {
                let width = bounds.w.max(scale(own.x, bounds.h, own.y));
                vec![cropped(Vec2::new(width, bounds.h.max(scale(own.y, bounds.w, own.x))))]
            }
            "Repeat" => vec![tiled(region, bounds)],
            "NineSlice" => {
                let borders = definition.get("nineSliceBorders").and_then(|list| four(list).ok());
                nine_slices(region, bounds, borders.unwrap_or_default())
            }
            _ => vec![Decal::region(region, bounds)],
        };
        let opacity = definition.or("tileOpacity", opacity, 255)?;
        Ok(decals.into_iter().map(|decal| Decal { opacity, ..decal }).collect())
    }

    /// The custom fields of a level or an entity, whose points are cells of `grid` px at `offset`.
    pub(super) fn fields(&mut self, owner: &Record, grid: u32, offset: Vec2) -> Result<Properties> {
        let mut values = Vec::new();
        for field in owner.list("fieldInstances", "") {
            let field = field?;
            if let Some(value) = field.get("__value") {
                values.push((field.string("__identifier")?, self.value(value, grid, offset)?));
            }
        }
        Ok(values.into_iter().collect())
    }

    fn value(&mut self, value: Field, grid: u32, offset: Vec2) -> Result<Property> {
        self.source.spend(limits::VALUE_BYTES)?;
        let is_set = |value: &Field| value.raw != "null";
        if value.opens('[') {
            let items = value.items()?.filter(is_set).map(|item| self.value(item, grid, offset));
            return items.collect::<Result<_>>().map(Property::List);
        } else if !value.opens('{') {
            return plain_property(value);
        }
        let record = value.record()?;
        if record.get("cx").is_some() {
            let middle = record.point(["cx", "cy"])? + Vec2::px(1, 1) / 2;
            Ok(Property::Point(offset + middle * grid.min(1 << 14) as i32))
        } else if let Some(id) = record.get("entityIid") {
            plain_property(id)
        } else {
            let entry = |entry: Field| Ok((entry.name().into(), self.value(entry, grid, offset)?));
            value.entries()?.filter(is_set).map(entry).collect::<Result<_>>().map(Property::Table)
        }
    }
}

fn four(list: Field) -> Result<[u32; 4]> {
    let numbers: Vec<_> = list.items()?.take(5).map(Field::count).collect::<Result<_>>()?;
    numbers.try_into().map_err(|_| list.expected("a list of four numbers"))
}

/// A box of `size` whose pivot lies on that of `room`. A pivot goes from 0 to 1 on each axis.
fn pinned(size: Vec2, room: Rect, pivot: [f64; 2]) -> Rect {
    let share = |slack: Fx, pivot: f64| {
        Fx::try_from(slack.to_f64() * pivot.clamp(0.0, 1.0)).unwrap_or(Fx::ZERO)
    };
    let shift = Vec2::new(share(room.w - size.x, pivot[0]), share(room.h - size.y, pivot[1]));
    Rect::at(room.position() + shift, size)
}

/// Fills `area` with copies of a region, from its top left.
fn tiled(region: Region, area: Rect) -> Decal {
    let first = Rect::at(area.position(), to_vec2(region.size));
    Decal { repeat: [true; 2], clip: Some(area), ..Decal::region(region, first) }
}

/// Keeps the corners, and repeats what lies between them.
fn nine_slices(region: Region, bounds: Rect, [top, right, bottom, left]: [u32; 4]) -> Vec<Decal> {
    // For each of three bands: where it starts and how long it is, in the picture and on the map.
    let bands = |own: u32, near: u32, far: u32, start: Fx, length: Fx| {
        let (near, far) = (near.min(own / 2), far.min(own / 2));
        let [near_px, far_px] = [near, far].map(|px| Fx::px(px as i32));
        [
            (0, near, start, near_px),
            (near, own - near - far, start + near_px, length - near_px - far_px),
            (own - far, far, start + length - far_px, far_px),
        ]
    };
    let mut decals = Vec::new();
    for (y, height, top, tall) in bands(region.size[1], top, bottom, bounds.y, bounds.h) {
        for (x, width, left, wide) in bands(region.size[0], left, right, bounds.x, bounds.w) {
            let corner = [region.corner[0] + x, region.corner[1] + y];
            let part = Region { corner, size: [width, height], ..region };
            decals.extend(
                (width * height > 0).then(|| tiled(part, Rect::new(left, top, wide, tall))),
            );
        }
    }
    decals
}
