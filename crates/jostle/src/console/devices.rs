//! Keys, gamepads, touches and the mouse, gathered into one [`Input`] a tick.

use crate::input::{PlayerDevices, SHARED_KEYBOARD};
use crate::{Binding, Button, Buttons, Device, Input, Key, Pad, Pointer, Vec2};

/// A stick nearer to the middle than this, out of 127, is at rest.
const DEAD_ZONE: i32 = 28;
/// The left stick presses the direction buttons from this far out.
const PRESS_ZONE: i32 = 56;
/// The most taps of one button that wait for their ticks.
const MOST_TAPS: u8 = 3;

/// What the devices hold now. A shell reports each change, and takes an input at each tick.
#[derive(Default)]
pub(crate) struct Devices {
    bindings: Vec<Binding>,
    /// What Esc does where the game's bindings do not say.
    pub(super) escape: Option<Binding>,
    keys: Vec<Key>,
    gamepads: [Pad; 2],
    /// The touch pad, which is the first player's.
    touch: Buttons,
    pointer_at: [i16; 2],
    /// Each player's buttons, and then the ways that their keys aim.
    players: [[Latch; 2]; 2],
    clicks: Latch,
    interrupted: bool,
    in_use: InUse,
}

/// What each player last pressed something on.
#[derive(Clone, Copy, Default)]
struct InUse {
    /// `None` for as long as nothing but the keyboard has been used.
    players: Option<PlayerDevices>,
    /// Whether any key has been pressed. Until then, a touch screen is taken to have no keyboard.
    has_keys: bool,
}

impl InUse {
    fn set(&mut self, player: usize, device: Device) {
        let mut players = self.players.unwrap_or(SHARED_KEYBOARD);
        players[player] = Some(device);
        if players[1] != Some(Device::Gamepad) {
            let lacks_keys = players[1].is_none() || device == Device::Touch;
            players[1] = (self.has_keys || !lacks_keys).then_some(Device::Keyboard);
        }
        if self.players.is_some() || players != SHARED_KEYBOARD {
            self.players = Some(players);
        }
    }
}

impl Devices {
    pub(crate) fn bind(&mut self, bindings: &[Binding]) {
        let escape = self.escape.filter(|_| bindings.iter().all(|it| it.key != Key::Escape));
        if !self.bindings.iter().eq(bindings.iter().chain(&escape)) {
            self.bindings = [bindings, escape.as_slice()].concat();
            self.latch();
        }
    }

    pub(crate) fn is_bound(&self, key: Key) -> bool {
        self.bindings.iter().any(|binding| binding.key == key)
    }

    pub(crate) fn key(&mut self, key: Key, down: bool) {
        self.keys.retain(|&held| held != key);
        self.keys.extend(down.then_some(key));
        if let Some(binding) = self.bindings.iter().find(|binding| down && binding.key == key) {
            self.in_use.has_keys = true;
            self.in_use.set(binding.player.into(), Device::Keyboard);
        }
        self.latch();
    }

    /// Takes a gamepad as the device reports it, with no dead zone.
    pub(crate) fn gamepad(&mut self, player: usize, mut pad: Pad) {
        let is_past =
            |[x, y]: [i8; 2], zone: i32| i32::from(x).pow(2) + i32::from(y).pow(2) >= zone * zone;
        if is_past(pad.left_stick, PRESS_ZONE) {
            pad.buttons |= Buttons::toward(Vec2::from(pad.left_stick.map(i32::from)));
        }
        for stick in [&mut pad.left_stick, &mut pad.right_stick] {
            if !is_past(*stick, DEAD_ZONE) {
                *stick = [0, 0];
            }
        }
        if let Some(gamepad) = self.gamepads.get_mut(player) {
            // A page reports every gamepad at every frame, so only a new press shows one in use.
            if pad.buttons | gamepad.buttons != gamepad.buttons {
                self.in_use.set(player, Device::Gamepad);
            }
            *gamepad = pad;
            self.latch();
        }
    }

    /// Takes the buttons of the touch pad, and notes that the first player plays by touch.
    #[cfg(any(target_family = "wasm", test))]
    pub(crate) fn touch(&mut self, buttons: Buttons) {
        self.touch = buttons;
        self.in_use.set(0, Device::Touch);
        self.latch();
    }

