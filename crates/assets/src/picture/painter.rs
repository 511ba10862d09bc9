//! Paints layers onto one rectangle of the map.

use std::ops::Range;

use jostle_collide::{Angle, Fx, Rect, Vec2};
use jostle_draw::{Flip, Image};

use super::moment::{Moment, Patch};
use crate::map::placement::flipped;
use crate::map::{Decal, Layer, Paint, Placement, Stamp, to_vec2};

/// A pixel that is stretched or turned takes about so many times as long as one that is copied.
const SAMPLE_COST: u64 = 4;

pub(super) struct Painter<'a, 'm> {
    moment: &'a mut Moment<'m>,
    target: &'a mut Image,
    /// The target's top left on the map.
    origin: [i32; 2],
    /// While this is set, pixels are counted here instead of being painted.
    counted: Option<u64>,
}

impl<'a, 'm> Painter<'a, 'm> {
    pub(super) fn new(moment: &'a mut Moment<'m>, target: &'a mut Image, origin: [i32; 2]) -> Self {
        Self { moment, target, origin, counted: None }
    }

    /// How many pixels `paint` would paint, however many lie over each other.
    pub(super) fn count(mut self, paint: impl FnOnce(&mut Self)) -> u64 {
        self.counted = Some(0);
        paint(&mut self);
        self.counted.unwrap_or(0)
    }

    /// Counts these pixels, each so many times, if the painter only counts. Says whether it does.
    fn only_counts(&mut self, [columns, rows]: &[Range<i32>; 2], times: u64) -> bool {
        let pixels = columns.len() as u64 * rows.len() as u64;
        self.counted.as_mut().map(|count| *count += pixels * times).is_some()
    }

    /// Paints all of the layer with this index.
    pub(super) fn layer(&mut self, index: usize) {
        let layer = &self.moment.map.layers[index];
        match &layer.paint {
            Paint::Stamps(stamps) => {
                stamps.iter().for_each(|stamp| self.stamp(index, layer, stamp))
            }
            Paint::Decals(decals) => decals.iter().for_each(|decal| self.decal(layer, decal)),
            Paint::Cells { .. } | Paint::Canvas(_) => {}
        }
        self.cells(index, layer);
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
        for index in rows.flat_map(|row| columns.clone().map(move |at| row * cells.columns + at)) {
            if let Some(patch) = self.moment.cell(layer_index, index as usize) {
                self.patch(&patch);
            }
        }
    }

    fn stamp(&mut self, layer_index: usize, layer: &Layer, stamp: &Stamp) {
        let near = |axis: usize| {
            let reach = layer.cells.size[axis] as i32 + layer.overhang;
            (-reach..self.size()[axis] + reach).contains(&(stamp.corner[axis] - self.origin[axis]))
        };
        if near(0)
            && near(1)
            && let Some(patch) = self.moment.stamp(layer_index, stamp)
        {
            self.patch(&patch);
        }
    }

    pub(super) fn decal(&mut self, layer: &Layer, decal: &Decal) {
        let area = Rect::at(self.origin.into(), self.size().into());
        let shows = decal.repeat != [false; 2] || decal.placement.bounds().overlaps(area);
        if shows && let Some(patch) = self.moment.decal(layer, decal) {
            self.patch(&patch);
        }
    }

    pub(super) fn patch(&mut self, patch: &Patch) {
        let Placement { flip, frame, angle, pivot } = patch.placement;
        let own_size = frame.size() == to_vec2(flipped(patch.region.size, flip));
        let corner = pivot + frame.position() + Vec2::new(Fx::HALF, Fx::HALF);
        let is_halfway = |at: Fx| at == Fx::px(at.floor());
        let slips = (flip.x && is_halfway(corner.x)) || (flip.y && is_halfway(corner.y));
        if own_size && angle == Angle::ZERO && patch.repeat == [false; 2] && !slips {
            self.copy(patch, corner.floor());
        } else if frame.w > Fx::ZERO && frame.h > Fx::ZERO {
            self.sample(patch);
        }
    }

    /// The columns and rows of the target that a box on the map covers.
    fn covered(&self, corner: [i32; 2], size: [i32; 2], clip: Option<Rect>) -> [Range<i32>; 2] {
        [0, 1].map(|axis| {
            let start = corner[axis] - self.origin[axis];
            let open = self.open(axis, clip);
            start.max(open.start)..(start + size[axis]).min(open.end)
        })
    }

    /// The columns, or the rows, of the target that may be painted.
    fn open(&self, axis: usize, clip: Option<Rect>) -> Range<i32> {
        let Some(clip) = clip else { return 0..self.size()[axis] };
        let edge = |at: Vec2| (at + Vec2::px(1, 1) / 2).floor()[axis] - self.origin[axis];
        edge(clip.position()).max(0)..edge(clip.position() + clip.size()).min(self.size()[axis])
    }

    /// Paints a patch pixel for pixel.
    fn copy(&mut self, patch: &Patch, corner: [i32; 2]) {
        let (Patch { region, tint, blend, clip, .. }, flip) = (*patch, patch.placement.flip);
        let size = flipped(region.size, flip);
        let covered = self.covered(corner, size.map(|side| side as i32), clip);
        if self.only_counts(&covered, 1) || covered[0].is_empty() {
            return;
        }
        let [columns, rows] = covered;
        let (tiles, width) = (&self.moment.map.tiles, self.size()[0]);
        let [left, top] = [0, 1].map(|axis| corner[axis] - self.origin[axis]);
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

    /// Paints a patch that is stretched, turned or repeated: each pixel takes the nearest one.
    fn sample(&mut self, patch: &Patch) {
        let Patch { region, placement, tint, blend, repeat, clip } = *patch;
        let Placement { flip, frame, angle, pivot } = placement;
        let bounds = placement.bounds().grow(1);
        let covered = self.covered(bounds.position().floor(), bounds.size().floor(), clip);
        let spans = [0, 1].map(|a| if repeat[a] { self.open(a, clip) } else { covered[a].clone() });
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
                let color = self.moment.map.tiles.row(region, y)[x as usize];
                let index = (row * self.size()[0] + column) as usize;
                let below = &mut self.target.pixels_mut()[index];
                *below = blend.paint(color, tint, *below);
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
