//! What blocks. It is decided here, once, for every format.

mod bridges;
mod conveyors;
mod depth;
mod objects;
mod shapes;
mod side_file;
mod start;

use std::collections::{BTreeMap, BTreeSet};

use jostle_collide::{Groups, Rect, Shape, Vec2};

use self::objects::block_objects;
pub(crate) use self::shapes::{check, cut_up};
pub(crate) use self::side_file::{Lack, SideFile};
pub(crate) use self::start::Start;
use crate::error::{Result, quote};
use crate::map::placement::corners;
use crate::map::{
    BlockRule, Guess, Layer, LayerKind, MapCell, Marks, Model, Paint, TileRule, Tiles, solid_sides,
    to_vec2,
};
use crate::movement::Movement;
use crate::source::{RulesVersion, Source};

const WATER: Groups = Movement::Walk.group();

impl Layer {
    /// Whom a tile blocks where it lies on this layer.
    pub(crate) fn blocks(&self, tiles: &Tiles, tile: u32) -> Groups {
        let layer = &self.rule;
        let is_gap = || match self.used.contains(&tile) {
            true => layer.gaps.contains(&tile),
            false => tiles.is_clear(tile),
        };
        match tiles.known.get(&tile).map_or(TileRule::AsLayer, |tile| tile.rule) {
            _ if layer.paint_only => Groups::NONE,
            TileRule::Listed(groups) => groups,
            TileRule::Solid if layer.water => WATER,
            TileRule::Solid => Movement::WALL,
            TileRule::Water if !layer.open => WATER,
            TileRule::Open if layer.water => Groups::NONE,
            _ if layer.blocks == Groups::NONE || is_gap() => Groups::NONE,
            _ => layer.blocks,
        }
    }
}

/// Decides what blocks, what has a drift, and what is drawn among and over the sprites.
pub(crate) fn decide(map: &mut Model, source: &mut Source) -> Result<()> {
    let (side_file, version) = (map.rule == BlockRule::SideFile, map.version);
    if !side_file {
        if version != RulesVersion::One {
            add_solid_sides(&mut map.tiles);
        }
        mark_tiles(map);
    }
    let marked_objects = block_objects(map, side_file, source)?;
    if !side_file {
        let solid = |tile| map.tiles.known.get(tile).is_some_and(|t| t.rule == TileRule::Solid);
        let in_use = || map.layers.iter().filter(|l| !l.used.is_empty() && !l.rule.paint_only);
        let named =
            |is: &dyn Fn(&Layer) -> bool| in_use().any(|l| l.rule.listed.is_none() && is(l));
        map.rule = if marked_objects
            || named(&|layer| is_marked(layer, version))
            || in_use().any(|layer| layer.used.iter().any(solid))
        {
            BlockRule::Marks
        } else if named(&|layer| layer.marks(version).wall_word) {
            BlockRule::WallLayers
        } else {
            BlockRule::Unmarked
        };
    }
    let mut clear = BTreeMap::new();
    for layer in &mut map.layers {
        block_layer(layer, &map.tiles, map.rule, source);
        if layer.rule.blocks != Groups::NONE && layer.kind == LayerKind::Tiles {
            let is_clear = |t: &&u32| *clear.entry(**t).or_insert_with(|| map.tiles.is_clear(**t));
            layer.rule.gaps.extend(layer.used.iter().filter(is_clear));
            // A layer of nothing but clear tiles is an invisible wall.
            if layer.rule.gaps.len() == layer.used.len() {
                layer.rule.gaps.clear();
            }
        }
        settle_stacks(layer, &map.tiles);
        let marks = layer.marks(version);
        if marks.boundary && layer.rule.listed.is_none() && layer.rule.blocks == Movement::WALL {
            map.guesses.push(Guess::of_layer(&layer.name, "blocks, by its name", "blocks = []"));
        }
    }
    depth::sort(map, source)?;
    depth::lift(map);
    if version != RulesVersion::One {
        bridges::find(map);
        conveyors::find(map, source);
    }
    Ok(())
}

