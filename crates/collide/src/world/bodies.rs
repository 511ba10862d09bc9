//! Adding, reading, changing and removing bodies.

use crate::geometry::Hull;
use crate::model::{BodyConfig, Floor};
use crate::store::{BodyState, Flags, Space};
use crate::{Body, BodyId, Error, Fx, Groups, Hitbox, Rect, Response, Vec2, World, limits};

impl<T: Copy> World<T> {
    /// Adds a body. It may overlap things: it can then leave them, and never gets deeper.
    pub fn add_body(&mut self, body: Body<T>) -> Result<BodyId, Error> {
        Ok(self.insert_body(body.check()?, body.velocity, body.config, body.tag))
    }

    /// Adds a sensor that `carrier` carries along its real path: a sword, or a hurtbox.
    ///
    /// The sensor's hitbox is measured from the carrier's position. It is a body like any other,
    /// but that it crosses whatever it does not ignore, and never meets its carrier or the
    /// carrier's other sensors. It is never a floor, and is removed with its carrier.
    pub fn attach(&mut self, carrier: BodyId, sensor: Body<T>) -> Result<BodyId, Error> {
        let hitbox = sensor.check()?.into();
        let hull = self.place_on(self.free_state(carrier)?, hitbox)?;
        let config =
            BodyConfig { carrier: Some(carrier.0.slot), floor: Floor::NONE, ..sensor.config };
        let id = self.insert_body(hull, Vec2::ZERO, config, sensor.tag);
        self.space.attached.insert([carrier.into(), id.into()]);
        self.space.refresh(carrier.0.slot);
        Ok(id)
    }

    /// Removes a body, with the sensors that it carries. The next move or step reports its exits.
    pub fn remove_body(&mut self, body: BodyId) -> Result<(), Error> {
        self.state(body)?;
        // The order of removal decides which ids come next.
        while let Some(cargo) = self.space.cargo(body.0.slot).min() {
            self.remove_body(self.space.body_id(cargo))?;
        }
        self.make_exits_due(body.into());
        self.space.remove_body(body);
        Ok(())
    }

