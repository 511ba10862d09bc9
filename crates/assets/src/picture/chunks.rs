//! The baked picture of a level: squares that are painted as they come into view.

use std::ops::Range;
use std::sync::Arc;

use jostle_collide::{Rect, Vec2};
use jostle_draw::{Canvas, Color, Image};

use super::moment::Moment;
use super::painter::Painter;
use crate::map::{Depth, Edits, Model, Paint};

/// A chunk's width and height, in pixels.
const SIDE: i32 = 64;

/// What one call draws of a level, besides its props.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    UnderSprites,
    OverSprites,
    /// All of the layer with this index, even if it is hidden or sorted.
    Layer(usize),
}

impl Pass {
    fn paint(self, map: &Model, painter: &mut Painter) {
        if let Self::Layer(index) = self {
            return painter.layer(index);
        }
        for (index, layer) in map.layers.iter().enumerate() {
            if !layer.visible || (layer.depth == Depth::OverSprites) != (self == Self::OverSprites)
            {
                continue;
            }
            if let Paint::Decals(decals) = &layer.paint {
                let flat = decals.iter().filter(|decal| !map.is_prop(layer, decal));
                flat.for_each(|decal| painter.decal(layer, decal));
            } else if layer.depth != Depth::Sorted {
                painter.layer(index);
            }
        }
    }
}

/// The chunks of one pass.
///
/// The slots wrap round like a torus that is a little larger than the view. A chunk that scrolls in
/// takes the slot of one that scrolled out, so memory follows the screen and not the map.
#[derive(Default)]
pub(super) struct Chunks {
    slots: Vec<Chunk>,
    /// The slots' columns and rows.
    shape: [i32; 2],
    /// The edits that the chunks show. Clones of a level share chunks, and may differ in these.
    edits: Arc<Edits>,
}

#[derive(Clone)]
struct Chunk {
    /// The part of the map that it shows, if it is up to date.
    area: Option<Rect>,
    /// When its animated tiles look as they were painted.
    steady_ms: Range<u64>,
    image: Image,
    is_clear: bool,
}

impl Chunks {
    pub(super) fn draw(
        &mut self,
        (map, edits, shift): (&Model, &Arc<Edits>, Vec2),
        pass: Pass,
        screen: &mut Canvas,
        now_ms: u64,
    ) {
        self.make_room(screen.size());
        self.catch_up(map, edits);
        let (origin, size) = (map.bounds.position().floor(), map.bounds.size().floor());
        let view = screen.visible().translate(-map.bounds.position() - shift);
        let [columns, rows] = [(view.x, view.right(), size[0]), (view.y, view.bottom(), size[1])]
            .map(|(from, to, size)| {
                from.floor().max(0) / SIDE..(to.ceil().min(size) + SIDE - 1) / SIDE
            });

        for (column, row) in rows.flat_map(|row| columns.clone().map(move |at| (at, row))) {
            let slot = row % self.shape[1] * self.shape[0] + column % self.shape[0];
            let chunk = &mut self.slots[slot as usize];
            let corner = [origin[0] + column * SIDE, origin[1] + row * SIDE];
            let area = Rect::px(corner[0], corner[1], SIDE, SIDE);
            if chunk.area != Some(area) || !chunk.steady_ms.contains(&now_ms) {
                let behind = if pass == Pass::UnderSprites { map.background } else { Color::CLEAR };
                chunk.image.pixels_mut().fill(behind);
                let mut moment = Moment::new(map, edits, now_ms);
                pass.paint(map, &mut Painter::new(&mut moment, &mut chunk.image, corner));
                (chunk.area, chunk.steady_ms) = (Some(area), moment.steady_ms);
                chunk.trim([size[0] - column * SIDE, size[1] - row * SIDE]);
            }
            if !chunk.is_clear {
                screen.draw_image(&chunk.image, area.position() + shift);
            }
        }
    }

    fn make_room(&mut self, screen: Vec2) {
        let needed = screen.floor().map(|side| side / SIDE + 2);
        if needed[0] > self.shape[0] || needed[1] > self.shape[1] {
            self.shape = [0, 1].map(|axis| needed[axis].max(self.shape[axis]));
            let image = Image::new(SIDE as u32, SIDE as u32);
            let blank = Chunk { area: None, steady_ms: 0..0, image, is_clear: true };
            self.slots = vec![blank; (self.shape[0] * self.shape[1]) as usize];
        }
    }

    /// Forgets the chunks that look different under `edits`.
    fn catch_up(&mut self, map: &Model, edits: &Arc<Edits>) {
        if Arc::ptr_eq(&self.edits, edits) {
            return;
        }
        if edits.pictures != self.edits.pictures || edits.removed != self.edits.removed {
            self.slots.iter_mut().for_each(|chunk| chunk.area = None);
        }
        for (layer, index) in edits.cells_unlike(&self.edits) {
            let layer = &map.layers[layer];
            let Some(cell) = layer.cell_bounds(layer.cells.place(index).map(|at| at as i32)) else {
                continue;
            };
            // A tile that lies off the grid reaches into the next cell.
            let reach = cell.grow(cell.w.max(cell.h)).grow(layer.overhang);
            for chunk in &mut self.slots {
                chunk.area.take_if(|area| area.overlaps(reach));
            }
        }
        self.edits = edits.clone();
    }
}

impl Chunk {
    /// Clears whatever was painted past the map's edge, which is so far from the top left.
    fn trim(&mut self, [width, height]: [i32; 2]) {
        for (line, y) in self.image.pixels_mut().chunks_exact_mut(SIDE as usize).zip(0..) {
            line[if y < height { width.min(SIDE) as usize } else { 0 }..].fill(Color::CLEAR);
        }
        self.is_clear = self.image.pixels().iter().all(|pixel| pixel.a == 0);
    }
}
