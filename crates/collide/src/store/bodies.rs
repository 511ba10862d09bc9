//! Finding, changing and moving bodies, so that the index and the caches stay right.

use core::hint::{black_box, select_unpredictable as select};

use super::{BodyState, Flags, Interest, Space, TileCache};
use crate::geometry::{Bounds, Hull};
use crate::model::BodyConfig;
use crate::{BodyId, Error, Groups, Vec2, limits};

/// The most configs that are shared.
const SHARED: usize = 64;

impl Space {
    /// The state of a body, unless its id is stale.
    #[inline(always)]
    pub(crate) fn get(&self, BodyId(key): BodyId) -> Option<&BodyState> {
        let state = self.states.get(key.slot as usize)?;
        (state.generation == key.generation && state.flags.has(Flags::EXISTS)).then_some(state)
    }

    #[inline(always)]
    pub(crate) fn state(&self, slot: u32) -> &BodyState {
        &self.states[slot as usize]
    }

    #[inline(always)]
    pub(crate) fn config(&self, slot: u32) -> &BodyConfig {
        self.shared.get(usize::from(self.state(slot).shared)).unwrap_or_else(|| &self.configs[slot])
    }

    #[inline(always)]
    pub(crate) fn body_id(&self, slot: u32) -> BodyId {
        self.state(slot).id(slot)
    }

    /// Reads these states in a tight loop, in which the CPU waits for many at once and not for each in
    /// turn. In a large world, that is most of the time that it takes to use them afterwards.
    #[inline]
    pub(crate) fn prefetch(&self, slots: impl Iterator<Item = u32>) {
        black_box(slots.fold(0, |all, slot| all ^ self.state(slot).generation));
    }

    /// The slot of the body that carries this one, or else its own.
    #[inline]
    pub(crate) fn owner(&self, slot: u32) -> u32 {
        self.config(slot).carrier.unwrap_or(slot)
    }

    /// The slots of the bodies that are attached to this one, in any order.
    #[inline]
    pub(crate) fn cargo(&self, carrier: u32) -> impl Iterator<Item = u32> {
        let id = self.state(carrier).flags.has(Flags::CARRIES).then(|| self.body_id(carrier));
        let ids = id.into_iter().flat_map(|id| self.attached.targets(id.into()));
        ids.filter_map(|id| Some(id.body()?.0.slot))
    }

    /// Visits at least the active bodies that meet `interest` and whose claims touch `area`.
    #[inline(always)]
    pub(crate) fn bodies_near(&self, area: Bounds, interest: Interest, visit: impl FnMut(u32)) {
        if self.short_cuts.are_on() {
            self.body_index.near(area, |class| self.classes.interest(class).meets(interest), visit);
        } else {
            let slots = 0..self.states.len() as u32;
            slots.filter(|&slot| self.state(slot).flags.has(Flags::ACTIVE)).for_each(visit);
        }
    }

    pub(crate) fn insert_body(&mut self, hull: Hull, velocity: Vec2, config: BodyConfig) -> BodyId {
        let id = BodyId(self.configs.insert(config));
        self.set_state(id, hull, velocity);
        self.refresh(id.0.slot);
        id
    }

    /// Gives a new body its state. It has yet to be refreshed.
    pub(crate) fn set_state(&mut self, BodyId(key): BodyId, hull: Hull, velocity: Vec2) {
        self.states.resize(self.configs.slots.len(), BodyState::VACANT);
        self.states[key.slot as usize] =
            BodyState { hull, velocity, generation: key.generation, ..BodyState::VACANT };
    }

    /// Removes a body that carries nothing, and is inside nothing.
    pub(crate) fn remove_body(&mut self, body: BodyId) {
        let (slot, carrier) = (body.0.slot, self.configs[body.0.slot].carrier);
        self.classes.remove(self.state(slot).class);
        self.body_index.remove(slot);
        self.configs.remove(body.0);
        self.states[slot as usize] = BodyState::VACANT;
        while self.ignored.take(body.into()).is_some() {}
        if let Some(carrier) = carrier {
            self.attached.take(body.into());
            self.refresh(carrier);
        }
    }

