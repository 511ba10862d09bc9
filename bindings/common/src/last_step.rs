//! The events of a world's last step.

use alloc::vec::Vec;

use jostle_collide::{BodyId, Error, Event, EventIter, Events, World};

/// The events of a step, in order of time and by body.
#[derive(Default)]
pub struct LastStep {
    events: Events,
    /// Each event's body and place, sorted. It is filled when first needed, so that a game can ask for
    /// the events of each body in turn, and pays nothing if it does not.
    by_body: Vec<(BodyId, usize)>,
}

impl LastStep {
    /// Steps a world, and keeps its events.
    pub fn step(&mut self, world: &mut World) -> Result<(), Error> {
        self.by_body.clear();
        world.step(&mut self.events)
    }

    /// Forgets the events, and keeps their memory.
    pub fn clear(&mut self) {
        self.by_body.clear();
        self.events.clear();
    }

    /// All events.
    pub fn all(&self) -> EventIter<'_, ()> {
        self.events.iter()
    }

    /// The events of one body.
    pub fn of(&mut self, body: BodyId) -> impl Iterator<Item = Event<'_>> {
        let Self { events, by_body } = self;
        if by_body.is_empty() {
            by_body.extend(events.iter().map(|event| event.body).zip(0..));
            by_body.sort_unstable();
        }
        let first = by_body.partition_point(|&(other, _)| other < body);
        let own = by_body[first..].iter().take_while(move |&&(other, _)| other == body);
        let all = events.iter();
        own.filter_map(move |&(_, place)| all.clone().nth(place))
    }
}
