//! Finding the shapes of walls and cells.

use super::Space;
use crate::geometry::{
    Bounds, Contact, EdgeTree, GRAZE, Hull, Moment, Motion, Obstacle, Piece, Placed,
};
use crate::math::dot;
use crate::model::{Cells, Surface};
use crate::reuse::Shared;
use crate::{Cell, Error, GridId, Groups, Id, Shape, Vec2, WallId};

/// A wall in a world.
#[derive(Clone)]
pub(crate) struct Fixture {
    pub(crate) surface: Surface,
    pub(crate) bounds: Bounds,
    /// A wall's shape never changes, so clones share it.
    outline: Shared<(Shape, EdgeTree)>,
}

impl Fixture {
    pub(crate) fn new(mut shape: Shape, surface: Surface) -> Result<Self, Error> {
        shape.tidy()?;
        let (bounds, edges) = (shape.bounds().into(), EdgeTree::new(&shape));
        Ok(Self { surface, bounds, outline: Shared::new((shape, edges)) })
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.outline.0
    }
}

/// One shape of a wall or of a cell.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub(crate) id: Id,
    pub(crate) cell: Option<Cell>,
    pub(crate) surface: &'a Surface,
    pub(crate) placed: Placed<'a>,
}

impl Part<'_> {
    /// Visits the pieces in `area` that `body` could meet.
    #[inline]
    pub(crate) fn pieces(&self, area: Bounds, body: Hull, visit: impl FnMut(Piece)) {
        self.placed.pieces(area, body.radius > 0, visit);
    }

    pub(crate) fn overlaps(&self, hull: Hull) -> bool {
        self.placed.overlaps(hull)
    }

    #[inline]
    pub(crate) fn is_one_way(&self) -> bool {
        self.surface.one_way != Vec2::ZERO
    }

    /// One of the part's pieces, as an obstacle to a move of `body`.
    #[inline]
    pub(crate) fn obstacle(&self, body: Hull, piece: Piece) -> Obstacle {
        if self.is_one_way() { Obstacle::new(body, piece) } else { Obstacle::for_move(body, piece) }
    }

    /// Whether a contact with one of the part's obstacles blocks `body`, which is on `path` from `now`.
    /// A one-way part blocks only a body that arrives from outside, on the side that it faces.
    pub(crate) fn blocks(
        &self,
        obstacle: &Obstacle,
        contact: Contact,
        body: Hull,
        path: &Motion,
        now: Moment,
    ) -> bool {
        !self.is_one_way()
            || (dot(contact.side.normal(), self.surface.one_way.wide()) > 0
                && obstacle.depth(path.place(now)) <= 2 * GRAZE
                && !(self.overlaps(body) && self.overlaps(body.shift(path.rounded(now)))))
    }
}

impl Cells {
    /// The parts of a cell of this grid, whose id is `id`.
    #[inline]
    pub(crate) fn parts(&self, id: GridId, cell: Cell) -> impl Iterator<Item = Part<'_>> {
        let surface = &self.tile(cell.kind).surface;
        self.hitbox(cell).map(move |placed| Part {
            id: id.into(),
            cell: Some(cell),
            surface,
            placed,
        })
    }
}

impl Space {
    /// Files a wall that is new.
    pub(crate) fn index_wall(&mut self, slot: u32) {
        let bounds = self.walls[slot].bounds;
        self.wall_index.insert(slot, 0, bounds);
        self.forget_solids_in(bounds);
    }

    /// Visits the parts of walls and cells that are in any of `groups`, and may touch `area`.
    #[inline]
    pub(crate) fn parts<'a>(
        &'a self,
        area: Bounds,
        groups: Groups,
        mut visit: impl FnMut(Part<'a>),
    ) {
        self.wall_parts(area, groups, &mut visit);
        for (key, grid) in self.grids.iter() {
            let wanted = |kind| grid.masks(kind).any.intersects(groups);
            grid.touching(area.grow(grid.overhang), wanted, |cell| {
                grid.parts(GridId(key), cell).for_each(&mut visit)
            });
        }
    }

    /// Visits the walls that are in any of `groups`, and whose boxes touch `area`.
    #[inline]
    pub(crate) fn wall_parts<'a>(
        &'a self,
        area: Bounds,
        groups: Groups,
        mut visit: impl FnMut(Part<'a>),
    ) {
        let is_indexed = self.short_cuts.are_on();
        let mut consider = |slot: u32| {
            let Fixture { surface, bounds, outline } = &self.walls[slot];
            if surface.groups.intersects(groups) && bounds.touches(area) {
                let (shape, edges) =
                    (&outline.0, if is_indexed { &outline.1 } else { EdgeTree::NONE });
                let (id, placed) =
                    (WallId(self.walls.key(slot)).into(), Placed { shape, edges, offset: [0; 2] });
                visit(Part { id, cell: None, surface, placed });
            }
        };
        if is_indexed {
            self.wall_index.near(area, |_| true, consider);
        } else {
            self.walls.iter().for_each(|(key, _)| consider(key.slot));
        }
    }
}
