//! Queries: overlaps, rays, shape casts and the nearest free place.

mod cast;
mod overlap;
mod quick;
mod ray;
mod unstick;

pub use cast::Impact;

use crate::geometry::{Bounds, EdgeTree, Moment, Placed};
use crate::model::Surface;
use crate::store::{Interest, Part, Space};
use crate::{BodyId, Cell, Groups, Hitbox, Id, Normal, Shape, Vec2, World};

/// What a query looks for. [`Groups`] turn into the filter for everything in them but sensors.
///
/// ```
/// use jostle_collide::{Filter, Groups};
///
/// const ENEMY: Groups = Groups::bit(3);
/// let line_of_sight = Filter::new(!ENEMY).without_bodies();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    /// Takes in sensors too: walls, cells, those that are attached to bodies, and bodies that are floors.
    pub const fn with_sensors(self) -> Self {
        Self { sensors: true, ..self }
    }

    /// Leaves out one body, and the sensors that it carries.
    pub const fn except(self, body: BodyId) -> Self {
        Self { except: Some(body), ..self }
    }

    fn takes_body(&self, space: &Space, slot: u32) -> bool {
        let config = space.config(slot);
        let is_excepted = |slot: u32| self.except == Some(space.body_id(slot));
        self.bodies
            && config.groups.intersects(self.groups)
            && !is_excepted(slot)
            && (self.sensors || !config.is_sensor())
            && !config.carrier.is_some_and(is_excepted)
    }

    /// What the filter looks for among bodies.
    fn interest(&self) -> Interest {
        Interest { groups: Groups::NONE, noticed: self.groups }
    }

    /// Visits each shape that passes the filter and may touch `area`. A body is visited as a [`Part`] too.
    #[inline]
    fn search(&self, space: &Space, area: Bounds, mut visit: impl FnMut(Part<'_>)) {
        if self.solids {
            space.parts(area, self.groups, |part| {
                if self.sensors || !part.surface.sensor {
                    visit(part);
                }
            });
        }
        if self.bodies {
            space.bodies_near(area, self.interest(), |slot| {
                let hull = space.state(slot).hull;
                if hull.bounds.touches(area) && self.takes_body(space, slot) {
                    let (config, shape) = (space.config(slot), &Shape::from(Hitbox::from(hull)));
                    let surface =
                        &Surface { sensor: config.is_sensor(), ..Surface::new(config.groups) };
                    let placed = Placed { shape, edges: EdgeTree::NONE, offset: [0; 2] };
                    visit(Part { id: space.body_id(slot).into(), cell: None, surface, placed });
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Found<T = ()> {
    /// The id of the body, wall or grid.
    pub id: Id,
    /// The cell that was found, if `id` names a grid.
    pub cell: Option<Cell>,
    /// The tag of the body, wall or grid.
    pub tag: T,
    /// The groups that it is in.
    pub groups: Groups,
    /// Whether it is a sensor.
    pub sensor: bool,
}

/// A [`Found`] without its tag, which sorts in the order that queries answer in.
type Find = (Id, Option<Cell>, Groups, bool);

/// Where a ray or a cast shape is stopped.
#[derive(Clone, Copy)]
struct Halt {
    time: Moment,
    find: Find,
    normal: Normal,
    /// How far the move has come by then, to the nearest subpixel.
    way: [i32; 2],
}

impl Part<'_> {
    fn find(&self) -> Find {
        (self.id, self.cell, self.surface.groups, self.surface.sensor)
    }
}

impl<T: Copy> World<T> {
    /// Turns `halt` into the public result, for a ray or a shape that set out from `start`.
    #[inline(always)]
    fn impact(&self, start: Vec2, halt: Option<Halt>) -> Option<Impact<T>> {
        let Halt { time, find, normal, way } = halt?;
        let position = start + Vec2::from_raw(way);
        Some(Impact { time: time.into(), position, normal, found: self.found(find) })
    }

    fn found(&self, (id, cell, groups, sensor): Find) -> Found<T> {
        Found { id, cell, tag: self.tags.get(id), groups, sensor }
    }
}
