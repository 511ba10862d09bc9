//! What a game and its player ask of the window or the page.

use super::store::Store;
use super::{Console, Pace};
use crate::save::Saved;
use crate::{App, Save};

/// The player's choice is stored with the game's own values.
const FULL_SCREEN: Save<bool> = Save::new("jostle.full_screen", 1);
/// A browser lets a page fill the screen only after a key or a click, so it cannot start that way.
const IS_REMEMBERED: bool = cfg!(not(target_family = "wasm"));

pub(super) fn starts_full_screen(app: &App, store: &Store) -> bool {
    IS_REMEMBERED && store.values.get(FULL_SCREEN).unwrap_or(app.starts_full_screen)
}

impl Console {
    /// Whether the game should fill the screen. A key or the game can change that in any frame.
    pub(crate) fn is_full_screen(&self) -> bool {
        self.full_screen
    }

    /// A shell calls it too, with what the player did to the window, or the system refused.
    pub(crate) fn set_full_screen(&mut self, full_screen: bool) {
        if std::mem::replace(&mut self.full_screen, full_screen) != full_screen && IS_REMEMBERED {
            let mut request = Saved::default();
            request.insert(FULL_SCREEN, &full_screen);
            self.store.save(&request);
        }
    }

    /// The cursor always shows while the game stands still, since the game cannot draw its own.
    pub(crate) fn shows_cursor(&self) -> bool {
        self.shown().tick.shows_cursor || matches!(self.pace(), Pace::Away | Pace::Frozen)
    }
}
