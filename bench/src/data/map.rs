use std::path::PathBuf;

use super::{Area, Point, Props, Random, TILE};

/// A square of tiles, whose top left is the origin. The default is an empty floor with no edge.
#[derive(Clone, Default)]
pub struct Map {
    /// In tiles.
    pub side: usize,
    /// Whether each tile is full, row by row.
    pub solid: Vec<bool>,
    pub props: Props,
    /// A map from an editor, which takes the place of the tiles above.
    pub file: Option<PathBuf>,
}

impl Map {
    /// A solid border, and a fifth of the tiles inside it.
    pub fn scattered(side: usize) -> Self {
        let mut random = Random(1);
        Self::walled(side, |_| random.unit() < 0.2)
    }

    /// A solid border, and the inner tiles whose column and row `is_solid` picks.
    pub fn walled(side: usize, mut is_solid: impl FnMut([usize; 2]) -> bool) -> Self {
        let tiles = (0..side * side).map(|index| [index % side, index / side]);
        let solid =
            tiles.map(|tile| tile.contains(&0) || tile.contains(&(side - 1)) || is_solid(tile));
        Self { side, solid: solid.collect(), ..Self::default() }
    }

    /// Whether it holds nothing but full tiles.
    pub fn is_bare(&self) -> bool {
        self.props == Props::default() && self.file.is_none()
    }

    /// The column and row of each solid tile.
    pub fn solids(&self) -> impl Iterator<Item = [i32; 2]> {
        self.tiles(true)
    }

    /// The square of each solid tile.
    pub fn areas(&self) -> impl Iterator<Item = Area> {
        self.solids().map(|tile| Area::square(tile.map(|line| (line * TILE) as f32), TILE))
    }

    /// Points 2 px inside the top left corners of distinct free tiles, in random order.
    pub fn starts(&self, count: usize) -> Vec<Point> {
        let (mut free, mut random) = (self.tiles(false).collect::<Vec<_>>(), Random(2));
        let picked = (0..count).map(|_| free.swap_remove(random.below(free.len())));
        picked.map(start_in).collect()
    }

    /// The start that is nearest to the top left corner, of those that are not `taken`.
    pub fn corner_start(&self, taken: &[Point]) -> Point {
        let mut free: Vec<_> = self.tiles(false).collect();
        free.sort_by_key(|&[column, row]| column + row);
        free.into_iter().map(start_in).find(|start| !taken.contains(start)).expect("there is room")
    }

    fn tiles(&self, solid: bool) -> impl Iterator<Item = [i32; 2]> {
        let indices = (0..self.solid.len()).filter(move |&index| self.solid[index] == solid);
        indices.map(|index| [(index % self.side) as i32, (index / self.side) as i32])
    }
}

fn start_in(tile: [i32; 2]) -> Point {
    tile.map(|line| (line * TILE + 2) as f32)
}
