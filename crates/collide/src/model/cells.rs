//! The tables behind a grid.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::{fmt, mem, slice};

use super::Floor;
use crate::geometry::{Bounds, EdgeTree, Placed};
use crate::math::xy;
use crate::reuse::{Shared, clone_fields};
use crate::{Cell, Error, Groups, Rect, Shape, Tile, Vec2, limits};

/// Clones share their cells in chunks of this many, so a change copies one chunk and not the grid.
const CHUNK: usize = 16_384;

/// A grid without its tag.
pub(crate) struct Cells {
    pub(crate) origin: [i32; 2],
    pub(crate) size: [i32; 2],
    /// For each axis, the factor and the shift that divide by `size`.
    inverse: [(u32, u32); 2],
    pub(crate) count: [i32; 2],
    /// The kind of each cell, row after row.
    chunks: Vec<Shared<[u16; CHUNK]>>,
    /// The sum of [`stamp`] over the cells, so that hashing does not read them all.
    digest: u64,
    /// Each kind's tile, and the edge tree of each of its shapes.
    tiles: Shared<Vec<(Tile, Vec<EdgeTree>)>>,
    /// The masks of each kind, and of some more that are empty.
    masks: Shared<[KindMasks]>,
    /// How each kind carries bodies, up to the last that is a floor.
    pub(crate) floors: Shared<Vec<Floor>>,
    /// The hitbox of a full tile.
    whole: Shape,
    /// How far any hitbox that was ever set reaches outside its cell.
    pub(crate) overhang: [i32; 2],
    /// The groups of every kind that was ever a sensor.
    pub(crate) sensed: Groups,
}

clone_fields!(Cells {
    origin,
    size,
    inverse,
    count,
    chunks,
    digest,
    tiles,
    masks,
    floors,
    whole,
    overhang,
    sensed
});

/// A kind's groups under each heading that applies to it, so that one `&` tells if a search wants it.
#[derive(Clone, Copy, Default)]
pub(crate) struct KindMasks {
    /// The kind has a hitbox, be it a solid or a sensor.
    pub(crate) any: Groups,
    /// Its hitbox is solid.
    pub(crate) solid: Groups,
    /// Its hitbox is solid, fills the cell and blocks on every side.
    pub(crate) full: Groups,
    /// It has a hitbox, but is not full.
    pub(crate) shaped: Groups,
}

static EMPTY: (Tile, Vec<EdgeTree>) = (Tile::empty(), Vec::new());

impl Cells {
    pub(crate) fn new(columns: u32, rows: u32, size: Vec2) -> Result<Self, Error> {
        limits::size("a cell's width", size.x)?;
        limits::size("a cell's height", size.y)?;
        let chunks = limits::cells(columns, rows, size)?.div_ceil(CHUNK);
        Ok(Self {
            origin: [0; 2],
            size: size.raw(),
            inverse: size.raw().map(|side| {
                let shift = 30 + (side as u32).next_power_of_two().ilog2();
                ((1u64 << shift).div_ceil(side as u64) as u32, shift)
            }),
            count: [columns as i32, rows as i32],
            chunks: alloc::vec![Shared::new([0; CHUNK]); chunks],
            digest: 0,
            tiles: Shared::default(),
            masks: Shared::default(),
            floors: Shared::default(),
            whole: Shape::Rect(Rect::at(Vec2::ZERO, size)),
            overhang: [0; 2],
            sensed: Groups::NONE,
        })
    }

    /// Checks the limits, once the grid has its place.
    pub(crate) fn check(&self) -> Result<(), Error> {
        limits::point(Vec2::from_raw(self.origin))?;
        let last =
            |k: usize| i64::from(self.origin[k]) + i64::from((self.count[k] - 1) * self.size[k]);
        limits::point(Vec2::saturate(xy(last)))
    }

