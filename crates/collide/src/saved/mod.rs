//! The form that serde stores a world in.
//!
//! It holds only what can be observed, so the world's own layout is free to change. Loading goes
//! through the checks that building a world does, so damaged data is an error and never a panic.

mod changes;
mod values;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::changes::WorldChanges;
use crate::geometry::Hull;
use crate::model::{BodyConfig, Cells, Floor, Key, Record, Responses, Surface};
use crate::store::{BodyState, Fixture, Slab, Slot};
use crate::{
    Body, BodyId, Error, EventKind, Fx, Grid, GridId, Groups, Hitbox, Id, Mask, Response, Shape,
    Tile, Time, Vec2, WallId, World, limits,
};

/// Version 2 adds `without_events`, 3 `floors`, and 4 `queuing`. A world is saved as the lowest that
/// holds it.
const VERSION: u32 = 4;

#[derive(Serialize, Deserialize)]
struct SavedWorld<T> {
    version: u32,
    bodies: SavedSlab<SavedBody, T>,
    walls: SavedSlab<(Shape, Surface), T>,
    grids: SavedSlab<SavedGrid, T>,
    ignoring: Vec<[BodyId; 2]>,
    inside: Vec<(BodyId, Id)>,
    exits_due: Vec<(BodyId, Id, Vec2, [T; 2])>,
    #[serde(default, skip_serializing_if = "Option::is_none", with = "present")]
    without_events: Option<Vec<BodyId>>,
    #[serde(default, skip_serializing_if = "Option::is_none", with = "present")]
    floors: Option<SavedFloors>,
    #[serde(default, skip_serializing_if = "Option::is_none", with = "present")]
    queuing: Option<Vec<BodyId>>,
}

#[derive(Default, Serialize, Deserialize)]
struct SavedFloors {
    bodies: Vec<(BodyId, Floor)>,
    tiles: Vec<(GridId, u16, Floor)>,
}

/// Stores a field that only later versions have as its bare value, with no mark for `Some`.
mod present {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<V: Serialize, S: Serializer>(
        field: &Option<V>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        match field {
            Some(value) => value.serialize(to),
            None => to.serialize_none(),
        }
    }

    pub(super) fn deserialize<'de, V: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<V>, D::Error> {
        V::deserialize(from).map(Some)
    }
}

/// Reads a world of any version. In a format that does not name its fields, only the version, which
/// comes first, says how many fields there are.
struct AnyVersion<T>(PhantomData<T>);

const FIELDS: &[&str] = &[
    "version",
    "bodies",
    "walls",
    "grids",
    "ignoring",
    "inside",
    "exits_due",
    "without_events",
    "floors",
    "queuing",
];

