#[cfg(not(target_has_atomic = "ptr"))]
use alloc::rc::Rc as Shared;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc as Shared;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::{fmt, iter, slice};

use crate::geometry::Bounds;
use crate::math::xy;
use crate::{Cell, Error, Groups, Rect, Shape, Tile, Vec2, limits};

/// Tiles in rows and columns, ready for [`World::add_grid`](crate::World::add_grid).
///
/// A cell holds the number of a kind of tile, and a [`Tile`] says what that kind blocks. Every cell
/// starts as kind 0, and every kind as [`Tile::empty`]. Outside the grid is free.
///
/// ```
/// use jostle_collide::{Grid, Tile};
///
/// const ROCK: u16 = 1;
/// let mut grid = Grid::new(20, 12, [16, 16])?;
/// grid.set_tile(ROCK, Tile::full())?;
/// grid.set_cell(3, 2, ROCK)?;
/// # Ok::<(), jostle_collide::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Grid<T = ()> {
    pub(crate) cells: Cells,
    pub(crate) tag: T,
}

impl Grid {
    /// A grid with cells of this size, and its top left corner at the origin.
    pub fn new(columns: u32, rows: u32, cell_size: impl Into<Vec2>) -> Result<Self, Error> {
        let size = cell_size.into();
        limits::size("a cell's width", size.x)?;
        limits::size("a cell's height", size.y)?;
        let cells = Cells {
            origin: [0; 2],
            size: size.raw(),
            shifts: size
                .raw()
                .iter()
                .all(|side| side.count_ones() == 1)
                .then(|| size.raw().map(i32::ilog2)),
            inverse: size.raw().map(|side| {
                let shift = 30 + (side as u32).next_power_of_two().ilog2();
                ((1u64 << shift).div_ceil(side as u64) as u32, shift)
            }),
            count: [columns as i32, rows as i32],
            kinds: iter::repeat_n(0, limits::cells(columns, rows, size)?).collect(),
            digest: 0,
            tiles: Shared::default(),
            blocks: Shared::default(),
            whole: Shape::Rect(Rect::at(Vec2::ZERO, size)),
            overhang: [0; 2],
            is_tame: false,
            sensed: Groups::NONE,
        };
        Ok(Self { cells, tag: () })
    }
}

impl<T> Grid<T> {
    /// Puts its top left corner here.
    pub fn at(mut self, origin: impl Into<Vec2>) -> Self {
        self.cells.origin = origin.into().raw();
        self
    }

    /// Gives it a value of your own, which comes back in events and from queries.
    pub fn tag<U>(self, tag: U) -> Grid<U> {
        Grid { cells: self.cells, tag }
    }

    /// Says what a kind of tile blocks, in every cell that shows it.
    pub fn set_tile(&mut self, kind: u16, tile: Tile) -> Result<(), Error> {
        self.cells.set_tile(kind, tile)
    }

    /// Makes a cell show a kind of tile.
    pub fn set_cell(&mut self, column: i32, row: i32, kind: u16) -> Result<(), Error> {
        self.cells.set(column, row, kind)
    }
}

/// A grid without its tag. A clone shares its tables until one of the two changes them.
#[derive(Clone)]
pub(crate) struct Cells {
    pub(crate) origin: [i32; 2],
    pub(crate) size: [i32; 2],
    /// The logarithms of `size`, if both are whole: a shift is much quicker than a division.
    pub(crate) shifts: Option<[u32; 2]>,
    /// For each axis, the factor and the shift that divide by `size`.
    inverse: [(u32, u32); 2],
    pub(crate) count: [i32; 2],
    pub(crate) kinds: Shared<[u16]>,
    /// The sum of [`stamp`] over the cells, so that hashing does not read them all.
    digest: u64,
    pub(crate) tiles: Shared<Vec<Tile>>,
    /// For each kind, what [`Self::blocks`] gives.
    blocks: Shared<Vec<[Groups; 2]>>,
    /// The hitbox of a full tile.
    whole: Shape,
    /// How far any hitbox that was ever set reaches outside its cell.
    pub(crate) overhang: [i32; 2],
    /// No hitbox reaches out of its cell, and no move within two cells can be past a limit.
    pub(crate) is_tame: bool,
    /// The groups of every kind that was ever a sensor.
    pub(crate) sensed: Groups,
}

static EMPTY: Tile = Tile::empty();

impl Cells {
    /// Checks the limits, once it has its place.
    pub(crate) fn check(&mut self) -> Result<(), Error> {
        limits::point(Vec2::from_raw(self.origin))?;
        let last =
            xy(|k| i64::from(self.origin[k]) + i64::from(self.corner_offset(k, self.count[k] - 1)));
        limits::point(Vec2::saturate(last))?;
        let end = Vec2::saturate(last) + Vec2::from_raw(self.size);
        let is_small = limits::movement(Vec2::from_raw(self.size) * 2).is_ok();
        self.is_tame = self.overhang == [0; 2] && is_small && limits::point(end).is_ok();
        Ok(())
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
        self.is_tame &= overhang == [0; 2];
        if tile.surface.sensor {
            self.sensed |= tile.surface.groups;
        }
        let is_solid = !tile.surface.sensor && !self.hitbox(&tile).is_empty();
        let is_plain = tile.shapes.is_none() && tile.surface.one_way == Vec2::ZERO;
        let groups = |applies: bool| if applies { tile.surface.groups } else { Groups::NONE };
        let (kind, kinds) = (usize::from(kind), self.tiles.len().max(usize::from(kind) + 1));
        let blocks = Shared::make_mut(&mut self.blocks);
        blocks.resize(kinds, [Groups::NONE; 2]);
        blocks[kind] = [groups(is_solid), groups(is_solid && !is_plain)];
        let tiles = Shared::make_mut(&mut self.tiles);
        tiles.resize(kinds, Tile::empty());
        tiles[kind] = tile;
        Ok(())
    }

