//! Gamepads on Windows and macOS.

use gilrs::{Axis, Button as Physical, Gilrs};

use super::Change;
use crate::{Button, Buttons, Pad};

const BUTTONS: [(Physical, Button); 12] = [
    (Physical::DPadUp, Button::Up),
    (Physical::DPadDown, Button::Down),
    (Physical::DPadLeft, Button::Left),
    (Physical::DPadRight, Button::Right),
    (Physical::South, Button::A),
    (Physical::East, Button::B),
    (Physical::West, Button::X),
    (Physical::North, Button::Y),
    (Physical::LeftTrigger, Button::L),
    (Physical::RightTrigger, Button::R),
    (Physical::Select, Button::Select),
    (Physical::Start, Button::Start),
];

/// `None` if the system offers no gamepads.
pub(super) struct Source(Option<Gilrs>);

impl Source {
    pub(super) fn new() -> Self {
        Self(Gilrs::new().ok())
    }

    pub(super) fn poll(&mut self) -> Option<Change> {
        let gilrs = self.0.as_mut()?;
        let id = gilrs.next_event()?.id;
        let pad = gilrs.connected_gamepad(id).map(|gamepad| {
            let held =
                |set: Buttons, (physical, button)| set.with(button, gamepad.is_pressed(physical));
            // Here y grows upward.
            let stick =
                |x, y| [gamepad.value(x), -gamepad.value(y)].map(|tilt| (tilt * 127.0) as i8);
            Pad {
                buttons: BUTTONS.into_iter().fold(Buttons::NONE, held),
                left_stick: stick(Axis::LeftStickX, Axis::LeftStickY),
                right_stick: stick(Axis::RightStickX, Axis::RightStickY),
            }
        });
        Some((id.into(), pad))
    }
}
