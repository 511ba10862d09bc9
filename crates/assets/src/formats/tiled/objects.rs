//! Objects, their templates, and the collision shapes of tiles, which are objects too.

use jostle_collide::{Angle, Circle, Fx, Rect, Shape, Vec2};
use jostle_draw::Flip;

use super::{Reader, cells, class, tilesets};
use crate::error::Result;
use crate::formats::opacity;
use crate::map::placement::{enclose, fit_inside, flipped, oval, scale};
use crate::map::{Art, Decal, MapCell, Object, Placement, Properties, to_vec2};
use crate::source::{Field, Record, limits};

/// All of an object that a template can hold: everything but its place.
#[derive(Clone, Default)]
pub(super) struct Template {
    name: String,
    class: String,
    size: Vec2,
    angle: Angle,
    hidden: bool,
    opacity: Option<u8>,
    tile: MapCell,
    form: Form,
    properties: Properties,
}

#[derive(Clone, Default)]
enum Form {
    #[default]
    Rect,
    Ellipse,
    Capsule,
    /// A point or a text, which never blocks.
    Mark,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

impl Reader<'_, '_> {
    /// Adds the objects of the next layer, and gives the pictures of those that show a tile.
    pub(super) fn objects(&mut self, layer: &Record, offset: Vec2) -> Result<Vec<Decal>> {
        let mut decals = Vec::new();
        for record in layer.list("objects", "object") {
            let record = record?;
            let said = self.describe(&record, true)?;
            let at = offset + record.point(["x", "y"])?;
            let mut object = self.place(&said, at);
            object.id =
                record.get("id").and_then(Field::as_int).map_or(String::new(), |id| id.to_string());
            object.layer = Some(self.map.layers.len());
            (object.name, object.class, object.properties) =
                (said.name, said.class, said.properties);
            if let Some(tile) = object.tile().and_then(|tile| self.map.tiles.known.get(&tile)) {
                self.source.spend(tile.class.len() as u64)?;
                object.properties.inherit(&tile.properties);
                if object.class.is_empty() {
                    object.class.clone_from(&tile.class);
                }
            }
            object.properties.inherit(&self.defaults(&object.class, "object"));
            if let Some((tile, placement)) = object.tile.filter(|_| !said.hidden) {
                let (opacity, object) = (said.opacity.unwrap_or(255), Some(self.map.objects.len()));
                decals.push(Decal { opacity, object, ..Decal::new(Art::Tile(tile), placement) });
            }
            self.map.objects.push(object);
        }
        if layer.string("draworder")? != "index" {
            decals.sort_by_cached_key(|decal| decal.placement.pivot.y.raw());
        }
        Ok(decals)
    }

    /// The shapes in a tile's collision editor.
    pub(super) fn tile_shapes(&mut self, group: &Record) -> Result<Vec<Shape>> {
        let mut shapes = Vec::new();
        for record in group.list("objects", "object") {
            let record = record?;
            shapes.extend(self.describe(&record, false)?.shape(record.point(["x", "y"])?));
        }
        Ok(shapes)
    }

    /// An object's template, with what the object itself says laid over it.
    fn describe(&mut self, record: &Record, with_tile: bool) -> Result<Template> {
        let mut said = match record.get("template") {
            Some(path) => self.template(path, with_tile)?,
            None => Template::default(),
        };
        said.name = record.or("name", |name| Ok(name.text()?.into()), said.name)?;
        said.class = class(record)?.unwrap_or(said.class);
        said.size.x = record.or("width", Field::pixels, said.size.x)?;
        said.size.y = record.or("height", Field::pixels, said.size.y)?;
        said.angle = record.or("rotation", angle, said.angle)?;
        said.hidden = !record.or("visible", Field::flag, !said.hidden)?;
        said.opacity = record.get("opacity").map(opacity).transpose()?.or(said.opacity);
        said.tile = record.or("gid", |gid| cells::bits(gid).map(MapCell::from_bits), said.tile)?;
        said.form = form(record)?.unwrap_or(said.form);
        let inherited = std::mem::replace(&mut said.properties, self.properties(record)?);
        said.properties.inherit(&inherited);
        let points =
            if let Form::Polygon(p) | Form::Polyline(p) = &said.form { p.len() } else { 0 };
        self.source.spend(
            limits::OBJECT_BYTES + (32 * points + said.name.len() + said.class.len()) as u64,
        )?;
        Ok(said)
    }

    fn template(&mut self, path: Field, with_tile: bool) -> Result<Template> {
        let key = (path.path().to_owned(), path.raw.to_owned());
        if let Some(template) = self.templates.get(&key) {
            return Ok(template.clone());
        }
        let template = self.in_file(path, |reader, root| {
            let object =
                root.child("object")?.ok_or_else(|| root.error("this is not a Tiled template"))?;
            let mut template = reader.describe(&object, with_tile)?;
            // A template numbers its tile by its own reference to the tileset.
            let tileset = root.child("tileset")?.filter(|_| with_tile);
            if let (Some(tileset), Some(tile)) = (tileset, template.tile.tile()) {
                let id = tile.saturating_sub(tilesets::first_tile(&tileset)?);
                let tile = MapCell::new(reader.shared_tileset(&tileset)? + id);
                template.tile = tile.with_flip(template.tile.flip());
            }
            Ok(template)
        })?;
        Ok(self.templates.entry(key).or_insert(template).clone())
    }

