//! What one seat gives a tick.

use serde::{Deserialize, Serialize};

/// The most seats that a room has.
pub const SEATS: usize = 4;

/// What each seat gives a tick. A seat whose player is not there gives `None`.
pub type Inputs = [Option<SeatInput>; SEATS];

/// What one seat gives a tick. The relay knows only how each part behaves when it is late or missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatInput {
    /// The buttons that are down, as bits. Each press gets a tick of its own.
    pub buttons: u32,
    /// The sticks, which rest at zero.
    pub sticks: [i8; 4],
    /// Where the pointer is.
    pub pointer: [i16; 2],
    /// What the player plays with.
    pub device: u8,
    /// What happens in one tick and is never repeated, such as typing.
    pub events: Option<[u32; 5]>,
}

impl SeatInput {
    /// The input that follows this one if the player does nothing new.
    pub(crate) fn repeated(self) -> Self {
        Self { events: None, ..self }
    }

    /// The input of a player who has let go of everything.
    pub(crate) fn neutral(self) -> Self {
        Self { pointer: self.pointer, device: self.device, ..Self::default() }
    }

    /// Whether a game that went straight from `before` to `after` would miss no press or event.
    pub(crate) fn can_be_skipped(self, before: Self, after: Self) -> bool {
        let pressed = self.buttons & !before.buttons;
        let pressed_again = before.buttons & !self.buttons & after.buttons;
        pressed | pressed_again == 0 && self.events.is_none()
    }
}
