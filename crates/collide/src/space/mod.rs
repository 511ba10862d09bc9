//! What a world holds, without the user's tags, and how to find it by place.

mod berth;
mod census;
mod index;
mod relation;

use alloc::vec::Vec;

use berth::Berths;
pub(crate) use berth::Lean;
use census::Census;
pub(crate) use index::{Entry, Index};
pub(crate) use relation::Relation;

use crate::geometry::{Bounds, Hull, Piece};
use crate::model::{Actor, Cells, Slab, Surface};
use crate::{BodyId, Cell, Error, GridId, Groups, Id, Shape, WallId, limits};

#[derive(Clone, Default)]
pub(crate) struct Space {
    pub(crate) bodies: Slab<Actor>,
    pub(crate) walls: Slab<Fixture>,
    pub(crate) grids: Slab<Cells>,
    /// The slots of each two bodies that ignore each other, the lower first. Sorted.
    pub(crate) strangers: Vec<[u32; 2]>,
    /// The slot of each carrier, and of a body that is attached to it. Sorted.
    pub(crate) attached: Vec<[u32; 2]>,
    pub(crate) body_index: Index,
    pub(crate) wall_index: Index,
    pub(crate) census: Census,
    pub(crate) berths: Berths,
}

/// A wall in a world.
#[derive(Clone, Debug)]
pub(crate) struct Fixture {
    pub(crate) shape: Shape,
    pub(crate) surface: Surface,
    pub(crate) bounds: Bounds,
}

impl Fixture {
    pub(crate) fn new(mut shape: Shape, surface: Surface) -> Result<Self, Error> {
        shape.tidy()?;
        Ok(Self { bounds: shape.bounds().into(), shape, surface })
    }
}

/// One shape of a wall or of a cell, where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub(crate) id: Id,
    pub(crate) cell: Option<Cell>,
    pub(crate) surface: &'a Surface,
    pub(crate) shape: &'a Shape,
    pub(crate) offset: [i32; 2],
}

impl Part<'_> {
    /// Visits the pieces in `area` that `body` could meet.
    #[inline]
    pub(crate) fn pieces(&self, area: Bounds, body: Hull, visit: impl FnMut(Piece)) {
        self.shape.pieces(self.offset, area, body.radius > 0, visit);
    }

    pub(crate) fn overlaps(&self, hull: Hull) -> bool {
        self.shape.overlaps(self.offset, hull)
    }
}

impl Space {
    #[inline]
    pub(crate) fn body_id(&self, slot: u32) -> BodyId {
        BodyId(self.bodies.key(slot))
    }

    /// Visits the shapes of walls and cells that are in any of `groups`, and may touch `area`.
    #[inline]
    pub(crate) fn parts<'a>(
        &'a self,
        area: Bounds,
        groups: Groups,
        mut visit: impl FnMut(Part<'a>),
    ) {
        self.wall_parts(area, groups, &mut visit);
        for (key, grid) in self.grids.iter() {
            grid.touching(area.grow(grid.overhang), |cell| {
                let tile = grid.tile(cell.kind);
                if tile.surface.groups.intersects(groups) {
                    let (id, surface, offset) =
                        (GridId(key).into(), &tile.surface, grid.square(cell).min);
                    for shape in grid.hitbox(tile) {
                        visit(Part { id, cell: Some(cell), surface, shape, offset });
                    }
                }
            });
        }
    }

    #[inline]
    pub(crate) fn wall_parts<'a>(
        &'a self,
        area: Bounds,
        groups: Groups,
        mut visit: impl FnMut(Part<'a>),
    ) {
        if self.walls.is_empty() {
            return;
        }
        self.wall_index.near(area, |slot| {
            if let Some(Fixture { shape, surface, bounds }) = self.walls.at(slot)
                && surface.groups.intersects(groups)
                && bounds.touches(area)
            {
                let id = WallId(self.walls.key(slot)).into();
                visit(Part { id, cell: None, surface, shape, offset: [0; 2] });
            }
        });
    }

    /// Visits the active bodies that the index has near `area`.
    #[inline]
    pub(crate) fn bodies_near<'a>(&'a self, area: Bounds, mut visit: impl FnMut(u32, &'a Actor)) {
        self.body_index.near(area, |slot| {
            if let Some(actor) = self.bodies.at(slot).filter(|actor| self.is_active(actor)) {
                visit(slot, actor);
            }
        });
    }

