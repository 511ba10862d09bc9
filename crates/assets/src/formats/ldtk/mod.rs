//! LDtk projects, from version 0.9 on.

mod definitions;
mod entities;
mod layers;

use jostle_collide::{Rect, Vec2};

use self::definitions::Definitions;
use super::{color, level_index, picture};
use crate::error::{Result, quote_path};
use crate::map::{Cells, Decal, Depth, Layer, LayerKind, Model, Paint, to_vec2};
use crate::source::{Field, Record, Source, Text, limits};

struct Reader<'s, 'f, 't> {
    source: &'s mut Source<'f>,
    map: Model,
    definitions: Definitions<'t>,
}

/// Reads one level, counted from 1 through all the worlds.
pub(super) fn read(source: &mut Source, project: &Record, number: usize) -> Result<Model> {
    let levels = || {
        let in_worlds = project.list("worlds", "").flat_map(|world| match world {
            Ok(world) => world.list("levels", ""),
            Err(error) => Box::new(std::iter::once(Err(error))),
        });
        project.list("levels", "").chain(in_worlds)
    };
    let mut map = Model { format: "ldtk", ..Model::default() };
    for level in levels() {
        source.spend(limits::VALUE_BYTES)?;
        map.levels.push(level?.string("identifier")?);
    }
    map.level = level_index(&source.path, &map.levels, number)?;
    let level = levels().nth(map.level).unwrap_or_else(|| Err(project.error("no such level")))?;
    map.tile_size = [project.or("defaultGridSize", Field::size, 16)?; 2];

    let definitions = Definitions::read(source, project)?;
    let mut reader = Reader { source, map, definitions };
    match level.get("externalRelPath").filter(|_| level.get("layerInstances").is_none()) {
        None => reader.level(&level, &level)?,
        Some(path) => {
            let text = Text::decode(reader.source.require(path, &path.text()?)?);
            let external = Record::root(&text)?;
            if external.get("layerInstances").is_none() {
                let cause = "holds no level's layers, or files refer to each other in a circle";
                return Err(path.error(format!("{} {cause}", quote_path(&path.text()?))));
            }
            reader.level(&level, &external)?;
        }
    }
    Ok(reader.map)
}

impl Reader<'_, '_, '_> {
    /// Reads a level. Paths start at the project, so they come from its entry `listed` there.
    fn level(&mut self, listed: &Record, level: &Record) -> Result<()> {
        let pixels = level.both(["pxWid", "pxHei"], Field::size)?;
        let mut layers = Vec::new();
        for layer in level.list("layerInstances", "") {
            self.source.spend(limits::LAYER_BYTES)?;
            layers.push(layer?);
        }
        layers.reverse();
        if let Some(lowest) = layers.iter().find(|layer| layers::tiles(layer).next().is_some()) {
            self.map.tile_size = [lowest.need("__gridSize")?.size()?; 2];
        }
        self.map.size = [0, 1].map(|axis| pixels[axis].div_ceil(self.map.tile_size[axis]));
        limits::check_grid(level.path(), self.map.size.map(u64::from), self.map.tile_size)?;
        self.map.bounds = Rect::at(Vec2::ZERO, to_vec2(pixels));
        self.measure(&layers)?;

        self.map.background = color(level, "__bgColor")?.unwrap_or_default();
        self.map.properties = self.fields(level, self.map.tile_size[0], Vec2::ZERO)?;
        self.backdrop(listed)?;
        let has_tiles = layers.iter().any(|layer| layers::tiles(layer).next().is_some());
        layers.iter().try_for_each(|layer| self.layer(layer, has_tiles))
    }

    fn backdrop(&mut self, level: &Record) -> Result<()> {
        let (Some(path), Some(place)) = (level.get("bgRelPath"), level.child("__bgPos")?) else {
            return Ok(());
        };
        let Some(image) = picture(self.source, path)? else { return Ok(()) };
        let crop =
            place.need("cropRect")?.items()?.take(4).map(|px| Ok(px.pixels()?.round() as u32));
        let crop: Vec<_> = crop.collect::<Result<_>>()?;
        let [x, y, width, height] = crop[..] else {
            return Err(place.error("cropRect is too short"));
        };
        let [left, top] = place.need("topLeftPx")?.pair(Field::pixels)?;
        let scale = place.need("scale")?.pair(Field::number)?;
        let scaled =
            |side: u32, by: f64| (f64::from(side) * by + 0.5).min(limits::REACH.into()) as i32;
        let frame = Rect::new(left, top, scaled(width, scale[0]), scaled(height, scale[1]));

        let whole = self.map.tiles.add_image(image);
        let region = self.map.tiles.region(whole.image, [x, y], [width, height]);
        let repeat = [level.string("bgPos")? == "Repeat"; 2];
        let decal = region.map(|region| Decal { repeat, ..Decal::region(region, frame) });
        let mut layer = Layer::new(String::new(), LayerKind::Image, Cells::default());
        (layer.depth, layer.paint) = (Depth::Backdrop, Paint::Decals(Vec::from_iter(decal)));
        self.map.layers.push(layer);
        Ok(())
    }
}