    pub(crate) fn set_tile(&mut self, kind: u16, mut tile: Tile) -> Result<(), Error> {
        let mut overhang = self.overhang;
        for shape in tile.shapes.iter_mut().flatten() {
            shape.tidy()?;
            let bounds = Bounds::from(shape.bounds());
            overhang = xy(|k| overhang[k].max(-bounds.min[k]).max(bounds.max[k] - self.size[k]));
        }
        let reach = Vec2::from_raw(overhang);
        limits::distance("a hitbox's reach outside its cell", reach.x.max(reach.y))?;
        self.overhang = overhang;
        if tile.surface.sensor {
            self.sensed |= tile.surface.groups;
        }
        let only_if = |applies: bool, groups: Groups| if applies { groups } else { Groups::NONE };
        let any = only_if(!self.shapes(&tile).is_empty(), tile.surface.groups);
        let solid = only_if(!tile.surface.sensor, any);
        let full = only_if(tile.shapes.is_none() && tile.surface.one_way == Vec2::ZERO, solid);
        let trees = self.shapes(&tile).iter().map(EdgeTree::new).collect();

        let (kind, kinds) = (usize::from(kind), self.tiles.len().max(usize::from(kind) + 1));
        if self.masks.len() < kinds {
            self.masks =
                (0..kinds.next_power_of_two()).map(|kind| self.masks(kind as u16)).collect();
        }
        let (masks, tiles) = (Shared::make_mut(&mut self.masks), Shared::make_mut(&mut self.tiles));
        tiles.resize(kinds, EMPTY.clone());
        (masks[kind], tiles[kind]) =
            (KindMasks { any, solid, full, shaped: any & !full }, (tile, trees));
        Ok(())
    }

