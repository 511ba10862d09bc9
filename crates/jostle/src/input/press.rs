//! A key or a gamepad's button as the player presses it, before any binding gives it a meaning.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Button, Buttons, Key};

/// A key, or a button of a gamepad. [`Tick::any_press`](crate::Tick::any_press) gives one, and
/// [`Bindings::rebind`](crate::Bindings::rebind) takes it. It displays as its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Press {
    /// A key.
    Key(Key),
    /// A button of a gamepad.
    Gamepad(GamepadButton),
}

/// A button on a real gamepad, named as on an Xbox pad. Each of the first twelve presses the
/// [`Button`] of its name, unless a [`Binding`](crate::Binding) says otherwise.
// Replays store these by number, and the first twelve have the numbers of `Button`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GamepadButton {
    /// Up on the direction pad.
    Up,
    /// Down on the direction pad.
    Down,
    /// Left on the direction pad.
    Left,
    /// Right on the direction pad.
    Right,
    /// The lower face button.
    A,
    /// The right face button.
    B,
    /// The left face button.
    X,
    /// The upper face button.
    Y,
    /// The left shoulder.
    L,
    /// The right shoulder.
    R,
    /// Select, or back.
    Select,
    /// Start.
    Start,
    /// The left trigger, pulled half way or more.
    LeftTrigger,
    /// The right trigger, likewise.
    RightTrigger,
    /// The left stick, pushed in.
    LeftStick,
    /// The right stick, pushed in.
    RightStick,
}

impl GamepadButton {
    /// Every button, in the order of their numbers, with its label.
    pub(crate) const LABELLED: [(Self, &str); 16] = [
        (Self::Up, "Up"),
        (Self::Down, "Down"),
        (Self::Left, "Left"),
        (Self::Right, "Right"),
        (Self::A, "A"),
        (Self::B, "B"),
        (Self::X, "X"),
        (Self::Y, "Y"),
        (Self::L, "L"),
        (Self::R, "R"),
        (Self::Select, "Select"),
        (Self::Start, "Start"),
        (Self::LeftTrigger, "LT"),
        (Self::RightTrigger, "RT"),
        (Self::LeftStick, "LS"),
        (Self::RightStick, "RS"),
    ];

    /// The one that has the name of `button`.
    pub(crate) const fn named_as(button: Button) -> Self {
        Self::LABELLED[button as usize].0
    }

    /// Its bit in the buttons that a shell reports for a real gamepad.
    pub(crate) const fn bit(self) -> u16 {
        1 << self as u16
    }

    /// Puts it into the buttons that a shell reports, or takes it out.
    #[cfg_attr(
        any(not(feature = "desktop"), target_family = "wasm"),
        allow(dead_code, reason = "only the desktop reads gamepads in Rust")
    )]
    pub(crate) const fn set(self, buttons: &mut Buttons, down: bool) {
        buttons.0 = if down { buttons.0 | self.bit() } else { buttons.0 & !self.bit() };
    }
}

impl Press {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Key(key) => key.label(),
            Self::Gamepad(button) => GamepadButton::LABELLED[button as usize].1,
        }
    }

    pub(crate) const fn is_key(self) -> bool {
        matches!(self, Self::Key(_))
    }
}

impl From<Key> for Press {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<GamepadButton> for Press {
    fn from(button: GamepadButton) -> Self {
        Self::Gamepad(button)
    }
}

impl fmt::Display for Press {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.label())
    }
}
