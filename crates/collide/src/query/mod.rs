//! Questions to a world.

mod cast;
mod overlap;
mod ray;
mod unstick;

use alloc::vec::Vec;

pub use cast::Impact;

use crate::geometry::Bounds;
use crate::model::Surface;
use crate::space::{Part, Space};
use crate::{BodyId, Cell, Groups, Hitbox, Id, Shape, World};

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
        if self.bodies && self.groups.intersects(space.census.bodies) {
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
    fn found(&self, (id, cell, groups, sensor): Find) -> Found<T> {
        Found { id, cell, tag: self.tags.get(id), groups, sensor }
    }

    /// Each thing once, in an order that does not depend on the index.
    fn all_found(&self, mut finds: Vec<Find>) -> Vec<Found<T>> {
        finds.sort_unstable();
        finds.dedup();
        finds.into_iter().map(|find| self.found(find)).collect()
    }
}
