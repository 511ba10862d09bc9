//! The one small record that the outside gives a tick.

use std::hash::{Hash, Hasher};

use jostle_collide::Vec2;

use super::{Button, Buttons, PlayerDevices};

/// All that the outside gives one tick. A replay is a [`Start`](crate::Start) and a list of these.
///
/// A game reads it through [`Tick`](crate::Tick). Bots and tests make one, most simply from
/// buttons: `(Button::Up | Button::A).into()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The two players' gamepads.
    pub pads: [Pad; 2],
    /// The mouse, or a finger on the picture.
    pub pointer: Pointer,
    /// Whether the window or page lost the focus since the last tick.
    pub interrupted: bool,
    /// What the players play with. `None` leaves that as it was, so a bot need not say.
    pub(crate) devices: Option<PlayerDevices>,
    /// Whether the player worked the sound switch, outside the game, since the last tick.
    pub(crate) toggles_mute: bool,
    /// Likewise for the full screen.
    pub(crate) toggles_full_screen: bool,
}

/// An input that names no devices hashes as it did in 0.1.0, since a game's state may hold one.
/// For the same reason, the switches are left out.
impl Hash for Input {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.pads, self.pointer, self.interrupted).hash(hasher);
        self.devices.iter().for_each(|devices| devices.hash(hasher));
    }
}

impl Input {
    /// The same input, with the first player's right stick tilted all the way along `direction`.
    /// A zero vector lets it rest.
    #[must_use]
    pub fn aim(mut self, direction: Vec2) -> Self {
        let Vec2 { x, y } = direction.with_length(i32::from(i8::MAX));
        self.pads[0].right_stick = [x, y].map(|axis| axis.round() as i8);
        self
    }
}

/// One player's gamepad at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pad {
    /// The buttons that are down.
    pub buttons: Buttons,
    /// The left stick, from -127 to 127 on each axis: x to the right, y down.
    pub left_stick: [i8; 2],
    /// The right stick, likewise.
    pub right_stick: [i8; 2],
}

/// The mouse, or a finger on the picture, at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pointer {
    /// Where it is, in pixels of the frame buffer. Over the bars, it is outside the frame.
    pub at: [i16; 2],
    /// What it holds: [`Button::A`] is the left button or a finger, [`Button::B`] the right button.
    pub buttons: Buttons,
}

/// The first player holds these buttons.
impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Self {
        [buttons, Buttons::NONE].into()
    }
}

/// The first player holds this button.
impl From<Button> for Input {
    fn from(button: Button) -> Self {
        Buttons::from(button).into()
    }
}

/// Each player holds these buttons.
impl From<[Buttons; 2]> for Input {
    fn from(players: [Buttons; 2]) -> Self {
        Self { pads: players.map(|buttons| Pad { buttons, ..Pad::default() }), ..Self::default() }
    }
}
