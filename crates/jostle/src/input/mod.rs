//! What the outside gives a tick, and the ways to make it: keys, scripts and gamepads.

mod binding;
mod button;
mod controls;
mod device;
pub(crate) mod key;
mod labels;
mod record;
mod script;

pub use binding::Binding;
pub use button::{Button, Buttons};
pub use controls::Controls;
pub use device::Device;
pub(crate) use device::{PlayerDevices, SHARED_KEYBOARD};
pub use key::Key;
pub use labels::Labels;
pub use record::{Input, Pad, Pointer};
pub use script::{Script, ScriptError};
