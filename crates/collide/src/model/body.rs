use super::{Floor, Responses};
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
    pub(crate) velocity: Vec2,
    pub(crate) config: BodyConfig,
    pub(crate) tag: T,
}

/// How a body deals with what it meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BodyConfig {
    pub(crate) groups: Groups,
    pub(crate) responses: Responses,
    /// The mass, the nudge and the softness are each 0 for a body that has none.
    pub(crate) mass: u32,
    pub(crate) nudge: Fx,
    pub(crate) soft: Fx,
    pub(crate) queues: bool,
    pub(crate) unstoppable: bool,
    pub(crate) active: bool,
    /// The slot of the body that this one is attached to.
    pub(crate) carrier: Option<u32>,
    /// Whether the body is told of what happens to it.
    pub(crate) has_events: bool,
    pub(crate) floor: Floor,
}

impl Body {
    /// A body with this box or circle.
    pub fn new(hitbox: impl Into<Hitbox>) -> Self {
        let config = BodyConfig {
            groups: Groups::DEFAULT,
            responses: Responses::all(Response::Slide),
            mass: 0,
            nudge: Fx::ZERO,
            soft: Fx::ZERO,
            queues: false,
            unstoppable: false,
            active: true,
            carrier: None,
            has_events: true,
            floor: Floor::NONE,
        };
        Self { hitbox: hitbox.into(), velocity: Vec2::ZERO, config, tag: () }
    }
}

impl<T> Body<T> {
    /// Gives it a value of your own, which comes back in events and from queries.
    pub fn tag<U>(self, tag: U) -> Body<U> {
        Body { hitbox: self.hitbox, velocity: self.velocity, config: self.config, tag }
    }

    /// Sets the groups that it is in.
    pub fn groups(mut self, groups: Groups) -> Self {
        self.config.groups = groups;
        self
    }

    /// Sets its response to every group. Name the exceptions afterwards, with [`Self::against`].
    pub fn response(self, response: Response) -> Self {
        self.against(Groups::ALL, response)
    }

    /// Sets its response to these groups.
    pub fn against(mut self, groups: Groups, response: Response) -> Self {
        self.config.responses.set(groups, response);
        self
    }

    /// Sets how far each [`step`](crate::World::step) moves it.
    pub fn velocity(mut self, velocity: impl Into<Vec2>) -> Self {
        self.velocity = velocity.into();
        self
    }

    /// Lets it push, and be pushed by, other sliding bodies that have a mass. 0 is no mass.
    pub fn mass(mut self, mass: u32) -> Self {
        self.config.mass = mass;
        self
    }

    /// Lets it shift sideways by up to `pixels` to get round a corner, and turn into gaps.
    pub fn nudge(mut self, pixels: impl Into<Fx>) -> Self {
        self.config.nudge = pixels.into();
        self
    }

    /// Lets it overlap other soft bodies, which push it away by up to `pixels` in a step.
    pub fn soft(mut self, pixels: impl Into<Fx>) -> Self {
        self.config.soft = pixels.into();
        self
    }

    /// Makes a [soft](Self::soft) body wait for the soft bodies ahead of it, and not press into them.
    ///
    /// No pressure builds up in a crowd of such bodies. So it keeps its room, comes to rest round its
    /// goal, and files through gaps. Neighbours then overlap by about as much as they move in a step.
    /// Two such bodies that meet head-on slip past each other.
    ///
    /// ```
    /// use jostle_collide::{Body, Circle, Events, Rect, Wall, World};
    ///
    /// let mut world = World::new();
    /// world.add_wall(Wall::new(Rect::new(0, -50, 10, 100)))?;
    /// let walker = |n: i32| Body::new(Circle::new(-10 * n, 0, 5)).soft(1).queues().velocity([1, 0]);
    /// let line = (1..=20).map(|n| world.add_body(walker(n))).collect::<Result<Vec<_>, _>>()?;
    /// (0..200).try_for_each(|_| world.step(&mut Events::new()))?;
    /// assert!(world.position(line[19]).is_some_and(|last| last.x.to_f32() < -150.0));
    /// # Ok::<(), jostle_collide::Error>(())
    /// ```
    pub fn queues(mut self) -> Self {
        self.config.queues = true;
        self
    }

    /// Makes it a moving wall, which nothing blocks and which shoves what is in its way.
    pub fn unstoppable(mut self) -> Self {
        self.config.unstoppable = true;
        self
    }

    /// Leaves out its own events, which saves time in a crowd whose hits nobody reads.
    ///
    /// It moves as it otherwise would, and what it meets is still told of it.
    pub fn without_events(mut self) -> Self {
        self.config.has_events = false;
        self
    }

    /// Makes it a floor, such as a raft or a lift, which carries the bodies in these groups.
    ///
    /// A body whose centre is on it has the floor's real move added to its own. A floor blocks nothing:
    /// it crosses other bodies, and only walls and tiles stop it.
    ///
    /// ```
    /// use jostle_collide::{Body, Events, Groups, Rect, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add_body(Body::new(Rect::new(0, 0, 32, 32)).carries(Groups::ALL).velocity([3, 0]))?;
    /// let hero = world.add_body(Body::new(Rect::new(8, 8, 8, 8)).velocity([0, 1]))?;
    /// world.step(&mut Events::new())?;
    /// assert_eq!(world.position(hero), Some(Vec2::new(11, 9)));
    /// # Ok::<(), jostle_collide::Error>(())
    /// ```
    pub fn carries(mut self, groups: Groups) -> Self {
        self.config.floor.riders = groups;
        self
    }

    /// Makes it a floor that adds this much to the move of each body on it: a conveyor, or wind.
    /// Unless [`Self::carries`] names some groups, it carries all.
    pub fn drift(mut self, drift: impl Into<Vec2>) -> Self {
        self.config.floor.set_drift(drift.into());
        self
    }

    /// Checks the limits, and gives the body's shape.
    pub(crate) fn check(&self) -> Result<Hull, Error> {
        let hull = self.hitbox.check()?.into();
        limits::movement(self.velocity)?;
        limits::movement(self.config.floor.drift)?;
        limits::distance("nudge", self.config.nudge)?;
        limits::distance("soft", self.config.soft)?;
        Ok(hull)
    }
}

impl BodyConfig {
    #[inline]
    pub(crate) fn is_floor(&self) -> bool {
        self.floor.riders != Groups::NONE
    }

    /// Whether the body blocks no other, and no other blocks it.
    #[inline]
    pub(crate) fn is_sensor(&self) -> bool {
        self.carrier.is_some() || self.is_floor()
    }

    /// The body's response to something in these groups. An attached body can only cross.
    #[inline]
    pub(crate) fn response(&self, groups: Groups) -> Response {
        let response = self.responses.to(groups);
        if self.carrier.is_some() { response.min(Response::Cross) } else { response }
    }

    /// Whether the body crosses any group, or is attached and so is crossed by all that notice it.
    pub(crate) fn may_cross(&self) -> bool {
        self.is_sensor() || self.responses.noticed() != self.responses.blocking()
    }

    /// Whether the body has this response, or a stronger one, to any group.
    #[inline]
    pub(crate) fn may(&self, response: Response) -> bool {
        self.responses.at_least(response) != Groups::NONE
    }
}