    /// Works out anew all that follows from a body's shape and config, once those have changed.
    pub(crate) fn refresh(&mut self, slot: u32) {
        let (id, config) = (self.body_id(slot).into(), &self.configs[slot]);
        let state = &mut self.states[slot as usize];
        if state.flags.has(Flags::EXISTS) {
            self.classes.remove(state.class);
        }
        let is_active =
            config.active && config.carrier.is_none_or(|slot| self.configs[slot].active);
        (state.class, state.cache) = (self.classes.add(config), TileCache::NONE);
        let known = self.shared.iter().position(|shared| shared == config).or_else(|| {
            let has_room = config.carrier.is_none() && self.shared.len() < SHARED;
            has_room.then(|| self.shared.push(*config)).map(|()| self.shared.len() - 1)
        });
        state.shared = known.map_or(u8::MAX, |place| place as u8);
        state.flags = Flags::of(state.hull, config);
        state.flags.set(Flags::ACTIVE, is_active);
        state.flags.set(Flags::CARRIES, self.attached.targets(id).next().is_some());
        if is_active {
            self.body_index.insert(slot, state.class, state.hull.bounds);
            self.alert_neighbours(slot);
        } else {
            self.body_index.remove(slot);
        }
        self.refresh_masks(slot);
    }

    /// Works out [`BodyState::masks`] anew.
    pub(crate) fn refresh_masks(&mut self, slot: u32) {
        let (config, is_listed) =
            (&self.configs[slot], self.ignored.has(self.body_id(slot).into()));
        let is_special = config.unstoppable || config.is_sensor() || is_listed;
        let groups = if is_special { Groups::NONE } else { config.groups };
        self.states[slot as usize].masks = [groups, config.responses.blocking()];
    }

    /// Whether a body and what it carries stay in range when they move `by` so much.
    #[inline]
    pub(crate) fn check_range(&self, slot: u32, by: [i32; 2]) -> Result<(), Error> {
        let check = |slot: u32| {
            let position = self.state(slot).hull.shift(by).position();
            limits::point(position).map_err(|_| Error::LeftTheWorld(self.body_id(slot)))
        };
        check(slot)?;
        self.cargo(slot).filter(|&slot| check(slot).is_err()).min().map_or(Ok(()), check)
    }

    /// Moves one body, without what it carries. It keeps its tile cache if that still holds.
    /// The caller sees to the neighbours at the new place.
    #[inline]
    pub(crate) fn shift(&mut self, slot: u32, by: [i32; 2]) {
        let state = &mut self.states[slot as usize];
        let (start, hull) = (state.hull.bounds.min, state.hull.shift(by));
        state.cache =
            select(state.cache.holds(start, hull.bounds.min), state.cache, TileCache::NONE);
        state.hull = hull;
        state.flags.set(Flags::ALONE, false);
        self.body_index.follow(slot, start, hull.bounds.min);
    }

    /// Calls `change` on a body, and then on each that it carries.
    #[inline]
    pub(crate) fn with_cargo(&mut self, slot: u32, mut change: impl FnMut(&mut Self, u32)) {
        change(self, slot);
        if self.state(slot).flags.has(Flags::CARRIES) {
            for place in 0.. {
                let Some(cargo) = self.cargo(slot).nth(place) else { return };
                change(self, cargo);
            }
        }
    }

    /// Tells the bodies that a body has come near to that they are no longer alone.
    pub(crate) fn alert_neighbours(&mut self, slot: u32) {
        if !self.may_be_alone {
            return;
        }
        let (area, interest) = (self.state(slot).hull.bounds, Interest::of(&self.configs[slot]));
        let Self { body_index, classes, states, .. } = self;
        body_index.near(
            area,
            |class| classes.interest(class).meets(interest),
            |other| states[other as usize].flags.set(Flags::ALONE, false),
        );
    }

    /// Makes the bodies forget what they know of solids that touch `area`, because one has changed.
    pub(crate) fn forget_solids_in(&mut self, area: Bounds) {
        self.body_index.near(
            area,
            |_| true,
            |slot| {
                let state = &mut self.states[slot as usize];
                if state.cached_area().touches(area) {
                    state.forget_solids();
                }
            },
        );
    }

    /// A body that has vanished has left all sensors. If the game keeps it, it has to enter them again.
    pub(crate) fn reappear(&mut self, slot: u32) {
        self.with_cargo(slot, |space, slot| space.states[slot as usize].forget_solids());
    }

    /// Makes every body forget what it knows of solids.
    pub(crate) fn forget_solids(&mut self) {
        self.states.iter_mut().for_each(BodyState::forget_solids);
    }
}
