//! Keys, gamepads, touches and the mouse, gathered into one [`Input`] a tick.

use super::latch::Latch;
use super::typing::Typing;
use crate::input::{PLAYERS, PlayerDevices, SHARED_KEYBOARD};
use crate::listen::Listening;
use crate::{
    Binding, Button, Buttons, Device, GamepadButton, Input, Key, Pad, Pointer, Press, Vec2,
};

/// A stick nearer to the middle than this, out of 127, is at rest.
const DEAD_ZONE: i32 = 28;
/// The left stick presses the direction buttons from this far out.
const PRESS_ZONE: i32 = 56;

/// What the devices hold now. A shell reports each change, and takes an input at each tick.
#[derive(Default)]
pub(crate) struct Devices {
    bindings: Vec<Binding>,
    /// What Esc does where the game's bindings do not say.
    pub(super) escape: Option<Binding>,
    keys: Vec<Key>,
    /// Their buttons are the bits of [`GamepadButton`].
    gamepads: [Pad; PLAYERS],
    /// The gamepad buttons that press nothing until they come up, because they were down while the
    /// game waited for any press.
    spent: [u16; PLAYERS],
    /// The touch pad, which is the first player's.
    touch: Pad,
    pointer_at: [i16; 2],
    /// The notches that no tick has taken yet, with their fractions.
    wheel: [f32; 2],
    /// Each player's buttons, and then the ways that their keys aim.
    players: [[Latch; 2]; PLAYERS],
    clicks: Latch,
    pub(crate) listening: Listening,
    /// The first press since the last tick, while the game waits for any.
    press: Option<Press>,
    /// It is there while the game asks for text.
    pub(crate) typing: Option<Typing>,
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
        let Some(used) = players.get_mut(player) else { return };
        *used = Some(device);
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
        let escape =
            self.escape.filter(|_| bindings.iter().all(|it| it.press != Key::Escape.into()));
        if !self.bindings.iter().eq(bindings.iter().chain(&escape)) {
            self.bindings = [bindings, escape.as_slice()].concat();
            self.latch();
        }
    }

    pub(crate) fn is_bound(&self, key: Key) -> bool {
        self.bindings.iter().any(|binding| binding.press == key.into())
    }

    /// Follows what the last tick asked for.
    pub(super) fn listen(&mut self, listening: Listening) {
        if std::mem::replace(&mut self.listening, listening) == listening {
            return;
        }
        self.typing = listening.text.map(|_| self.typing.take().unwrap_or_default());
        if listening.takes_keys() {
            self.keys.clear();
        }
        if listening.press {
            self.spent = self.gamepads.map(|pad| pad.buttons.0);
        }
        self.latch();
    }

    /// Takes a press as the answer, if the game waits for any.
    pub(super) fn offer(&mut self, press: Press) {
        self.press = self.press.or(self.listening.press.then_some(press));
    }

    pub(crate) fn key(&mut self, key: Key, down: bool) {
        self.keys.retain(|&held| held != key);
        self.keys.extend(down.then_some(key));
        if let Some(binding) = self.bindings.iter().find(|it| down && it.press == key.into()) {
            self.in_use.has_keys = true;
            self.in_use.set(binding.player.into(), Device::Keyboard);
        }
        self.latch();
    }

    /// Takes a gamepad as the device reports it: with no dead zone, and with the bits of
    /// [`GamepadButton`] for its buttons.
    pub(crate) fn gamepad(&mut self, player: usize, mut pad: Pad) {
        let Some(&before) = self.gamepads.get(player) else { return };
        pad.left_stick = past(pad.left_stick, DEAD_ZONE);
        pad.right_stick = past(pad.right_stick, DEAD_ZONE);
        let went_down = pad.buttons.0 & !before.buttons.0;
        // A page reports every gamepad at every frame, so only a new press shows one in use.
        if went_down != 0 || leaning(pad).0 & !leaning(before).0 != 0 {
            self.in_use.set(player, Device::Gamepad);
        }
        let first = GamepadButton::LABELLED.get(went_down.trailing_zeros() as usize);
        first.into_iter().for_each(|&(button, _)| self.offer(button.into()));
        self.spent[player] =
            pad.buttons.0 & if self.listening.press { !0 } else { self.spent[player] };
        self.gamepads[player] = pad;
        self.latch();
    }

    /// Takes the touch pad's buttons and stick, and notes that the first player plays by touch.
    #[cfg(any(target_family = "wasm", test))]
    pub(crate) fn touch(&mut self, pad: impl Into<Pad>) {
        self.touch = pad.into();
        self.in_use.set(0, Device::Touch);
        self.latch();
    }

    pub(crate) fn point(&mut self, at: [i16; 2]) {
        self.pointer_at = at;
    }

    pub(crate) fn click(&mut self, button: Button, down: bool) {
        self.clicks.set(self.clicks.now.with(button, down));
    }

    /// The wheel turned by so many notches, to the right and down.
    pub(crate) fn turn_wheel(&mut self, notches: [f32; 2]) {
        if !self.listening.wheel {
            return;
        }
        for (sum, more) in self.wheel.iter_mut().zip(notches).filter(|(_, it)| it.is_finite()) {
            // A turn the other way does not have to undo a fraction first.
            let kept = if *sum * more < 0.0 { f32::from(*sum as i8) } else { *sum };
            *sum = (kept + more).clamp(-127.0, 127.0);
        }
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
            listening: self.listening,
            typing: self.typing.take(),
            ..Self::default()
        };
    }

    /// Goes on with the devices that were in use in an earlier run.
    pub(crate) fn follow(&mut self, earlier: &Self) {
        self.in_use = earlier.in_use;
    }

    pub(crate) fn take(&mut self) -> Input {
        let mut pads = self.gamepads;
        if self.touch.right_stick != [0, 0] {
            pads[0].right_stick = self.touch.right_stick;
        }
        for (pad, [buttons, aim]) in pads.iter_mut().zip(&mut self.players) {
            pad.buttons = buttons.take();
            match aim.take().tilt() {
                [0, 0] => {}
                tilt => pad.right_stick = tilt,
            }
        }
        let wheel = self.wheel.map(|notches| notches as i8);
        self.wheel = [0, 1].map(|axis| self.wheel[axis] - f32::from(wheel[axis]));
        let [one, two, three, four] = pads;
        Input {
            pads: [one, two],
            more_pads: [three, four],
            wheel,
            press: self.press.take(),
            strokes: self.typing.as_mut().map(Typing::take).unwrap_or_default(),
            pointer: Pointer { at: self.pointer_at, buttons: self.clicks.take() },
            interrupted: std::mem::take(&mut self.interrupted),
            devices: self.in_use.players,
            ..Input::default()
        }
    }

    fn latch(&mut self) {
        let down = |player: usize| self.gamepads[player].buttons.0 & !self.spent[player];
        let mut held: [_; PLAYERS] = std::array::from_fn(|player| {
            let by_name = Buttons(down(player) & Binding::unbound(&self.bindings, player).0);
            [by_name | leaning(self.gamepads[player]), Buttons::NONE]
        });
        held[0][0] |= self.touch.buttons;
        for binding in &self.bindings {
            let player = usize::from(binding.player);
            let Some(held) = held.get_mut(player) else { continue };
            let is_down = match binding.press {
                Press::Key(key) => self.keys.contains(&key),
                Press::Gamepad(button) => down(player) & button.bit() != 0,
            };
            if is_down {
                held[usize::from(binding.aims)] |= binding.button;
            }
        }
        for (latch, &held) in self.players.as_flattened_mut().iter_mut().zip(held.as_flattened()) {
            latch.set(held);
        }
    }
}

/// A stick as it is, or at rest if it is nearer to the middle than `zone`.
fn past(stick: [i8; 2], zone: i32) -> [i8; 2] {
    let [x, y] = stick.map(i32::from);
    if x * x + y * y >= zone * zone { stick } else { [0, 0] }
}

/// The direction buttons that the left stick presses.
fn leaning(pad: Pad) -> Buttons {
    Buttons::toward(Vec2::from(past(pad.left_stick, PRESS_ZONE).map(i32::from)))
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
        assert_eq!(
            devices.take().devices,
            Some([Some(Device::Gamepad), Some(Device::Keyboard), None, None])
        );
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
            next_run.touch(Button::A);
            let [first, second, ..] = next_run.take().devices.unwrap();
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
