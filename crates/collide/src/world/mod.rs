//! The world, and everything that changes it.

mod bodies;
mod moved;
mod moves;
mod solids;
#[cfg(feature = "_testing")]
mod validate;

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

pub use moved::Moved;

use crate::model::{Floor, Key, Record};
use crate::reuse::{Scratch, clone_fields};
use crate::single::Single;
use crate::step::Step;
use crate::store::{ById, Slab, Space};
use crate::{BodyId, Error, EventKind, Events, GridId, Hitbox, Id, Time, WallId};

/// Walls, grids of tiles, and the bodies that move among them.
///
/// `T` is a small value of your own, a *tag*, that everything in the world carries and that events
/// and queries give back: an enum, or an entity's id. [`World::new`] makes a world without tags,
/// and `World::<T>::default()` one with them.
///
/// A world is a plain value. A clone goes on exactly as the original does, and its hash covers all
/// that can be observed, and no cache. `clone_from` uses the memory of the world that it replaces.
pub struct World<T = ()> {
    pub(crate) space: Space,
    pub(crate) tags: Tags<T>,
    /// The exits that removals have made due. The next move or step reports them.
    pub(crate) due: Vec<(Record, [T; 2])>,
    step: Scratch<Step>,
    single: Scratch<Single>,
    /// The events of the last single move.
    events: Scratch<Events<T>>,
}

clone_fields!(World<T> { space, tags, due, step, single, events });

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
            tags: Tags(ById::default()),
            due: Vec::new(),
            step: Scratch::default(),
            single: Scratch::default(),
            events: Scratch::default(),
        }
    }
}

impl<T: Copy> World<T> {
    /// Whether the id still names something.
    pub fn contains(&self, id: impl Into<Id>) -> bool {
        match id.into() {
            Id::Body(body) => self.space.get(body).is_some(),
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
    fn make_exits_due(&mut self, id: Id) {
        let first = self.due.len();
        while let Some(ends @ [Id::Body(body), other]) = self.space.inside.take(id) {
            let position = self.space.state(body.0.slot).hull.position();
            let exit = Record::crossing(EventKind::Exit, Time::START, body, position, other);
            self.due.push((exit, ends.map(|id| self.tags.get(id))));
        }
        self.due[first..].sort_unstable_by_key(|(exit, _)| (exit.body, exit.other));
    }
}

/// The tag of everything in a world.
pub(crate) struct Tags<T>(ById<T>);

impl<T: Clone> Clone for Tags<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<T: Copy> Tags<T> {
    #[inline(always)]
    pub(crate) fn get(&self, id: Id) -> T {
        // Tags of no size are all the same, and the first is quicker to find.
        let first = (size_of::<T>() == 0).then(|| self.0.get(BodyId::from_bits(0).into()));
        first.flatten().or_else(|| self.0.get(id)).expect("everything in a world has a tag")
    }

    pub(crate) fn set(&mut self, id: Id, tag: T) {
        *self.0.entry(id, tag) = tag;
    }

    /// Gives tags to the events that have none yet.
    #[inline]
    fn add_to(&self, Events { log, tags }: &mut Events<T>) {
        let new = log.records[tags.len()..].iter();
        tags.extend(new.map(|event| [self.get(event.body.into()), self.get(event.other)]));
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
        hash_slab(&space.configs, state, |key, config, state| {
            let body = space.state(key.slot);
            (Hitbox::from(body.hull), body.velocity, config.active, config.carrier).hash(state);
            (config.groups, config.mass, config.nudge, config.soft, config.unstoppable).hash(state);
            config.responses.by_level().hash(state);
            tags.get(BodyId(key).into()).hash(state);
            // Replays store hashes, so an option adds to the hash only where it is used.
            if !config.has_events {
                config.has_events.hash(state);
            }
            if config.floor != Floor::NONE {
                config.floor.hash(state);
            }
            if config.queues {
                config.queues.hash(state);
            }
        });
        hash_slab(&space.walls, state, |key, wall, state| {
            (wall.shape(), wall.surface, tags.get(WallId(key).into())).hash(state);
        });
        hash_slab(&space.grids, state, |key, grid, state| {
            (grid, tags.get(GridId(key).into())).hash(state)
        });
        let (ignored, inside) = (space.ignored.sorted(), space.inside.sorted());
        (ignored.len() as u32, inside.len() as u32, self.due.len() as u32).hash(state);
        ignored.into_iter().filter_map(Id::slots).for_each(|[a, b]| (a, b).hash(state));
        for [body, other] in inside {
            body.body().iter().for_each(|body| (body, other).hash(state));
        }
        self.due
            .iter()
            .for_each(|(exit, [a, b])| (exit.body, exit.other, exit.position, a, b).hash(state));
    }
}

impl<T> fmt::Debug for World<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Space { configs: bodies, walls, grids, .. } = &self.space;
        let [bodies, walls, grids] =
            [bodies.iter().count(), walls.iter().count(), grids.iter().count()];
        f.debug_struct("World")
            .field("bodies", &bodies)
            .field("walls", &walls)
            .field("grids", &grids)
            .finish()
    }
}
