//! The player's volume, and the one sound switch.

use std::fmt;

use super::store::Store;
use crate::Save;
use crate::save::Saved;

/// The switch is stored with the game's own values. Many games have a `muted` of their own.
const MUTED: Save<bool> = Save::new("jostle.muted", 1);
const LOUDEST: u8 = 10;

#[derive(Clone, Copy)]
pub(super) struct Volume {
    /// From 1 to [`LOUDEST`]. It is never 0, so that a switch which says "on" can be heard.
    level: u8,
    muted: bool,
    /// Whether the player has changed it since the program started.
    chosen: bool,
}

impl Volume {
    pub(super) fn stored(store: &Store) -> Self {
        Self { level: LOUDEST, muted: store.values.get(MUTED).unwrap_or(false), chosen: false }
    }

    pub(super) fn remember(self, store: &mut Store) {
        if self.chosen {
            let mut request = Saved::default();
            request.insert(MUTED, &self.muted);
            store.save(&request);
        }
    }

    /// This volume if the player chose it, and otherwise `other`.
    pub(super) fn or(self, other: Self) -> Self {
        if self.chosen { self } else { other }
    }

    pub(super) fn is_muted(self) -> bool {
        self.muted
    }

    pub(super) fn muted(self, muted: bool) -> Self {
        Self { muted, chosen: true, ..self }
    }

    pub(super) fn lower(self) -> Self {
        Self { level: (self.level - 1).max(1), ..self }.muted(self.level == 1)
    }

    pub(super) fn higher(self) -> Self {
        Self { level: (self.level + 1).min(LOUDEST), ..self }.muted(false)
    }

    /// What the samples are multiplied by. Squared, equal steps sound about equal.
    pub(super) fn gain(self) -> f32 {
        let share = f32::from(self.level) / f32::from(LOUDEST);
        if self.muted { 0.0 } else { share * share }
    }
}

impl fmt::Display for Volume {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.muted { f.write_str("Sound off") } else { write!(f, "Volume {}", self.level) }
    }
}
