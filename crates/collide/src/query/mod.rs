//! Questions to a world.

mod cast;
mod march;
mod overlap;
mod ray;
mod unstick;

use alloc::vec::Vec;

pub use cast::Impact;
use march::Halt;

use crate::geometry::Bounds;
use crate::model::Surface;
use crate::sort::sort;
use crate::space::{Part, Space};
use crate::{BodyId, Cell, Groups, Hitbox, Id, Shape, Vec2, World};

/// What a query looks for. [`Groups`] turn into the filter for everything in them but sensors.
///
/// ```
/// use jostle_collide::{Filter, Groups};
///
/// const ENEMY: Groups = Groups::bit(3);
/// let line_of_sight = Filter::new(!ENEMY).without_bodies();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Filter {
    groups: Groups,
    bodies: bool,
    solids: bool,
    sensors: bool,
    except: Option<BodyId>,
}

impl Filter {
    /// Every body, wall and cell, but no sensor.
    pub const ALL: Self = Self::new(Groups::ALL);

    /// The bodies, walls and cells in any of these groups, but no sensor.
    pub const fn new(groups: Groups) -> Self {
        Self { groups, bodies: true, solids: true, sensors: false, except: None }
    }

    /// Leaves out bodies.
    pub const fn without_bodies(self) -> Self {
        Self { bodies: false, ..self }
    }

    /// Leaves out walls and cells.
    pub const fn without_solids(self) -> Self {
        Self { solids: false, ..self }
    }

    /// Takes in sensors too: walls, cells, and those that bodies carry.
    pub const fn with_sensors(self) -> Self {
        Self { sensors: true, ..self }
    }

    /// Leaves out one body, and the sensors that it carries.
    pub const fn except(self, body: BodyId) -> Self {
        Self { except: Some(body), ..self }
    }

    fn takes_body(&self, space: &Space, slot: u32) -> bool {
        let actor = &space.bodies[slot];
        let is_excepted = |slot: u32| self.except == Some(space.body_id(slot));
        self.bodies
            && actor.manner.groups.intersects(self.groups)
            && !is_excepted(slot)
            && actor.carrier.is_none_or(|carrier| self.sensors && !is_excepted(carrier))
    }

    /// Whether any body could pass.
    #[inline]
    fn takes_bodies(&self, space: &Space) -> bool {
        self.bodies && self.groups.intersects(space.census.bodies)
    }

    /// Whether a wall or a body that passes may touch `area`.
    fn finds_beside_tiles(&self, space: &Space, area: Bounds) -> bool {
        let mut found = false;
        if self.solids {
            space.wall_parts(area, self.groups, |wall| {
                found |= self.sensors || !wall.surface.sensor
            });
        }
        self.without_solids().search(space, area, |_| found = true);
        found
    }

    /// Visits each shape that passes the filter and may touch `area`. A body's is one too.
    #[inline]
    fn search(&self, space: &Space, area: Bounds, mut visit: impl FnMut(Part<'_>)) {
        if self.solids {
            space.parts(area, self.groups, |part| {
                if self.sensors || !part.surface.sensor {
                    visit(part);
                }
            });
        }
        if self.takes_bodies(space) {
            space.bodies_near(area, |slot, actor| {
                if actor.hull.bounds.touches(area) && self.takes_body(space, slot) {
                    let shape = &Shape::from(Hitbox::from(actor.hull));
                    let surface = &Surface {
                        sensor: actor.carrier.is_some(),
                        ..Surface::new(actor.manner.groups)
                    };
                    visit(Part {
                        id: space.body_id(slot).into(),
                        cell: None,
                        surface,
                        shape,
                        offset: [0; 2],
                    });
                }
            });
        }
    }
}

impl From<Groups> for Filter {
    fn from(groups: Groups) -> Self {
        Self::new(groups)
    }
}

/// A body, a wall or one cell of a grid that a query found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found<T = ()> {
    /// What it is.
    pub id: Id,
    /// Which cell, if it is a grid.
    pub cell: Option<Cell>,
    /// Its tag.
    pub tag: T,
    /// The groups that it is in.
    pub groups: Groups,
    /// Whether it is a sensor.
    pub sensor: bool,
}

/// A [`Found`] without its tag, which sorts in the order that queries answer in.
type Find = (Id, Option<Cell>, Groups, bool);

impl Part<'_> {
    fn find(&self) -> Find {
        (self.id, self.cell, self.surface.groups, self.surface.sensor)
    }
}

impl<T: Copy> World<T> {
    /// The impact of something that set out from `start`.
    #[inline(always)]
    fn impact(&self, start: Vec2, halt: Option<Halt>) -> Option<Impact<T>> {
        let Halt { time, find, normal, way } = halt?;
        let position = start + Vec2::from_raw(way);
        Some(Impact { time: time.into(), position, normal, found: self.found(find) })
    }

    fn found(&self, (id, cell, groups, sensor): Find) -> Found<T> {
        Found { id, cell, tag: self.tags.get(id), groups, sensor }
    }

    /// Each thing once, in an order that does not depend on the index.
    fn all_found(&self, mut finds: Vec<Find>) -> Vec<Found<T>> {
        sort(&mut finds);
        finds.dedup();
        finds.into_iter().map(|find| self.found(find)).collect()
    }
}
