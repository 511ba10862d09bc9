//! Which objects block.

use jostle_collide::{Groups, Shape};

use super::WATER;
use super::shapes::{check, mended};
use super::start::is_start;
use crate::error::Result;
use crate::map::{Marks, Model, Object, TileRule, to_vec2, words};
use crate::movement::Movement;
use crate::source::{RulesVersion, Source};

/// Decides whom each object blocks. Says whether any does so by an explicit mark.
pub(super) fn block_objects(map: &mut Model, side_file: bool, source: &mut Source) -> Result<bool> {
    let (mut any_marked, version) = (false, map.version);
    for objects in map.objects.chunk_by_mut(|a, b| a.layer == b.layer) {
        let layer = objects[0].layer.map(|index| &map.layers[index]);
        let listed = layer.and_then(|layer| layer.rule.listed);
        let around = layer.filter(|_| listed.is_none()).map(|layer| layer.marks(version));
        let around = around.unwrap_or_default();
        let marks: Vec<_> = objects.iter().map(|object| object.marks(version)).collect();
        let is_mixed = match version {
            RulesVersion::One => marks.iter().any(|marks| marks.named()),
            RulesVersion::Two => names_its_walls(objects, &marks),
        };

        for (object, own) in objects.iter_mut().zip(marks) {
            let Some(outline) = &object.shape else {
                object.blocks = Groups::NONE;
                continue;
            };
            let tile = object.tile.and_then(|(tile, _)| map.tiles.known.get(&tile));
            let tile_rule = tile.map_or(TileRule::AsLayer, |tile| tile.rule);
            // An object's name may mention water, as a potion's does, without being any.
            let wet = around.deep()
                || tile_rule == TileRule::Water
                || Marks::of(&[], &object.properties, version).water;
            let is_spared = match version {
                RulesVersion::One => is_mixed,
                RulesVersion::Two => (is_mixed && object.is_labelled()) || is_start(object),
            };
            let by_layer = around.solid_property || (around.named() && !is_spared);
            let marked =
                own.solid_property || own.named() || by_layer || tile_rule == TileRule::Solid;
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
            let error = shapes.iter().find_map(|shape| check(shape).err());
            if let Some(error) = &error {
                let [x, y] = object.position().floor();
                source
                    .warn(format!("the object at {x}, {y} may not block as it is drawn: {error}"));
            }
            object.hitbox = if error.is_some() {
                shapes.into_iter().flat_map(mended).collect()
            } else {
                shapes
            };
            source.spend(object.hitbox.iter().map(weight).sum())?;
        }
    }
    Ok(any_marked)
}

/// Whether at least half of a layer's objects are called just `wall`, or the like. Such a layer
/// tells its objects apart by name, and holds the monsters and the items too.
fn names_its_walls(objects: &[Object], marks: &[Marks]) -> bool {
    let is_plain = |object: &Object| words(&object.name).chain(words(&object.class)).count() == 1;
    let walls = objects.iter().zip(marks).filter(|(object, own)| own.named() && is_plain(object));
    2 * walls.count() >= objects.len()
}

/// Roughly the bytes that a shape takes, here and in a collision world.
fn weight(shape: &Shape) -> u64 {
    match shape {
        Shape::Polygon(points) | Shape::Chain(points) => 512 + 64 * points.len() as u64,
        _ => 512,
    }
}
