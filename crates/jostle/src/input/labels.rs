//! What to call a player's controls in help text.

use std::fmt::{self, Display};

use jostle_draw::Facing;

use super::{Binding, Button, Device, GamepadButton, Key, Press};

/// Up, left, down and right, which is the order that spells WASD.
const DIRECTIONS: [Button; 4] = [Button::Up, Button::Left, Button::Down, Button::Right];
const ARROWS: [Key; 4] = [Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight];

/// The names of a player's controls on one [`Device`], for help text.
///
/// Keep [`Tick::device`](crate::Tick::device) in the state, and make the labels in `draw`.
///
/// ```
/// # use jostle::*;
/// let help = |device| {
///     let labels = Labels::new(device, Binding::ONE_PLAYER);
///     format!("{} to move, {} to jump", labels.directions(), labels.button(Button::A))
/// };
/// assert_eq!(help(Device::Keyboard), "Arrows to move, Z to jump");
/// assert_eq!(help(Device::Gamepad), "D-pad to move, A to jump");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Labels<'a> {
    device: Device,
    bindings: &'a [Binding],
    touch: &'a [(Button, &'a str)],
    player: usize,
    /// The most keys that are named for one button.
    most_keys: usize,
}

impl<'a> Labels<'a> {
    /// The first player's controls on `device`, in a game with these
    /// [bindings](crate::Game::bindings).
    pub const fn new(device: Device, bindings: &'a [Binding]) -> Self {
        Self { device, bindings, touch: &[], player: 0, most_keys: 1 }
    }

    /// The controls of this player, counted from 0.
    #[must_use]
    pub const fn player(self, player: usize) -> Self {
        Self { player, ..self }
    }

    /// Gives the game's own labels of its touch buttons. The others are named as on a gamepad.
    #[must_use]
    pub const fn touch(self, labels: &'a [(Button, &'a str)]) -> Self {
        Self { touch: labels, ..self }
    }

    /// Names every key that is bound to a button, as in `Z / J / Space`, and not only the first.
    #[must_use]
    pub const fn every_key(self) -> Self {
        Self { most_keys: usize::MAX, ..self }
    }

    /// The name of what presses `button`. It is empty if nothing does.
    pub fn button(self, button: Button) -> impl Display {
        self.name(button, false)
    }

    /// The name of the key or gamepad button that is bound to [aim](Binding::aim) this way. It is
    /// empty if there is none.
    pub fn aim(self, way: Facing) -> impl Display {
        self.name(Button::toward(way), true)
    }

    /// The name of the four direction buttons together, such as `Arrows`, `WASD` or `D-pad`.
    pub fn directions(self) -> impl Display {
        let d_pad = DIRECTIONS.map(|way| Press::Gamepad(GamepadButton::named_as(way)));
        let set = move |place| {
            let [up, left, down, right] = DIRECTIONS.map(|way| self.presses(way, false).nth(place));
            let presses = [up?, left?, down?, right?];
            Some(fmt::from_fn(move |f| match presses.map(Press::label) {
                _ if presses == ARROWS.map(Press::Key) => f.write_str("Arrows"),
                _ if presses == d_pad => f.write_str("D-pad"),
                labels if labels.iter().all(|it| it.len() == 1) => {
                    labels.iter().try_for_each(|it| f.write_str(it))
                }
                [up, left, down, right] => write!(f, "{up} {left} {down} {right}"),
            }))
        };
        fmt::from_fn(move |f| write_list(f, (0..self.most_keys).map_while(set)))
    }

    /// `button` and `aims` are as in a [`Binding`].
    pub(crate) fn name(self, button: Button, aims: bool) -> impl Display {
        fmt::from_fn(move |f| {
            let own = self.touch.iter().find(|&&(labelled, _)| labelled == button && !aims);
            if let (Device::Touch, Some((_, label))) = (self.device, own) {
                return f.write_str(label);
            }
            // The two Shift keys have one name, and so have the two Enter keys.
            let mut last = "";
            let labels = self.presses(button, aims).map(Press::label);
            let labels = labels.filter(|&it| it != std::mem::replace(&mut last, it));
            write_list(f, labels.take(self.most_keys))
        })
    }

    fn presses(self, button: Button, aims: bool) -> impl Iterator<Item = Press> {
        let on_keys = self.device == Device::Keyboard;
        // Touch buttons are named as on a gamepad that nobody has rebound.
        let bindings = if self.device == Device::Touch { &[] } else { self.bindings };
        let unbound = !on_keys && !aims && Binding::unbound(bindings, self.player).contains(button);
        let does_it = move |it: &&Binding| {
            (it.button, it.aims, it.player.into(), it.press.is_key())
                == (button, aims, self.player, on_keys)
        };
        let bound = bindings.iter().filter(does_it).map(|binding| binding.press);
        bound.chain(unbound.then_some(Press::Gamepad(GamepadButton::named_as(button))))
    }
}

