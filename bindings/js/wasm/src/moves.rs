//! Moving one body, or all of them.

use jostle_collide::World;

use crate::channel::{Channel, Result};
use crate::worlds::Handle;

crate::export!(move_body, step, events, unstick);

/// The last argument says whether the move is made, or only tested.
fn move_body(world: &mut World, call: &mut Channel) -> Result {
    let (body, delta) = (call.body_id(), call.vector());
    let moved =
        if call.flag() { world.move_body(body, delta)? } else { world.test_move(body, delta)? };
    call.put((moved.position, moved.velocity));
    call.answer_all(moved.events())
}

fn step(Handle { world, events }: &mut Handle, _: &mut Channel) -> Result {
    events.step(world)
}

/// Answers with the last step's events: all of them, or those of one body.
fn events(handle: &mut Handle, call: &mut Channel) -> Result {
    match call.flag().then(|| call.body_id()) {
        Some(body) => call.answer_all(handle.events.of(body)),
        None => call.answer_all(handle.events.all()),
    }
}

fn unstick(world: &mut World, call: &mut Channel) -> Result {
    let position = world.unstick(call.body_id())?;
    call.answer(position)
}
