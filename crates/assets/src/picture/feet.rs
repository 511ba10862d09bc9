//! Where the tiles of a sorted layer stand.
//!
//! A map does not say which tiles make up one prop, so their pictures have to. A tile stands where
//! the one under it does, if their pixels touch. A tile that hangs beside others, as the side of a
//! crown does, stands where they do:
//!
//! ```text
//!   4 5 6     5 touches 9, so it stands on the foot of 9.
//!   . 9 .     4 and 6 touch 5 and come next to it in the tileset, so they do too.
//! ```

use std::collections::{HashMap, HashSet};

use jostle_collide::Rect;
use jostle_draw::Flip;

use super::moment::Patch;
use super::painter::unflipped;
use crate::map::placement::flipped;
use crate::map::{MapCell, Region, Tiles};

/// A fainter pixel, such as a shadow's, is no part of a prop's outline.
const OPAQUE: u8 = 128;
/// A hanging tile takes a foot that is at most so many tiles lower than its own. One that is lower
/// still belongs to something else, such as the side of a fence.
const MOST_TILES_LOWER: i32 = 3;

const TOP: usize = 0;
const BOTTOM: usize = 1;
const LEFT: usize = 2;
const RIGHT: usize = 3;

/// What matters here of a tile's picture.
#[derive(Clone, Copy, Default)]
struct Outline {
    /// For each side, a bit for each opaque pixel along it. Long sides share bits.
    sides: [u64; 4],
    /// How many rows there are down to the lowest opaque pixel.
    height: u32,
}

impl Outline {
    fn of(tiles: &Tiles, region: Region, flip: Flip) -> Self {
        let (size, mut outline) = (flipped(region.size, flip), Self::default());
        for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
            let [column, row] = unflipped([x, y], size, flip);
            if tiles.row(region, row)[column as usize].a < OPAQUE {
                continue;
            }
            let [across, down] = [1 << (x * 64 / size[0]), 1 << (y * 64 / size[1])];
            let on = [y == 0, y + 1 == size[1], x == 0, x + 1 == size[0]];
            for (side, bit) in [across, across, down, down].into_iter().enumerate() {
                outline.sides[side] |= if on[side] { bit } else { 0 };
            }
            outline.height = y + 1;
        }
        outline
    }
}

struct Tile {
    /// It is empty where the layer is a painted canvas.
    cell: MapCell,
    region: Region,
    area: Rect,
    outline: Outline,
}

impl Tile {
    /// Whether `self` comes right under `above` in their image too.
    fn continues(&self, above: &Self) -> bool {
        let ([x, y], [own_x, own_y]) = (above.region.corner, self.region.corner);
        let is_next = x == own_x && (y + 1..y + 2 * above.region.size[1]).contains(&own_y);
        self.region.image == above.region.image && is_next
    }

    /// Whether the two are next to each other in their tileset, or one is the other's mirror.
    fn goes_with(&self, other: &Self) -> bool {
        match (self.cell.tile(), other.cell.tile()) {
            (Some(a), Some(b)) => a.abs_diff(b) == 1 || (a == b && self.cell != other.cell),
            _ => true,
        }
    }
}

