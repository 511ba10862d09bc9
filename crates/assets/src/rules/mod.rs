//! What blocks. It is decided here, once, for every format.

mod shapes;
mod side_file;

use std::collections::{BTreeMap, BTreeSet};

use jostle_collide::{Groups, Shape};

use self::shapes::mended;
pub(crate) use self::shapes::{check, cut_up};
pub(crate) use self::side_file::SideFile;
use crate::error::{Result, quote};
use crate::map::{
    BlockRule, Depth, Layer, LayerKind, MapCell, Marks, Model, Object, Paint, TileRule, Tiles,
    to_vec2,
};
use crate::movement::Movement;
use crate::source::Source;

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

/// Decides what blocks, and which layers are drawn over the sprites.
pub(crate) fn decide(map: &mut Model, source: &mut Source) -> Result<()> {
    let side_file = map.rule == BlockRule::SideFile;
    if !side_file {
        mark_tiles(map);
    }
    let marked_objects = block_objects(map, side_file, source)?;
    if !side_file {
        let solid = |tile| map.tiles.known.get(tile).is_some_and(|t| t.rule == TileRule::Solid);
        let in_use = || map.layers.iter().filter(|l| !l.used.is_empty() && !l.rule.paint_only);
        let named = |is: fn(&Layer) -> bool| in_use().any(|l| l.rule.listed.is_none() && is(l));
        map.rule = if marked_objects
            || named(is_marked)
            || in_use().any(|layer| layer.used.iter().any(solid))
        {
            BlockRule::Marks
        } else if named(|layer| layer.marks().wall_word) {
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
    }
    Ok(())
}

/// Whether a layer has an explicit mark. On a layer of tiles, `wall` is not one.
fn is_marked(layer: &Layer) -> bool {
    let marks = layer.marks();
    marks.solid_property || marks.solid_word || (marks.wall_word && layer.kind != LayerKind::Tiles)
}

fn mark_tiles(map: &mut Model) {
    let value_layers = map.layers.iter().filter(|layer| layer.kind == LayerKind::Values);
    let mut values = BTreeSet::<u32>::new();
    values.extend(value_layers.flat_map(|layer| &layer.used));
    for (number, tile) in &mut map.tiles.known {
        let marks = Marks::of(&[&tile.class], &tile.properties);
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
    let marks = layer.marks();
    let by_name = match marks {
        _ if marks.deep() => WATER,
        _ if is_marked(layer) || (marks.wall_word && rule != BlockRule::Marks) => Movement::WALL,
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

/// Decides whom each object blocks. Says whether any does so by an explicit mark.
fn block_objects(map: &mut Model, side_file: bool, source: &mut Source) -> Result<bool> {
    let mut any_marked = false;
    for objects in map.objects.chunk_by_mut(|a, b| a.layer == b.layer) {
        let layer = objects[0].layer.map(|index| &map.layers[index]);
        let listed = layer.and_then(|layer| layer.rule.listed);
        let around = layer.filter(|_| listed.is_none()).map(Layer::marks).unwrap_or_default();
        let marks: Vec<_> = objects.iter().map(Object::marks).collect();
        let whole_layer =
            around.solid_property || (around.named() && !marks.iter().any(|marks| marks.named()));

        for (object, own) in objects.iter_mut().zip(marks) {
            let Some(outline) = &object.shape else {
                object.blocks = Groups::NONE;
                continue;
            };
            let tile = object.tile().and_then(|tile| map.tiles.known.get(&tile));
            let tile_rule = tile.map_or(TileRule::AsLayer, |tile| tile.rule);
            // An object's name may mention water, as a potion's does, without being any.
            let wet = around.deep()
                || tile_rule == TileRule::Water
                || Marks::of(&[], &object.properties).water;
            let marked =
                own.solid_property || own.named() || whole_layer || tile_rule == TileRule::Solid;
            object.blocks = match (tile_rule, listed) {
                _ if layer.is_none() => object.blocks,
                (TileRule::Listed(groups), _) | (_, Some(groups)) => groups,
                _ if side_file || own.open => Groups::NONE,
                _ if wet => WATER,
                _ if marked => Movement::WALL,
                _ => Groups::NONE,
            };
            if object.blocks == Groups::NONE {
                continue;
            }
            any_marked |= marked;
            let shapes: Vec<_> = match (tile.filter(|tile| !tile.hitbox.is_empty()), object.tile) {
                (Some(tile), Some((number, placement))) => {
                    let art = to_vec2(map.tiles.size(number).unwrap_or(map.tile_size));
                    tile.hitbox.iter().map(|shape| placement.shape(shape, art)).collect()
                }
                _ => vec![outline.clone()],
            };
            if let Some(error) = shapes.iter().find_map(|shape| check(shape).err()) {
                let [x, y] = object.position().floor();
                source
                    .warn(format!("the object at {x}, {y} may not block as it is drawn: {error}"));
            }
            object.hitbox = shapes.into_iter().flat_map(mended).collect();
            source.spend(object.hitbox.iter().map(weight).sum())?;
        }
    }
    Ok(any_marked)
}

/// Roughly the bytes that a shape takes, here and in a collision world.
fn weight(shape: &Shape) -> u64 {
    match shape {
        Shape::Polygon(points) | Shape::Chain(points) => 512 + 64 * points.len() as u64,
        _ => 512,
    }
}

/// Draws over the sprites the layers that are so named. The side file may then say otherwise.
pub(crate) fn lift_overlays(map: &mut Model) {
    for layer in map.layers.iter_mut().filter(|layer| layer.marks().overlay) {
        layer.depth = Depth::OverSprites;
    }
}