/// Whether a layer has an explicit mark. On a layer of tiles, `wall` is not one.
fn is_marked(layer: &Layer, version: RulesVersion) -> bool {
    let marks = layer.marks(version);
    marks.solid_property || marks.solid_word || (marks.wall_word && layer.kind != LayerKind::Tiles)
}

/// Gives a thin wall to each side of a tile that a property marks, unless all of the tile blocks.
fn add_solid_sides(tiles: &mut Tiles) {
    let mut walls = Vec::new();
    for (&number, tile) in tiles.known.iter().filter(|(_, tile)| tile.rule == TileRule::AsLayer) {
        let sides = solid_sides(&tile.properties);
        if sides == [false; 4] || Marks::of(&[], &tile.properties, RulesVersion::Two).solid_property
        {
            continue;
        }
        let ends = corners(Rect::at(Vec2::ZERO, to_vec2(tiles.size(number).unwrap_or_default())));
        for side in (0..4).filter(|&side| sides[side]) {
            walls.push((number, Shape::Chain(vec![ends[side], ends[(side + 1) % 4]])));
        }
    }
    walls.into_iter().for_each(|(number, wall)| tiles.entry(number).hitbox.push(wall));
}

fn mark_tiles(map: &mut Model) {
    let value_layers = map.layers.iter().filter(|layer| layer.kind == LayerKind::Values);
    let mut values = BTreeSet::<u32>::new();
    values.extend(value_layers.flat_map(|layer| &layer.used));
    for (number, tile) in &mut map.tiles.known {
        let marks = Marks::of(&[&tile.class], &tile.properties, map.version);
        let named_value = marks.named() && values.contains(number);
        tile.rule = match tile.rule {
            TileRule::Listed(_) => continue,
            _ if marks.deep() => TileRule::Water,
            _ if marks.solid_property || named_value || !tile.hitbox.is_empty() => TileRule::Solid,
            _ if marks.open => TileRule::Open,
            _ => TileRule::AsLayer,
        };
    }
}

fn block_layer(layer: &mut Layer, tiles: &Tiles, rule: BlockRule, source: &mut Source) {
    let marks = layer.marks(source.version);
    let by_name = match marks {
        _ if marks.deep() => WATER,
        _ if is_marked(layer, source.version) || (marks.wall_word && rule != BlockRule::Marks) => {
            Movement::WALL
        }
        _ => Groups::NONE,
    };
    let unlisted = layer.rule.listed.is_none() && rule != BlockRule::SideFile;
    layer.rule.blocks = layer.rule.listed.unwrap_or(if unlisted { by_name } else { Groups::NONE });
    (layer.rule.water, layer.rule.open) = (unlisted && marks.deep(), marks.open);
    let is_listed = |tile| tiles.known.get(tile).is_some_and(|t| t.rule != TileRule::AsLayer);
    let overlooked = rule == BlockRule::SideFile
        && layer.rule.listed.is_none()
        && (layer.kind == LayerKind::Objects || !layer.used.iter().all(is_listed));
    if overlooked && by_name != Groups::NONE {
        source.warn(format!(
            "layer {} does not block as a whole, since the side file decides and gives it no role",
            quote(&layer.name)
        ));
    }
}

/// Of a stack of tiles, makes the cell hold one that blocks, if any does.
fn settle_stacks(layer: &mut Layer, tiles: &Tiles) {
    let Paint::Stamps(stamps) = &layer.paint else { return };
    for stamp in stamps {
        let Some(index) = layer.cells.index_at(stamp.corner) else { continue };
        let blocked = |cell: MapCell| {
            let groups = cell.tile().map_or(Groups::NONE, |tile| layer.blocks(tiles, tile));
            Movement::ALL.iter().filter(|movement| groups.intersects(movement.group())).count()
        };
        if blocked(stamp.cell) > blocked(layer.cells.all[index]) {
            layer.cells.all[index] = stamp.cell;
        }
    }
}