/// For each of a layer's tiles, the y on which it stands. They are in order of their tops, and then
/// of their left sides.
pub(super) fn feet(tiles: &Tiles, laid: &[(MapCell, Patch)]) -> Vec<i32> {
    // These tables are only ever looked up, so their order cannot matter.
    let mut outlines = HashMap::new();
    let mut tile = |&(cell, patch): &(MapCell, Patch)| {
        let key @ (region, flip) = (patch.region, patch.placement.flip);
        let outline = *outlines.entry(key).or_insert_with(|| Outline::of(tiles, region, flip));
        Tile { cell, region, area: patch.area(), outline }
    };
    let laid: Vec<_> = laid.iter().map(&mut tile).collect();
    let under = columns(&laid);

    // The tiles under a tile come after it, so they are settled first when going backward.
    let mut feet = vec![0; laid.len()];
    for (index, tile) in laid.iter().enumerate().rev() {
        let (top, height) = (tile.area.y.floor(), tile.area.h.floor());
        let rows = flipped(tile.region.size, tile.cell.flip())[1];
        let share = |shown: u32| (i64::from(shown) * i64::from(height) / i64::from(rows)) as i32;
        let own = top + if tile.outline.height == 0 { height } else { share(tile.outline.height) };
        feet[index] = under[index].map_or(own, |under| feet[under]);
    }
    hang(&laid, &under, &mut feet);
    for index in (0..laid.len()).rev() {
        feet[index] = under[index].map_or(feet[index], |under| feet[under]);
    }
    feet
}

/// The tiles whose top left is at this corner of `tile`, and whose pixels touch it on that side.
fn touching(laid: &[Tile], tile: &Tile, side: usize) -> impl Iterator<Item = usize> {
    /// A deeper stack in one cell is no longer a picture that anyone can see.
    const DEEPEST: usize = 8;
    let (corner, facing) = match side {
        BOTTOM => ((tile.area.bottom(), tile.area.x), TOP),
        _ => ((tile.area.y, tile.area.right()), LEFT),
    };
    let first = laid.partition_point(|other| (other.area.y, other.area.x) < corner);
    let there =
        (first..laid.len()).take_while(move |&at| (laid[at].area.y, laid[at].area.x) == corner);
    let own = tile.outline.sides[side];
    there.take(DEEPEST).filter(move |&at| laid[at].outline.sides[facing] & own != 0)
}

/// For each tile, the one under it that belongs to the same prop.
fn columns(laid: &[Tile]) -> Vec<Option<usize>> {
    let best = |tile| touching(laid, tile, BOTTOM).max_by_key(|&at| laid[at].continues(tile));
    let mut under: Vec<_> = laid.iter().map(best).collect();
    let mut is_top = vec![true; laid.len()];
    under.iter().flatten().for_each(|&at| is_top[at] = false);

    // Props touch where they stand close, as in a row of trees. They part where a tile that ends a
    // column elsewhere lies on one that begins a column elsewhere.
    let kinds = |wanted: &dyn Fn(usize) -> bool| -> HashSet<u32> {
        (0..laid.len()).filter(|&at| wanted(at)).filter_map(|at| laid[at].cell.tile()).collect()
    };
    let (tops, bottoms) = (kinds(&|at| is_top[at]), kinds(&|at| under[at].is_none()));
    let is_in =
        |kinds: &HashSet<u32>, tile: &Tile| tile.cell.tile().is_some_and(|t| kinds.contains(&t));
    for (tile, under) in laid.iter().zip(&mut under) {
        under.take_if(|&mut at| {
            is_in(&bottoms, tile) && is_in(&tops, &laid[at]) && !laid[at].continues(tile)
        });
    }
    under
}

/// Lowers the foot of each tile with none under it to that of the tiles that it hangs beside.
fn hang(laid: &[Tile], under: &[Option<usize>], feet: &mut [i32]) {
    let beside =
        |at: usize| touching(laid, &laid[at], RIGHT).find(|&it| laid[it].goes_with(&laid[at]));
    let pairs: Vec<_> = (0..laid.len()).filter_map(|at| Some((at, beside(at)?))).collect();
    let mut lower = |hanging: usize, holder: usize| {
        let area = laid[hanging].area;
        let lowest = (area.bottom() + area.h * MOST_TILES_LOWER).floor();
        if under[hanging].is_none() && feet[holder] <= lowest {
            feet[hanging] = feet[hanging].max(feet[holder]);
        }
    };
    pairs.iter().for_each(|&(left, right)| lower(right, left));
    pairs.iter().rev().for_each(|&(left, right)| lower(left, right));
}