    pub(crate) fn point(&mut self, at: [i16; 2]) {
        self.pointer_at = at;
    }

    pub(crate) fn click(&mut self, button: Button, down: bool) {
        self.clicks.set(self.clicks.now.with(button, down));
    }

    /// The focus is lost, and with it any word of what is released. So let go of everything.
    pub(crate) fn interrupt(&mut self) {
        let (bindings, pointer_at) = (std::mem::take(&mut self.bindings), self.pointer_at);
        *self = Self {
            bindings,
            escape: self.escape,
            pointer_at,
            interrupted: true,
            in_use: self.in_use,
            ..Self::default()
        };
    }

    /// Goes on with the devices that were in use in an earlier run.
    pub(crate) fn follow(&mut self, earlier: &Self) {
        self.in_use = earlier.in_use;
    }

    pub(crate) fn take(&mut self) -> Input {
        let mut pads = self.gamepads;
        for (pad, [buttons, aim]) in pads.iter_mut().zip(&mut self.players) {
            pad.buttons = buttons.take();
            match aim.take().tilt() {
                [0, 0] => {}
                tilt => pad.right_stick = tilt,
            }
        }
        Input {
            pads,
            pointer: Pointer { at: self.pointer_at, buttons: self.clicks.take() },
            interrupted: std::mem::take(&mut self.interrupted),
            devices: self.in_use.players,
            ..Input::default()
        }
    }

    fn latch(&mut self) {
        let mut held = self.gamepads.map(|pad| [pad.buttons, Buttons::NONE]);
        held[0][0] |= self.touch;
        for binding in self.bindings.iter().filter(|binding| self.keys.contains(&binding.key)) {
            held[usize::from(binding.player)][usize::from(binding.aims)] |= binding.button;
        }
        for (latch, &held) in self.players.as_flattened_mut().iter_mut().zip(held.as_flattened()) {
            latch.set(held);
        }
    }
}

/// Remembers presses between ticks, so that each shows as one press, however short it was.
#[derive(Default)]
struct Latch {
    now: Buttons,
    taken: Buttons,
    taps: [u8; Button::NAMED.len()],
}

impl Latch {
    fn set(&mut self, held: Buttons) {
        for (taps, (button, _)) in self.taps.iter_mut().zip(Button::NAMED) {
            if held.contains(button) && !self.now.contains(button) {
                *taps = MOST_TAPS.min(*taps + 1);
            }
        }
        self.now = held;
    }

