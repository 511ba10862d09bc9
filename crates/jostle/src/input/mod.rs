//! What the outside gives a tick, and the ways to make it: keys, scripts and gamepads.

mod binding;
mod bindings;
mod button;
mod controls;
mod device;
pub(crate) mod key;
mod labels;
mod press;
mod record;
pub(crate) mod row;
mod script;
mod typed;

pub use binding::Binding;
pub use bindings::Bindings;
pub use button::{Button, Buttons};
pub use controls::Controls;
pub use device::Device;
pub(crate) use device::{PLAYERS, PlayerDevices, SHARED_KEYBOARD};
pub use key::Key;
pub use labels::Labels;
pub use press::{GamepadButton, Press};
pub use record::{Input, Pad, Pointer};
pub use script::{Script, ScriptError};
pub use typed::Typed;
pub(crate) use typed::{LONGEST_COMPOSITION, Stroke, Strokes};
