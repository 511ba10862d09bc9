//! What a single move gives back.

use core::fmt;

use crate::math::xy;
use crate::model::Sides;
use crate::{BodyId, CellList, Event, EventIter, EventKind, GridId, Response, Time, Vec2, World};

/// How a move went.
#[derive(Clone, Copy)]
pub struct Moved<'a, T = ()> {
    /// Where the body ended.
    pub position: Vec2,
    /// The move that was asked for, turned round by any bounces: the one to ask for next time.
    pub velocity: Vec2,
    pub(super) world: &'a World<T>,
    /// Most hits are only worked out if they are read. `None` if the world's list has the events.
    pub(super) unread: Option<Unread>,
}

/// All that it takes to tell the hits of a move that only leant on tiles.
#[derive(Clone, Copy)]
pub(super) struct Unread {
    pub(super) body: BodyId,
    /// Its position before the move.
    pub(super) start: Vec2,
    pub(super) grid: GridId,
    pub(super) sides: Sides,
}

impl<'a, T: Copy> Moved<'a, T> {
    /// What the body hit, in order, and the enters and exits that the move caused.
    ///
    /// To change the world while you read them, collect them into [`Events`](crate::Events) first.
    #[inline(always)]
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'a, T>> + Clone + use<'a, T> {
        match self.unread {
            Some(unread) => Reader::Unread(self.world, unread),
            None => Reader::Listed(self.world.events.iter()),
        }
    }
}

#[derive(Clone)]
enum Reader<'a, T> {
    Unread(&'a World<T>, Unread),
    Listed(EventIter<'a, T>),
}

impl<'a, T: Copy> Iterator for Reader<'a, T> {
    type Item = Event<'a, T>;

    #[inline(always)]
    fn next(&mut self) -> Option<Event<'a, T>> {
        let (World { space, tags, .. }, Unread { grid, sides, body, start }) = match self {
            Self::Unread(world, unread) => (*world, unread),
            Self::Listed(events) => return events.next(),
        };
        let normal = sides.next()?;
        let both = space.bodies.get(body.0).zip(space.grids.get(grid.0));
        let cells = both.map_or(CellList::borrowed(&[]), |(actor, grid)| {
            let back = xy(|k| start.raw()[k] - actor.hull.position().raw()[k]);
            grid.leant_on(actor.hull.shift(back), normal, actor.manner.responses.blocking())
        });
        Some(Event {
            kind: EventKind::Hit,
            time: Time::START,
            body: *body,
            tag: tags.get((*body).into()),
            position: *start,
            response: Response::Slide,
            other: (*grid).into(),
            other_tag: tags.get((*grid).into()),
            normal,
            cells,
        })
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        match self {
            Self::Unread(_, unread) => unread.sides.size_hint(),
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
