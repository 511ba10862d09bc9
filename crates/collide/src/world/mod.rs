//! The world, and everything that changes it.

mod arrive;
mod bodies;
mod moved;
mod moves;
mod solids;

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

pub use moved::Moved;

use crate::model::{Key, Record, Slab};
use crate::solver::{Inside, Solver};
use crate::space::Space;
use crate::{
    BodyId, Error, EventKind, Events, GridId, Hitbox, Id, Normal, Response, Time, Vec2, WallId,
};

/// Walls, grids of tiles, and the bodies that move among them.
///
/// `T` is a small value of your own, a *tag*, that everything in the world carries and that events
/// and queries give back: an enum, or an entity's id. [`World::new`] makes a world without tags,
/// and `World::<T>::default()` one with them.
///
/// A world is a plain value. A clone goes on exactly as the original does, and its hash covers all
/// that can be observed, and no cache.
#[derive(Clone)]
pub struct World<T = ()> {
    pub(crate) space: Space,
    pub(crate) tags: Tags<T>,
    /// What each body has entered and not yet left. Sorted.
    pub(crate) inside: Vec<Inside>,
    /// The exits that removals have made due. The next move or step reports them.
    pub(crate) due: Vec<(Record, [T; 2])>,
    solver: Solver,
    /// The events of the last single move.
    events: Events<T>,
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<T> Default for World<T> {
    fn default() -> Self {
        Self {
            space: Space::default(),
            tags: Tags([Vec::new(), Vec::new(), Vec::new()]),
            inside: Vec::new(),
            due: Vec::new(),
            solver: Solver::default(),
            events: Events::new(),
        }
    }
}

impl<T: Copy> World<T> {
    /// Whether the id still names something.
    pub fn contains(&self, id: impl Into<Id>) -> bool {
        match id.into() {
            Id::Body(BodyId(key)) => self.space.bodies.get(key).is_some(),
            Id::Wall(WallId(key)) => self.space.walls.get(key).is_some(),
            Id::Grid(GridId(key)) => self.space.grids.get(key).is_some(),
        }
    }

    /// The tag of a body, a wall or a grid.
    pub fn tag(&self, id: impl Into<Id>) -> Option<T> {
        let id = id.into();
        self.contains(id).then(|| self.tags.get(id))
    }

    /// Gives a body, a wall or a grid another tag.
    pub fn set_tag(&mut self, id: impl Into<Id>, tag: T) -> Result<(), Error> {
        let id = id.into();
        self.tag(id).ok_or(Error::Stale(id))?;
        self.tags.set(id, tag);
        Ok(())
    }

    /// Makes due the exits from and of something that is about to be removed.
    fn take_leave(&mut self, id: Id) {
        for (body, other) in
            self.inside.extract_if(.., |&mut (body, other)| id == body || id == other)
        {
            let position = self.space.bodies[body.0.slot].hull.position();
            self.due.push((
                Record::exit(body, other, position),
                [body.into(), other].map(|id| self.tags.get(id)),
            ));
        }
    }
}

impl Record {
    pub(crate) fn exit(body: BodyId, other: Id, position: Vec2) -> Self {
        let (kind, normal, response) = (EventKind::Exit, Normal::NONE, Response::Cross);
        Self { time: Time::START, body, other, kind, normal, response, position, cells: [0; 2] }
    }
}

/// The tag of each slot of the bodies, the walls and the grids. An empty slot keeps its last.
#[derive(Clone)]
pub(crate) struct Tags<T>([Vec<T>; 3]);

impl<T: Copy> Tags<T> {
    #[inline]
    fn place(id: Id) -> (usize, usize) {
        match id {
            Id::Body(BodyId(key)) => (0, key.slot as usize),
            Id::Wall(WallId(key)) => (1, key.slot as usize),
            Id::Grid(GridId(key)) => (2, key.slot as usize),
        }
    }

    #[inline]
    pub(crate) fn get(&self, id: Id) -> T {
        let (list, slot) = Self::place(id);
        // Tags of no size are all the same, and the first is quicker to find.
        self.0[list][if size_of::<T>() == 0 { 0 } else { slot }]
    }

    /// Gives tags to the events that have none yet.
    #[inline(always)]
    fn add_to(&self, Events { log, tags }: &mut Events<T>) {
        let new = &log.records[tags.len()..];
        match self.0[0].first() {
            // A tag of no size is the same for all, so there is nothing to look up.
            Some(&tag) if size_of::<T>() == 0 => {
                tags.extend(core::iter::repeat_n([tag; 2], new.len()))
            }
            _ => tags.extend(
                new.iter().map(|event| [self.get(event.body.into()), self.get(event.other)]),
            ),
        }
    }

    pub(crate) fn set(&mut self, id: Id, tag: T) {
        let (list, slot) = Self::place(id);
        let list = &mut self.0[list];
        list.resize(list.len().max(slot + 1), tag);
        list[slot] = tag;
    }
}

/// Hashes each value, and which ids come next.
fn hash_slab<V, H: Hasher>(slab: &Slab<V>, state: &mut H, mut each: impl FnMut(Key, &V, &mut H)) {
    (slab.slots.len() as u32, slab.free.len() as u32).hash(state);
    slab.free.iter().for_each(|&slot| slab.key(slot).hash(state));
    for (key, value) in slab.iter() {
        key.hash(state);
        each(key, value, state);
    }
}

impl<T: Copy + Hash> Hash for World<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { space, tags, .. } = self;
        hash_slab(&space.bodies, state, |key, actor, state| {
            let manner = &actor.manner;
            (Hitbox::from(actor.hull), actor.velocity, actor.active, actor.carrier).hash(state);
            (manner.groups, manner.mass, manner.nudge, manner.soft, manner.unstoppable).hash(state);
            manner.responses.by_level().hash(state);
            tags.get(BodyId(key).into()).hash(state);
        });
        hash_slab(&space.walls, state, |key, wall, state| {
            (&wall.shape, wall.surface, tags.get(WallId(key).into())).hash(state);
        });
        hash_slab(&space.grids, state, |key, grid, state| {
            (grid, tags.get(GridId(key).into())).hash(state)
        });
        (space.strangers.len() as u32, self.inside.len() as u32, self.due.len() as u32).hash(state);
        space.strangers.iter().for_each(|&[a, b]| (a, b).hash(state));
        self.inside.iter().for_each(|inside| inside.hash(state));
        self.due
            .iter()
            .for_each(|(exit, [a, b])| (exit.body, exit.other, exit.position, a, b).hash(state));
    }
}

impl<T> fmt::Debug for World<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Space { bodies, walls, grids, .. } = &self.space;
        let [bodies, walls, grids] =
            [bodies.iter().count(), walls.iter().count(), grids.iter().count()];
        f.debug_struct("World")
            .field("bodies", &bodies)
            .field("walls", &walls)
            .field("grids", &grids)
            .finish()
    }
}
