//! What a game has changed on a map.

use std::collections::{BTreeMap, BTreeSet};

use jostle_collide::{Groups, Shape};
use serde::{Deserialize, Serialize};

use super::MapCell;

/// What a cell blocks.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Solid {
    pub(crate) groups: Groups,
    /// From the cell's top left. With none, it is the whole cell.
    pub(crate) shapes: Vec<Shape>,
}

/// The differences from the map's files. Undoing a change removes its entry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Edits {
    /// By the layer's index and the cell's.
    pub(crate) cells: BTreeMap<(usize, usize), MapCell>,
    /// For a tile, the tile whose picture it shows.
    pub(crate) pictures: BTreeMap<u32, u32>,
    /// For a tile, what it blocks, with shapes from its picture's top left.
    pub(crate) hitboxes: BTreeMap<u32, Solid>,
    /// The indices of the objects that are gone.
    pub(crate) removed: BTreeSet<usize>,
}

impl Edits {
    #[inline]
    pub(crate) fn cell(&self, layer: usize, index: usize) -> Option<MapCell> {
        self.cells.get(&(layer, index)).copied()
    }

    #[inline]
    pub(crate) fn picture(&self, tile: u32) -> u32 {
        self.pictures.get(&tile).copied().unwrap_or(tile)
    }

    /// The changed cells of a layer, each with its index.
    pub(crate) fn cells_of(&self, layer: usize) -> impl Iterator<Item = (usize, MapCell)> {
        self.cells.range((layer, 0)..(layer + 1, 0)).map(|(&(_, index), &cell)| (index, cell))
    }

    /// The layer and index of each cell that is not the same in `other`.
    pub(crate) fn cells_unlike<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (usize, usize)> {
        let one_way = |a: &'a Self, b: &'a Self| {
            a.cells.iter().filter(|(at, cell)| b.cells.get(at) != Some(cell)).map(|(at, _)| *at)
        };
        one_way(self, other).chain(one_way(other, self))
    }
}
