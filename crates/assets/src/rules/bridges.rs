//! Water is dry where a higher layer covers it: a bridge, or an island that is painted on a sea.

use std::collections::{BTreeMap, BTreeSet};

use super::WATER;
use crate::map::{
    Blend, Depth, Edits, Guess, Layer, LayerKind, MapCell, Marks, Memo, Model, Paint, Region,
    TileRule,
};

/// How many of the layers just above a layer of water are looked at, which bounds the work.
const MOST_LAYERS_ABOVE: usize = 32;
/// A fainter pixel, such as a shadow's, leaves the water under it to be seen.
const OPAQUE: u32 = 224;

/// Finds the layers that lie over water, and the cells that they make dry.
pub(super) fn find(map: &mut Model) {
    let (edits, mut used) = (Edits::default(), BTreeSet::new());
    for index in 0..map.layers.len() {
        let water = &map.layers[index];
        if !water.used.iter().any(|&tile| water.blocks(&map.tiles, tile) == WATER) {
            continue;
        }
        let higher = (index + 1..map.layers.len()).take(MOST_LAYERS_ABOVE);
        let above: Vec<_> = higher.filter(|&higher| may_bridge(map, higher, index)).collect();
        if above.is_empty() {
            continue;
        }
        for &higher in &above {
            if map.layers[higher].bridges.spans.is_empty() {
                map.layers[higher].bridges.spans = spans(map, &map.layers[higher]);
            }
        }
        map.layers[index].bridges.above = above;
        let mut dry = Vec::new();
        for at in 0..map.layers[index].cells.all.len() {
            if let Some(bridge) =
                map.bridge_over(&edits, index, at, map.layers[index].cells.all[at])
            {
                dry.push(at as u32);
                used.insert(bridge);
            }
        }
        map.layers[index].bridges.dry = dry;
    }
    let guessed =
        used.iter().map(|&index| &map.layers[index]).filter(|l| l.bridges.listed.is_none());
    let claim = "makes the water under it dry";
    map.guesses.extend(guessed.map(|layer| Guess::of_layer(&layer.name, claim, "bridge = false")));
}

/// Whether the tiles of the layer `higher` are taken to lie over the water of the layer `water`.
fn may_bridge(map: &Model, higher: usize, water: usize) -> bool {
    let (layer, marks) = (&map.layers[higher], map.layers[higher].marks(map.version));
    // LDtk's values are drawn by the layer after them.
    let painted = water + usize::from(map.layers[water].kind == LayerKind::Values);
    // Over water that is only marked, and over automatic tiles, lies the picture of that water.
    let is_drawn = map.layers[painted].visible && !map.layers[painted].used.is_empty();
    let is_land = marks.bridge || (is_drawn && !layer.is_automatic && !marks.water);
    let shows = layer.visible
        && layer.depth == Depth::UnderSprites
        && matches!(layer.blend, Blend::Normal | Blend::Premultiplied);
    layer.kind == LayerKind::Tiles
        && higher != painted
        && layer.bridges.listed.unwrap_or(shows && is_land)
}

/// For each cell of a layer, whether it would make water under it dry.
fn spans(map: &Model, layer: &Layer) -> Vec<bool> {
    let (cells, mut known, mut memo) = (&layer.cells, BTreeMap::new(), Memo::new(usize::MAX));
    let mut is_land = |cell: MapCell| {
        memo.get(cell, || *known.entry(cell.tile()).or_insert_with(|| map.is_land(layer, cell)))
    };
    let mut spans: Vec<_> = cells.all.iter().map(|&cell| is_land(cell)).collect();
    match &layer.paint {
        Paint::Stamps(stamps) => {
            let land = stamps.iter().filter(|stamp| is_land(stamp.cell));
            land.filter_map(|stamp| cells.index_at(stamp.corner)).for_each(|at| spans[at] = true);
        }
        Paint::Canvas(canvas) => {
            for at in (0..spans.len()).filter(|&at| cells.all[at] == MapCell::EMPTY) {
                let corner = cells.corner(cells.place(at)).map(|at| at as u32);
                let part = map.tiles.region(canvas.image, corner, cells.size);
                spans[at] = part.is_some_and(|part| map.covers(layer, part));
            }
        }
        Paint::Cells { .. } | Paint::Decals(_) => {}
    }
    spans
}

impl Model {
    /// The layer that makes `cell` dry, if that is water at the index `at` of the layer `water`.
    pub(crate) fn bridge_over(
        &self,
        edits: &Edits,
        water: usize,
        at: usize,
        cell: MapCell,
    ) -> Option<usize> {
        let layer = &self.layers[water];
        let tile = cell.tile().filter(|_| !layer.bridges.above.is_empty())?;
        if layer.blocks(&self.tiles, tile) != WATER || edits.hitboxes.contains_key(&tile) {
            return None;
        }
        // What the side file lists is no guess, so only a bridge that it lists too overrules it.
        let is_listed = layer.rule.listed.is_some()
            || self.tiles.known.get(&tile).is_some_and(|t| matches!(t.rule, TileRule::Listed(_)));
        let middle = layer.cells.middle(at);
        layer.bridges.above.iter().copied().find(|&index| {
            let higher = &self.layers[index];
            let spans = |at| match edits.cell(index, at) {
                Some(changed) => self.is_land(higher, changed),
                None => higher.bridges.spans[at],
            };
            (!is_listed || higher.bridges.listed.is_some())
                && higher.cells.index_at(middle).is_some_and(spans)
        })
    }

    /// Whether a cell of a layer holds a tile that is no water itself, and hides what is under it.
    fn is_land(&self, layer: &Layer, cell: MapCell) -> bool {
        cell.tile().is_some_and(|tile| {
            let known = self.tiles.known.get(&tile);
            let is_water = layer.blocks(&self.tiles, tile) == WATER
                || known
                    .is_some_and(|t| Marks::of(&[&t.class], &t.properties, self.version).deep());
            !is_water && self.tiles.picture(tile).is_some_and(|picture| self.covers(layer, picture))
        })
    }

    /// Whether at least half of a picture is opaque. On a listed bridge, any pixel will do.
    fn covers(&self, layer: &Layer, picture: Region) -> bool {
        let mut pixels = (0..picture.size[1]).flat_map(|y| self.tiles.row(picture, y));
        if layer.bridges.listed.is_some() {
            return pixels.any(|pixel| pixel.a > 0);
        }
        let opaque = pixels.filter(|pixel| u32::from(pixel.multiply(layer.tint).a) >= OPAQUE);
        2 * opaque.count() as u32 >= picture.size[0] * picture.size[1]
    }
}

impl Layer {
    /// Whether the cell at this index is water that a bridge makes dry, as the files have it.
    pub(crate) fn is_dry(&self, at: usize) -> bool {
        self.bridges.dry.binary_search(&(at as u32)).is_ok()
    }
}
