//! The twelve buttons of a gamepad, alone and as a set.

use std::fmt;
use std::ops::{BitOr, BitOrAssign};

use jostle_collide::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One of a gamepad's twelve buttons. Keys and touches press them too.
// Replays store these by number, so the order is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Button {
    /// Up on the direction pad.
    Up,
    /// Down on the direction pad.
    Down,
    /// Left on the direction pad.
    Left,
    /// Right on the direction pad.
    Right,
    /// The lower face button: act, or confirm.
    A,
    /// The right face button: a second action, or back.
    B,
    /// The left face button.
    X,
    /// The upper face button.
    Y,
    /// The left shoulder.
    L,
    /// The right shoulder.
    R,
    /// Select, or back, in the middle of the pad.
    Select,
    /// Start, which games use to pause.
    Start,
}

impl Button {
    /// Every button, with its name in a [`Script`](super::Script).
    pub(crate) const NAMED: [(Self, &str); 12] = [
        (Self::Up, "up"),
        (Self::Down, "down"),
        (Self::Left, "left"),
        (Self::Right, "right"),
        (Self::A, "a"),
        (Self::B, "b"),
        (Self::X, "x"),
        (Self::Y, "y"),
        (Self::L, "l"),
        (Self::R, "r"),
        (Self::Select, "select"),
        (Self::Start, "start"),
    ];
}

/// A set of buttons, such as `Button::Up | Button::A`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Buttons(pub(crate) u16);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);

    /// The direction buttons nearest to `direction`, of eight ways. None for a zero vector.
    pub fn toward(direction: Vec2) -> Self {
        let (x, y) = (i64::from(direction.x.raw()), i64::from(direction.y.raw()));
        // 5/12 is the slope of 22.6°, half way between a straight and a diagonal.
        let leans = |along: i64, across: i64| along * 12 > across.abs() * 5;
        Self::NONE
            .with(Button::Left, leans(-x, y))
            .with(Button::Right, leans(x, y))
            .with(Button::Up, leans(-y, x))
            .with(Button::Down, leans(y, x))
    }

    /// Whether `button` is in the set.
    pub const fn contains(self, button: Button) -> bool {
        self.0 & (1 << button as u16) != 0
    }

    /// The set with `button` in it or out of it.
    #[must_use]
    pub const fn with(self, button: Button, held: bool) -> Self {
        Self(self.0 & !(1 << button as u16) | (held as u16) << button as u16)
    }

    fn iter(self) -> impl Iterator<Item = Button> {
        Button::NAMED.iter().map(|&(button, _)| button).filter(move |&it| self.contains(it))
    }

    /// The direction buttons as -1, 0 or 1 on each axis.
    pub(crate) fn axes(self) -> [i8; 2] {
        let axis = |less, more| i8::from(self.contains(more)) - i8::from(self.contains(less));
        [axis(Button::Left, Button::Right), axis(Button::Up, Button::Down)]
    }

    /// A stick that is tilted all the way, as the direction buttons point.
    pub(crate) fn tilt(self) -> [i8; 2] {
        self.axes().map(|axis| axis * i8::MAX)
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self::NONE.with(button, true)
    }
}

impl<B: Into<Buttons>> BitOr<B> for Button {
    type Output = Buttons;

    fn bitor(self, other: B) -> Buttons {
        Buttons::from(self) | other
    }
}

impl<B: Into<Buttons>> BitOr<B> for Buttons {
    type Output = Self;

    fn bitor(self, other: B) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<B: Into<Buttons>> BitOrAssign<B> for Buttons {
    fn bitor_assign(&mut self, other: B) {
        *self = *self | other;
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// A set is saved as a list of its buttons.
impl Serialize for Buttons {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Buttons {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<Button>::deserialize(deserializer)?.into_iter().fold(Self::NONE, Self::bitor))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_is_saved_by_its_names() {
        let (set, text) = (Button::Up | Button::Start, r#"["up","start"]"#);
        assert_eq!(serde_json::to_string(&set).unwrap(), text);
        assert_eq!(serde_json::from_str::<Buttons>(text).unwrap(), set);
    }

    #[test]
    fn a_direction_gives_the_nearest_of_eight_ways() {
        assert_eq!(Buttons::toward(Vec2::ZERO), Buttons::NONE);
        assert_eq!(Buttons::toward(Vec2::px(10, 4)), Button::Right.into());
        assert_eq!(Buttons::toward(Vec2::px(10, 5)), Button::Right | Button::Down);
        assert_eq!(Buttons::toward(Vec2::px(-5, -10)), Button::Left | Button::Up);
    }
}
