//! What each cell, stamp and decal of a map shows at one moment.

use std::ops::Range;

use jostle_collide::{Fx, Rect, Vec2};
use jostle_draw::{Color, Flip};

use crate::map::placement::flipped;
use crate::map::{
    Art, Blend, Decal, Edits, Layer, MapCell, Model, Paint, Placement, Region, Stamp, to_vec2,
};

/// A map, with a game's changes, at one time of its animations.
pub(crate) struct Moment<'a> {
    pub(super) map: &'a Model,
    pub(super) edits: &'a Edits,
    now_ms: u64,
    /// The time round `now_ms` in which no animated tile that was looked at changes.
    pub(super) steady_ms: Range<u64>,
}

/// A part of one of the map's images, and where and how it is painted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Patch {
    pub(super) region: Region,
    pub(super) placement: Placement,
    pub(super) tint: Color,
    pub(super) blend: Blend,
    /// Whether it repeats without end, across and down.
    pub(super) repeat: [bool; 2],
    /// The part of the map outside which none of it shows.
    pub(super) clip: Option<Rect>,
}

impl Patch {
    fn new(layer: &Layer, region: Region, placement: Placement, opacity: u8) -> Self {
        let tint = layer.tint.multiply(Color::WHITE.alpha(opacity));
        Self { region, placement, tint, blend: layer.blend, repeat: [false; 2], clip: None }
    }

    /// A region at its own size, with its top left at a pixel.
    fn at(layer: &Layer, region: Region, corner: [i32; 2], flip: Flip, opacity: u8) -> Self {
        let frame = Rect::at(Vec2::from(corner), to_vec2(flipped(region.size, flip)));
        Self::new(layer, region, Placement::on(frame, flip), opacity)
    }

    /// The whole pixels that it may paint, unless it repeats without a clip.
    pub(super) fn area(&self) -> Rect {
        whole_pixels(self.clip.unwrap_or_else(|| self.placement.bounds()))
    }

    /// The same patch with the top left of its [area](Self::area) at the origin. Patches that look
    /// alike are equal then.
    pub(super) fn at_origin(self) -> Self {
        let (by, Placement { frame, pivot, angle, .. }) = (-self.area().position(), self.placement);
        let placement = match angle == Default::default() {
            true => Placement::on(frame.translate(pivot + by), self.placement.flip),
            false => Placement { pivot: pivot + by, ..self.placement },
        };
        Self { placement, clip: self.clip.map(|clip| clip.translate(by)), ..self }
    }
}

/// The smallest box of whole pixels that holds `rect`.
pub(super) fn whole_pixels(rect: Rect) -> Rect {
    let ([x, y], [right, bottom]) =
        (rect.position().floor(), [rect.right(), rect.bottom()].map(Fx::ceil));
    Rect::px(x, y, right - x, bottom - y)
}

impl<'a> Moment<'a> {
    pub(crate) fn new(map: &'a Model, edits: &'a Edits, now_ms: u64) -> Self {
        Self { map, edits, now_ms, steady_ms: 0..u64::MAX }
    }

    /// What the cell at an index shows. On a layer of stamps, only a changed cell shows anything.
    pub(super) fn cell(&mut self, layer_index: usize, index: usize) -> Option<Patch> {
        let (layer, edited) = (&self.map.layers[layer_index], self.edits.cell(layer_index, index));
        let (cells, place) = (&layer.cells, layer.cells.place(index));
        let (cell, corner) = (edited.unwrap_or(cells.all[index]), cells.corner(place));
        match layer.paint {
            Paint::Canvas(canvas) if edited.is_none() && !self.looks_changed(cell) => {
                let on_canvas = [place[0] * cells.size[0], place[1] * cells.size[1]];
                let part = self.map.tiles.region(canvas.image, on_canvas, cells.size)?;
                Some(Patch::at(layer, part, corner, Flip::NONE, 255))
            }
            Paint::Stamps(_) => self.stamped(layer, &Stamp { cell: edited?, corner, opacity: 255 }),
            _ => {
                let (tile, region) = self.shown(cell.tile()?)?;
                let placed = Placement::in_cell(&self.map.tiles, tile, cell.flip(), cells.size);
                Some(Patch::new(layer, region, Placement { pivot: corner.into(), ..placed }, 255))
            }
        }
    }

    /// What a stamp shows, unless the game has changed its cell.
    pub(super) fn stamp(&mut self, layer_index: usize, stamp: &Stamp) -> Option<Patch> {
        let layer = &self.map.layers[layer_index];
        match layer.cells.index_at(stamp.corner).and_then(|at| self.edits.cell(layer_index, at)) {
            Some(_) => None,
            None => self.stamped(layer, stamp),
        }
    }

    /// What a decal shows, unless the game has removed its object.
    pub(super) fn decal(&mut self, layer: &Layer, decal: &Decal) -> Option<Patch> {
        if decal.object.is_some_and(|object| self.edits.removed.contains(&object)) {
            return None;
        }
        let region = match decal.art {
            Art::Region(region) => region,
            Art::Tile(tile) => self.shown(tile)?.1,
        };
        let Decal { placement, opacity, repeat, clip, .. } = *decal;
        Some(Patch { repeat, clip, ..Patch::new(layer, region, placement, opacity) })
    }

    fn stamped(&mut self, layer: &Layer, stamp: &Stamp) -> Option<Patch> {
        let (_, region) = self.shown(stamp.cell.tile()?)?;
        let corner = [0, 1].map(|axis| stamp.corner[axis] + layer.stamp_shift[axis]);
        Some(Patch::at(layer, region, corner, stamp.cell.flip(), stamp.opacity))
    }

    /// Whether a cell's tile is animated, or the game gave it another picture.
    fn looks_changed(&self, cell: MapCell) -> bool {
        cell.tile().is_some_and(|tile| {
            let animated = self.map.tiles.known.get(&tile).is_some_and(|t| !t.frames.is_empty());
            animated || self.edits.picture(tile) != tile
        })
    }

    /// The tile that shows now in place of `tile`, and its picture.
    fn shown(&mut self, tile: u32) -> Option<(u32, Region)> {
        let mut tile = self.edits.picture(tile);
        let frames = self.map.tiles.known.get(&tile).map_or(&[][..], |tile| &tile.frames);
        if let Some(&(_, length @ 1..)) = frames.last() {
            let lap = self.now_ms - self.now_ms % length;
            let index = frames.partition_point(|&(_, end)| lap + end <= self.now_ms);
            let start = frames[..index].last().map_or(0, |&(_, end)| end);
            let Range { start: since, end: until } = self.steady_ms;
            self.steady_ms = since.max(lap + start)..until.min(lap + frames[index].1);
            tile = frames[index].0;
        }
        Some((tile, self.map.tiles.picture(tile)?))
    }
}
