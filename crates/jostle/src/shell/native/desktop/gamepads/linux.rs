//! Gamepads on Linux, straight from the kernel's event devices.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;
use std::{fs, thread};

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode};

use super::Change;
use crate::{Button, Pad};

const DEVICES: &str = "/dev/input";
/// How often to look for a gamepad that has been plugged in.
const SCAN_EVERY: Duration = Duration::from_secs(1);
/// The most changes that wait while the window sleeps. The kernel then keeps the latest state.
const BACKLOG: usize = 256;

const BUTTONS: [(KeyCode, Button); 12] = [
    (KeyCode::BTN_DPAD_UP, Button::Up),
    (KeyCode::BTN_DPAD_DOWN, Button::Down),
    (KeyCode::BTN_DPAD_LEFT, Button::Left),
    (KeyCode::BTN_DPAD_RIGHT, Button::Right),
    (KeyCode::BTN_SOUTH, Button::A),
    (KeyCode::BTN_EAST, Button::B),
    (KeyCode::BTN_WEST, Button::X),
    (KeyCode::BTN_NORTH, Button::Y),
    (KeyCode::BTN_TL, Button::L),
    (KeyCode::BTN_TR, Button::R),
    (KeyCode::BTN_SELECT, Button::Select),
    (KeyCode::BTN_START, Button::Start),
];
/// Microsoft's USB number. Its pads report the left face button as north, and the upper as west.
const XBOX: u16 = 0x045e;

pub(super) struct Source(Receiver<Change>);

impl Source {
    /// Opening a device can take a while, so threads do that, and the reading.
    pub(super) fn new() -> Self {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        thread::spawn(move || scan(&sender));
        Self(receiver)
    }

    pub(super) fn poll(&mut self) -> Option<Change> {
        self.0.try_recv().ok()
    }
}

fn scan(sender: &SyncSender<Change>) {
    let (mut opened, mut ids) = (Vec::<PathBuf>::new(), 0..);
    while let Ok(entries) = fs::read_dir(DEVICES) {
        let present: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        opened.retain(|path| present.contains(path));
        for path in present {
            // One that cannot be opened is tried again: its permissions come a moment after it.
            if !opened.contains(&path)
                && let Ok(device) = Device::open(&path)
            {
                opened.push(path);
                if device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH)) {
                    let (id, sender) = (ids.next().unwrap_or_default(), sender.clone());
                    thread::spawn(move || read(device, id, &sender));
                }
            }
        }
        thread::sleep(SCAN_EVERY);
    }
}

fn read(mut device: Device, id: usize, sender: &SyncSender<Change>) {
    let axes = device.get_absinfo().into_iter().flatten();
    let mut state = State {
        ranges: axes.map(|(axis, info)| (axis.0, [info.minimum(), info.maximum()])).collect(),
        is_xbox: device.input_id().vendor() == XBOX,
        pad: Pad::default(),
    };
    while let Ok(events) = device.fetch_events() {
        for event in events {
            if state.apply(event.destructure()) && sender.send((id, Some(state.pad))).is_err() {
                return;
            }
        }
    }
    let _ = sender.send((id, None));
}

struct State {
    /// The least and the most that each axis reports.
    ranges: BTreeMap<u16, [i32; 2]>,
    is_xbox: bool,
    pad: Pad,
}

impl State {
    /// Takes in an event, and says whether the pad changed.
    fn apply(&mut self, event: EventSummary) -> bool {
        let before = self.pad;
        match event {
            EventSummary::Key(_, key, value) => {
                let key = match key {
                    KeyCode::BTN_NORTH if self.is_xbox => KeyCode::BTN_WEST,
                    KeyCode::BTN_WEST if self.is_xbox => KeyCode::BTN_NORTH,
                    other => other,
                };
                for (_, button) in BUTTONS.into_iter().filter(|&(code, _)| code == key) {
                    self.pad.buttons = self.pad.buttons.with(button, value != 0);
                }
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.tilt(axis, value),
            _ => {}
        }
        self.pad != before
    }

    fn tilt(&mut self, axis: Axis, value: i32) {
        let [least, most] = self.ranges.get(&axis.0).copied().unwrap_or([-1, 1]).map(f64::from);
        let tilt = ((f64::from(value) - least) / (most - least) * 254.0 - 127.0).round() as i8;
        let Pad { buttons, left_stick, right_stick } = &mut self.pad;
        let mut hat = |less, more| *buttons = buttons.with(less, tilt < -64).with(more, tilt > 64);
        match axis {
            Axis::ABS_X => left_stick[0] = tilt,
            Axis::ABS_Y => left_stick[1] = tilt,
            Axis::ABS_RX => right_stick[0] = tilt,
            Axis::ABS_RY => right_stick[1] = tilt,
            Axis::ABS_HAT0X => hat(Button::Left, Button::Right),
            Axis::ABS_HAT0Y => hat(Button::Up, Button::Down),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use evdev::{EventType, InputEvent};

    use super::*;

    #[test]
    fn kernel_events_become_buttons_and_sticks() {
        let ranges = [(Axis::ABS_X.0, [0, 255]), (Axis::ABS_RY.0, [-32_768, 32_767])].into();
        let mut state = State { ranges, is_xbox: true, pad: Pad::default() };
        for (kind, code, value) in [
            (EventType::KEY, KeyCode::BTN_SOUTH.0, 1),
            (EventType::KEY, KeyCode::BTN_NORTH.0, 1),
            (EventType::ABSOLUTE, Axis::ABS_HAT0Y.0, -1),
            (EventType::ABSOLUTE, Axis::ABS_X.0, 0),
            (EventType::ABSOLUTE, Axis::ABS_RY.0, 32_767),
        ] {
            assert!(state.apply(InputEvent::new(kind.0, code, value).destructure()));
        }
        let buttons = Button::A | Button::X | Button::Up;
        assert_eq!(state.pad, Pad { buttons, left_stick: [-127, 0], right_stick: [0, 127] });
    }
}