    /// Whether a body is switched on, and so is any body that carries it.
    #[inline]
    pub(crate) fn is_active(&self, actor: &Actor) -> bool {
        actor.active && actor.carrier.is_none_or(|carrier| self.bodies[carrier].active)
    }

    /// The slots of the bodies that are attached to this one.
    pub(crate) fn cargo(&self, carrier: u32) -> impl Iterator<Item = u32> {
        let first = self.attached.partition_point(|pair| pair[0] < carrier);
        self.attached[first..].iter().take_while(move |pair| pair[0] == carrier).map(|pair| pair[1])
    }

    /// Notes that `carrier` carries `cargo`.
    pub(crate) fn tie(&mut self, carrier: u32, cargo: u32) {
        self.bodies[carrier].carries = true;
        self.berths.forget(carrier);
        let place = self.attached.partition_point(|pair| *pair < [carrier, cargo]);
        self.attached.insert(place, [carrier, cargo]);
    }

    /// Whether a move is sure to meet no other body and no sensor, unless something turns it.
    #[inline(always)]
    pub(crate) fn is_alone(&mut self, slot: u32, wish: [i32; 2]) -> bool {
        let actor = &self.bodies[slot];
        self.census.is_aloof(actor)
            || (self.census.is_unaware(actor)
                && !self.has_company(slot, actor.hull.bounds.sweep(wish)))
    }

    fn has_company(&mut self, slot: u32, reach: Bounds) -> bool {
        self.sort_bodies_if_due();
        let mut found = false;
        self.bodies_near(reach, |other, actor| {
            found |= other != slot && actor.hull.bounds.touches(reach)
        });
        found
    }

    /// Whether a body and what it carries stay in range when they move `by` so much.
    #[inline]
    pub(crate) fn check_range(&self, slot: u32, by: [i32; 2]) -> Result<(), Error> {
        let check = |slot: u32| {
            let position = self.bodies[slot].hull.shift(by).position();
            limits::point(position).map_err(|_| Error::LeftTheWorld(self.body_id(slot)))
        };
        check(slot)?;
        if self.bodies[slot].carries { self.cargo(slot).try_for_each(check) } else { Ok(()) }
    }

    /// Moves a body and what it carries, with no regard to what is in the way.
    #[inline(always)]
    pub(crate) fn shift(&mut self, slot: u32, by: [i32; 2]) {
        let actor = &mut self.bodies[slot];
        actor.hull = actor.hull.shift(by);
        self.body_index.loosen(slot);
        self.berths.follow(slot, actor.hull.bounds.min, by);
        if actor.carries {
            self.shift_cargo(slot, by);
        }
    }

    fn shift_cargo(&mut self, carrier: u32, by: [i32; 2]) {
        let first = self.attached.partition_point(|pair| pair[0] < carrier);
        for &[_, cargo] in self.attached[first..].iter().take_while(|pair| pair[0] == carrier) {
            self.bodies[cargo].hull = self.bodies[cargo].hull.shift(by);
            self.body_index.loosen(cargo);
        }
    }

    /// Takes note of a body that is new, or has changed.
    pub(crate) fn enrol(&mut self, slot: u32) {
        let before = self.census;
        self.census.count(&self.bodies[slot]);
        if self.census != before {
            self.berths.forget_all();
        }
        self.berths.fit(self.bodies.slots.len());
        self.berths.forget(slot);
        self.body_index.loosen(slot);
        if self.body_index.is_stale() {
            self.sort_bodies();
        }
    }

    pub(crate) fn enrol_wall(&mut self, slot: u32) {
        let surface = self.walls[slot].surface;
        if surface.sensor {
            self.census.sensors |= surface.groups;
        }
        self.berths.forget_all();
        self.wall_index.loosen(slot);
        if self.wall_index.is_stale() {
            self.sort_walls();
        }
    }

    /// Counts a search for bodies, and sorts them once that pays.
    pub(crate) fn sort_bodies_if_due(&mut self) {
        if self.body_index.is_due(1) {
            self.sort_bodies();
        }
    }

    fn sort_bodies(&mut self) {
        let bodies = self.bodies.iter();
        self.body_index.sort(bodies.map(|(key, actor)| Entry::new(key.slot, actor.hull.bounds)));
    }

    pub(crate) fn sort_walls(&mut self) {
        let walls = self.walls.iter();
        self.wall_index.sort(walls.map(|(key, wall)| Entry::new(key.slot, wall.bounds)));
    }
}