fn any_version<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<SavedWorld<T>, D::Error> {
    from.deserialize_struct("SavedWorld", FIELDS, AnyVersion(PhantomData))
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for AnyVersion<T> {
    type Value = SavedWorld<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved world")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        SavedWorld::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        fn next<'de, V: Deserialize<'de>, A: SeqAccess<'de>>(
            fields: &mut A,
        ) -> Result<V, A::Error> {
            fields.next_element()?.ok_or_else(|| A::Error::custom("the saved world ends too soon"))
        }

        let (version, fields) = (next(&mut fields)?, &mut fields);
        Ok(SavedWorld {
            version,
            bodies: next(fields)?,
            walls: next(fields)?,
            grids: next(fields)?,
            ignoring: next(fields)?,
            inside: next(fields)?,
            exits_due: next(fields)?,
            without_events: (version >= 2).then(|| next(fields)).transpose()?,
            floors: (version >= 3).then(|| next(fields)).transpose()?,
            queuing: (version >= 4).then(|| next(fields)).transpose()?,
        })
    }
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

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(error) => error.fmt(f),
            Self::Inconsistent(cause) => f.write_str(cause),
        }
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
        save: impl Fn(u32, &V) -> S,
    ) -> SavedSlab<S, T> {
        let slots = slab.slots.iter().zip(0..).map(|(Slot { generation, value }, slot)| {
            (
                *generation,
                value.as_ref().map(|value| (save(slot, value), self.tags.get(id(slab.key(slot))))),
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
            slab.slots.push(Slot { generation, value: value.transpose()? });
        }
        let mut free = slab.free.clone();
        free.sort_unstable();
        let is_empty =
            |&slot: &u32| matches!(slab.slots.get(slot as usize), Some(Slot { value: None, .. }));
        require(
            free.is_sorted_by(|a, b| a < b) && free.iter().all(is_empty),
            "a free slot is in use",
        )?;
        Ok(slab)
    }

    fn load(saved: SavedWorld<T>) -> Result<Self, Damage> {
        require(
            (1..=VERSION).contains(&saved.version),
            "the world was saved by a newer version of jostle-collide",
        )?;
        let (mut world, mut bodies) = (Self::default(), Vec::new());
        world.space.configs = world.load_slab(
            saved.bodies,
            |key| BodyId(key).into(),
            |key, body| {
                let (hull, config) = body.load()?;
                bodies.push((BodyId(key), hull, body.velocity, body.carrier));
                Ok(config)
            },
        )?;
        world.space.walls = world.load_slab(
            saved.walls,
            |key| WallId(key).into(),
            |_, (shape, surface)| Ok(Fixture::new(shape, surface)?),
        )?;
        world.space.grids =
            world.load_slab(saved.grids, |key| GridId(key).into(), |_, grid| grid.load())?;

        for body in saved.without_events.unwrap_or_default() {
            world.config_mut(body)?.has_events = false;
        }
        for body in saved.queuing.unwrap_or_default() {
            world.config_mut(body)?.queues = true;
        }
        let floors = saved.floors.unwrap_or_default();
        for (body, floor) in floors.bodies {
            let config = world.config_mut(body)?;
            config.carrier.map_or(limits::movement(floor.drift), |_| Err(Error::Attached(body)))?;
            config.floor = floor;
        }
        for (grid, kind, floor) in floors.tiles {
            world
                .space
                .grids
                .get_mut(grid.0)
                .ok_or(Error::Stale(grid.into()))?
                .set_floor(kind, floor)?;
        }
        for &(id, hull, velocity, carrier) in &bodies {
            world.space.set_state(id, hull, carrier.map_or(velocity, |_| Vec2::ZERO));
        }
        for &(id, hull, _, carrier) in &bodies {
            let Some(carrier) = carrier else { continue };
            let config = world.space.configs.get(carrier.0).ok_or(Error::Stale(carrier.into()))?;
            config.carrier.map_or(Ok(()), |_| Err(Error::Attached(carrier)))?;
            limits::movement(hull.position() - world.space.state(carrier.0.slot).hull.position())?;
            world.space.attached.insert([carrier.into(), id.into()]);
        }
        bodies.iter().for_each(|(id, ..)| world.space.refresh(id.0.slot));
        for slot in 0..world.space.walls.slots.len() as u32 {
            world.space.walls.at(slot).is_some().then(|| world.space.index_wall(slot));
        }
        saved.ignoring.into_iter().try_for_each(|[a, b]| world.ignore_pair(a, b, true))?;
        let exists = |&(body, other): &(BodyId, Id)| world.contains(body) && world.contains(other);
        let in_order = saved.inside.is_sorted_by(|a, b| a < b);
        require(
            in_order && saved.inside.iter().all(exists),
            "a body is inside something that is not there",
        )?;
        for (body, other) in saved.inside {
            world.space.inside.insert([body.into(), other]);
        }
        let exits = saved.exits_due.into_iter();
        world.due = exits
            .map(|(body, other, at, tags)| {
                (Record::crossing(EventKind::Exit, Time::START, body, at, other), tags)
            })
            .collect();
        Ok(world)
    }
}

const LEVELS: [Response; 5] =
    [Response::Cross, Response::Slide, Response::Bounce, Response::Stop, Response::Vanish];

impl SavedBody {
    fn save(state: &BodyState, config: &BodyConfig, carrier: Option<BodyId>) -> Self {
        let BodyConfig { groups, responses, mass, nudge, soft, unstoppable, active, .. } = *config;
        let responses = LEVELS.into_iter().zip(responses.by_level()).collect();
        let (hitbox, velocity) = (state.hull.into(), state.velocity);
        Self {
            hitbox,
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

    fn load(&self) -> Result<(Hull, BodyConfig), Error> {
        let Self { hitbox, velocity, groups, mass, nudge, soft, unstoppable, active, .. } = *self;
        let mut responses = Responses::all(Response::Ignore);
        self.responses.iter().for_each(|&(response, groups)| responses.set(groups, response));
        let carrier = self.carrier.map(|carrier| carrier.0.slot);
        let mut body = Body::new(hitbox).velocity(velocity);
        body.config = BodyConfig {
            groups,
            responses,
            mass,
            nudge,
            soft,
            unstoppable,
            active,
            carrier,
            ..body.config
        };
        Ok((body.check()?, body.config))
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
            tiles: cells.tiles().cloned().collect(),
            kinds: (0..(columns * rows) as usize).map(|place| cells.kind_at(place)).collect(),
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

impl<T: Copy> World<T> {
    fn save(&self) -> SavedWorld<T> {
        let space = &self.space;
        let save_body = |slot: u32, config: &BodyConfig| {
            SavedBody::save(
                space.state(slot),
                config,
                config.carrier.map(|slot| space.body_id(slot)),
            )
        };
        let those = |test: fn(&BodyConfig) -> bool| -> Vec<_> {
            let found = space.configs.iter().filter(|(_, config)| test(config));
            found.map(|(key, _)| BodyId(key)).collect()
        };
        let (without_events, queuing) =
            (those(|config| !config.has_events), those(|config| config.queues));
        let bodies = space.configs.iter().filter(|(_, config)| config.floor != Floor::NONE);
        let tiles = space.grids.iter().flat_map(|(key, grid)| {
            grid.floor_kinds().map(move |(kind, floor)| (GridId(key), kind, floor))
        });
        let floors = SavedFloors {
            bodies: bodies.map(|(key, config)| (BodyId(key), config.floor)).collect(),
            tiles: tiles.collect(),
        };
        let has_floors = !(floors.bodies.is_empty() && floors.tiles.is_empty());
        let needs = [(2, !without_events.is_empty()), (3, has_floors), (4, !queuing.is_empty())];
        let version = needs.into_iter().rfind(|&(_, is_needed)| is_needed).map_or(1, |need| need.0);
        SavedWorld {
            version,
            without_events: (version >= 2).then_some(without_events),
            floors: (version >= 3).then_some(floors),
            queuing: (version >= 4).then_some(queuing),
            bodies: self.save_slab(&space.configs, |key| BodyId(key).into(), save_body),
            walls: self.save_slab(
                &space.walls,
                |key| WallId(key).into(),
                |_, wall| (wall.shape().clone(), wall.surface),
            ),
            grids: self.save_slab(
                &space.grids,
                |key| GridId(key).into(),
                |_, grid| SavedGrid::save(grid),
            ),
            ignoring: space
                .ignored
                .sorted()
                .iter()
                .filter_map(|[a, b]| Some([a.body()?, b.body()?]))
                .collect(),
            inside: space
                .inside
                .sorted()
                .iter()
                .filter_map(|&[a, b]| Some((a.body()?, b)))
                .collect(),
            exits_due: self
                .due
                .iter()
                .map(|(exit, tags)| (exit.body, exit.other, exit.position, *tags))
                .collect(),
        }
    }
}

impl<T: Copy + Serialize> Serialize for World<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.save().serialize(serializer)
    }
}

impl<'de, T: Copy + Deserialize<'de>> Deserialize<'de> for World<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::load(any_version(deserializer)?).map_err(D::Error::custom)
    }
}
