//! Moving one body, or all of them.

use super::moved::Cached;
use crate::model::Record;
use crate::short_cuts::ShortCut;
use crate::single::lone;
use crate::store::{BodyState, Flags, Sides};
use crate::{BodyId, Error, Events, Moved, Vec2, World, limits};

impl<T: Copy> World<T> {
    /// Moves one body in a straight line, while the others stand, and tests all of the way.
    ///
    /// `delta` is a [`Vec2`], or two whole numbers or floats. The result is that of a
    /// [`step`](Self::step) in which only this body has a velocity, so it pushes what it can push.
    /// Only two things wait for a step: soft bodies that part or queue, and any other body that stops and
    /// starts inside something, unless that is a body and one of the two is pushed. A body that is
    /// switched off stays where it is.
    ///
    /// A floor takes the bodies on it along. A drift is added to the move of this body alone.
    #[inline(always)]
    pub fn move_body(
        &mut self,
        body: BodyId,
        delta: impl TryInto<Vec2, Error: Into<Error>>,
    ) -> Result<Moved<'_, T>, Error> {
        self.single(body, delta.try_into().map_err(Into::into)?, true)
    }

    /// Says how [`Self::move_body`] would go, and changes nothing. It borrows the world's buffers.
    #[inline(always)]
    pub fn test_move(
        &mut self,
        body: BodyId,
        delta: impl TryInto<Vec2, Error: Into<Error>>,
    ) -> Result<Moved<'_, T>, Error> {
        self.single(body, delta.try_into().map_err(Into::into)?, false)
    }

    /// Moves every body by its velocity, all at once, and replaces `events` with what happened.
    ///
    /// The result does not depend on the order in which the bodies were added, nor on the number of
    /// threads that the feature `parallel` uses.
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
        begin(&self.due, events);
        if let Err(error) = self.step.0.run(&mut self.space, &mut events.log) {
            events.clear();
            return Err(error);
        }
        self.tags.add_to(events);
        self.due.clear();
        Ok(())
    }

    /// Most moves are of a body that is alone and stays in its tile cache. That takes a few
    /// instructions, which are inlined, and its hits are only worked out if they are read.
    #[inline(always)]
    fn single(&mut self, body: BodyId, delta: Vec2, commit: bool) -> Result<Moved<'_, T>, Error> {
        let (is_due, is_on) = (!self.due.is_empty(), self.space.short_cuts.are_on());
        let is_quick = |state: &&mut BodyState| {
            let is_alone = (state.generation == body.0.generation) & state.flags.has(Flags::ALONE);
            is_alone & state.cache.covers(state.hull.bounds.min, delta.raw()) & !is_due & is_on
        };
        let Some(state) = self.space.states.get_mut(body.0.slot as usize).filter(is_quick) else {
            if let Some((position, cached)) = self.single_alone(body, delta, commit) {
                return Ok(Moved { position, velocity: delta, world: self, cached });
            }
            let [position, velocity] = self.single_slowly(body, delta, commit)?;
            return Ok(Moved { position, velocity, world: self, cached: None });
        };
        let (start, end) = (state.hull, state.hull.shift(state.cache.sides.clip(delta.raw())));
        if commit {
            state.hull.bounds = end.bounds;
        }
        let sides = if state.flags.has(Flags::SILENT) { Sides::NONE } else { state.cache.sides };
        self.space.short_cuts.count(ShortCut::LoneMove, || 1);
        let cached = Some(Cached { body, start: start.position(), sides, grid: state.cache.grid });
        Ok(Moved { position: end.position(), velocity: delta, world: self, cached })
    }

    /// Makes the move of a body that is alone, if a quad of the cells round it can tell how it goes.
    #[inline(never)]
    fn single_alone(
        &mut self,
        body: BodyId,
        delta: Vec2,
        commit: bool,
    ) -> Option<(Vec2, Option<Cached>)> {
        let (Self { space, tags, due, events, .. }, slot) = (self, body.0.slot);
        let is_quick = due.is_empty() && space.short_cuts.are_on();
        let state = space.get(body).filter(|state| state.flags.has(Flags::ALONE) && is_quick)?;
        let (quad, start) = (lone::plan(space, slot, state, delta.raw())?, state.hull);
        let mut cached =
            Some(Cached { body, start: start.position(), sides: quad.sides, grid: quad.grid });
        if state.flags.has(Flags::SILENT) {
            cached = cached.map(|cached| Cached { sides: Sides::NONE, ..cached });
        } else if !quad.is_flush() {
            events.0.clear();
            quad.log_hits(space, slot, delta.raw(), &mut events.0.log);
            events.0.log.records.sort_unstable();
            tags.add_to(&mut events.0);
            cached = None;
        }
        if commit {
            lone::commit(space, slot, &quad);
        }
        Some((start.shift(quad.end).position(), cached))
    }

    /// Makes any move, lists its events, and gives the body's position and its next move.
    #[inline(never)]
    fn single_slowly(
        &mut self,
        body: BodyId,
        delta: Vec2,
        commit: bool,
    ) -> Result<[Vec2; 2], Error> {
        self.state(body)?;
        limits::movement(delta)?;
        let (slot, start) = (body.0.slot, self.free_state(body)?.hull);
        let Self { space, tags, due, single, events, .. } = self;
        begin(due, &mut events.0);
        let log = &mut events.0.log;
        let planned = single.0.plan(space, slot, delta.raw(), log)?;
        log.records[due.len()..].sort_unstable();
        tags.add_to(&mut events.0);
        if commit {
            single.0.commit(space, slot, planned);
            due.clear();
        }
        Ok([start.shift(planned.end).position(), Vec2::from_raw(planned.velocity)])
    }
}

/// Empties a list of events, and begins it with the exits that are due.
#[inline]
fn begin<T: Copy>(due: &[(Record, [T; 2])], events: &mut Events<T>) {
    events.clear();
    for &(exit, tags) in due {
        events.log.records.push(exit);
        events.tags.push(tags);
    }
}