    /// All bodies, attached ones too.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.space.configs.iter().map(|(key, _)| BodyId(key))
    }

    /// The sensors that are [attached](Self::attach) to a body, in no particular order.
    pub fn attached(&self, carrier: BodyId) -> impl Iterator<Item = BodyId> {
        let slot = self.space.get(carrier).map(|_| carrier.0.slot);
        let sensors = slot.into_iter().flat_map(|slot| self.space.cargo(slot));
        sensors.map(|slot| self.space.body_id(slot))
    }

    /// Where a body is: the top left corner of its box, or the centre of its circle.
    #[inline]
    pub fn position(&self, body: BodyId) -> Option<Vec2> {
        Some(self.space.get(body)?.hull.position())
    }

    /// A body's box or circle, where it is now.
    pub fn hitbox(&self, body: BodyId) -> Option<Hitbox> {
        Some(self.space.get(body)?.hull.into())
    }

    /// The box round a body.
    #[inline]
    pub fn bounds(&self, body: BodyId) -> Option<Rect> {
        Some(self.space.get(body)?.hull.bounds.into())
    }

    /// How far each step moves a body. A bounce turns it round, and no other hit changes it.
    pub fn velocity(&self, body: BodyId) -> Option<Vec2> {
        Some(self.space.get(body)?.velocity)
    }

    /// The groups that a body is in.
    pub fn groups(&self, body: BodyId) -> Option<Groups> {
        Some(self.space.configs.get(body.0)?.groups)
    }

    /// Whether a body takes part in moves and queries. See [`Self::set_active`].
    pub fn is_active(&self, body: BodyId) -> bool {
        self.space.get(body).is_some_and(|state| state.flags.has(Flags::ACTIVE))
    }

    /// Sets how far each step moves a body: a [`Vec2`], or two whole numbers or floats.
    #[inline]
    pub fn set_velocity(
        &mut self,
        body: BodyId,
        velocity: impl TryInto<Vec2, Error: Into<Error>>,
    ) -> Result<(), Error> {
        let velocity = velocity.try_into().map_err(Into::into)?;
        limits::movement(velocity)?;
        self.free_state(body)?;
        self.space.states[body.0.slot as usize].velocity = velocity;
        Ok(())
    }

    /// Puts a body somewhere else, whatever is there or in between.
    pub fn teleport(
        &mut self,
        body: BodyId,
        position: impl TryInto<Vec2, Error: Into<Error>>,
    ) -> Result<(), Error> {
        let position = position.try_into().map_err(Into::into)?;
        limits::point(position)?;
        self.shift_body(body, position - self.free_state(body)?.hull.position())
    }

    /// Gives a body another shape, size and place. That of a sensor is measured from its carrier.
    pub fn set_hitbox(&mut self, body: BodyId, hitbox: impl Into<Hitbox>) -> Result<(), Error> {
        let (old, hitbox) = (self.state(body)?.hull, hitbox.into().check()?);
        let hull = match self.space.configs[body.0.slot].carrier {
            Some(carrier) => self.place_on(self.space.state(carrier), hitbox)?,
            None => hitbox.into(),
        };
        self.shift_body(body, hull.position() - old.position())?;
        self.space.states[body.0.slot as usize].hull = hull;
        self.space.refresh(body.0.slot);
        Ok(())
    }

    /// Sets the groups that a body is in.
    pub fn set_groups(&mut self, body: BodyId, groups: Groups) -> Result<(), Error> {
        self.change(body, |config| config.groups = groups)
    }

    /// Sets a body's response to these groups.
    pub fn set_response(
        &mut self,
        body: BodyId,
        groups: Groups,
        response: Response,
    ) -> Result<(), Error> {
        self.change(body, |config| config.responses.set(groups, response))
    }

    /// Changes what [`Body::mass`] set.
    pub fn set_mass(&mut self, body: BodyId, mass: u32) -> Result<(), Error> {
        self.change(body, |config| config.mass = mass)
    }

    /// Changes what [`Body::nudge`] set.
    pub fn set_nudge(&mut self, body: BodyId, pixels: impl Into<Fx>) -> Result<(), Error> {
        let pixels = pixels.into();
        limits::distance("nudge", pixels)?;
        self.change(body, |config| config.nudge = pixels)
    }

    /// Changes what [`Body::soft`] set.
    pub fn set_soft(&mut self, body: BodyId, pixels: impl Into<Fx>) -> Result<(), Error> {
        let pixels = pixels.into();
        limits::distance("soft", pixels)?;
        self.change(body, |config| config.soft = pixels)
    }

    /// Changes what [`Body::queues`] set.
    pub fn set_queues(&mut self, body: BodyId, queues: bool) -> Result<(), Error> {
        self.change(body, |config| config.queues = queues)
    }

    /// Changes what [`Body::carries`] set. With no groups, the body is a floor no longer.
    pub fn set_carries(&mut self, body: BodyId, groups: Groups) -> Result<(), Error> {
        self.free_state(body)?;
        self.change(body, |config| config.floor.riders = groups)
    }

    /// Changes what [`Body::drift`] set.
    pub fn set_drift(&mut self, body: BodyId, drift: impl Into<Vec2>) -> Result<(), Error> {
        let drift = drift.into();
        limits::movement(drift)?;
        self.free_state(body)?;
        self.change(body, |config| config.floor.set_drift(drift))
    }

    /// Switches a body on or off. While it is off, steps do not move it, and nothing meets or finds
    /// it or the sensors that it carries. A sensor that is off still follows its carrier.
    pub fn set_active(&mut self, body: BodyId, active: bool) -> Result<(), Error> {
        self.config_mut(body)?.active = active;
        self.space.with_cargo(body.0.slot, Space::refresh);
        Ok(())
    }

    /// Makes two bodies ignore each other, or no longer: a shot and its shooter, say.
    /// That covers the sensors that they carry.
    pub fn ignore_pair(&mut self, a: BodyId, b: BodyId, ignore: bool) -> Result<(), Error> {
        self.state(a).and(self.state(b))?;
        let slots = [a.0.slot, b.0.slot];
        let pair = self.space.pair_key(slots);
        if ignore {
            _ = self.space.ignored.insert(pair)
        } else {
            self.space.ignored.remove(pair)
        }
        slots.into_iter().for_each(|slot| self.space.refresh_masks(slot));
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn state(&self, body: BodyId) -> Result<&BodyState, Error> {
        self.space.get(body).ok_or(Error::Stale(body.into()))
    }

    /// The state of a body that moves by itself.
    #[inline(always)]
    pub(crate) fn free_state(&self, body: BodyId) -> Result<&BodyState, Error> {
        let state = self.state(body)?;
        if state.flags.has(Flags::ATTACHED) { Err(Error::Attached(body)) } else { Ok(state) }
    }

    /// A body's config, to change. The body has to be refreshed afterwards.
    pub(crate) fn config_mut(&mut self, body: BodyId) -> Result<&mut BodyConfig, Error> {
        self.space.configs.get_mut(body.0).ok_or(Error::Stale(body.into()))
    }

    /// Moves a body and what it carries, whatever is in the way, if all of them stay in range.
    pub(crate) fn shift_body(&mut self, body: BodyId, by: Vec2) -> Result<(), Error> {
        self.space.check_range(body.0.slot, by.raw())?;
        self.space.with_cargo(body.0.slot, |space, slot| {
            space.states[slot as usize].forget_solids();
            space.shift(slot, by.raw());
            space.alert_neighbours(slot);
        });
        Ok(())
    }

    fn place_on(&self, carrier: &BodyState, hitbox: Hitbox) -> Result<Hull, Error> {
        let hull = Hull::from(hitbox);
        limits::offset("the sensor's x", hull.position().x)?;
        limits::offset("the sensor's y", hull.position().y)?;
        let hull = hull.shift(carrier.hull.position().raw());
        limits::point(hull.position()).map(|()| hull)
    }

    fn insert_body(&mut self, hull: Hull, velocity: Vec2, config: BodyConfig, tag: T) -> BodyId {
        let id = self.space.insert_body(hull, velocity, config);
        self.tags.set(id.into(), tag);
        id
    }

    fn change(&mut self, body: BodyId, change: impl FnOnce(&mut BodyConfig)) -> Result<(), Error> {
        change(self.config_mut(body)?);
        self.space.refresh(body.0.slot);
        Ok(())
    }
}
