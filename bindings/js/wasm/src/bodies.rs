//! Adding, reading, changing and removing bodies.

use jostle_collide::{BodyId, Error, Shape, World};
use jostle_collide_common::bulk::{self, Getter, Setter};

use crate::channel::{Channel, Result};

crate::export! {
    add_body, attach, remove_body, bodies, attached, positions, velocities, hitbox, groups, is_active,
    set_positions, set_velocities, set_hitbox, set_groups, set_response, set_mass, set_nudge,
    set_soft, set_queues, set_carries, set_drift, set_active, ignore_pair,
}

fn add_body(world: &mut World, call: &mut Channel) -> Result {
    let body = world.add_body(call.body())?;
    call.answer_new(body, || world.remove_body(body))
}

fn attach(world: &mut World, call: &mut Channel) -> Result {
    let sensor = world.attach(call.body_id(), call.body())?;
    call.answer_new(sensor, || world.remove_body(sensor))
}

fn remove_body(world: &mut World, call: &mut Channel) -> Result {
    world.remove_body(call.body_id())
}

fn bodies(world: &mut World, call: &mut Channel) -> Result {
    call.answer_all(world.bodies())
}

fn attached(world: &mut World, call: &mut Channel) -> Result {
    let carrier = call.body_id();
    present(world.position(carrier), carrier)?;
    call.answer_all(world.attached(carrier))
}

fn positions(world: &mut World, call: &mut Channel) -> Result {
    get_each(world, call, World::position)
}

fn velocities(world: &mut World, call: &mut Channel) -> Result {
    get_each(world, call, World::velocity)
}

fn hitbox(world: &mut World, call: &mut Channel) -> Result {
    let body = call.body_id();
    call.answer(&Shape::from(present(world.hitbox(body), body)?))
}

fn groups(world: &mut World, call: &mut Channel) -> Result {
    let body = call.body_id();
    call.answer(present(world.groups(body), body)?)
}

fn is_active(world: &mut World, call: &mut Channel) -> Result {
    let body = call.body_id();
    present(world.position(body), body)?;
    call.answer(world.is_active(body))
}

fn set_positions(world: &mut World, call: &mut Channel) -> Result {
    set_each(world, call, World::position, |world, body, to| world.teleport(body, to))
}

fn set_velocities(world: &mut World, call: &mut Channel) -> Result {
    set_each(world, call, World::velocity, |world, body, to| world.set_velocity(body, to))
}

fn set_hitbox(world: &mut World, call: &mut Channel) -> Result {
    world.set_hitbox(call.body_id(), call.hitbox())
}

fn set_groups(world: &mut World, call: &mut Channel) -> Result {
    world.set_groups(call.body_id(), call.groups())
}

fn set_response(world: &mut World, call: &mut Channel) -> Result {
    world.set_response(call.body_id(), call.groups(), call.response())
}

fn set_mass(world: &mut World, call: &mut Channel) -> Result {
    world.set_mass(call.body_id(), call.whole())
}

fn set_nudge(world: &mut World, call: &mut Channel) -> Result {
    world.set_nudge(call.body_id(), call.length())
}

fn set_soft(world: &mut World, call: &mut Channel) -> Result {
    world.set_soft(call.body_id(), call.length())
}

fn set_queues(world: &mut World, call: &mut Channel) -> Result {
    world.set_queues(call.body_id(), call.flag())
}

fn set_carries(world: &mut World, call: &mut Channel) -> Result {
    world.set_carries(call.body_id(), call.groups())
}

fn set_drift(world: &mut World, call: &mut Channel) -> Result {
    world.set_drift(call.body_id(), call.vector())
}

fn set_active(world: &mut World, call: &mut Channel) -> Result {
    world.set_active(call.body_id(), call.flag())
}

fn ignore_pair(world: &mut World, call: &mut Channel) -> Result {
    world.ignore_pair(call.body_id(), call.body_id(), call.flag())
}

fn present<T>(value: Option<T>, body: BodyId) -> Result<T> {
    value.ok_or(Error::Stale(body.into()))
}

/// Reads a count and so many bodies, and answers with a vector for each.
fn get_each(world: &World, call: &mut Channel, get: Getter) -> Result {
    for _ in 0..call.whole() {
        let body = call.body_id();
        call.put(present(get(world, body), body)?);
    }
    Ok(())
}

/// Reads a count and so many bodies, each with a vector.
fn set_each(world: &mut World, call: &mut Channel, get: Getter, set: Setter) -> Result {
    let changes = (0..call.whole()).map(|_| (call.body_id(), call.vector()));
    bulk::set_each(world, changes, get, set)
}