    pub(crate) fn set(&mut self, column: i32, row: i32, kind: u16) -> Result<(), Error> {
        let place = self.place([column, row]).ok_or(Error::NoSuchCell { column, row })?;
        let old = core::mem::replace(&mut Shared::make_mut(&mut self.kinds)[place], kind);
        self.digest = self.digest.wrapping_sub(stamp(place, old)).wrapping_add(stamp(place, kind));
        Ok(())
    }

    #[inline]
    pub(crate) fn get(&self, at @ [column, row]: [i32; 2]) -> Option<Cell> {
        self.place(at).map(|place| Cell { column, row, kind: self.kinds[place] })
    }

    /// The kind of a cell that is in the grid.
    #[inline(always)]
    pub(crate) fn kind(&self, column: i32, row: i32) -> u16 {
        self.kinds[(row * self.count[0] + column) as u32 as usize]
    }

    /// The groups in which a kind of tile blocks, and the same again unless it is just a full square.
    #[inline]
    pub(crate) fn blocks(&self, kind: u16) -> [Groups; 2] {
        self.blocks.get(usize::from(kind)).copied().unwrap_or_default()
    }

    /// The same for each kind, up to the last that has a tile.
    #[inline]
    pub(crate) fn all_blocks(&self) -> &[[Groups; 2]] {
        &self.blocks
    }

    #[inline]
    pub(crate) fn tile(&self, kind: u16) -> &Tile {
        self.tiles.get(usize::from(kind)).unwrap_or(&EMPTY)
    }

    #[inline]
    pub(crate) fn hitbox<'a>(&'a self, tile: &'a Tile) -> &'a [Shape] {
        tile.shapes.as_deref().unwrap_or(slice::from_ref(&self.whole))
    }

    /// The box round all cells.
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds {
            min: self.origin,
            max: xy(|k| self.origin[k] + self.corner_offset(k, self.count[k])),
        }
    }

    /// The square that a cell covers.
    #[inline]
    pub(crate) fn square(&self, cell: Cell) -> Bounds {
        let at = [cell.column, cell.row];
        let min = xy(|k| self.origin[k] + self.corner_offset(k, at[k]));
        Bounds { min, max: xy(|k| min[k] + self.size[k]) }
    }

    /// The column or row that holds this coordinate, were the grid endless.
    #[inline]
    pub(crate) fn line_at(&self, axis: usize, coordinate: i32) -> i32 {
        let offset = coordinate - self.origin[axis];
        self.shifts
            .map_or_else(|| offset.div_euclid(self.size[axis]), |shifts| offset >> shifts[axis])
    }

    /// How many whole cells an offset from the origin is, and how many steps are left over.
    /// An offset below 0 gives a cell past the end of the grid.
    #[inline(always)]
    pub(crate) fn split(&self, axis: usize, offset: i32) -> (u32, u32) {
        let (offset, (factor, shift)) = (offset as u32, self.inverse[axis]);
        let cells = ((u64::from(offset) * u64::from(factor)) >> shift) as u32;
        (cells, offset.wrapping_sub(cells.wrapping_mul(self.size[axis] as u32)))
    }

    /// Visits the cells whose squares touch `area`, row by row.
    #[inline]
    pub(crate) fn touching(&self, area: Bounds, mut visit: impl FnMut(Cell)) {
        let first = xy(|k| self.line_at(k, area.min[k] - 1).max(0));
        let end = xy(|k| (self.line_at(k, area.max[k]) + 1).min(self.count[k]));
        for row in first[1]..end[1] {
            let kinds = &self.kinds[(row * self.count[0]) as usize..];
            for column in first[0]..end[0] {
                visit(Cell { column, row, kind: kinds[column as usize] });
            }
        }
    }

    /// Whether a hitbox in any of these groups may reach into `area` from a cell outside it.
    #[inline(never)]
    pub(crate) fn is_overhung(&self, area: Bounds, groups: Groups) -> bool {
        let mut overhung = false;
        self.touching(area.grow(self.overhang), |cell| {
            overhung |= self.blocks(cell.kind)[1].intersects(groups)
        });
        overhung
    }

    #[inline]
    fn corner_offset(&self, axis: usize, line: i32) -> i32 {
        line * self.size[axis]
    }

    #[inline]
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
        for (tile, kind) in self.tiles.iter().zip(0u32..).filter(|(tile, _)| **tile != EMPTY) {
            (kind, tile).hash(state);
        }
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [origin, size] = [self.origin, self.size].map(Vec2::from_raw);
        write!(f, "{:?} cells of {size:?} at {origin:?}", self.count)
    }
}
