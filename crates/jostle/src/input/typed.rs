//! Typed text, as a game reads it and as an input holds it.

use serde::{Deserialize, Serialize};

use super::Key;

/// The most strokes that one tick holds.
pub(crate) const STROKES_PER_TICK: usize = 4;
/// The most characters of a composition that are shown. The rest still arrive once it ends.
pub(crate) const LONGEST_COMPOSITION: usize = 64;

/// A character that the player typed, or a key that edits text.
/// [`Tick::typed`](crate::Tick::typed) gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Typed {
    /// A finished character, after the keyboard's layout, dead keys and any input method. It is
    /// never a control character.
    Char(char),
    /// `Backspace`, `Delete`, one of the four arrows, `Home`, `End`, `Enter` or `Escape`. All but
    /// the last two repeat while they are held.
    Key(Key),
}

impl Typed {
    pub(crate) const KEYS: [Key; 10] = [
        Key::Backspace,
        Key::Delete,
        Key::ArrowUp,
        Key::ArrowDown,
        Key::ArrowLeft,
        Key::ArrowRight,
        Key::Home,
        Key::End,
        Key::Enter,
        Key::Escape,
    ];
}

/// One step of typing. A composition is the text that an input method has not yet finished, and
/// only its changes are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    /// Types something, which ends any composition.
    Type(Typed),
    /// Adds a character to the composition.
    Compose(char),
    /// Cuts the composition to so many characters.
    Keep(u8),
}

impl Stroke {
    /// Its kind times 2²⁴, plus its value. Replays store these numbers, and 0 is no stroke.
    pub(crate) const fn number(self) -> u32 {
        match self {
            Self::Type(Typed::Char(character)) => character as u32,
            Self::Type(Typed::Key(key)) => 1 << 24 | key as u32,
            Self::Compose(character) => 2 << 24 | character as u32,
            Self::Keep(count) => 3 << 24 | count as u32,
        }
    }

    /// `None` for a number that no typing gives.
    pub(crate) fn from_number(number: u32) -> Option<Self> {
        let value = number & 0xff_ffff;
        let character = char::from_u32(value).filter(|it| !it.is_control());
        let key = Typed::KEYS.into_iter().find(|&key| key as u32 == value);
        Some(match number >> 24 {
            0 => Self::Type(Typed::Char(character?)),
            1 => Self::Type(Typed::Key(key?)),
            2 => Self::Compose(character?),
            3 => Self::Keep(value.try_into().ok()?),
            _ => return None,
        })
    }

    /// Does to a composition what this stroke says.
    pub(crate) fn apply(self, composition: &mut String) {
        match self {
            Self::Type(_) => composition.clear(),
            Self::Compose(_) if composition.chars().count() >= LONGEST_COMPOSITION => {}
            Self::Compose(character) => composition.push(character),
            Self::Keep(count) => {
                let end = composition.char_indices().nth(count.into());
                composition.truncate(end.map_or(composition.len(), |(at, _)| at));
            }
        }
    }
}

/// One tick's strokes, as their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Strokes(pub(crate) [u32; STROKES_PER_TICK]);

impl Strokes {
    /// Takes as many strokes from `next` as a tick holds.
    pub(crate) fn take(mut next: impl FnMut() -> Option<Stroke>) -> Self {
        Self(std::array::from_fn(|_| next().map_or(0, Stroke::number)))
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Stroke> {
        self.0.into_iter().filter_map(Stroke::from_number)
    }
}
