//! What a player plays with.

use serde::{Deserialize, Serialize};

/// What a player last pressed something on. [`Tick::device`](crate::Tick::device) gives it, and
/// [`Labels`](crate::Labels) names its controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Device {
    /// The keyboard, with the mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Gamepad,
    /// A touch screen, with the buttons that the page puts beside the picture.
    Touch,
}

/// How many players a game can have.
pub(crate) const PLAYERS: usize = 4;

/// Each player's device, or `None` for a player who has nothing to play with.
pub(crate) type PlayerDevices = [Option<Device>; PLAYERS];

/// What the players have until an input says otherwise.
pub(crate) const SHARED_KEYBOARD: PlayerDevices =
    [Some(Device::Keyboard), Some(Device::Keyboard), None, None];
