//! All that a game is given before its first tick.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::save::Saved;
use crate::{Save, SaveError, with_assets};

/// All that a game is given before its first tick. A replay stores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Start {
    /// The seed for the game's [`Rng`](crate::Rng).
    pub seed: u64,
    /// The level to start in at once, counted from 1. With none, a game shows its title screen.
    pub level: Option<u32>,
    /// A level of the player's own, from `--map`.
    pub map: Option<MapText>,
    /// What the `jostle` command notes of a walk through a map. It is no part of the API.
    #[doc(hidden)]
    pub options: BTreeMap<String, String>,
    pub(crate) saved: Saved,
    /// The rules version of the replay that is being played. A live run has none.
    #[serde(skip)]
    pub(crate) rules_version: Option<NonZeroU32>,
}

/// A level that the player gave with `--map`. A replay holds all of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MapText {
    /// The file's name, for messages.
    pub name: String,
    /// The file's text, with no byte-order mark.
    pub text: String,
}

impl Start {
    /// A start with this seed, and nothing saved.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Starts in this level, counted from 1.
    #[must_use]
    pub fn level(self, level: u32) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Starts in a level of the player's own.
    #[must_use]
    pub fn map(self, name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { map: Some(MapText { name: name.into(), text: text.into() }), ..self }
    }

    /// Starts as if an earlier run had saved `value`, for a test.
    ///
    /// # Panics
    ///
    /// As [`Tick::save`](crate::Tick::save) does.
    #[must_use]
    pub fn saved<T: Serialize>(mut self, slot: Save<T>, value: &T) -> Self {
        self.saved.insert(slot, value);
        self
    }

    /// What an earlier run gave to [`Tick::save`](crate::Tick::save), if anything.
    ///
    /// A value that cannot be read counts as none, and the shell keeps a copy of it.
    /// [`try_load`](Self::try_load) tells the two apart.
    pub fn load<T: DeserializeOwned>(&self, slot: Save<T>) -> Option<T> {
        self.saved.get(slot)
    }

    /// As [`Tick::try_load`](crate::Tick::try_load).
    ///
    /// # Errors
    ///
    /// If there is a value, and it cannot be read.
    pub fn try_load<T: DeserializeOwned>(&self, save: Save<T>) -> Result<Option<T>, SaveError> {
        self.saved.load(save)
    }

    /// As [`Tick::load_with`](crate::Tick::load_with).
    ///
    /// # Errors
    ///
    /// If there is a value, and it cannot be read.
    pub fn load_with<T: DeserializeOwned>(
        &self,
        save: Save<T>,
        assets: &impl Serialize,
    ) -> Result<Option<T>, SaveError> {
        with_assets(assets, || self.try_load(save))
    }

    /// As [`Tick::slots`](crate::Tick::slots).
    pub fn slots<T>(&self, save: Save<T>) -> Vec<u32> {
        self.saved.slots(save)
    }

    /// Whether this run plays a replay that was recorded before the game had this
    /// [rules version](crate::App::rules_version). It is never so for a live run.
    ///
    /// ```
    /// # use jostle::{Fx, Start};
    /// fn speed(start: &Start) -> Fx {
    ///     // Version 2 made the hero faster.
    ///     Fx::px(if start.recorded_before(2) { 2 } else { 3 })
    /// }
    ///
    /// assert_eq!(speed(&Start::new(0)), Fx::px(3));
    /// ```
    pub fn recorded_before(&self, rules_version: u32) -> bool {
        self.rules_version.is_some_and(|recorded| recorded.get() < rules_version)
    }
}
