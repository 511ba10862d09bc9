//! The two ways to move bodies, each with the reading of its events.
//!
//! Every scene calls these. With more call sites, the compiler inlines less of jostle into each,
//! and then adding a scene would change the figures of the others.

use std::hint::black_box;

use super::IN_RANGE;
use super::collide::{BodyId, Event, Events, Vec2, World};

#[inline(never)]
pub fn move_each(world: &mut World, moves: &[(BodyId, Vec2)]) {
    for &(body, delta) in moves {
        read(world.move_body(body, delta).expect(IN_RANGE).events());
    }
}

#[inline(never)]
pub fn step(world: &mut World, events: &mut Events) {
    world.step(events).expect(IN_RANGE);
    read(events.iter());
}

#[inline]
fn read<'a>(events: impl Iterator<Item = Event<'a>>) {
    for event in events {
        black_box((event.body, event.other, event.normal));
    }
}
