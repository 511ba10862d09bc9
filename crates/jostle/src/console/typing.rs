//! Typed text on its way from a shell to the ticks, which take a few strokes each.

use std::collections::VecDeque;

use crate::input::{LONGEST_COMPOSITION, Stroke, Strokes};
use crate::{Key, Typed};

/// The most characters and keys that wait for their ticks.
pub(super) const MOST_WAITING: usize = 1024;

/// What has been typed since a game began to ask for text.
#[derive(Default)]
pub(crate) struct Typing {
    waiting: VecDeque<Typed>,
    /// What the input method is composing now.
    composition: String,
    /// The composition as the game has it, which a rewind can change.
    pub(super) told: String,
    /// Whether a key has gone down since the typing began.
    #[cfg(not(target_family = "wasm"))]
    has_own_key: bool,
    /// Whether text was refused, and the player has not yet been told.
    pub(super) refused: bool,
}

impl Typing {
    /// Types finished text without its control characters, or none of it if it is too long.
    pub(crate) fn text(&mut self, text: &str) {
        let characters = || text.chars().filter(|it| !it.is_control());
        if characters().nth(MOST_WAITING - self.waiting.len()).is_some() {
            self.refused = true;
        } else {
            characters().for_each(|it| self.waiting.push_back(Typed::Char(it)));
        }
    }

    /// Types a key that edits text. Any other does nothing.
    pub(crate) fn key(&mut self, key: Key) {
        if self.waiting.len() == MOST_WAITING {
            self.refused = true;
        } else if Typed::KEYS.contains(&key) {
            self.waiting.push_back(Typed::Key(key));
        }
    }

    /// Takes all that the input method is composing now.
    pub(crate) fn compose(&mut self, text: &str) {
        self.composition.clear();
        let characters = text.chars().filter(|it| !it.is_control()).take(LONGEST_COMPOSITION);
        characters.for_each(|it| self.composition.push(it));
    }

    /// Whether a key that went down, or repeats, may type. The one that opened a text field may
    /// still be held, and must not type into it.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn admits(&mut self, is_repeat: bool) -> bool {
        self.has_own_key |= !is_repeat;
        self.has_own_key
    }

    pub(super) fn take(&mut self) -> Strokes {
        Strokes::take(|| {
            let stroke = self.waiting.pop_front().map(Stroke::Type).or_else(|| self.change())?;
            stroke.apply(&mut self.told);
            Some(stroke)
        })
    }

    /// The next step from what was told to the composition, if they differ.
    fn change(&self) -> Option<Stroke> {
        if let Some(rest) = self.composition.strip_prefix(&self.told) {
            return rest.chars().next().map(Stroke::Compose);
        }
        let pairs = self.composition.chars().zip(self.told.chars());
        Some(Stroke::Keep(pairs.take_while(|(now, told)| now == told).count() as u8))
    }
}
