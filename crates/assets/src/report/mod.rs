//! What was read from a map, what blocks and why, and what looks wrong.

mod reach;

use std::collections::BTreeMap;

use jostle_collide::{Groups, Rect, Vec2};

use crate::error::quote;
use crate::map::{Depth, Guess, Memo, Model};
use crate::rules::Start;
use crate::{BlockRule, Layer, LayerKind, Level, Map, MapCell, Movement, Object};

/// What `jostle check` says of a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapReport {
    /// The kind of file, such as `tiled` or `pyxel-json`.
    pub format: &'static str,
    /// The columns and rows that the file states.
    pub size: [u32; 2],
    /// The index of this level in [`Map::levels`].
    pub level: usize,
    /// The layers, from bottom to top. An LDtk IntGrid layer is here twice: for its values, then
    /// for its tiles.
    pub layers: Vec<LayerReport>,
    /// The rule that decided what blocks.
    pub rule: BlockRule,
    /// The cells that stop a walker, each counted once however many layers block there.
    pub blocked_tiles: usize,
    /// The objects that stop a walker.
    pub blocked_objects: usize,
    /// The middle of where a walker starts, if there is room anywhere.
    pub start: Option<Vec2>,
    /// Where the start comes from, in words.
    pub start_reason: String,
    /// What the rules took the map to mean, where they may be wrong.
    pub guesses: Vec<Guess>,
    /// What looks wrong, and what to do about it.
    pub warnings: Vec<String>,
}

/// What `jostle check` says of one layer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LayerReport {
    /// Its index in [`Map::layers`].
    pub index: usize,
    /// How many of its cells are filled, or how many objects it has.
    pub filled: usize,
    /// How many of those stop a walker.
    pub blocking: usize,
    /// How many of those are water, which a swimmer crosses.
    pub water: usize,
    /// Why they block, in words. It is empty if none does.
    pub reason: &'static str,
    /// How many of its cells or objects have a drift, as conveyors do.
    pub drifting: usize,
}

impl Map {
    /// Looks the whole map over. On a large map this takes about as long as reading it.
    pub fn report(&self) -> MapReport {
        let map = &*self.0;
        // Layers with cells of one size share their columns and rows.
        let mut blocked = BTreeMap::<_, Vec<Vec<bool>>>::new();
        let mut layers: Vec<_> = (map.layers.iter().enumerate())
            .map(|(index, layer)| {
                count_cells(map, index, blocked.entry(layer.cells.size).or_default())
            })
            .collect();
        for object in &map.objects {
            object.layer.inspect(|&layer| layers[layer].count(object.blocks, object.drift));
        }
        layers.retain(|layer| map.layers[layer.index].depth != Depth::Backdrop);
        for report in layers.iter_mut().filter(|report| report.blocking > 0) {
            report.reason = reason(map, &map.layers[report.index], report);
        }

        let blocked_tiles = blocked.values().flatten().flatten().filter(|&&cell| cell).count();
        let blocked_objects =
            map.objects.iter().filter(|object| stops_walker(object.blocks)).count();
        let (mut warnings, mut guesses) = (map.warnings.clone(), map.guesses.clone());
        if blocked_tiles + blocked_objects == 0 {
            warnings.push(format!(
                "nothing blocks but the map's edge: put walls on a layer called \"collision\", \
                 or mark them in {}",
                map.path.with_extension("jostle.toml").file_name().unwrap_or_default().display()
            ));
        }
        let (start, start_reason) = check_start(self, &mut warnings, &mut guesses);
        let Model { format, size, level, rule, .. } = *map;
        MapReport {
            format,
            size,
            level,
            layers,
            rule,
            blocked_tiles,
            blocked_objects,
            start,
            start_reason,
            guesses,
            warnings,
        }
    }
}

fn stops_walker(groups: Groups) -> bool {
    groups.intersects(Movement::Walk.group())
}

impl LayerReport {
    fn count(&mut self, blocks: Groups, drift: Vec2) {
        self.drifting += usize::from(drift != Vec2::ZERO);
        self.filled += 1;
        self.blocking += usize::from(stops_walker(blocks));
        self.water += usize::from(blocks == Movement::Walk.group());
    }
}