    fn place(&self, said: &Template, at: Vec2) -> Object {
        let Some(tile) = said.tile.tile() else {
            let (frame, shape) = (Rect::at(Vec2::ZERO, said.size), said.shape(at));
            let bounds = match &shape {
                Some(Shape::Polygon(points) | Shape::Chain(points)) => enclose(points),
                Some(Shape::Circle(circle)) => circle.bounds(),
                _ => Placement { flip: Flip::NONE, frame, angle: said.angle, pivot: at }.bounds(),
            };
            return Object { shape, ..Object::new(bounds) };
        };
        let (tiles, flip) = (&self.map.tiles, said.tile.flip());
        let own = to_vec2(flipped(tiles.size(tile).unwrap_or(self.map.tile_size), flip));
        let size = if said.size.x > Fx::ZERO && said.size.y > Fx::ZERO { said.size } else { own };
        let set = tiles.set_of(tile);
        let halves = set.map_or(tilesets::anchor(""), |set| self.anchors[&set.first]);
        let mut frame = Rect::at(-Vec2::new(size.x * halves.x, size.y * halves.y) / 2, size);
        if set.is_some_and(|set| set.objects_keep_shape) {
            frame = fit_inside(own, frame);
        }
        let [x, y] = set.map_or([0, 0], |set| set.offset);
        let shift = Vec2::new(scale(x.into(), frame.w, own.x), scale(y.into(), frame.h, own.y));
        let placement =
            Placement { flip, frame: frame.translate(shift), angle: said.angle, pivot: at };
        let (shape, tile) = (Some(placement.outline()), Some((tile, placement)));
        Object { shape, tile, ..Object::new(placement.bounds()) }
    }
}

impl Template {
    /// The outline of an object that lies at `at`, if it has any extent.
    fn shape(&self, at: Vec2) -> Option<Shape> {
        let area = enclose(&[Vec2::ZERO, self.size]);
        let radius = area.w.min(area.h) / 2;
        let upright = match &self.form {
            Form::Polygon(points) if points.len() > 2 => Shape::Polygon(points.clone()),
            Form::Polygon(points) | Form::Polyline(points) => {
                points.iter().find(|point| **point != points[0])?;
                Shape::Chain(points.clone())
            }
            Form::Mark => return None,
            _ if radius == Fx::ZERO => return None,
            Form::Rect => Shape::Rect(area),
            _ if area.w == area.h => Shape::Circle(Circle { center: area.center(), radius }),
            Form::Ellipse => Shape::Polygon(oval(area)),
            Form::Capsule => Shape::Polygon(capsule(area, radius)),
        };
        let unit = Rect::px(0, 0, 1, 1);
        let placement = Placement { flip: Flip::NONE, frame: unit, angle: self.angle, pivot: at };
        Some(placement.shape(&upright, unit.size()))
    }
}

/// A circle whose halves are pulled apart to fill `area`.
fn capsule(area: Rect, radius: Fx) -> Vec<Vec2> {
    let pull = area.size() / 2 - Vec2::new(radius, radius);
    let circle = oval(Rect::centered(Vec2::ZERO, Vec2::new(radius, radius) * 2));
    let quarter = circle.len() / 4;
    let corner = |(index, [x, y]): (usize, [i32; 2])| {
        let arc = circle.iter().cycle().skip(index * quarter).take(quarter + 1);
        arc.map(move |&point| area.center() + point + Vec2::new(pull.x * x, pull.y * y))
    };
    [[1, 1], [-1, 1], [-1, -1], [1, -1]].into_iter().enumerate().flat_map(corner).collect()
}

fn angle(degrees: Field) -> Result<Angle> {
    const PARTS: i32 = 1 << 30;
    Ok(Angle::turns(((degrees.number()? / 360.0).fract() * f64::from(PARTS)) as i32, PARTS))
}

/// The form that an object states, as a child element or as a key.
fn form(object: &Record) -> Result<Option<Form>> {
    let simple = |name: &str| match name {
        "ellipse" => Some(Form::Ellipse),
        "capsule" => Some(Form::Capsule),
        "point" | "text" => Some(Form::Mark),
        _ => None,
    };
    let through = |name, points| {
        if name == "polygon" { Form::Polygon(points) } else { Form::Polyline(points) }
    };
    if object.element.is_some() {
        for child in object.list("", "") {
            let child = child?;
            if let name @ ("polygon" | "polyline") = child.tag() {
                let points = child.need("points")?.raw.split_ascii_whitespace().map(|pair| {
                    let (x, y) = pair.split_once(',').unwrap_or((pair, &pair[..0]));
                    let pixels = |word| Field::word(child.file(), "points", word).pixels();
                    Ok(Vec2::new(pixels(x)?, pixels(y)?))
                });
                return Ok(Some(through(name, points.collect::<Result<_>>()?)));
            } else if let Some(form) = simple(child.tag()) {
                return Ok(Some(form));
            }
        }
        return Ok(None);
    }
    if let Some(name) = ["polygon", "polyline"].into_iter().find(|name| object.get(name).is_some())
    {
        let points = object.list(name, "").map(|point| point?.point(["x", "y"]));
        return Ok(Some(through(name, points.collect::<Result<_>>()?)));
    }
    let stated = |name: &&str| object.get(name).is_some_and(|value| value.flag().unwrap_or(true));
    Ok(["ellipse", "capsule", "point", "text"].into_iter().find(stated).and_then(simple))
}
