//! Which keys press which buttons.

use jostle_draw::Facing;

use super::{Button, Key};

/// A key, and the button that it presses or the way that it aims. A game lists them in
/// [`Game::bindings`](crate::Game::bindings).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    pub(crate) key: Key,
    pub(crate) button: Button,
    pub(crate) player: u8,
    /// Whether `button` is a direction for the right stick.
    pub(crate) aims: bool,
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
        Self { key, button, player: 0, aims: false }
    }

    /// `key` tilts the first player's right stick all the way. Two keys make a diagonal.
    pub const fn aim(key: Key, way: Facing) -> Self {
        let button = match way {
            Facing::Up => Button::Up,
            Facing::Down => Button::Down,
            Facing::Left => Button::Left,
            Facing::Right => Button::Right,
        };
        Self { aims: true, ..Self::new(key, button) }
    }

    /// The same binding, for the second player.
    #[must_use]
    pub const fn second_player(self) -> Self {
        Self { player: 1, ..self }
    }
}
