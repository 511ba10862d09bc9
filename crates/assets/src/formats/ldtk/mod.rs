//! LDtk projects, from version 0.9 on.

mod definitions;
mod entities;
mod layers;
mod project;

use std::collections::BTreeMap;

use jostle_collide::{Rect, Vec2};

use self::definitions::{Cut, Definitions};
use self::project::Project;
use super::{color, picture};
use crate::error::{AssetError, Result, quote_path};
use crate::map::{Cells, Decal, Depth, Layer, LayerKind, LevelKey, Model, Paint, to_vec2};
use crate::source::{Field, Record, Source, Text, limits};

struct Reader<'s, 'f, 't> {
    source: &'s mut Source<'f>,
    map: Model,
    definitions: &'s Definitions<'t>,
    /// The tilesets that this level has needed so far, by uid.
    cuts: BTreeMap<u32, Cut>,
    /// The number for the next IntGrid layer's value 0.
    next_tile: u32,
}

/// Reads one level.
pub(super) fn read(source: &mut Source, root: &Record, level: &LevelKey) -> Result<Model> {
    let project = Project::read(source, root)?;
    let index = level.find(&project.names).map_err(|c| AssetError::invalid(&source.path, c))?;
    let definitions = Definitions::read(source, root)?;
    read_level(source, &project, &definitions, index)
}

/// Reads every level, with its place and its own warnings, and gives the field that names each.
pub(super) fn read_all<'t>(
    source: &mut Source,
    root: &Record<'t>,
) -> Result<Vec<(Model, Field<'t>)>> {
    let project = Project::read(source, root)?;
    limits::check_world(root.path(), project.levels.len())?;
    let (definitions, mut maps) = (Definitions::read(source, root)?, Vec::new());
    for (index, (place, name)) in project.places()?.into_iter().enumerate() {
        let map = read_level(source, &project, &definitions, index)?;
        maps.push((Model { place, warnings: std::mem::take(&mut source.warnings), ..map }, name));
    }
    Ok(maps)
}

fn read_level(
    source: &mut Source,
    project: &Project,
    definitions: &Definitions,
    index: usize,
) -> Result<Model> {
    let (levels, path) = (project.names.clone(), source.path.clone());
    let tile_size = [project.default_grid; 2];
    let map = Model { format: "ldtk", path, levels, level: index, tile_size, ..Model::default() };
    let (cuts, next_tile) = (BTreeMap::new(), definitions.tiles);
    let mut reader = Reader { source, map, definitions, cuts, next_tile };
    let level = project.levels[index].field.record()?;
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
        let Some(image) = picture(self.source, path, None)? else { return Ok(()) };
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
