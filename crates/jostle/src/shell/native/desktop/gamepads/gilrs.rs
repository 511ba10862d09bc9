//! Gamepads on Windows and macOS.

use gilrs::{Axis, Button as Physical, Gilrs};

use super::Change;
use crate::{Buttons, GamepadButton, Pad};

const BUTTONS: [(Physical, GamepadButton); 16] = [
    (Physical::DPadUp, GamepadButton::Up),
    (Physical::DPadDown, GamepadButton::Down),
    (Physical::DPadLeft, GamepadButton::Left),
    (Physical::DPadRight, GamepadButton::Right),
    (Physical::South, GamepadButton::A),
    (Physical::East, GamepadButton::B),
    (Physical::West, GamepadButton::X),
    (Physical::North, GamepadButton::Y),
    (Physical::LeftTrigger, GamepadButton::L),
    (Physical::RightTrigger, GamepadButton::R),
    (Physical::Select, GamepadButton::Select),
    (Physical::Start, GamepadButton::Start),
    (Physical::LeftTrigger2, GamepadButton::LeftTrigger),
    (Physical::RightTrigger2, GamepadButton::RightTrigger),
    (Physical::LeftThumb, GamepadButton::LeftStick),
    (Physical::RightThumb, GamepadButton::RightStick),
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
            let mut buttons = Buttons::NONE;
            for (physical, button) in BUTTONS {
                button.set(&mut buttons, gamepad.is_pressed(physical));
            }
            // Here y grows upward.
            let stick =
                |x, y| [gamepad.value(x), -gamepad.value(y)].map(|tilt| (tilt * 127.0) as i8);
            Pad {
                buttons,
                left_stick: stick(Axis::LeftStickX, Axis::LeftStickY),
                right_stick: stick(Axis::RightStickX, Axis::RightStickY),
            }
        });
        Some((id.into(), pad))
    }
}
