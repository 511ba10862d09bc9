//! The desktop shell: a window, a sound device, gamepads and a data folder.

mod audio;
mod display;
mod folder;
mod gamepads;
mod gl;
mod pacer;
mod software;
mod typing;
mod viewport;
mod window;
mod writer;

pub(super) use folder::store;
pub(super) use window::show;