fn write_list(f: &mut fmt::Formatter, items: impl Iterator<Item = impl Display>) -> fmt::Result {
    let separators = std::iter::once("").chain(std::iter::repeat(" / "));
    separators.zip(items).try_for_each(|(separator, item)| write!(f, "{separator}{item}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The directions, `a`, `select` and `start`.
    fn help(labels: Labels) -> String {
        let [a, select, start] =
            [Button::A, Button::Select, Button::Start].map(|button| labels.button(button));
        format!("{}, {a}, {select}, {start}", labels.directions())
    }

    #[test]
    fn keys_are_named_from_the_bindings_of_their_player() {
        let keys = |bindings| Labels::new(Device::Keyboard, bindings);
        assert_eq!(help(keys(Binding::ONE_PLAYER)), "Arrows, Z, Shift, Enter");
        assert_eq!(help(keys(Binding::TWIN_STICK)), "WASD, Space, Tab, Enter");
        assert_eq!(help(keys(Binding::TWO_PLAYERS).player(1)), "Arrows, K, , ");
        let all = keys(Binding::ONE_PLAYER).every_key();
        assert_eq!(help(all), "Arrows / WASD, Z / J / Space, Shift / Tab, Enter");
    }

    #[test]
    fn only_touch_buttons_have_the_games_own_labels() {
        let on = |device| Labels::new(device, Binding::ONE_PLAYER).touch(&[(Button::A, "Fire")]);
        assert_eq!(help(on(Device::Touch)), "D-pad, Fire, Select, Start");
        assert_eq!(help(on(Device::Gamepad)), "D-pad, A, Select, Start");
    }

    #[test]
    fn labels_follow_what_the_player_has_rebound() {
        let mut bindings = crate::Bindings::new(Binding::TWIN_STICK);
        bindings.rebind(0, Button::Up, Key::Numpad8);
        bindings.rebind(0, Button::Up, GamepadButton::Y);
        bindings.rebind(0, Button::A, GamepadButton::RightTrigger);
        let on = |device| Labels::new(device, &bindings);
        assert_eq!(help(on(Device::Keyboard)), "Numpad8 A S D, Space, Tab, Enter");
        assert_eq!(help(on(Device::Gamepad)), "Y Left Down Right, RT, Select, Start");
        assert_eq!(help(on(Device::Touch)), "D-pad, A, Select, Start");
        assert_eq!(on(Device::Keyboard).aim(Facing::Left).to_string(), "Left");
        assert_eq!(on(Device::Gamepad).aim(Facing::Left).to_string(), "");
    }

    #[test]
    fn a_key_is_named_as_its_cap_is() {
        let keys =
            [Key::Digit7, Key::Numpad7, Key::ControlRight, Key::Slash, Key::ArrowUp, Key::F5];
        assert_eq!(keys.map(Key::label), ["7", "Numpad7", "Ctrl", "/", "Up", "F5"]);
    }
}
