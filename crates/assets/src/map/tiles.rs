//! Tilesets, and what is known of single tiles.
//!
//! A map's tiles are numbered from 0, through one tileset after another.

use std::collections::BTreeMap;
use std::sync::Arc;

use jostle_collide::{Shape, Vec2};
use jostle_draw::{Color, Image};

use super::{Properties, TileRule};

/// A rectangle of one of a map's images. It lies inside the image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    pub(crate) image: usize,
    pub(crate) corner: [u32; 2],
    pub(crate) size: [u32; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tileset {
    pub(crate) name: String,
    /// The number of its first tile, and how many numbers it spans.
    pub(crate) first: u32,
    pub(crate) count: u32,
    pub(crate) tile_size: [u32; 2],
    /// How far each tile is drawn from its cell's bottom left.
    pub(crate) offset: [i32; 2],
    pub(crate) fit: Fit,
    /// Whether a tile keeps its proportions in an object of another shape.
    pub(crate) objects_keep_shape: bool,
    pub(crate) pictures: Pictures,
}

/// How a tile is drawn in a cell of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Fit {
    #[default]
    OwnSize,
    Stretch,
    KeepShape,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Pictures {
    /// One image, cut into a grid.
    Sheet { image: usize, columns: u32, margin: u32, spacing: u32 },
    /// Each tile has its own [`Tile::picture`].
    #[default]
    Each,
    /// The image was not found, so tiles get stand-ins.
    Missing,
}

/// What is known of one tile, beyond its place in a sheet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tile {
    pub(crate) class: String,
    pub(crate) properties: Properties,
    pub(crate) picture: Option<Region>,
    /// Its own shapes, from its picture's top left. With none, it blocks as a whole cell.
    pub(crate) hitbox: Vec<Shape>,
    /// The tiles that it shows in turn, and the millisecond at which each ends.
    pub(crate) frames: Vec<(u32, u64)>,
    pub(crate) rule: TileRule,
    /// What it adds to the move of a body on it, before the cell's flip.
    pub(crate) drift: Option<Vec2>,
}

impl Tile {
    /// Whether anything but its looks is known.
    pub(crate) fn has_rules(&self) -> bool {
        self.rule != TileRule::AsLayer
            || !self.class.is_empty()
            || !self.hitbox.is_empty()
            || self.properties != Properties::default()
    }

    /// A frame of 0 ms never ends, as in Tiled.
    pub(crate) fn add_frame(&mut self, tile: u32, ms: u32) {
        let start = self.frames.last().map_or(0, |&(_, end)| end);
        self.frames.push((tile, if ms == 0 { u64::MAX } else { start.saturating_add(ms.into()) }));
    }
}

/// All the tiles and images of a map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tiles {
    /// The maps of a world share them.
    pub(crate) images: Vec<Arc<Image>>,
    /// In order of their first tiles.
    pub(crate) sets: Vec<Tileset>,
    pub(crate) known: BTreeMap<u32, Tile>,
}

impl Tiles {
    /// Keeps an image, and gives the whole of it.
    pub(crate) fn add_image(&mut self, image: impl Into<Arc<Image>>) -> Region {
        let image = image.into();
        let size = [image.width(), image.height()];
        self.images.push(image);
        Region { image: self.images.len() - 1, corner: [0, 0], size }
    }

    pub(crate) fn add_set(&mut self, set: Tileset) {
        let key = |set: &Tileset| (set.first, set.count);
        self.sets.insert(self.sets.partition_point(|other| key(other) <= key(&set)), set);
    }

    pub(crate) fn entry(&mut self, tile: u32) -> &mut Tile {
        self.known.entry(tile).or_default()
    }

    /// The tileset that has this tile.
    pub(crate) fn set_of(&self, tile: u32) -> Option<&Tileset> {
        let set = self.sets[..self.sets.partition_point(|set| set.first <= tile)].last()?;
        (tile - set.first < set.count).then_some(set)
    }

    /// Whether some tileset has this tile. A collection of pictures may have gaps.
    pub(crate) fn has(&self, tile: u32) -> bool {
        let whole = |set: &Tileset| !matches!(set.pictures, Pictures::Each);
        self.set_of(tile).is_some_and(|set| whole(set) || self.known.contains_key(&tile))
    }

    pub(crate) fn picture(&self, tile: u32) -> Option<Region> {
        if let Some(own) = self.known.get(&tile).and_then(|tile| tile.picture) {
            return Some(own);
        }
        let set = self.set_of(tile)?;
        let Pictures::Sheet { image, columns, margin, spacing } = set.pictures else { return None };
        let place = [(tile - set.first).checked_rem(columns)?, (tile - set.first) / columns];
        let corner = [0, 1].map(|axis| {
            let step = set.tile_size[axis].saturating_add(spacing);
            place[axis].saturating_mul(step).saturating_add(margin)
        });
        self.region(image, corner, set.tile_size)
    }

    /// The part of a rectangle that lies inside an image.
    pub(crate) fn region(&self, image: usize, corner: [u32; 2], size: [u32; 2]) -> Option<Region> {
        let whole = [self.images[image].width(), self.images[image].height()];
        let size = [0, 1].map(|axis| size[axis].min(whole[axis].saturating_sub(corner[axis])));
        (size[0] > 0 && size[1] > 0).then_some(Region { image, corner, size })
    }

    /// The size of a tile's picture, even if that is missing.
    pub(crate) fn size(&self, tile: u32) -> Option<[u32; 2]> {
        self.picture(tile).map(|region| region.size).or(self.set_of(tile).map(|set| set.tile_size))
    }

    /// One row of a region's pixels.
    pub(crate) fn row(&self, Region { image, corner: [x, top], size }: Region, y: u32) -> &[Color] {
        let image = &self.images[image];
        &image.pixels()[((top + y) * image.width() + x) as usize..][..size[0] as usize]
    }

    /// Whether the tile has a picture, and no pixel of it shows.
    pub(crate) fn is_clear(&self, tile: u32) -> bool {
        self.picture(tile).is_some_and(|region| {
            (0..region.size[1]).all(|y| self.row(region, y).iter().all(|pixel| pixel.a == 0))
        })
    }

    /// How far, in pixels, any tile can be drawn outside a cell of this size.
    pub(crate) fn overhang(&self, cell: [u32; 2]) -> i32 {
        let own = self.known.values().filter_map(|tile| Some(tile.picture?.size));
        let sizes = own.chain(self.sets.iter().map(|set| set.tile_size));
        let longest = sizes.flatten().max().unwrap_or(0);
        let shift = self.sets.iter().flat_map(|set| set.offset).map(i32::abs).max().unwrap_or(0);
        longest.saturating_sub(cell[0].min(cell[1])) as i32 + shift
    }
}