    fn take(&mut self) -> Buttons {
        let mut held = self.now;
        for (taps, (button, _)) in self.taps.iter_mut().zip(Button::NAMED) {
            if *taps > 0 {
                // A button that the last tick held must first be seen to come up.
                let press = !self.taken.contains(button);
                *taps -= u8::from(press);
                held = held.with(button, press);
            }
        }
        self.taken = held;
        held
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn devices(bindings: &[Binding]) -> Devices {
        let mut devices = Devices::default();
        devices.bind(bindings);
        devices
    }

    fn holds<const TICKS: usize>(devices: &mut Devices, button: Button) -> [bool; TICKS] {
        std::array::from_fn(|_| devices.take().pads[0].buttons.contains(button))
    }

    #[test]
    fn each_tap_shorter_than_a_tick_counts_once() {
        let mut devices = devices(Binding::ONE_PLAYER);
        [true, false].into_iter().for_each(|down| devices.key(Key::KeyZ, down));
        assert_eq!(holds(&mut devices, Button::A), [true, false, false]);
        [true, false, true, false].into_iter().for_each(|down| devices.key(Key::KeyZ, down));
        assert_eq!(holds(&mut devices, Button::A), [true, false, true, false, false]);
    }

    #[test]
    fn a_button_is_held_while_any_of_its_keys_is() {
        let mut devices = devices(Binding::ONE_PLAYER);
        devices.key(Key::ArrowLeft, true);
        assert_eq!(holds(&mut devices, Button::Left), [true]);
        devices.key(Key::KeyA, true);
        devices.key(Key::ArrowLeft, false);
        assert_eq!(holds(&mut devices, Button::Left), [true, true]);
    }

    #[test]
    fn other_bindings_give_a_held_key_to_another_player() {
        let mut devices = devices(Binding::ONE_PLAYER);
        devices.key(Key::ArrowUp, true);
        assert_eq!(devices.take(), Button::Up.into());
        devices.bind(Binding::TWO_PLAYERS);
        assert_eq!(devices.take(), [Buttons::NONE, Button::Up.into()].into());
    }

    #[test]
    fn keys_that_aim_tilt_the_right_stick_and_press_nothing() {
        let mut devices = devices(Binding::TWIN_STICK);
        devices.gamepad(0, Pad { right_stick: [0, 90], ..Pad::default() });
        devices.key(Key::ArrowLeft, true);
        [true, false].into_iter().for_each(|down| devices.key(Key::ArrowUp, down));
        assert_eq!(devices.take().pads[0], Pad { right_stick: [-127, -127], ..Pad::default() });
        assert_eq!(devices.take().pads[0].right_stick, [-127, 0]);
        devices.key(Key::ArrowLeft, false);
        assert_eq!(devices.take().pads[0].right_stick, [0, 90], "the gamepad's own");
    }

    #[test]
    fn losing_the_focus_releases_everything_and_tells_the_game_once() {
        let mut devices = devices(Binding::ONE_PLAYER);
        devices.key(Key::KeyD, true);
        devices.click(Button::A, true);
        devices.interrupt();
        assert_eq!(devices.take(), Input { interrupted: true, ..Input::default() });
        assert_eq!(devices.take(), Input::default());
    }

    #[test]
    fn the_device_in_use_is_the_last_to_be_pressed() {
        let mut devices = devices(Binding::ONE_PLAYER);
        let pressed = Pad { buttons: Button::A.into(), ..Pad::default() };
        devices.key(Key::KeyZ, true);
        devices.gamepad(0, Pad::default());
        assert_eq!(devices.take().devices, None, "a keyboard goes without saying");
        devices.gamepad(0, pressed);
        devices.key(Key::KeyZ, false);
        assert_eq!(devices.take().devices, Some([Some(Device::Gamepad), Some(Device::Keyboard)]));
        devices.key(Key::KeyZ, true);
        devices.gamepad(0, pressed);
        assert_eq!(devices.take().devices, Some(SHARED_KEYBOARD), "the button was only held");
    }

    #[test]
    fn on_a_touch_screen_the_second_player_needs_a_keyboard_or_a_second_gamepad() {
        let second_after = |then: &dyn Fn(&mut Devices)| {
            let mut devices = devices(Binding::ONE_PLAYER);
            devices.touch(Buttons::NONE);
            then(&mut devices);
            devices.interrupt();
            let mut next_run = Devices::default();
            next_run.follow(&devices);
            next_run.touch(Button::A.into());
            let [first, second] = next_run.take().devices.unwrap();
            assert_eq!(first, Some(Device::Touch));
            second
        };
        let pressed = Pad { buttons: Button::A.into(), ..Pad::default() };
        assert_eq!(second_after(&|_| {}), None);
        assert_eq!(second_after(&|it| it.gamepad(0, pressed)), None);
        assert_eq!(second_after(&|it| it.gamepad(1, pressed)), Some(Device::Gamepad));
        assert_eq!(second_after(&|it| it.key(Key::KeyZ, true)), Some(Device::Keyboard));
    }

    #[test]
    fn a_stick_rests_near_the_middle_and_presses_directions_further_out() {
        let mut devices = Devices::default();
        let mut tilt = |left_stick| {
            devices.gamepad(1, Pad { left_stick, ..Pad::default() });
            let pad = devices.take().pads[1];
            (pad.left_stick, pad.buttons)
        };
        assert_eq!(tilt([10, -12]), ([0, 0], Buttons::NONE));
        assert_eq!(tilt([40, 0]), ([40, 0], Buttons::NONE));
        assert_eq!(tilt([90, -90]), ([90, -90], Button::Up | Button::Right));
    }
}
