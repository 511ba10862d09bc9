use super::Responses;
use crate::geometry::Hull;
use crate::{Error, Fx, Groups, Hitbox, Response, Vec2, limits};

/// Something that moves, ready for [`World::add_body`](crate::World::add_body).
///
/// To begin with it is in [`Groups::DEFAULT`], stands still, and slides along everything.
///
/// ```
/// use jostle_collide::{Body, Groups, Rect, Response};
///
/// const STEEL: Groups = Groups::bit(1);
/// let shot = Body::new(Rect::new(0, 0, 4, 4))
///     .response(Response::Vanish)
///     .against(STEEL, Response::Bounce)
///     .velocity([8, 0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Body<T = ()> {
    hitbox: Hitbox,
    velocity: Vec2,
    manner: Manner,
    pub(crate) tag: T,
}

/// How a body deals with what it meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Manner {
    pub(crate) groups: Groups,
    pub(crate) responses: Responses,
    /// Each of these three is 0 where it does not apply.
    pub(crate) mass: u32,
    pub(crate) nudge: Fx,
    pub(crate) soft: Fx,
    pub(crate) unstoppable: bool,
}

/// A body in a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Actor {
    pub(crate) hull: Hull,
    pub(crate) velocity: Vec2,
    pub(crate) manner: Manner,
    pub(crate) active: bool,
    /// The slot of the body that this one is attached to.
    pub(crate) carrier: Option<u32>,
    /// Whether any body is attached to this one.
    pub(crate) carries: bool,
}

impl Body {
    /// A body with this box or circle.
    pub fn new(hitbox: impl Into<Hitbox>) -> Self {
        let manner = Manner {
            groups: Groups::DEFAULT,
            responses: Responses::all(Response::Slide),
            mass: 0,
            nudge: Fx::ZERO,
            soft: Fx::ZERO,
            unstoppable: false,
        };
        Self { hitbox: hitbox.into(), velocity: Vec2::ZERO, manner, tag: () }
    }
}

impl<T> Body<T> {
    /// Gives it a value of your own, which comes back in events and from queries.
    pub fn tag<U>(self, tag: U) -> Body<U> {
        Body { hitbox: self.hitbox, velocity: self.velocity, manner: self.manner, tag }
    }

    /// Sets the groups that it is in.
    pub fn groups(mut self, groups: Groups) -> Self {
        self.manner.groups = groups;
        self
    }

    /// Sets its response to every group. Name the exceptions afterwards, with [`Self::against`].
    pub fn response(self, response: Response) -> Self {
        self.against(Groups::ALL, response)
    }

    /// Sets its response to these groups.
    pub fn against(mut self, groups: Groups, response: Response) -> Self {
        self.manner.responses.set(groups, response);
        self
    }

    /// Sets how far each [`step`](crate::World::step) moves it.
    pub fn velocity(mut self, velocity: impl Into<Vec2>) -> Self {
        self.velocity = velocity.into();
        self
    }

    /// Lets it push, and be pushed by, other sliding bodies that have a mass. 0 is no mass.
    pub fn mass(mut self, mass: u32) -> Self {
        self.manner.mass = mass;
        self
    }

    /// Lets it shift sideways by up to `pixels` to get round a corner, and turn into gaps.
    pub fn nudge(mut self, pixels: impl Into<Fx>) -> Self {
        self.manner.nudge = pixels.into();
        self
    }

    /// Lets it overlap other soft bodies, which push it away by up to `pixels` in a step.
    pub fn soft(mut self, pixels: impl Into<Fx>) -> Self {
        self.manner.soft = pixels.into();
        self
    }

    /// Makes it a moving wall, which nothing blocks and which shoves what is in its way.
    pub fn unstoppable(mut self) -> Self {
        self.manner.unstoppable = true;
        self
    }

    pub(crate) fn actor(&self) -> Result<Actor, Error> {
        Actor::new(self.hitbox, self.velocity, self.manner)
    }
}

impl Actor {
    pub(crate) fn new(hitbox: Hitbox, velocity: Vec2, manner: Manner) -> Result<Self, Error> {
        let hull = hitbox.check()?.into();
        limits::movement(velocity)?;
        limits::distance("nudge", manner.nudge)?;
        limits::distance("soft", manner.soft)?;
        Ok(Self { hull, velocity, manner, active: true, carrier: None, carries: false })
    }

    /// The groups that it crosses.
    #[inline]
    pub(crate) fn crossed(&self) -> Groups {
        let responses = &self.manner.responses;
        if self.carrier.is_some() { responses.noticed() } else { responses.crossed() }
    }

    /// Its response to something in these groups. An attached body can only cross.
    #[inline]
    pub(crate) fn response(&self, groups: Groups) -> Response {
        let response = self.manner.responses.to(groups);
        if self.carrier.is_some() { response.min(Response::Cross) } else { response }
    }
}
