//! Which of a device's keys and axes are which buttons and sticks.

use evdev::{AbsoluteAxisCode as Axis, EventSummary, KeyCode};

use crate::{Button, GamepadButton, Pad};

const BUTTONS: [(KeyCode, GamepadButton); 27] = [
    (KeyCode::BTN_DPAD_UP, GamepadButton::Up),
    (KeyCode::BTN_DPAD_DOWN, GamepadButton::Down),
    (KeyCode::BTN_DPAD_LEFT, GamepadButton::Left),
    (KeyCode::BTN_DPAD_RIGHT, GamepadButton::Right),
    (KeyCode::BTN_SOUTH, GamepadButton::A),
    (KeyCode::BTN_EAST, GamepadButton::B),
    (KeyCode::BTN_WEST, GamepadButton::X),
    (KeyCode::BTN_NORTH, GamepadButton::Y),
    (KeyCode::BTN_TL, GamepadButton::L),
    (KeyCode::BTN_TR, GamepadButton::R),
    (KeyCode::BTN_SELECT, GamepadButton::Select),
    (KeyCode::BTN_START, GamepadButton::Start),
    (KeyCode::BTN_TL2, GamepadButton::LeftTrigger),
    (KeyCode::BTN_TR2, GamepadButton::RightTrigger),
    (KeyCode::BTN_THUMBL, GamepadButton::LeftStick),
    (KeyCode::BTN_THUMBR, GamepadButton::RightStick),
    // Some Xbox pads send this over Bluetooth.
    (KeyCode::KEY_BACK, GamepadButton::Select),
    // A pad that calls itself a joystick only numbers its buttons. These are 1 to 10.
    (KeyCode::BTN_TRIGGER, GamepadButton::A),
    (KeyCode::BTN_THUMB, GamepadButton::B),
    (KeyCode::BTN_THUMB2, GamepadButton::X),
    (KeyCode::BTN_TOP, GamepadButton::Y),
    (KeyCode::BTN_TOP2, GamepadButton::L),
    (KeyCode::BTN_PINKIE, GamepadButton::R),
    (KeyCode::BTN_BASE, GamepadButton::LeftTrigger),
    (KeyCode::BTN_BASE2, GamepadButton::RightTrigger),
    (KeyCode::BTN_BASE3, GamepadButton::Select),
    (KeyCode::BTN_BASE4, GamepadButton::Start),
];
/// The USB numbers of Microsoft and Valve, whose pads are like `xpad`'s under any driver.
const XBOX_VENDORS: [u16; 2] = [0x045e, 0x28de];

/// What the kernel tells of a device.
pub(super) struct Description {
    pub(super) vendor: u16,
    pub(super) driver: String,
    pub(super) keys: Vec<KeyCode>,
    /// Each axis, with the least and the most that it reports.
    pub(super) axes: Vec<(Axis, [i32; 2])>,
}

pub(super) struct Mapping {
    axes: Vec<(Axis, [i32; 2])>,
    right_stick: [Axis; 2],
    /// The left and the right trigger, on a pad that reports them only as axes.
    triggers: Option<[Axis; 2]>,
    /// An Xbox pad reports its left face button as north, and its upper one as west.
    is_xbox: bool,
}

impl Mapping {
    /// `None` if the device is no gamepad.
    pub(super) fn of(Description { vendor, driver, keys, axes }: Description) -> Option<Self> {
        let has = |pair: [Axis; 2]| pair.iter().all(|axis| axes.iter().any(|(it, _)| it == axis));
        // `BTN_TRIGGER` is the kernel's `BTN_JOYSTICK`, the first button of a joystick.
        let is_joystick = keys.contains(&KeyCode::BTN_TRIGGER) && has([Axis::ABS_X, Axis::ABS_Y]);
        // Where a pad has both pairs, Z and RZ are its triggers.
        let usual = [Axis::ABS_RX, Axis::ABS_RY];
        let right_stick = if has(usual) { usual } else { [Axis::ABS_Z, Axis::ABS_RZ] };
        let triggers =
            if has(usual) { [Axis::ABS_Z, Axis::ABS_RZ] } else { [Axis::ABS_BRAKE, Axis::ABS_GAS] };
        let triggers = (!is_joystick && !keys.contains(&KeyCode::BTN_TL2)).then_some(triggers);
        let is_xbox = driver == "xpad" || XBOX_VENDORS.contains(&vendor);
        let is_gamepad = is_joystick || keys.contains(&KeyCode::BTN_SOUTH);
        is_gamepad.then_some(Self { axes, right_stick, triggers, is_xbox })
    }

