//! Whole worlds.

use alloc::boxed::Box;
use core::mem;
use core::ops::{Deref, DerefMut};

use jostle_collide::{World, state_hash};
use jostle_collide_common::LastStep;

use crate::channel::{Channel, Result};

crate::export!(contains, hash, save, load);

/// A world, and the events of its last step.
#[derive(Default)]
pub(crate) struct Handle {
    pub(crate) world: World,
    pub(crate) events: LastStep,
}

impl Deref for Handle {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Handle {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

// SAFETY: The module is linked with nothing else, and no two exports share a name.
#[unsafe(no_mangle)]
extern "C" fn new_world() -> Box<Handle> {
    Box::default()
}

// SAFETY: As above.
#[unsafe(no_mangle)]
extern "C" fn drop_world(_: Box<Handle>) {}

// SAFETY: As above.
#[unsafe(no_mangle)]
extern "C" fn copy_world(copy: &mut Handle, source: &Handle) {
    copy.world.clone_from(source);
    copy.events.clear();
}

fn contains(world: &mut World, call: &mut Channel) -> Result {
    let id = call.id();
    call.answer(world.contains(id))
}

/// Answers with the high and the low half.
fn hash(world: &mut World, call: &mut Channel) -> Result {
    let hash = state_hash(world);
    call.answer(((hash >> 32) as u32, hash as u32))
}

/// Answers with the address and the number of the bytes.
fn save(world: &mut World, call: &mut Channel) -> Result {
    call.bytes = postcard::to_allocvec(world).unwrap_or_default();
    call.answer((call.bytes.as_ptr() as u32, call.bytes.len() as u32))
}

/// Answers whether the bytes were a world, with nothing after it.
fn load(handle: &mut Handle, call: &mut Channel) -> Result {
    let bytes = mem::take(&mut call.bytes);
    let Ok((world, [])) = postcard::take_from_bytes(&bytes) else { return call.answer(false) };
    *handle = Handle { world, events: LastStep::default() };
    call.answer(true)
}
