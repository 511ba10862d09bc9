//! Values that outlive a run, and the text that they are stored as.

mod assets;
mod json;
mod key;
mod typed;
mod values;

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::assets::with_assets;
pub(crate) use self::key::{MAIN_FILE, file_of, slot_of_file};
pub(crate) use self::values::{MergeRules, Saved};
use crate::Result;

/// The name, version and type of a value that a game keeps between runs.
///
/// Raise the version when the type changes, and say how to [`upgrade`](Self::upgrade) the older
/// ones. Each version is stored apart, so none overwrites another.
///
/// ```
/// # use jostle::{Save, Start};
/// const OLD_BEST: Save<u32> = Save::new("best", 1);
/// const BEST: Save<Vec<u32>> = Save::new("best", 2).upgrade(|old| Ok(vec![old.read()?]));
///
/// let start = Start::new(0).saved(OLD_BEST, &400);
/// assert_eq!(start.load(BEST), Some(vec![400]));
/// ```
pub struct Save<T> {
    place: key::Place<'static>,
    version: u32,
    upgrade: Option<fn(OldSave) -> Result<T>>,
}

impl<T> Save<T> {
    /// A place for one value.
    pub const fn new(name: &'static str, version: u32) -> Self {
        Self { place: key::Place { name, slot: None }, version, upgrade: None }
    }

    /// A numbered slot for such a value. Each slot is a file of its own, and
    /// [`Tick::slots`](crate::Tick::slots) lists those that are in use.
    #[must_use]
    pub const fn slot(self, number: u32) -> Self {
        Self { place: key::Place { slot: Some(number), ..self.place }, ..self }
    }

    /// Says how to make the value from one of an older version. It is called on loading, with the
    /// newest of those, if this version has not been saved.
    #[must_use]
    pub const fn upgrade(self, upgrade: fn(OldSave) -> Result<T>) -> Self {
        Self { upgrade: Some(upgrade), ..self }
    }
}

impl<T> Clone for Save<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Save<T> {}

impl<T> fmt::Debug for Save<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut tuple = f.debug_tuple("Save");
        tuple.field(&self.place.name).field(&self.version);
        self.place.slot.iter().fold(&mut tuple, |tuple, slot| tuple.field(slot)).finish()
    }
}

/// A value that an older version of the game saved, for [`Save::upgrade`].
#[derive(Clone, Copy, Debug)]
pub struct OldSave<'a> {
    version: u32,
    json: &'a Value,
}

impl OldSave<'_> {
    /// The version that it was saved as.
    pub fn version(self) -> u32 {
        self.version
    }

    /// Reads it as the type that it had then.
    ///
    /// # Errors
    ///
    /// If it does not fit that type.
    pub fn read<Old: DeserializeOwned>(self) -> Result<Old> {
        Ok(json::from_json(self.json)?)
    }
}

/// Why a value cannot be loaded or saved, in one line that names it, for a game to show.
///
/// It is a plain value, so the state can hold it until `draw`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SaveError(String);

impl SaveError {
    /// The most characters of a cause, which may quote a damaged file.
    const LONGEST: usize = 240;

    fn new(place: key::Place, failure: &str, cause: &dyn fmt::Display) -> Self {
        let mut text = format!("{place} {failure}: ");
        let cause = cause.to_string();
        let mut signs = cause.chars().map(|sign| if sign.is_control() { ' ' } else { sign });
        text.extend(signs.by_ref().take(Self::LONGEST));
        text += signs.next().map_or("", |_| "...");
        Self(text)
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SaveError {}
