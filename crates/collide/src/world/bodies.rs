//! Adding, reading, changing and removing bodies.

use crate::geometry::Hull;
use crate::model::Actor;
use crate::{Body, BodyId, Error, Fx, Groups, Hitbox, Rect, Response, Vec2, World, limits};

impl<T: Copy> World<T> {
    /// Adds a body. It may overlap things: it can then leave them, and never gets deeper.
    pub fn add_body(&mut self, body: Body<T>) -> Result<BodyId, Error> {
        Ok(self.insert_body(body.actor()?, body.tag))
    }

    /// Adds a sensor that `carrier` carries along its real path: a sword, or a hurtbox.
    ///
    /// The sensor's hitbox is measured from the carrier's position. It is a body like any other,
    /// but that it crosses whatever it does not ignore, and never meets its carrier or the
    /// carrier's other sensors. It is removed with its carrier.
    pub fn attach(&mut self, carrier: BodyId, sensor: Body<T>) -> Result<BodyId, Error> {
        let mut actor = sensor.actor()?;
        actor.hull = self.place_on(self.free_actor(carrier)?, actor.hull.into())?;
        (actor.carrier, actor.velocity) = (Some(carrier.0.slot), Vec2::ZERO);
        let id = self.insert_body(actor, sensor.tag);
        self.space.tie(carrier.0.slot, id.0.slot);
        Ok(id)
    }

    /// Removes a body, with the sensors that it carries. The next move or step reports its exits.
    pub fn remove_body(&mut self, body: BodyId) -> Result<(), Error> {
        let (slot, carrier) = (body.0.slot, self.actor(body)?.carrier);
        while let Some(cargo) = { self.space.cargo(slot).next() } {
            self.remove_body(self.space.body_id(cargo))?;
        }
        self.take_leave(body.into());
        let space = &mut self.space;
        space.bodies.remove(body.0);
        space.strangers.retain(|pair| !pair.contains(&slot));
        if let Some(carrier) = carrier {
            space.attached.retain(|pair| pair[1] != slot);
            let carries = space.cargo(carrier).next().is_some();
            space.bodies[carrier].carries = carries;
        }
        Ok(())
    }

