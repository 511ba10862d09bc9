//! The form that serde stores a world in.
//!
//! It holds only what can be observed, so the world's own layout is free to change. Loading goes
//! through the checks that building a world does, so damaged data is an error and never a panic.

use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::model::{Actor, Cells, Key, Manner, Record, Responses, Slab, Surface};
use crate::space::Fixture;
use crate::{
    BodyId, Error, Fx, Grid, GridId, Groups, Hitbox, Id, Mask, Response, Shape, Tile, Vec2, WallId,
    World, limits,
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct SavedWorld<T> {
    version: u32,
    bodies: SavedSlab<SavedBody, T>,
    walls: SavedSlab<(Shape, Surface), T>,
    grids: SavedSlab<SavedGrid, T>,
    ignoring: Vec<[BodyId; 2]>,
    inside: Vec<(BodyId, Id)>,
    exits_due: Vec<(BodyId, Id, Vec2, [T; 2])>,
}

#[derive(Serialize, Deserialize)]
struct SavedSlab<V, T> {
    /// Each slot's generation, and its occupant.
    slots: Vec<(u32, Option<(V, T)>)>,
    free: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct SavedBody {
    hitbox: Hitbox,
    velocity: Vec2,
    groups: Groups,
    /// Each response, and the groups that get it or a stronger one.
    responses: Vec<(Response, Groups)>,
    mass: u32,
    nudge: Fx,
    soft: Fx,
    unstoppable: bool,
    active: bool,
    carrier: Option<BodyId>,
}

#[derive(Serialize, Deserialize)]
struct SavedGrid {
    origin: Vec2,
    cell_size: Vec2,
    columns: u32,
    rows: u32,
    tiles: Vec<Tile>,
    kinds: Vec<u16>,
}

#[derive(Deserialize)]
pub(crate) struct SavedMask {
    width: u32,
    height: u32,
    bits: Vec<u32>,
}

impl TryFrom<SavedMask> for Mask {
    type Error = Error;

    fn try_from(SavedMask { width, height, bits }: SavedMask) -> Result<Self, Error> {
        let words = width.div_ceil(32);
        if bits.len() as u64 != u64::from(words) * u64::from(height) {
            return Err(Error::BadGridSize { columns: width, rows: height });
        }
        Self::from_fn(width, height, |x, y| {
            bits[(y * words + x / 32) as usize] >> (x % 32) & 1 == 1
        })
    }
}

/// Why saved data is no world.
enum Damage {
    Invalid(Error),
    Inconsistent(&'static str),
}

impl From<Error> for Damage {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Damage> {
    if holds { Ok(()) } else { Err(Damage::Inconsistent(otherwise)) }
}

impl<T: Copy> World<T> {
    fn save_slab<V, S>(
        &self,
        slab: &Slab<V>,
        id: fn(Key) -> Id,
        save: impl Fn(&V) -> S,
    ) -> SavedSlab<S, T> {
        let slots = slab.slots.iter().zip(0..).map(|((generation, value), slot)| {
            (
                *generation,
                value.as_ref().map(|value| (save(value), self.tags.get(id(slab.key(slot))))),
            )
        });
        SavedSlab { slots: slots.collect(), free: slab.free.clone() }
    }

    fn load_slab<V, S>(
        &mut self,
        saved: SavedSlab<S, T>,
        id: fn(Key) -> Id,
        mut load: impl FnMut(Key, S) -> Result<V, Damage>,
    ) -> Result<Slab<V>, Damage> {
        let mut slab = Slab { slots: Vec::new(), free: saved.free };
        for ((generation, occupant), slot) in saved.slots.into_iter().zip(0..) {
            let key = Key { slot, generation };
            let value = occupant.map(|(value, tag)| {
                self.tags.set(id(key), tag);
                load(key, value)
            });
            slab.slots.push((generation, value.transpose()?));
        }
        let mut free = slab.free.clone();
        free.sort_unstable();
        let is_empty = |&slot: &u32| matches!(slab.slots.get(slot as usize), Some((_, None)));
        require(
            free.is_sorted_by(|a, b| a < b) && free.iter().all(is_empty),
            "a free slot is in use",
        )?;
        Ok(slab)
    }

    fn load(saved: SavedWorld<T>) -> Result<Self, Damage> {
        require(
            saved.version == VERSION,
            "the world was saved by a newer version of jostle-collide",
        )?;
        let (mut world, mut carried) = (Self::default(), Vec::new());
        world.space.bodies = world.load_slab(
            saved.bodies,
            |key| BodyId(key).into(),
            |key, body| {
                carried.extend(body.carrier.map(|carrier| (carrier, key.slot)));
                Ok(body.load()?)
            },
        )?;
        world.space.walls = world.load_slab(
            saved.walls,
            |key| WallId(key).into(),
            |_, (shape, surface)| Ok(Fixture::new(shape, surface)?),
        )?;
        world.space.grids =
            world.load_slab(saved.grids, |key| GridId(key).into(), |_, grid| grid.load())?;

        for slot in 0..world.space.bodies.slots.len() as u32 {
            world.space.bodies.at(slot).is_some().then(|| world.space.enrol(slot));
        }
        for (carrier, cargo) in carried {
            let at = world.free_actor(carrier)?.hull.position();
            let offset = world.space.bodies[cargo].hull.position() - at;
            limits::movement(offset)?;
            world.space.tie(carrier.0.slot, cargo);
        }
        for slot in 0..world.space.walls.slots.len() as u32 {
            world.space.walls.at(slot).is_some().then(|| world.space.enrol_wall(slot));
        }
        world.space.grids.iter().for_each(|(_, grid)| world.space.census.sensors |= grid.sensed);
        saved.ignoring.into_iter().try_for_each(|[a, b]| world.ignore_pair(a, b, true))?;
        let exists = |&(body, other): &(BodyId, Id)| world.contains(body) && world.contains(other);
        let in_order = saved.inside.is_sorted_by(|a, b| a < b);
        require(
            in_order && saved.inside.iter().all(exists),
            "a body is inside something that is not there",
        )?;
        world.inside = saved.inside;
        let exits = saved.exits_due.into_iter();
        world.due =
            exits.map(|(body, other, at, tags)| (Record::exit(body, other, at), tags)).collect();
        Ok(world)
    }
}

const LEVELS: [Response; 5] =
    [Response::Cross, Response::Slide, Response::Bounce, Response::Stop, Response::Vanish];

impl SavedBody {
    fn save(actor: &Actor, carrier: Option<BodyId>) -> Self {
        let Manner { groups, responses, mass, nudge, soft, unstoppable } = actor.manner;
        let responses = LEVELS.into_iter().zip(responses.by_level()).collect();
        let Actor { velocity, active, .. } = *actor;
        Self {
            hitbox: actor.hull.into(),
            velocity,
            groups,
            responses,
            mass,
            nudge,
            soft,
            unstoppable,
            active,
            carrier,
        }
    }

    fn load(self) -> Result<Actor, Error> {
        let Self { hitbox, velocity, groups, mass, nudge, soft, unstoppable, active, .. } = self;
        let mut responses = Responses::all(Response::Ignore);
        self.responses.into_iter().for_each(|(response, groups)| responses.set(groups, response));
        let actor = Actor::new(
            hitbox,
            velocity,
            Manner { groups, responses, mass, nudge, soft, unstoppable },
        )?;
        let carrier = self.carrier.map(|carrier| carrier.0.slot);
        Ok(Actor { active, carrier, velocity: carrier.map_or(velocity, |_| Vec2::ZERO), ..actor })
    }
}

impl SavedGrid {
    fn save(cells: &Cells) -> Self {
        let [origin, cell_size] = [cells.origin, cells.size].map(Vec2::from_raw);
        let [columns, rows] = cells.count.map(i32::unsigned_abs);
        Self {
            origin,
            cell_size,
            columns,
            rows,
            tiles: cells.tiles.to_vec(),
            kinds: cells.kinds.to_vec(),
        }
    }

    fn load(self) -> Result<Cells, Damage> {
        let count = u64::from(self.columns) * u64::from(self.rows);
        require(self.kinds.len() as u64 == count, "a grid has more or fewer cells than its size")?;
        let mut cells = Grid::new(self.columns, self.rows, self.cell_size)?.at(self.origin).cells;
        cells.check()?;
        (0..=u16::MAX).zip(self.tiles).try_for_each(|(kind, tile)| cells.set_tile(kind, tile))?;
        let columns = cells.count[0];
        (0..)
            .zip(self.kinds)
            .try_for_each(|(place, kind)| cells.set(place % columns, place / columns, kind))?;
        Ok(cells)
    }
}

impl<T: Copy + Serialize> Serialize for World<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let space = &self.space;
        let save_body =
            |actor: &Actor| SavedBody::save(actor, actor.carrier.map(|slot| space.body_id(slot)));
        let saved = SavedWorld {
            version: VERSION,
            bodies: self.save_slab(&space.bodies, |key| BodyId(key).into(), save_body),
            walls: self.save_slab(
                &space.walls,
                |key| WallId(key).into(),
                |wall| (wall.shape.clone(), wall.surface),
            ),
            grids: self.save_slab(&space.grids, |key| GridId(key).into(), SavedGrid::save),
            ignoring: space
                .strangers
                .iter()
                .map(|pair| pair.map(|slot| space.body_id(slot)))
                .collect(),
            inside: self.inside.clone(),
            exits_due: self
                .due
                .iter()
                .map(|(exit, tags)| (exit.body, exit.other, exit.position, *tags))
                .collect(),
        };
        saved.serialize(serializer)
    }
}

impl<'de, T: Copy + Deserialize<'de>> Deserialize<'de> for World<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::load(SavedWorld::deserialize(deserializer)?).map_err(|damage| match damage {
            Damage::Invalid(error) => D::Error::custom(error),
            Damage::Inconsistent(cause) => D::Error::custom(cause),
        })
    }
}
