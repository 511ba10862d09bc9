//! Cells, and grids of them.

use std::collections::BTreeSet;
use std::fmt;

use jostle_draw::Flip;
use serde::{Deserialize, Deserializer, Serialize, de};

/// What one square of a layer holds: nothing, or a tile that may be flipped and turned.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MapCell(
    /// The tile's number plus one, under three flip bits. This is also how Tiled stores a cell.
    #[serde(deserialize_with = "load_bits")]
    u32,
);

fn load_bits<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    let bits = Some(u32::deserialize(from)?).filter(|&bits| MapCell::from_bits(bits).0 == bits);
    bits.ok_or_else(|| de::Error::custom("these are not the bits of a cell"))
}

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const NUMBER: u32 = (1 << 28) - 1;

impl MapCell {
    /// No tile.
    pub const EMPTY: Self = Self(0);

    pub(crate) const LAST_TILE: u32 = NUMBER - 1;

    /// A tile, by its number from 0. A number past 268,435,454 counts as that one.
    pub const fn new(tile: u32) -> Self {
        Self(if tile < NUMBER { tile + 1 } else { NUMBER })
    }

    /// A cell from its bits. One with no number is empty, whatever its flips.
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(if bits & NUMBER == 0 { 0 } else { bits & (FLIP_X | FLIP_Y | DIAGONAL | NUMBER) })
    }

    /// The same tile, laid down in this way instead.
    pub const fn with_flip(self, Flip { x, y, diagonal }: Flip) -> Self {
        let flips = (x as u32 * FLIP_X) | (y as u32 * FLIP_Y) | (diagonal as u32 * DIAGONAL);
        Self::from_bits(self.0 & NUMBER | flips)
    }

    /// The tile's number, or `None` if the cell is empty.
    pub const fn tile(self) -> Option<u32> {
        (self.0 & NUMBER).checked_sub(1)
    }

    /// How the tile is laid down.
    pub const fn flip(self) -> Flip {
        Flip { x: self.0 & FLIP_X != 0, y: self.0 & FLIP_Y != 0, diagonal: self.0 & DIAGONAL != 0 }
    }
}

impl From<u32> for MapCell {
    fn from(tile: u32) -> Self {
        Self::new(tile)
    }
}

impl fmt::Debug for MapCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.tile(), self.flip()) {
            (None, _) => write!(f, "MapCell::EMPTY"),
            (Some(tile), Flip::NONE) => write!(f, "MapCell({tile})"),
            (Some(tile), flip) => write!(f, "MapCell({tile}, {flip:?})"),
        }
    }
}

/// A layer's cells, row by row. A layer of objects or of one picture has none.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Cells {
    pub(crate) columns: u32,
    pub(crate) rows: u32,
    /// One cell's width and height, in pixels.
    pub(crate) size: [u32; 2],
    /// The first cell's top left, in pixels.
    pub(crate) origin: [i32; 2],
    pub(crate) all: Vec<MapCell>,
}

impl Cells {
    /// Empty cells. The caller has checked the limits.
    pub(crate) fn new([columns, rows]: [u32; 2], size: [u32; 2], origin: [i32; 2]) -> Self {
        Self { columns, rows, size, origin, all: vec![MapCell::EMPTY; (columns * rows) as usize] }
    }

    pub(crate) fn index(&self, column: u32, row: u32) -> Option<usize> {
        (column < self.columns && row < self.rows).then(|| (row * self.columns + column) as usize)
    }

    /// The column and row of an index.
    pub(crate) fn place(&self, index: usize) -> [u32; 2] {
        [index as u32 % self.columns, index as u32 / self.columns]
    }

    /// The index of the cell that holds a pixel.
    pub(crate) fn index_at(&self, pixel: [i32; 2]) -> Option<usize> {
        let along = |axis: usize| {
            u32::try_from(pixel[axis] - self.origin[axis]).ok()?.checked_div(self.size[axis])
        };
        self.index(along(0)?, along(1)?)
    }

    /// A cell's top left, in pixels.
    pub(crate) fn corner(&self, place: [u32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| self.origin[axis] + (place[axis] * self.size[axis]) as i32)
    }

    /// The pixel in the middle of the cell at an index.
    pub(crate) fn middle(&self, index: usize) -> [i32; 2] {
        let corner = self.corner(self.place(index));
        [0, 1].map(|axis| corner[axis] + self.size[axis] as i32 / 2)
    }

    /// Every tile that some cell shows.
    pub(crate) fn tiles(&self) -> BTreeSet<u32> {
        let (mut tiles, mut seen) = (BTreeSet::new(), Memo::new(self.all.len()));
        for &cell in &self.all {
            seen.get(cell, || tiles.extend(cell.tile()));
        }
        tiles
    }
}

/// Remembers recent answers about cells, so that a pass over millions of them asks about each
/// different one only now and then. The empty cell's answer is the default.
pub(crate) struct Memo<T>(Vec<(MapCell, T)>);

impl<T: Copy + Default> Memo<T> {
    /// A memo for a pass over so many cells.
    pub(crate) fn new(cells: usize) -> Self {
        Self(vec![Default::default(); cells.min(1 << 14).next_power_of_two()])
    }

    #[inline]
    pub(crate) fn get(&mut self, cell: MapCell, answer: impl FnOnce() -> T) -> T {
        if cell == MapCell::EMPTY {
            return T::default();
        }
        let slot = (cell.0 ^ (cell.0 >> 29 << 11)) as usize & (self.0.len() - 1);
        if self.0[slot].0 != cell {
            self.0[slot] = (cell, answer());
        }
        self.0[slot].1
    }
}
