//! Layers.

use std::collections::BTreeSet;

use jostle_collide::{Rect, Vec2};
use jostle_draw::{Color, Flip};
use serde::{Deserialize, Serialize};

use super::cell::{Cells, MapCell};
use super::tiles::Region;
use super::{Blend, Bridges, LayerRule, Marks, Placement, Properties};

/// What a [`Layer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LayerKind {
    /// A grid of tiles.
    Tiles,
    /// A grid of LDtk IntGrid values. Each value is a tile with no picture, whose
    /// [class](crate::Map::tile_class) is the value's name.
    Values,
    /// [Objects](crate::Object).
    Objects,
    /// One picture.
    Image,
}

/// One layer of a [`Map`](crate::Map). Groups are flattened: what they pass on is applied.
#[derive(Clone, Debug)]
pub struct Layer {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) kind: LayerKind,
    pub(crate) properties: Properties,
    /// What the groups round it say.
    pub(crate) inherited: Marks,
    pub(crate) visible: bool,
    pub(crate) depth: Depth,
    /// Multiplies every pixel. Its alpha is the layer's opacity.
    pub(crate) tint: Color,
    pub(crate) blend: Blend,
    pub(crate) cells: Cells,
    pub(crate) paint: Paint,
    /// Every tile in `cells`, and how far any tile can be drawn outside its cell.
    pub(crate) used: BTreeSet<u32>,
    pub(crate) overhang: i32,
    /// How far each stamp is drawn from its corner, where tiles and cells differ in size.
    pub(crate) stamp_shift: [i32; 2],
    pub(crate) rule: LayerRule,
    /// Whether a role in the side file, or the mark `sorted`, says where it is drawn.
    pub(crate) has_role: bool,
    /// Whether the editor paints it from the values of another layer.
    pub(crate) is_automatic: bool,
    pub(crate) bridges: Bridges,
    /// What each of its cells and objects adds to the move of a body on it, unless it has its own.
    pub(crate) drift: Vec2,
}

/// Where a layer is drawn in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Like the background colour, it is behind the map and no part of the map's picture.
    Backdrop,
    UnderSprites,
    /// Among the sprites, by the foot of each prop.
    Sorted,
    OverSprites,
}

/// How a layer is drawn.
#[derive(Clone, Debug)]
pub(crate) enum Paint {
    /// Cell by cell. The order, from the right or from the bottom, matters where tiles overlap.
    Cells { backward: [bool; 2] },
    /// From one image, since not every pixel belongs to a tile.
    #[cfg_attr(not(feature = "pyxel-document"), expect(dead_code, reason = "one reader makes it"))]
    Canvas(Region),
    /// Tiles that may be stacked, or lie off the grid. `cells` has one of each stack.
    Stamps(Vec<Stamp>),
    /// Pictures that may be stretched and turned.
    Decals(Vec<Decal>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub(crate) cell: MapCell,
    pub(crate) corner: [i32; 2],
    pub(crate) opacity: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Decal {
    pub(crate) art: Art,
    pub(crate) placement: Placement,
    pub(crate) opacity: u8,
    /// Whether it repeats without end, across and down.
    pub(crate) repeat: [bool; 2],
    /// The part of the map outside which none of it shows.
    pub(crate) clip: Option<Rect>,
    /// The object that it shows.
    pub(crate) object: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Art {
    Tile(u32),
    Region(Region),
}

impl Decal {
    pub(crate) fn new(art: Art, placement: Placement) -> Self {
        Self { art, placement, opacity: 255, repeat: [false; 2], clip: None, object: None }
    }

    /// A region, unturned, on `frame`.
    pub(crate) fn region(region: Region, frame: Rect) -> Self {
        Self::new(Art::Region(region), Placement::on(frame, Flip::NONE))
    }
}

impl Layer {
    pub(crate) fn new(name: String, kind: LayerKind, cells: Cells) -> Self {
        Self {
            name,
            class: String::new(),
            kind,
            properties: Properties::default(),
            inherited: Marks::default(),
            visible: true,
            depth: Depth::UnderSprites,
            tint: Color::WHITE,
            blend: Blend::Normal,
            cells,
            paint: Paint::Cells { backward: [false; 2] },
            used: BTreeSet::new(),
            overhang: 0,
            stamp_shift: [0; 2],
            rule: LayerRule::default(),
            has_role: false,
            is_automatic: false,
            bridges: Bridges::default(),
            drift: Vec2::ZERO,
        }
    }

    /// Its name in the editor.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds.
    pub fn kind(&self) -> LayerKind {
        self.kind
    }

    /// Whether it is drawn. A hidden layer still blocks.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// Whether it is drawn over the sprites.
    pub fn is_overlay(&self) -> bool {
        self.depth == Depth::OverSprites
    }

    /// Whether it is drawn among the sprites, each prop by its foot.
    pub fn is_sorted(&self) -> bool {
        self.depth == Depth::Sorted
    }

    /// Its custom values.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Every cell that holds a tile in the file, row by row, with its column and row.
    pub fn cells(&self) -> impl Iterator<Item = ([i32; 2], MapCell)> {
        let filled = self.cells.all.iter().enumerate().filter(|(_, cell)| **cell != MapCell::EMPTY);
        filled.map(|(index, cell)| (self.cells.place(index).map(|at| at as i32), *cell))
    }

    /// The square of the map that a cell covers, or `None` if there is no such cell.
    pub fn cell_bounds(&self, at: [i32; 2]) -> Option<Rect> {
        let [column, row] = at.map(|at| at as u32);
        self.cells.index(column, row)?;
        let ([x, y], [w, h]) = (self.cells.corner([column, row]), self.cells.size);
        Some(Rect::px(x, y, w as i32, h as i32))
    }

    /// The column and row of the cell at a point of the map.
    pub fn cell_at(&self, point: Vec2) -> Option<[i32; 2]> {
        self.cells.index_at(point.floor()).map(|index| self.cells.place(index).map(|at| at as i32))
    }
}
