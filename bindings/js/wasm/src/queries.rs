//! Asking what is where.

use jostle_collide::World;

use crate::channel::{Channel, Result};

crate::export!(
    at_point,
    overlapping,
    is_free,
    terrain,
    floor,
    ray,
    cast,
    overlapping_pairs,
    shapes
);

fn at_point(world: &mut World, call: &mut Channel) -> Result {
    let found = world.at_point(call.vector(), call.filter())?;
    call.answer_all(found)
}

fn overlapping(world: &mut World, call: &mut Channel) -> Result {
    let found = world.overlapping(call.hitbox(), call.filter())?;
    call.answer_all(found)
}

fn is_free(world: &mut World, call: &mut Channel) -> Result {
    let is_free = world.is_free(call.hitbox(), call.filter())?;
    call.answer(is_free)
}

fn terrain(world: &mut World, call: &mut Channel) -> Result {
    let found = world.terrain(call.body_id(), call.groups())?;
    call.answer_all(found)
}

fn floor(world: &mut World, call: &mut Channel) -> Result {
    let found = world.floor(call.body_id())?;
    call.answer_all(found)
}

fn ray(world: &mut World, call: &mut Channel) -> Result {
    let impact = world.ray(call.vector(), call.vector(), call.filter())?;
    call.answer(impact)
}

fn cast(world: &mut World, call: &mut Channel) -> Result {
    let impact = world.cast(call.hitbox(), call.vector(), call.filter())?;
    call.answer(impact)
}

fn overlapping_pairs(world: &mut World, call: &mut Channel) -> Result {
    let pairs = world.overlapping_pairs(call.filter());
    call.answer_all(pairs.into_flattened())
}

fn shapes(world: &mut World, call: &mut Channel) -> Result {
    world.visit_shapes(call.rect(), call.filter(), |found, shape, offset| {
        call.put((found, (offset, shape)));
    });
    Ok(())
}
