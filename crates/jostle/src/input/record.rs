//! The one small record that the outside gives a tick.

use std::hash::{Hash, Hasher};

use jostle_collide::Vec2;
use serde::{Deserialize, Serialize};

use super::{Button, Buttons, PLAYERS, PlayerDevices, Press, Strokes};

/// All that the outside gives one tick. A replay is a [`Start`](crate::Start) and a list of these.
///
/// A game reads it through [`Tick`](crate::Tick). Bots and tests make one, most simply from
/// buttons: `(Button::Up | Button::A).into()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Input {
    /// The first two players' gamepads. [`pad`](Self::pad) gives that of any of the four.
    pub pads: [Pad; 2],
    /// The mouse, or a finger on the picture.
    pub pointer: Pointer,
    /// Whether the window or page lost the focus since the last tick.
    pub interrupted: bool,
    /// The third and fourth players' gamepads.
    pub(crate) more_pads: [Pad; 2],
    /// The pointers of all players but the first, who have their own only online.
    pub(crate) more_pointers: [Pointer; PLAYERS - 1],
    /// Which seats of an online match have a player. `None` leaves that as it was.
    pub(crate) seats: Option<[bool; PLAYERS]>,
    /// The notches that the wheel turned, to the right and down.
    pub(crate) wheel: [i8; 2],
    /// What went down while the game waited for any key or button.
    pub(crate) press: Option<Press>,
    /// What was typed while the game asked for text.
    pub(crate) strokes: Strokes,
    /// What the players play with. `None` leaves that as it was, so a bot need not say.
    pub(crate) devices: Option<PlayerDevices>,
    /// Whether the player worked the sound switch, outside the game, since the last tick.
    pub(crate) toggles_mute: bool,
    /// Likewise for the full screen.
    pub(crate) toggles_full_screen: bool,
}

/// An input that 0.1.0 could make hashes as it did then, since a game's state may hold one.
/// For the same reason, the switches are left out.
impl Hash for Input {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.pads, self.pointer, self.interrupted).hash(hasher);
        self.devices.iter().for_each(|devices| devices.hash(hasher));
        let online = (self.more_pointers, self.seats);
        let later = (self.more_pads, self.wheel, self.press, self.strokes, online);
        if later != Default::default() {
            later.hash(hasher);
        }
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

    /// The gamepad of a player from 0 to 3. Any other player holds nothing.
    pub fn pad(&self, player: usize) -> Pad {
        self.pads.iter().chain(&self.more_pads).nth(player).copied().unwrap_or_default()
    }

    /// The pointer of a player from 0 to 3.
    pub(crate) fn pointer_of(&self, player: usize) -> Pointer {
        let later = |index| self.more_pointers.get(index).copied().unwrap_or_default();
        player.checked_sub(1).map_or(self.pointer, later)
    }

    /// The same input, in which a player from 0 to 3 holds this: `input.with_pad(2, Button::A)`.
    /// For any other player, it changes nothing.
    #[must_use]
    pub fn with_pad(mut self, player: usize, pad: impl Into<Pad>) -> Self {
        if let Some(old) = self.pads.iter_mut().chain(&mut self.more_pads).nth(player) {
            *old = pad.into();
        }
        self
    }
}

/// One player's gamepad at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pointer {
    /// Where it is, in pixels of the frame buffer. Over the bars, it is outside the frame.
    pub at: [i16; 2],
    /// What it holds: [`Button::A`] is the left button or a finger, [`Button::B`] the right button,
    /// and [`Button::X`] the middle one.
    pub buttons: Buttons,
}

/// These buttons are down, and the sticks rest.
impl From<Buttons> for Pad {
    fn from(buttons: Buttons) -> Self {
        Self { buttons, ..Self::default() }
    }
}

/// This button is down, and the sticks rest.
impl From<Button> for Pad {
    fn from(button: Button) -> Self {
        Buttons::from(button).into()
    }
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

/// Each of the first two players holds these buttons.
impl From<[Buttons; 2]> for Input {
    fn from(players: [Buttons; 2]) -> Self {
        Self { pads: players.map(Pad::from), ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state_hash;

    #[test]
    fn an_input_hashes_as_its_first_three_fields_until_it_holds_more() {
        let input = Input::from(Button::A).aim(Vec2::UP);
        assert_eq!(state_hash(&input), state_hash(&(input.pads, input.pointer, false)));
        assert_ne!(state_hash(&input.with_pad(3, Button::B)), state_hash(&input));
        assert_eq!(input.with_pad(4, Button::B), input);
    }
}