    /// All bodies, attached ones too.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.space.bodies.iter().map(|(key, _)| BodyId(key))
    }

    /// Where a body is: the top left corner of its box, or the centre of its circle.
    #[inline]
    pub fn position(&self, body: BodyId) -> Option<Vec2> {
        Some(self.space.bodies.get(body.0)?.hull.position())
    }

    /// A body's box or circle, where it is now.
    pub fn hitbox(&self, body: BodyId) -> Option<Hitbox> {
        Some(self.space.bodies.get(body.0)?.hull.into())
    }

    /// The box round a body.
    #[inline]
    pub fn bounds(&self, body: BodyId) -> Option<Rect> {
        Some(self.space.bodies.get(body.0)?.hull.bounds.into())
    }

    /// How far each step moves a body. A bounce turns it round, and no other hit changes it.
    pub fn velocity(&self, body: BodyId) -> Option<Vec2> {
        Some(self.space.bodies.get(body.0)?.velocity)
    }

    /// The groups that a body is in.
    pub fn groups(&self, body: BodyId) -> Option<Groups> {
        Some(self.space.bodies.get(body.0)?.manner.groups)
    }

    /// Whether a body takes part in moves and queries. See [`Self::set_active`].
    pub fn is_active(&self, body: BodyId) -> bool {
        self.space.bodies.get(body.0).is_some_and(|actor| self.space.is_active(actor))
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
        self.free_actor(body)?;
        self.space.bodies[body.0.slot].velocity = velocity;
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
        self.shift_body(body, position - self.free_actor(body)?.hull.position())
    }

    /// Gives a body another shape, size and place. That of a sensor is measured from its carrier.
    pub fn set_hitbox(&mut self, body: BodyId, hitbox: impl Into<Hitbox>) -> Result<(), Error> {
        let (actor, hitbox) = (*self.actor(body)?, hitbox.into().check()?);
        let hull = match actor.carrier {
            Some(carrier) => self.place_on(&self.space.bodies[carrier], hitbox)?,
            None => hitbox.into(),
        };
        self.shift_body(body, hull.position() - actor.hull.position())?;
        self.change(body, |actor| actor.hull = hull)
    }

    /// Sets the groups that a body is in.
    pub fn set_groups(&mut self, body: BodyId, groups: Groups) -> Result<(), Error> {
        self.change(body, |actor| actor.manner.groups = groups)
    }

    /// Sets a body's response to these groups.
    pub fn set_response(
        &mut self,
        body: BodyId,
        groups: Groups,
        response: Response,
    ) -> Result<(), Error> {
        self.change(body, |actor| actor.manner.responses.set(groups, response))
    }

    /// Changes what [`Body::mass`] set.
    pub fn set_mass(&mut self, body: BodyId, mass: u32) -> Result<(), Error> {
        self.change(body, |actor| actor.manner.mass = mass)
    }

    /// Changes what [`Body::nudge`] set.
    pub fn set_nudge(&mut self, body: BodyId, pixels: impl Into<Fx>) -> Result<(), Error> {
        let pixels = pixels.into();
        limits::distance("nudge", pixels)?;
        self.change(body, |actor| actor.manner.nudge = pixels)
    }

    /// Changes what [`Body::soft`] set.
    pub fn set_soft(&mut self, body: BodyId, pixels: impl Into<Fx>) -> Result<(), Error> {
        let pixels = pixels.into();
        limits::distance("soft", pixels)?;
        self.change(body, |actor| actor.manner.soft = pixels)
    }

    /// Switches a body on or off. While it is off, steps do not move it, and nothing meets or finds
    /// it or the sensors that it carries. A sensor that is off still follows its carrier.
    pub fn set_active(&mut self, body: BodyId, active: bool) -> Result<(), Error> {
        self.change(body, |actor| actor.active = active)
    }

    /// Makes two bodies ignore each other, or no longer: a shot and its shooter, say.
    /// That covers the sensors that they carry.
    pub fn ignore_pair(&mut self, a: BodyId, b: BodyId, ignore: bool) -> Result<(), Error> {
        self.actor(a).and(self.actor(b))?;
        let pair = [a.0.slot.min(b.0.slot), a.0.slot.max(b.0.slot)];
        match self.space.strangers.binary_search(&pair) {
            Err(place) if ignore => self.space.strangers.insert(place, pair),
            Ok(place) if !ignore => drop(self.space.strangers.remove(place)),
            _ => {}
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn actor(&self, body: BodyId) -> Result<&Actor, Error> {
        self.space.bodies.get(body.0).ok_or(Error::Stale(body.into()))
    }

    /// A body that moves by itself.
    #[inline]
    pub(crate) fn free_actor(&self, body: BodyId) -> Result<&Actor, Error> {
        self.actor(body)
            .and_then(|actor| actor.carrier.map_or(Ok(actor), |_| Err(Error::Attached(body))))
    }

    /// Moves a body and what it carries, if all of them stay in range.
    pub(crate) fn shift_body(&mut self, body: BodyId, by: Vec2) -> Result<(), Error> {
        self.space.check_range(body.0.slot, by.raw())?;
        self.space.shift(body.0.slot, by.raw());
        Ok(())
    }

    fn place_on(&self, carrier: &Actor, hitbox: Hitbox) -> Result<Hull, Error> {
        let hull = Hull::from(hitbox);
        limits::offset("the sensor's x", hull.position().x)?;
        limits::offset("the sensor's y", hull.position().y)?;
        let hull = hull.shift(carrier.hull.position().raw());
        limits::point(hull.position()).map(|()| hull)
    }

    fn insert_body(&mut self, actor: Actor, tag: T) -> BodyId {
        let id = BodyId(self.space.bodies.insert(actor));
        self.tags.set(id.into(), tag);
        self.space.enrol(id.0.slot);
        id
    }

    fn change(&mut self, body: BodyId, change: impl FnOnce(&mut Actor)) -> Result<(), Error> {
        change(self.space.bodies.get_mut(body.0).ok_or(Error::Stale(body.into()))?);
        self.space.enrol(body.0.slot);
        Ok(())
    }
}