    pub(crate) fn set_floor(&mut self, kind: u16, floor: Floor) -> Result<(), Error> {
        limits::movement(floor.drift)?;
        let (kind, floors) = (usize::from(kind), Shared::make_mut(&mut self.floors));
        if floor.riders != Groups::NONE {
            floors.resize(floors.len().max(kind + 1), Floor::NONE);
            floors[kind] = floor;
        } else if let Some(old) = floors.get_mut(kind) {
            *old = Floor::NONE;
            // A move skips a grid whose list is empty.
            while floors.pop_if(|last| *last == Floor::NONE).is_some() {}
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn floor(&self, kind: u16) -> Floor {
        self.floors.get(usize::from(kind)).copied().unwrap_or(Floor::NONE)
    }

    /// The kinds that are floors, in order.
    pub(crate) fn floor_kinds(&self) -> impl Iterator<Item = (u16, Floor)> {
        (0..=u16::MAX).zip(self.floors.iter().copied()).filter(|(_, floor)| *floor != Floor::NONE)
    }

    pub(crate) fn set(&mut self, column: i32, row: i32, kind: u16) -> Result<(), Error> {
        let place = self.place([column, row]).ok_or(Error::NoSuchCell { column, row })?;
        let old = self.kind_at(place);
        if old != kind {
            Shared::make_mut(&mut self.chunks[place / CHUNK])[place % CHUNK] = kind;
            self.digest =
                self.digest.wrapping_sub(stamp(place, old)).wrapping_add(stamp(place, kind));
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn get(&self, at @ [column, row]: [i32; 2]) -> Option<Cell> {
        self.place(at).map(|place| Cell { column, row, kind: self.kind_at(place) })
    }

    /// The kind of the cell with this number, counted row after row. It is 0 past the end.
    #[inline(always)]
    pub(crate) fn kind_at(&self, place: usize) -> u16 {
        self.chunks.get(place / CHUNK).map_or(0, |chunk| chunk[place % CHUNK])
    }

    /// The kinds of four cells in reading order, from this column and row on. All must be in the grid.
    #[inline(always)]
    pub(crate) fn two_by_two(&self, [column, row]: [u32; 2]) -> [u16; 4] {
        let pair = |place: usize| match self.chunks[place / CHUNK][place % CHUNK..] {
            [first, second, ..] => [first, second],
            _ => [self.kind_at(place), self.kind_at(place + 1)],
        };
        let (columns, column) = (self.count[0] as u32 as usize, column as usize);
        let ([a, b], [c, d]) =
            (pair(row as usize * columns + column), pair((row as usize + 1) * columns + column));
        [a, b, c, d]
    }

    #[inline(always)]
    pub(crate) fn masks(&self, kind: u16) -> KindMasks {
        self.masks.get(usize::from(kind)).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn tile(&self, kind: u16) -> &Tile {
        &self.tiles.get(usize::from(kind)).unwrap_or(&EMPTY).0
    }

    /// The tile of each kind, up to the last that was given one.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.tiles.iter().map(|(tile, _)| tile)
    }

    /// The shapes of a cell's hitbox, where they stand.
    #[inline]
    pub(crate) fn hitbox(&self, cell: Cell) -> impl Iterator<Item = Placed<'_>> {
        let (tile, trees) = self.tiles.get(usize::from(cell.kind)).unwrap_or(&EMPTY);
        let offset = self.square(cell).min;
        self.shapes(tile).iter().zip(trees).map(move |(shape, edges)| Placed {
            shape,
            edges,
            offset,
        })
    }

    #[inline]
    fn shapes<'a>(&'a self, tile: &'a Tile) -> &'a [Shape] {
        tile.shapes.as_deref().unwrap_or(slice::from_ref(&self.whole))
    }

    /// The box that all hitboxes of the grid are in.
    pub(crate) fn bounds(&self) -> Bounds {
        let max = xy(|k| self.origin[k] + self.count[k] * self.size[k]);
        Bounds { min: self.origin, max }.grow(self.overhang)
    }

    /// The square that a cell covers.
    #[inline]
    pub(crate) fn square(&self, cell: Cell) -> Bounds {
        let at = [cell.column, cell.row];
        let min = xy(|k| self.origin[k] + at[k] * self.size[k]);
        Bounds { min, max: xy(|k| min[k] + self.size[k]) }
    }

    /// The column or row that holds this coordinate. Before the grid, that is -1.
    #[inline(always)]
    pub(crate) fn line_at(&self, axis: usize, coordinate: i32) -> i32 {
        let offset = coordinate - self.origin[axis];
        self.split(axis, offset).0 as i32 | offset >> 31
    }

    /// How many whole cells an offset from the origin is, and how many subpixels are left over.
    /// An offset below 0 gives a cell past the end of the grid.
    #[inline(always)]
    pub(crate) fn split(&self, axis: usize, offset: i32) -> (u32, u32) {
        let (offset, (factor, shift)) = (offset as u32, self.inverse[axis]);
        let cells = ((u64::from(offset) * u64::from(factor)) >> shift) as u32;
        (cells, offset.wrapping_sub(cells.wrapping_mul(self.size[axis] as u32)))
    }

    /// Visits, row by row, the cells whose squares touch `area` and whose kinds are `wanted`.
    ///
    /// Which those are is as good as random, so they are picked in batches, with no branch on each.
    #[inline(always)]
    pub(crate) fn touching(
        &self,
        area: Bounds,
        wanted: impl Fn(u16) -> bool,
        mut visit: impl FnMut(Cell),
    ) {
        const BATCH: usize = 4;
        let first = xy(|k| self.line_at(k, area.min[k] - 1).max(0) as usize);
        let end = xy(|k| (self.line_at(k, area.max[k]) + 1).min(self.count[k]).max(0) as usize);
        let (mut found, mut count, [mut column, mut row]) = ([(0, 0, 0); 2 * BATCH], 0, first);
        while row < end[1] && first[0] < end[0] {
            let place = row * self.count[0] as usize + column;
            let run = &self.chunks[place / CHUNK][place % CHUNK..];
            for &kind in run.iter().take((end[0] - column).min(BATCH)) {
                found[count % (2 * BATCH)] = (column as i32, row as i32, kind);
                (count, column) = (count + usize::from(wanted(kind)), column + 1);
            }
            if column == end[0] {
                (column, row) = (first[0], row + 1);
            }
            if count > BATCH || row == end[1] {
                found[..mem::take(&mut count)]
                    .iter()
                    .for_each(|&(column, row, kind)| visit(Cell { column, row, kind }));
            }
        }
    }

    #[inline(always)]
    fn place(&self, at: [i32; 2]) -> Option<usize> {
        let inside = |k: usize| (at[k] as u32) < self.count[k] as u32;
        (inside(0) && inside(1)).then(|| (at[1] * self.count[0] + at[0]) as usize)
    }
}

/// A well-mixed number for a kind at a place, and 0 for kind 0.
fn stamp(place: usize, kind: u16) -> u64 {
    let mix = |x: u64| (x ^ x >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    if kind == 0 { 0 } else { mix(mix(mix((place as u64) << 16 | u64::from(kind)))) }
}

impl Hash for Cells {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.origin, self.size, self.count].map(Vec2::from_raw).hash(state);
        self.digest.hash(state);
        for (tile, kind) in self.tiles().zip(0u32..).filter(|(tile, _)| **tile != EMPTY.0) {
            (kind, tile).hash(state);
        }
        self.floor_kinds().for_each(|floor| floor.hash(state));
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [origin, size] = [self.origin, self.size].map(Vec2::from_raw);
        write!(f, "{:?} cells of {size:?} at {origin:?}", self.count)
    }
}