    pub(super) fn apply(&self, event: EventSummary, pad: &mut Pad) {
        match event {
            EventSummary::Key(_, key, value) => self.press(key, value != 0, pad),
            EventSummary::AbsoluteAxis(_, axis, value) => self.tilt(axis, value, pad),
            _ => {}
        }
    }

    fn press(&self, key: KeyCode, down: bool, pad: &mut Pad) {
        let key = match key {
            KeyCode::BTN_NORTH if self.is_xbox => KeyCode::BTN_WEST,
            KeyCode::BTN_WEST if self.is_xbox => KeyCode::BTN_NORTH,
            other => other,
        };
        if let Some(&(_, button)) = BUTTONS.iter().find(|&&(code, _)| code == key) {
            button.set(&mut pad.buttons, down);
        }
    }

    fn tilt(&self, axis: Axis, value: i32, pad: &mut Pad) {
        let Some((_, range)) = self.axes.iter().find(|&&(it, _)| it == axis) else { return };
        let [least, most] = range.map(f64::from);
        let share = ((f64::from(value) - least) / (most - least)).clamp(0.0, 1.0);
        let tilt = (share * 254.0 - 127.0).round() as i8;
        let Pad { buttons, left_stick, right_stick } = pad;
        let mut hat = |less, more| *buttons = buttons.with(less, tilt < -64).with(more, tilt > 64);
        match axis {
            Axis::ABS_X => left_stick[0] = tilt,
            Axis::ABS_Y => left_stick[1] = tilt,
            Axis::ABS_HAT0X => hat(Button::Left, Button::Right),
            Axis::ABS_HAT0Y => hat(Button::Up, Button::Down),
            _ if axis == self.right_stick[0] => right_stick[0] = tilt,
            _ if axis == self.right_stick[1] => right_stick[1] = tilt,
            _ => match self.triggers {
                Some([left, _]) if axis == left => {
                    GamepadButton::LeftTrigger.set(buttons, tilt > 0)
                }
                Some([_, right]) if axis == right => {
                    GamepadButton::RightTrigger.set(buttons, tilt > 0)
                }
                _ => {}
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use evdev::{EventType, InputEvent};

    use super::*;
    use crate::Buttons;

    const LEFT: [Axis; 2] = [Axis::ABS_X, Axis::ABS_Y];
    const RX_RY: [Axis; 2] = [Axis::ABS_RX, Axis::ABS_RY];
    const Z_RZ: [Axis; 2] = [Axis::ABS_Z, Axis::ABS_RZ];
    const HAT: [Axis; 2] = [Axis::ABS_HAT0X, Axis::ABS_HAT0Y];

    /// A device with this first key, whose hat goes from -1 to 1, and other axes from 0 to 254.
    fn device(vendor: u16, driver: &str, key: KeyCode, axes: &[[Axis; 2]]) -> Option<Mapping> {
        let ranged = |&axis| (axis, if HAT.contains(&axis) { [-1, 1] } else { [0, 254] });
        let axes = axes.as_flattened().iter().map(ranged).collect();
        Mapping::of(Description { vendor, driver: driver.to_owned(), keys: vec![key], axes })
    }

    fn after(mapping: &Mapping, keys: &[(KeyCode, i32)], axes: &[(Axis, i32)]) -> Pad {
        let keys = keys.iter().map(|&(key, value)| (EventType::KEY, key.0, value));
        let axes = axes.iter().map(|&(axis, value)| (EventType::ABSOLUTE, axis.0, value));
        let mut pad = Pad::default();
        for (kind, code, value) in keys.chain(axes) {
            mapping.apply(InputEvent::new(kind.0, code, value).destructure(), &mut pad);
        }
        pad
    }

    #[test]
    fn kernel_events_become_buttons_and_sticks() {
        let pad = device(0x054c, "playstation", KeyCode::BTN_SOUTH, &[LEFT, RX_RY, HAT]).unwrap();
        let keys = [(KeyCode::BTN_SOUTH, 1), (KeyCode::BTN_EAST, 1), (KeyCode::BTN_EAST, 0)];
        let axes = [(Axis::ABS_HAT0Y, -1), (Axis::ABS_X, -9), (Axis::ABS_RY, 254)];
        let buttons = Button::A | Button::Up;
        let expected = Pad { buttons, left_stick: [-127, 0], right_stick: [0, 127] };
        assert_eq!(after(&pad, &keys, &axes), expected);
    }

    #[test]
    fn x_and_y_are_swapped_on_xpad_devices_of_any_vendor_and_on_no_playstation_pad() {
        for (vendor, driver, north, west) in [
            (0x045e, "xpad", Button::X, Button::Y),
            (0x046d, "xpad", Button::X, Button::Y),
            (0x2dc8, "xpad", Button::X, Button::Y),
            (0x045e, "microsoft", Button::X, Button::Y),
            (0x28de, "", Button::X, Button::Y),
            (0x054c, "playstation", Button::Y, Button::X),
            (0x057e, "nintendo", Button::Y, Button::X),
        ] {
            let pad = device(vendor, driver, KeyCode::BTN_SOUTH, &[]).unwrap();
            let held = [KeyCode::BTN_NORTH, KeyCode::BTN_WEST]
                .map(|key| after(&pad, &[(key, 1)], &[]).buttons);
            assert_eq!(held, [north, west].map(Buttons::from), "{vendor:04x} {driver}");
        }
    }

    #[test]
    fn z_and_rz_are_the_right_stick_over_bluetooth_and_triggers_over_usb() {
        let events = [(Axis::ABS_Z, 0), (Axis::ABS_RZ, 254)];
        let axes = [LEFT, Z_RZ, [Axis::ABS_BRAKE, Axis::ABS_GAS]];
        let bluetooth = device(0x045e, "microsoft", KeyCode::BTN_SOUTH, &axes).unwrap();
        assert_eq!(after(&bluetooth, &[], &events).right_stick, [-127, 127]);
        let usb = device(0x045e, "xpad", KeyCode::BTN_SOUTH, &[LEFT, Z_RZ, RX_RY]).unwrap();
        let right_trigger = Pad::from(Buttons(GamepadButton::RightTrigger.bit()));
        assert_eq!(after(&usb, &[], &events), right_trigger);
        assert_eq!(after(&bluetooth, &[], &[(Axis::ABS_GAS, 200)]), right_trigger);
    }

    #[test]
    fn a_pad_whose_buttons_start_at_btn_joystick_plays() {
        let pad = device(0x0079, "hid-generic", KeyCode(0x120), &[LEFT]).unwrap();
        let held = [0, 1, 2, 3, 4, 5, 8, 9]
            .map(|number| after(&pad, &[(KeyCode(0x120 + number), 1)], &[]).buttons);
        let [a, b, x, y] = [Button::A, Button::B, Button::X, Button::Y];
        let expected = [a, b, x, y, Button::L, Button::R, Button::Select, Button::Start];
        assert_eq!(held, expected.map(Buttons::from));
        assert_eq!(after(&pad, &[], &[(Axis::ABS_Y, 254)]).left_stick, [0, 127]);
    }

    #[test]
    fn a_touch_screen_or_a_box_of_buttons_is_no_gamepad() {
        assert!(device(0, "", KeyCode::BTN_TOUCH, &[LEFT]).is_none());
        assert!(device(0, "", KeyCode::BTN_TRIGGER, &[]).is_none());
    }
}
