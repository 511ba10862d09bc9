//! Which keys press which buttons.

use std::hash::{Hash, Hasher};

use jostle_draw::Facing;
use serde::{Deserialize, Serialize};

use super::{Button, Buttons, GamepadButton, Key, Press};

/// A key or a gamepad's button, and the button that it presses or the way that it aims. A game
/// lists them in [`Game::bindings`](crate::Game::bindings).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Binding {
    pub(crate) press: Press,
    pub(crate) button: Button,
    pub(crate) player: u8,
    /// Whether `button` is a direction for the right stick.
    pub(crate) aims: bool,
}

/// A key's binding hashes as it did in 0.1.0, since a game's state may hold one.
impl Hash for Binding {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self.press {
            Press::Key(key) => key.hash(hasher),
            Press::Gamepad(button) => (-1_isize, button).hash(hasher),
        }
        (self.button, self.player, self.aims).hash(hasher);
    }
}

impl Binding {
    /// The default keys.
    ///
    /// | Button | Keys | Button | Keys |
    /// | --- | --- | --- | --- |
    /// | directions | arrows, WASD | `l`, `r` | Q, E |
    /// | `a` | Z, J, Space | `x`, `y` | C, V or U, I |
    /// | `b` | X, K | `start`, `select` | Enter, Shift or Tab |
    pub const ONE_PLAYER: &[Self] = &[
        Self::new(Key::ArrowUp, Button::Up),
        Self::new(Key::ArrowDown, Button::Down),
        Self::new(Key::ArrowLeft, Button::Left),
        Self::new(Key::ArrowRight, Button::Right),
        Self::new(Key::KeyW, Button::Up),
        Self::new(Key::KeyS, Button::Down),
        Self::new(Key::KeyA, Button::Left),
        Self::new(Key::KeyD, Button::Right),
        Self::new(Key::KeyZ, Button::A),
        Self::new(Key::KeyJ, Button::A),
        Self::new(Key::Space, Button::A),
        Self::new(Key::KeyX, Button::B),
        Self::new(Key::KeyK, Button::B),
        Self::new(Key::KeyC, Button::X),
        Self::new(Key::KeyU, Button::X),
        Self::new(Key::KeyV, Button::Y),
        Self::new(Key::KeyI, Button::Y),
        Self::new(Key::KeyQ, Button::L),
        Self::new(Key::KeyE, Button::R),
        Self::new(Key::ShiftLeft, Button::Select),
        Self::new(Key::ShiftRight, Button::Select),
        Self::new(Key::Tab, Button::Select),
        Self::new(Key::Enter, Button::Start),
        Self::new(Key::NumpadEnter, Button::Start),
    ];

    /// Two players at one keyboard. The first has WASD, with F and G for `a` and `b`. The second
    /// has the arrows, with K and L. Enter and Tab are the first player's `start` and `select`.
    pub const TWO_PLAYERS: &[Self] = &[
        Self::new(Key::KeyW, Button::Up),
        Self::new(Key::KeyS, Button::Down),
        Self::new(Key::KeyA, Button::Left),
        Self::new(Key::KeyD, Button::Right),
        Self::new(Key::KeyF, Button::A),
        Self::new(Key::KeyG, Button::B),
        Self::new(Key::Tab, Button::Select),
        Self::new(Key::Enter, Button::Start),
        Self::new(Key::ArrowUp, Button::Up).second_player(),
        Self::new(Key::ArrowDown, Button::Down).second_player(),
        Self::new(Key::ArrowLeft, Button::Left).second_player(),
        Self::new(Key::ArrowRight, Button::Right).second_player(),
        Self::new(Key::KeyK, Button::A).second_player(),
        Self::new(Key::KeyL, Button::B).second_player(),
    ];

    /// One player who moves with WASD and [aims](crate::Tick::aim) with the arrows. Space, F, Q
    /// and E are `a`, `b`, `l` and `r`. Enter and Tab are `start` and `select`.
    pub const TWIN_STICK: &[Self] = &[
        Self::new(Key::KeyW, Button::Up),
        Self::new(Key::KeyS, Button::Down),
        Self::new(Key::KeyA, Button::Left),
        Self::new(Key::KeyD, Button::Right),
        Self::aim(Key::ArrowUp, Facing::Up),
        Self::aim(Key::ArrowDown, Facing::Down),
        Self::aim(Key::ArrowLeft, Facing::Left),
        Self::aim(Key::ArrowRight, Facing::Right),
        Self::new(Key::Space, Button::A),
        Self::new(Key::KeyF, Button::B),
        Self::new(Key::KeyQ, Button::L),
        Self::new(Key::KeyE, Button::R),
        Self::new(Key::Tab, Button::Select),
        Self::new(Key::Enter, Button::Start),
    ];

    /// `key` presses the first player's `button`.
    pub const fn new(key: Key, button: Button) -> Self {
        Self::pressing(Press::Key(key), button)
    }

    /// `key` tilts the first player's right stick all the way. Two keys make a diagonal.
    pub const fn aim(key: Key, way: Facing) -> Self {
        Self::aiming(Press::Key(key), way)
    }

    /// `pressed`, on the first player's gamepad, presses `button`.
    ///
    /// A gamepad needs no bindings: each of its buttons presses the [`Button`] of its name, unless
    /// a binding of this kind names either of the two.
    pub const fn gamepad(pressed: GamepadButton, button: Button) -> Self {
        Self::pressing(Press::Gamepad(pressed), button)
    }

    /// The same binding, for the second player.
    #[must_use]
    pub const fn second_player(self) -> Self {
        self.player(1)
    }

    /// The same binding, for a player from 0 to 3. For any other, it presses nothing.
    #[must_use]
    pub const fn player(self, player: usize) -> Self {
        Self { player: if player < 255 { player as u8 } else { 255 }, ..self }
    }

    pub(crate) const fn pressing(press: Press, button: Button) -> Self {
        Self { press, button, player: 0, aims: false }
    }

    pub(super) const fn aiming(press: Press, way: Facing) -> Self {
        Self { aims: true, ..Self::pressing(press, Button::toward(way)) }
    }

    /// Whether both do the same for the same player, on the same device.
    pub(super) fn is_alternative_to(self, other: Self) -> bool {
        self.press.is_key() == other.press.is_key() && Self { press: other.press, ..self } == other
    }

    /// The buttons that a player's gamepad presses by their names, because no binding says otherwise.
    pub(crate) fn unbound(bindings: &[Self], player: usize) -> Buttons {
        let all = Buttons((1 << Button::NAMED.len()) - 1);
        bindings.iter().fold(all, |unbound, binding| match binding.press {
            Press::Gamepad(pressed) if usize::from(binding.player) == player => {
                let unbound = Buttons(unbound.0 & !pressed.bit());
                if binding.aims { unbound } else { unbound.with(binding.button, false) }
            }
            _ => unbound,
        })
    }
}

impl Button {
    /// The direction button of this way.
    pub(crate) const fn toward(way: Facing) -> Self {
        match way {
            Facing::Up => Self::Up,
            Facing::Down => Self::Down,
            Facing::Left => Self::Left,
            Facing::Right => Self::Right,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state_hash;

    #[test]
    fn a_keys_binding_hashes_as_its_four_fields() {
        let binding = Binding::aim(Key::F12, Facing::Left).second_player();
        assert_eq!(state_hash(&binding), state_hash(&(84_isize, Button::Left, 1_u8, true)));
    }
}