/// Counts a layer's cells, and notes in `blocked`, by row and column, those that stop a walker.
fn count_cells(map: &Model, index: usize, blocked: &mut Vec<Vec<bool>>) -> LayerReport {
    let layer = &map.layers[index];
    let mut report =
        LayerReport { index, filled: 0, blocking: 0, water: 0, reason: "", drifting: 0 };
    let (columns, mut memo) = (layer.cells.columns as usize, Memo::new(layer.cells.all.len()));
    blocked.resize(blocked.len().max(layer.cells.rows as usize), Vec::new());
    for (y, (row, blocked)) in layer.cells.all.chunks(columns.max(1)).zip(blocked).enumerate() {
        blocked.resize(blocked.len().max(columns), false);
        let cells = row.iter().zip(blocked).zip(y * columns..);
        for ((&cell, blocked), at) in cells.filter(|((cell, _), _)| **cell != MapCell::EMPTY) {
            let blocks = || cell.tile().map_or(Groups::NONE, |tile| layer.blocks(&map.tiles, tile));
            let found = memo.get(cell, || (blocks(), map.drift(layer, cell)));
            let (groups, drift) = if layer.is_dry(at) { Default::default() } else { found };
            report.count(groups, drift);
            *blocked |= stops_walker(groups);
        }
    }
    report
}

fn reason(map: &Model, layer: &Layer, report: &LayerReport) -> &'static str {
    let by_name = layer.rule.blocks != Groups::NONE;
    let is_spared =
        |object: &Object| object.layer == Some(report.index) && !stops_walker(object.blocks);
    let is_named_here =
        |object: &Object| object.layer == Some(report.index) && object.marks(map.version).named();
    let by_own_names =
        || map.objects.iter().any(is_named_here) && map.objects.iter().any(is_spared);
    match layer.kind {
        _ if layer.rule.listed.is_some() && by_name => "the side file lists the layer",
        _ if map.rule == BlockRule::SideFile => "the side file lists their tiles",
        _ if report.water == report.blocking => "they are marked as water",
        _ if layer.marks(map.version).solid_property => "a property of the layer",
        LayerKind::Objects if !by_name || by_own_names() => "their own marks",
        _ if by_name => "the layer's name",
        LayerKind::Values => "the names of their values",
        _ => "properties or shapes on their tiles",
    }
}

/// Finds the start, and warns if it is blocked, or if objects cannot be reached from it.
fn check_start(
    map: &Map,
    warnings: &mut Vec<String>,
    guesses: &mut Vec<Guess>,
) -> (Option<Vec2>, String) {
    let (level, stated): (Level, _) = (Level::new(map), Start::of(&map.0));
    let probe = stated.place(map.tile_size() / 2);
    let mut reason = match stated {
        Start::Corner(_) => "the side file's start".into(),
        Start::Object(object) => format!("the object {}", label(object)),
        Start::Layer(layer, _) => format!("the layer {}", quote(&layer.name)),
        Start::Middle(_) => "the largest open area, as near the middle as it comes".into(),
    };
    let place = level.start_place(probe.size(), Movement::Walk);
    let start = place.map(Rect::center);
    if let Some(Rect { x, y, .. }) = place.filter(|_| stated.is_guess()) {
        let claim = format!("the start is {reason}");
        guesses.push(Guess { claim, overrule: format!("start = [{x}, {y}]") });
    }
    // Only the very spot counts: a start that merely brushes a wall is moved aside unnoticed.
    let spot = Rect::centered(probe.center(), Vec2::px(1, 1) / 8);
    let fault = match stated {
        _ if start.is_none() => Some("has no room: everything on the map blocks a walker"),
        Start::Middle(_) => None,
        _ if level.is_free(probe, Movement::Walk) || level.is_free(spot, Movement::Walk) => None,
        _ if !map.bounds().overlaps(spot) => Some("lies outside the map: move it onto free ground"),
        _ if level.is_free(spot, Movement::Swim) => {
            Some("is inside water: move it onto free ground")
        }
        _ => Some("is inside a wall: move it onto free ground"),
    };
    if let Some(fault) = fault {
        let at = stated.place(Vec2::ZERO);
        warnings.push(format!("the start at {}, {} {fault}", at.x, at.y));
        reason = format!("the free place nearest {reason}");
    }
    if let Some(start) = start {
        reach::warn_of_unreachable(&level, start, warnings);
    }
    (start, reason)
}

fn label(object: &Object) -> String {
    quote(if object.name.is_empty() { &object.class } else { &object.name })
}
