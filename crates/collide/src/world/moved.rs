//! What a single move gives back.

use core::fmt;

use crate::math::xy;
use crate::model::Key;
use crate::store::Sides;
use crate::tiles::cached_cells;
use crate::{BodyId, CellList, Event, EventIter, EventKind, GridId, Response, Time, Vec2, World};

/// How a move went.
#[derive(Clone, Copy)]
pub struct Moved<'a, T = ()> {
    /// Where the body ended.
    pub position: Vec2,
    /// The move that was asked for, turned round by any bounces: the one to ask for next time.
    pub velocity: Vec2,
    pub(super) world: &'a World<T>,
    /// This is `None` if the world's list has the events.
    pub(super) cached: Option<Cached>,
}

/// All that it takes to tell the hits of a move that stayed in its tile cache.
#[derive(Clone, Copy)]
pub(super) struct Cached {
    pub(super) body: BodyId,
    /// The body's position before the move.
    pub(super) start: Vec2,
    /// The sides that the body hit, and the slot of their grid.
    pub(super) sides: Sides,
    pub(super) grid: u16,
}

impl<'a, T: Copy> Moved<'a, T> {
    /// What the body hit, in order, and the enters and exits that the move caused.
    ///
    /// To change the world while you read them, collect them into [`Events`](crate::Events) first.
    #[inline(always)]
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'a, T>> + Clone + use<'a, T> {
        match self.cached {
            Some(cached) => Reader::Cached(self.world, cached),
            None => Reader::Listed(self.world.events.0.iter()),
        }
    }
}

#[derive(Clone)]
enum Reader<'a, T> {
    Cached(&'a World<T>, Cached),
    Listed(EventIter<'a, T>),
}

impl<'a, T: Copy> Iterator for Reader<'a, T> {
    type Item = Event<'a, T>;

    #[inline(always)]
    fn next(&mut self) -> Option<Event<'a, T>> {
        let (World { space, tags, .. }, Cached { sides, body, start, grid }) = match self {
            Self::Cached(world, cached) => (*world, cached),
            Self::Listed(events) => return events.next(),
        };
        let (normal, state) = (sides.next()?, space.states.get(body.0.slot as usize)?);
        // Nothing here can panic, so the compiler leaves out what the caller does not read.
        let slot = space.grids.slots.get(usize::from(*grid))?;
        let grid = GridId(Key { slot: (*grid).into(), generation: slot.generation });
        let back = xy(|k| start.raw()[k] - state.hull.position().raw()[k]);
        let cells = slot.value.as_ref().map_or(CellList::borrowed(&[]), |cells| {
            let (found, count) =
                cached_cells(cells, state.hull.shift(back), normal, state.masks[1]);
            CellList::few(found, count)
        });
        Some(Event {
            kind: EventKind::Hit,
            time: Time::START,
            body: *body,
            tag: tags.get((*body).into()),
            position: *start,
            response: Response::Slide,
            other: grid.into(),
            other_tag: tags.get(grid.into()),
            normal,
            cells,
        })
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        match self {
            Self::Cached(_, cached) => cached.sides.size_hint(),
            Self::Listed(events) => events.size_hint(),
        }
    }
}

impl<T: Copy> ExactSizeIterator for Reader<'_, T> {}

impl<T: Copy + fmt::Debug> fmt::Debug for Moved<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moved")
            .field("position", &self.position)
            .field("velocity", &self.velocity)
            .field("events", &fmt::from_fn(|f| f.debug_list().entries(self.events()).finish()))
            .finish()
    }
}
