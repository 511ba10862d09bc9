//! Moving one body, or all of them.

use core::mem;

use super::moved::Unread;
use crate::solver::Glide;
use crate::space::Lean;
use crate::{BodyId, Error, Events, Moved, Vec2, World, limits};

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
        let (slot, wish, is_calm) = (body.0.slot, delta.raw(), self.is_calm());
        let mut hull =
            &mut self.space.bodies.get_mut(body.0).ok_or(Error::Stale(body.into()))?.hull;
        let (lean, is_listed) = match self.space.berths.get(slot, hull.bounds, wish) {
            Some(lean) if lean.aloof & is_calm => (lean, false),
            _ => {
                let Some(found) = self.lean_alone(body, delta, commit) else {
                    let [position, velocity] = self.list_single(body, delta, commit)?;
                    return Ok(Moved { position, velocity, world: self, unread: None });
                };
                hull = &mut self.space.bodies[slot].hull;
                found
            }
        };
        let (start, way) = (hull.position(), lean.rest(wish));
        let position = hull.shift(way).position();
        if commit {
            hull.bounds.shift_by(way);
            self.space.body_index.loosen(slot);
        }
        let unread = Unread { body, start, grid: lean.grid, sides: lean.sides };
        Ok(Moved { position, velocity: delta, world: self, unread: (!is_listed).then_some(unread) })
    }

    /// Whether no body is inside anything, and no exit is due.
    #[inline(always)]
    fn is_calm(&self) -> bool {
        self.due.len() | self.inside.len() == 0
    }

    /// How a move goes, if it is far from other bodies, and at most leans on tiles.
    /// If it has to come up to one first, the body is moved there, and the events are listed.
    #[cold]
    #[inline(never)]
    fn lean_alone(&mut self, body: BodyId, delta: Vec2, commit: bool) -> Option<(Lean, bool)> {
        let (slot, wish) = (body.0.slot, delta.raw());
        limits::movement(delta).ok()?;
        self.sort_walls_if_due(1);
        if !self.is_calm() {
            return None;
        }
        let (lean, gap) = self.space.lean_alone(slot, wish, commit)?;
        if gap != [0; 2] {
            self.arrive(body, wish, lean, gap);
        }
        Some((lean, gap != [0; 2]))
    }

    /// Makes any move, lists its events, and gives the body's position and its next move.
    #[inline(never)]
    fn list_single(&mut self, body: BodyId, delta: Vec2, commit: bool) -> Result<[Vec2; 2], Error> {
        limits::movement(delta)?;
        let (slot, wish, start) = (body.0.slot, delta.raw(), self.free_actor(body)?.hull);
        let [end, velocity] = match self.glide(body, wish) {
            Some(end) => {
                self.space.check_range(slot, end)?;
                if commit {
                    self.space.shift(slot, end);
                }
                [end, wish]
            }
            None => self.solve_single(slot, wish, commit)?,
        };
        Ok([start.shift(end).position(), Vec2::from_raw(velocity)])
    }

    /// How far a move gets, with its events listed, unless it takes the solver to tell.
    #[inline(always)]
    fn glide(&mut self, body: BodyId, wish: [i32; 2]) -> Option<[i32; 2]> {
        if !self.is_calm() || !self.space.is_alone(body.0.slot, wish) {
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
        self.space.sort_bodies_if_due();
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
