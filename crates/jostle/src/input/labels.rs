//! What to call a player's controls in help text.

use std::fmt::{self, Display};

use super::{Binding, Button, Device, Key};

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

    /// The name of what presses `button`. It is empty on a keyboard that has no key for it.
    pub fn button(self, button: Button) -> impl Display {
        fmt::from_fn(move |f| {
            let own = self.touch.iter().find(|&&(labelled, _)| labelled == button);
            match (self.device, own) {
                (Device::Keyboard, _) => {
                    // The two Shift keys have one name, and so have the two Enter keys.
                    let mut last = "";
                    let labels = self.keys(button).map(Key::label);
                    let labels = labels.filter(|&it| it != std::mem::replace(&mut last, it));
                    write_list(f, labels.take(self.most_keys))
                }
                (Device::Touch, Some((_, label))) => f.write_str(label),
                _ => write!(f, "{button:?}"),
            }
        })
    }

    /// The name of the four direction buttons together, such as `Arrows`, `WASD` or `D-pad`.
    pub fn directions(self) -> impl Display {
        let set = move |place| {
            let [up, left, down, right] = DIRECTIONS.map(|way| self.keys(way).nth(place));
            let keys = [up?, left?, down?, right?];
            Some(fmt::from_fn(move |f| match keys {
                ARROWS => f.write_str("Arrows"),
                _ => keys.iter().try_for_each(|key| f.write_str(key.label())),
            }))
        };
        fmt::from_fn(move |f| match self.device {
            Device::Keyboard => write_list(f, (0..self.most_keys).map_while(set)),
            Device::Gamepad | Device::Touch => f.write_str("D-pad"),
        })
    }

    fn keys(self, button: Button) -> impl Iterator<Item = Key> {
        let presses = move |binding: &&Binding| {
            binding.button == button && usize::from(binding.player) == self.player && !binding.aims
        };
        self.bindings.iter().filter(presses).map(|binding| binding.key)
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
    fn a_key_is_named_as_its_cap_is() {
        let keys =
            [Key::Digit7, Key::Numpad7, Key::ControlRight, Key::Slash, Key::ArrowUp, Key::F5];
        assert_eq!(keys.map(Key::label), ["7", "Numpad7", "Ctrl", "/", "Up", "F5"]);
    }
}
