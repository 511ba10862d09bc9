//! Paints layers onto one rectangle of the map.

use std::ops::Range;

use jostle_collide::{Angle, Fx, Rect, Vec2};
use jostle_draw::{Color, Flip, Image};

use crate::map::placement::flipped;
use crate::map::{
    Art, Blend, Decal, Edits, Layer, MapCell, Model, Paint, Placement, Region, Stamp, to_vec2,
};

/// A pixel that is stretched or turned takes about so many times as long as one that is copied.
const SAMPLE_COST: u64 = 4;

pub(crate) struct Painter<'a> {
    map: &'a Model,
    edits: &'a Edits,
    target: &'a mut Image,
    /// The target's top left on the map.
    origin: [i32; 2],
    now_ms: u64,
    /// The time round `now_ms` in which no animated tile that was painted changes.
    pub(crate) steady_ms: Range<u64>,
    tint: Color,
    blend: Blend,
    /// The part of the map outside which the current decal does not show.
    clip: Option<Rect>,
    /// While this is set, pixels are counted here instead of being painted.
    counted: Option<u64>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(
        map: &'a Model,
        edits: &'a Edits,
        target: &'a mut Image,
        origin: [i32; 2],
        now_ms: u64,
    ) -> Self {
        let (tint, blend, clip, counted) = (Color::WHITE, Blend::Normal, None, None);
        Self {
            map,
            edits,
            target,
            origin,
            now_ms,
            steady_ms: 0..u64::MAX,
            tint,
            blend,
            clip,
            counted,
        }
    }

    /// How many pixels [`layers`](Self::layers) would paint, however many lie over each other.
    pub(crate) fn count(mut self, wanted: impl Fn(&Layer) -> bool) -> u64 {
        self.counted = Some(0);
        self.layers(wanted);
        self.counted.unwrap_or(0)
    }

    /// Counts these pixels, each so many times, if the painter only counts. Says whether it does.
    fn only_counts(&mut self, [columns, rows]: &[Range<i32>; 2], times: u64) -> bool {
        let pixels = columns.len() as u64 * rows.len() as u64;
        self.counted.as_mut().map(|count| *count += pixels * times).is_some()
    }

    /// Paints the visible layers that are `wanted`, from the bottom up.
    pub(crate) fn layers(&mut self, wanted: impl Fn(&Layer) -> bool) {
        for (index, layer) in self.map.layers.iter().enumerate() {
            if !layer.visible || !wanted(layer) {
                continue;
            }
            self.blend = layer.blend;
            match &layer.paint {
                Paint::Stamps(stamps) => stamps.iter().for_each(|s| self.stamp(index, layer, s)),
                Paint::Decals(decals) => decals.iter().for_each(|decal| self.decal(layer, decal)),
                Paint::Cells { .. } | Paint::Canvas(_) => {}
            }
            (self.tint, self.clip) = (layer.tint, None);
            self.cells(index, layer);
        }
    }

    fn size(&self) -> [i32; 2] {
        [self.target.width() as i32, self.target.height() as i32]
    }

    fn cells(&mut self, layer_index: usize, layer: &Layer) {
        let cells = &layer.cells;
        if cells.all.is_empty() {
            return;
        }
        let backward =
            if let Paint::Cells { backward } = layer.paint { backward } else { [false; 2] };
        let [columns, rows] = [(0, cells.columns), (1, cells.rows)].map(|(axis, count)| {
            let start = self.origin[axis] - cells.origin[axis] - layer.overhang;
            let end = start + self.size()[axis] + 2 * layer.overhang;
            let first = start.max(0) as u32 / cells.size[axis];
            let past = (end.max(0) as u32).div_ceil(cells.size[axis]).min(count);
            (first..past).map(move |at| if backward[axis] { first + past - 1 - at } else { at })
        });
        for place in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            let index = (place[1] * cells.columns + place[0]) as usize;
            let edited = self.edits.cell(layer_index, index);
            let cell = edited.unwrap_or(cells.all[index]);
            let [x, y] = cells.corner(place);
            match layer.paint {
                Paint::Canvas(canvas) if edited.is_none() && !self.looks_changed(cell) => {
                    let corner = [place[0] * cells.size[0], place[1] * cells.size[1]];
                    if let Some(part) = self.map.tiles.region(canvas.image, corner, cells.size) {
                        self.copy(part, [x, y], Flip::NONE);
                    }
                }
                Paint::Stamps(_) if edited.is_none() => {}
                Paint::Stamps(_) => self.stamp_at(layer, cell, [x, y]),
                _ => {
                    let Some((tile, region)) = cell.tile().and_then(|t| self.shown(t)) else {
                        continue;
                    };
                    let placed = Placement::in_cell(&self.map.tiles, tile, cell.flip(), cells.size);
                    self.place(region, Placement { pivot: Vec2::px(x, y), ..placed }, [false; 2]);
                }
            }
        }
    }

    /// Whether a cell's tile is animated, or the game gave it another picture.
    fn looks_changed(&self, cell: MapCell) -> bool {
        cell.tile().is_some_and(|tile| {
            let animated = self.map.tiles.known.get(&tile).is_some_and(|t| !t.frames.is_empty());
            animated || self.edits.picture(tile) != tile
        })
    }

    fn stamp(&mut self, layer_index: usize, layer: &Layer, stamp: &Stamp) {
        let near = |axis: usize| {
            let reach = layer.cells.size[axis] as i32 + layer.overhang;
            (-reach..self.size()[axis] + reach).contains(&(stamp.corner[axis] - self.origin[axis]))
        };
        let replaced = |index| self.edits.cell(layer_index, index).is_some();
        if !near(0) || !near(1) || layer.cells.index_at(stamp.corner).is_some_and(replaced) {
            return;
        }
        self.tint = layer.tint.multiply(Color::WHITE.alpha(stamp.opacity));
        self.stamp_at(layer, stamp.cell, stamp.corner);
    }

    fn stamp_at(&mut self, layer: &Layer, cell: MapCell, corner: [i32; 2]) {
        if let Some((_, region)) = cell.tile().and_then(|tile| self.shown(tile)) {
            let corner = [0, 1].map(|axis| corner[axis] + layer.stamp_shift[axis]);
            self.copy(region, corner, cell.flip());
        }
    }

    fn decal(&mut self, layer: &Layer, decal: &Decal) {
        let [x, y] = self.origin;
        let area = Rect::px(x, y, self.size()[0], self.size()[1]);
        let shows = decal.repeat != [false; 2] || decal.placement.bounds().overlaps(area);
        if !shows || decal.object.is_some_and(|object| self.edits.removed.contains(&object)) {
            return;
        }
        let region = match decal.art {
            Art::Region(region) => Some(region),
            Art::Tile(tile) => self.shown(tile).map(|(_, region)| region),
        };
        if let Some(region) = region {
            self.tint = layer.tint.multiply(Color::WHITE.alpha(decal.opacity));
            self.clip = decal.clip;
            self.place(region, decal.placement, decal.repeat);
        }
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

    fn place(&mut self, region: Region, placement: Placement, repeat: [bool; 2]) {
        let Placement { flip, frame, angle, pivot } = placement;
        let own_size = frame.size() == to_vec2(flipped(region.size, flip));
        let corner = pivot + frame.position() + Vec2::new(Fx::HALF, Fx::HALF);
        let is_halfway = |at: Fx| at == Fx::px(at.floor());
        let slips = (flip.x && is_halfway(corner.x)) || (flip.y && is_halfway(corner.y));
        if own_size && angle == Angle::ZERO && repeat == [false; 2] && !slips {
            self.copy(region, corner.floor(), flip);
        } else if frame.w > Fx::ZERO && frame.h > Fx::ZERO {
            self.sample(region, placement, repeat);
        }
    }

    /// The columns and rows of the target that a box on the map covers.
    fn covered(&self, corner: [i32; 2], size: [i32; 2]) -> [Range<i32>; 2] {
        [0, 1].map(|axis| {
            let start = corner[axis] - self.origin[axis];
            let open = self.open(axis);
            start.max(open.start)..(start + size[axis]).min(open.end)
        })
    }

    /// The columns, or the rows, of the target that may be painted.
    fn open(&self, axis: usize) -> Range<i32> {
        let Some(clip) = self.clip else { return 0..self.size()[axis] };
        let edge = |at: Vec2| (at + Vec2::px(1, 1) / 2).floor()[axis] - self.origin[axis];
        edge(clip.position()).max(0)..edge(clip.position() + clip.size()).min(self.size()[axis])
    }

    /// Paints a region pixel for pixel.
    fn copy(&mut self, region: Region, corner: [i32; 2], flip: Flip) {
        let size = flipped(region.size, flip);
        let covered = self.covered(corner, size.map(|side| side as i32));
        if self.only_counts(&covered, 1) || covered[0].is_empty() {
            return;
        }
        let [columns, rows] = covered;
        let (tiles, width) = (&self.map.tiles, self.size()[0]);
        let [left, top] = [0, 1].map(|axis| corner[axis] - self.origin[axis]);
        let (tint, blend) = (self.tint, self.blend);
        for row in rows {
            let line = &mut self.target.pixels_mut()[(row * width + columns.start) as usize..];
            let (x, y) = ((columns.start - left) as u32, (row - top) as u32);
            let line = line[..columns.len()].iter_mut();
            if flip == Flip::NONE {
                let from = &tiles.row(region, y)[x as usize..];
                line.zip(from)
                    .for_each(|(below, color)| *below = blend.paint(*color, tint, *below));
            } else {
                for (below, x) in line.zip(x..) {
                    let [x, y] = unflipped([x, y], size, flip);
                    *below = blend.paint(tiles.row(region, y)[x as usize], tint, *below);
                }
            }
        }
    }

    /// Paints a region that is stretched, turned or repeated: each pixel takes the nearest one.
    fn sample(&mut self, region: Region, placement: Placement, repeat: [bool; 2]) {
        let Placement { flip, frame, angle, pivot } = placement;
        let bounds = placement.bounds().grow(1);
        let covered = self.covered(bounds.position().floor(), bounds.size().floor());
        let spans = [0, 1].map(|a| if repeat[a] { self.open(a) } else { covered[a].clone() });
        if self.only_counts(&spans, SAMPLE_COST) {
            return;
        }
        let ([columns, rows], size) = (spans, flipped(region.size, flip));
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |at| (at, row))) {
            let middle =
                Vec2::px(self.origin[0] + column, self.origin[1] + row) + Vec2::px(1, 1) / 2;
            let inside = (middle - pivot).rotate(-angle) - frame.position();
            let along = |axis: usize, at: Fx, length: Fx| {
                // As in Tiled, a middle that lies just on an edge belongs to what comes before
                // it, but in a mirrored picture it takes the colour that comes after.
                let (at, length) = (i64::from(at.raw()) - 1, i64::from(length.raw()));
                let at = if repeat[axis] { at.rem_euclid(length) } else { at };
                let pixel =
                    (at + i64::from([flip.x, flip.y][axis])) * i64::from(size[axis]) / length;
                (0..length).contains(&at).then(|| (pixel as u32).min(size[axis] - 1))
            };
            if let (Some(x), Some(y)) = (along(0, inside.x, frame.w), along(1, inside.y, frame.h)) {
                let [x, y] = unflipped([x, y], size, flip);
                let color = self.map.tiles.row(region, y)[x as usize];
                let index = (row * self.size()[0] + column) as usize;
                let below = &mut self.target.pixels_mut()[index];
                *below = self.blend.paint(color, self.tint, *below);
            }
        }
    }
}

/// The pixel of a picture that shows at `[x, y]` once it is flipped to this size.
#[inline]
pub(crate) fn unflipped([x, y]: [u32; 2], [width, height]: [u32; 2], flip: Flip) -> [u32; 2] {
    let x = if flip.x { width - 1 - x } else { x };
    let y = if flip.y { height - 1 - y } else { y };
    flipped([x, y], flip)
}
