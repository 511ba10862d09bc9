//! Bindings that a player can change.

use std::ops::Deref;

use jostle_draw::Facing;
use serde::{Deserialize, Serialize};

use super::{Binding, Button, GamepadButton, Press};

/// A list of [`Binding`]s that the player can change, for a game to keep in its state and to save.
///
/// A [`BindingsMenu`](crate::BindingsMenu) is a whole screen that changes one.
///
/// ```
/// # use jostle::*;
/// let mut bindings = Bindings::new(Binding::ONE_PLAYER);
/// bindings.rebind(0, Button::A, Key::KeyF);
/// bindings.rebind(0, Button::A, GamepadButton::RightTrigger);
///
/// let label = |device| Labels::new(device, &bindings).button(Button::A).to_string();
/// assert_eq!([label(Device::Keyboard), label(Device::Gamepad)], ["F", "RT"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(Vec<Binding>);

impl Bindings {
    /// A list that starts as this one.
    pub fn new(bindings: &[Binding]) -> Self {
        Self(bindings.to_vec())
    }

    /// Makes `press` the one key, or the one gamepad button, for a player's `button`. Players are
    /// counted from 0.
    ///
    /// Whatever `press` did before, it no longer does. If that leaves another button with nothing
    /// to press it, the two swap. So no button that could be pressed gets out of reach.
    pub fn rebind(&mut self, player: usize, button: Button, press: impl Into<Press>) {
        self.replace(Binding::pressing(press.into(), button).player(player));
    }

    /// As [`rebind`](Self::rebind), for one way of a player's right stick.
    pub fn rebind_aim(&mut self, player: usize, way: Facing, press: impl Into<Press>) {
        self.replace(Binding::aiming(press.into(), way).player(player));
    }

    pub(crate) fn replace(&mut self, new: Binding) {
        if !new.press.is_key() {
            self.spell_out_gamepad(new.player.into());
        }
        let old = self.0.iter().find(|it| it.is_alternative_to(new)).map(|it| it.press);
        self.0.retain(|it| !it.is_alternative_to(new));
        // All players share the keyboard, but each has a gamepad of their own.
        let is_taken =
            |it: &Binding| it.press == new.press && (new.press.is_key() || it.player == new.player);
        while let Some(place) = self.0.iter().position(is_taken) {
            let taken = self.0.remove(place);
            let has_another = self.0.iter().any(|it| it.is_alternative_to(taken));
            let swapped = old.filter(|&old| old != new.press && !has_another);
            self.0.extend(swapped.map(|press| Binding { press, ..taken }));
        }
        self.0.push(new);
    }

    /// Lists the gamepad buttons that so far press the buttons of their names without a binding.
    fn spell_out_gamepad(&mut self, player: usize) {
        let unbound = Binding::unbound(self, player);
        let buttons = Button::NAMED.into_iter().filter(|&(button, _)| unbound.contains(button));
        self.0.extend(buttons.map(|(button, _)| {
            Binding::gamepad(GamepadButton::named_as(button), button).player(player)
        }));
    }
}

/// [`Binding::ONE_PLAYER`].
impl Default for Bindings {
    fn default() -> Self {
        Self::new(Binding::ONE_PLAYER)
    }
}

impl Deref for Bindings {
    type Target = [Binding];

    fn deref(&self) -> &[Binding] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Device, Key, Labels, Rng};

    fn label(bindings: &Bindings, device: Device, player: usize, button: Button) -> String {
        Labels::new(device, bindings).player(player).every_key().button(button).to_string()
    }

    #[test]
    fn a_new_key_replaces_the_old_ones_and_leaves_its_old_button() {
        let mut bindings = Bindings::default();
        bindings.rebind(0, Button::A, Key::KeyX);
        let keys = [Button::A, Button::B].map(|it| label(&bindings, Device::Keyboard, 0, it));
        assert_eq!(keys, ["X", "K"]);
        assert_eq!(label(&bindings, Device::Gamepad, 0, Button::A), "A");
    }

    #[test]
    fn taking_the_only_key_of_any_player_swaps_the_two() {
        let mut bindings = Bindings::new(Binding::TWO_PLAYERS);
        bindings.rebind(0, Button::A, Key::KeyL);
        assert_eq!(label(&bindings, Device::Keyboard, 0, Button::A), "L");
        assert_eq!(label(&bindings, Device::Keyboard, 1, Button::B), "F");
    }

    #[test]
    fn gamepad_buttons_swap_for_their_own_player_alone() {
        let mut bindings = Bindings::default();
        bindings.rebind(2, Button::A, GamepadButton::X);
        let labels =
            |player| [Button::A, Button::X].map(|it| label(&bindings, Device::Gamepad, player, it));
        assert_eq!([labels(0), labels(2)], [["A", "X"], ["X", "A"]]);
    }

    #[test]
    fn no_rebinding_leaves_a_button_out_of_reach_or_gives_one_press_two_meanings() {
        let (mut rng, mut bindings) = (Rng::new(1), Bindings::default());
        for _ in 0..500 {
            let mut pick = |count: usize| rng.range(0..count as i32) as usize;
            let presses: [Press; 2] =
                [Key::ALL[pick(30)].into(), GamepadButton::LABELLED[pick(16)].0.into()];
            bindings.rebind(0, Button::NAMED[pick(12)].0, presses[pick(2)]);
            for device in [Device::Keyboard, Device::Gamepad] {
                let labels = Button::NAMED.map(|(it, _)| label(&bindings, device, 0, it));
                assert!(labels.iter().all(|label| !label.is_empty()), "{labels:?}");
            }
            let uses = |press| bindings.iter().filter(|it| it.press == press).count();
            assert!(bindings.iter().all(|it| uses(it.press) == 1), "{bindings:?}");
        }
    }

    #[test]
    fn bindings_are_saved_by_name() {
        let mut bindings = Bindings::new(&[Binding::gamepad(GamepadButton::LeftStick, Button::L)]);
        bindings.rebind_aim(1, Facing::Up, Key::PageUp);
        let text = concat!(
            r#"[{"press":{"gamepad":"LeftStick"},"button":"l","player":0,"aims":false},"#,
            r#"{"press":{"key":"PageUp"},"button":"up","player":1,"aims":true}]"#
        );
        assert_eq!(serde_json::to_string(&bindings).unwrap(), text);
        assert_eq!(serde_json::from_str::<Bindings>(text).unwrap(), bindings);
    }
}
