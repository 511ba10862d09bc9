//! Moving one body, or all of them.

use core::mem;

use crate::solver::Glide;
use crate::{BodyId, Error, Events, Vec2, World, limits};

/// How a move went.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Moved<'a, T = ()> {
    /// Where the body ended.
    pub position: Vec2,
    /// The move that was asked for, turned round by any bounces: the one to ask for next time.
    pub velocity: Vec2,
    /// What the body hit, in order, and the enters and exits that the move caused.
    /// To change the world while you read them, `clone_from` them into a list of your own.
    pub events: &'a Events<T>,
}

impl<T: Copy + core::fmt::Debug> core::fmt::Debug for Moved<'_, T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let Self { position, velocity, events } = self;
        f.debug_struct("Moved")
            .field("position", position)
            .field("velocity", velocity)
            .field("events", events)
            .finish()
    }
}

impl<T: Copy> World<T> {
    /// Moves one body in a straight line, while the others stand, and tests all of the way.
    ///
    /// `delta` is a [`Vec2`], or two whole numbers or floats. The result is that of a
    /// [`step`](Self::step) in which only this body has a velocity, so it pushes what it can push.
    /// Only soft bodies wait for a step to part.
    #[inline]
    pub fn move_body(
        &mut self,
        body: BodyId,
        delta: impl TryInto<Vec2, Error: Into<Error>>,
    ) -> Result<Moved<'_, T>, Error> {
        self.single(body, delta.try_into().map_err(Into::into)?, true)
    }

    /// Says how [`Self::move_body`] would go, and changes nothing. It borrows the world's buffers.
    #[inline]
    pub fn test_move(
        &mut self,
        body: BodyId,
        delta: impl TryInto<Vec2, Error: Into<Error>>,
    ) -> Result<Moved<'_, T>, Error> {
        self.single(body, delta.try_into().map_err(Into::into)?, false)
    }

    /// Moves every body by its velocity, all at once, and replaces `events` with what happened.
    ///
    /// The result does not depend on the order in which the bodies were added.
    ///
    /// ```
    /// use jostle_collide::{Body, Events, Rect, Vec2, World};
    ///
    /// let (mut world, mut events) = (World::new(), Events::new());
    /// let a = world.add_body(Body::new(Rect::new(0, 0, 8, 8)).velocity([500, 0]))?;
    /// let b = world.add_body(Body::new(Rect::new(28, 0, 8, 8)).velocity([-500, 0]))?;
    /// world.step(&mut events)?;
    /// assert_eq!(world.position(a), Some(Vec2::new(10, 0)));
    /// assert_eq!(world.position(b), Some(Vec2::new(18, 0)));
    /// for hit in &events {
    ///     world.remove_body(hit.body)?;
    /// }
    /// # Ok::<(), jostle_collide::Error>(())
    /// ```
    pub fn step(&mut self, events: &mut Events<T>) -> Result<(), Error> {
        self.sort_walls_if_due(self.space.bodies.slots.len());
        self.open(events);
        let stepped = self.solver.step(&mut self.space, &self.inside);
        self.close(events, stepped.is_ok());
        stepped?;
        self.solver.finish_step(&mut self.space, &mut self.inside);
        self.due.clear();
        Ok(())
    }

    #[inline(always)]
    fn single(&mut self, body: BodyId, delta: Vec2, commit: bool) -> Result<Moved<'_, T>, Error> {
        limits::movement(delta)?;
        let (slot, wish, start) = (body.0.slot, delta.raw(), self.free_actor(body)?.hull);
        let [end, velocity] = match self.glide(body, wish) {
            Some(end) => {
                limits::point(start.shift(end).position())
                    .map_err(|_| Error::LeftTheWorld(body))?;
                if commit {
                    self.space.shift(slot, end);
                }
                [end, wish]
            }
            None => self.solve_single(slot, wish, commit)?,
        };
        let position = start.shift(end).position();
        Ok(Moved { position, velocity: Vec2::from_raw(velocity), events: &self.events })
    }

    /// How far a move gets, with its events written, unless it takes the solver to tell.
    #[inline(always)]
    fn glide(&mut self, body: BodyId, wish: [i32; 2]) -> Option<[i32; 2]> {
        self.sort_walls_if_due(1);
        if self.due.len() | self.inside.len() != 0 || !self.space.is_alone(body.0.slot, wish) {
            return None;
        }
        let glide = Glide::new(&self.space, &self.space.bodies[body.0.slot], wish)?;
        self.events.clear();
        glide.log(body, &mut self.events.log);
        self.tags.add_to(&mut self.events);
        Some(glide.end)
    }

    #[inline(never)]
    fn solve_single(
        &mut self,
        slot: u32,
        wish: [i32; 2],
        commit: bool,
    ) -> Result<[[i32; 2]; 2], Error> {
        if self.space.body_index.is_due(1) {
            self.space.sort_bodies();
        }
        let mut events = mem::take(&mut self.events);
        self.open(&mut events);
        let moved = self.solver.single(&self.space, &self.inside, slot, wish);
        self.close(&mut events, moved.is_ok());
        self.events = events;
        if commit && moved.is_ok() {
            self.solver.finish_single(&mut self.space, &mut self.inside);
            self.due.clear();
        }
        moved
    }

    #[inline]
    fn sort_walls_if_due(&mut self, searches: usize) {
        if !self.space.walls.is_empty() && self.space.wall_index.is_due(searches) {
            self.space.sort_walls();
        }
    }

    /// Lends the solver the memory of `events`, which begin with the exits that are due.
    fn open(&mut self, events: &mut Events<T>) {
        events.clear();
        events.log.records.extend(self.due.iter().map(|(exit, _)| exit));
        events.tags.extend(self.due.iter().map(|(_, tags)| tags));
        mem::swap(&mut self.solver.log, &mut events.log);
    }

    /// Takes the memory back, and adds the tags.
    fn close(&mut self, events: &mut Events<T>, succeeded: bool) {
        mem::swap(&mut self.solver.log, &mut events.log);
        if succeeded { self.tags.add_to(events) } else { events.clear() }
    }
}
