//! Values that outlive a run, and the text that they are stored as.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The version of the stored text that this release writes, and the newest that it reads.
const FORMAT: u32 = 1;

/// The name, version and type of a value that a game keeps between runs.
///
/// Raise the version when the type changes. Each version is stored apart, so none overwrites
/// another, and a game can carry the old one forward:
///
/// ```
/// # use jostle::{Save, Start};
/// const OLD_BEST: Save<u32> = Save::new("best", 1);
/// const BEST: Save<Vec<u32>> = Save::new("best", 2);
///
/// let start = Start::new(0).saved(OLD_BEST, &400);
/// let best = start.load(BEST).or_else(|| Some(vec![start.load(OLD_BEST)?]));
/// assert_eq!(best, Some(vec![400]));
/// ```
pub struct Save<T> {
    name: &'static str,
    version: u32,
    value: PhantomData<fn() -> T>,
}

impl<T> Save<T> {
    /// A place for one value.
    pub const fn new(name: &'static str, version: u32) -> Self {
        Self { name, version, value: PhantomData }
    }

    fn key(self) -> String {
        format!("{}@{}", self.name, self.version)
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
        f.debug_tuple("Save").field(&self.name).field(&self.version).finish()
    }
}

/// Merges a stored value with a new one. `None` if the stored one does not fit the type.
type MergeRule = Arc<dyn Fn(&Value, &Value) -> Option<Value> + Send + Sync>;

/// The rules that a game gave to `App::merge_saved`, by name and version.
#[derive(Clone, Default)]
pub(crate) struct MergeRules(BTreeMap<String, MergeRule>);

impl MergeRules {
    pub(crate) fn insert<T>(&mut self, slot: Save<T>, merge: fn(T, T) -> T)
    where
        T: Serialize + DeserializeOwned + 'static,
    {
        let rule = move |stored: &Value, new: &Value| {
            let merged = merge(T::deserialize(stored).ok()?, T::deserialize(new).ok()?);
            serde_json::to_value(merged).ok()
        };
        self.0.insert(slot.key(), Arc::new(rule));
    }
}

/// Saved values, by name and version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Saved {
    values: BTreeMap<String, Value>,
    /// Whether the game asked for a value that did not fit its type.
    #[serde(skip)]
    misfit: Cell<bool>,
}

#[derive(Serialize, Deserialize)]
struct Stored<S> {
    jostle_save: u32,
    values: S,
}

impl Saved {
    /// Reads stored text. `None` if it is damaged, or from a newer release.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let stored: Stored<Self> = serde_json::from_slice(bytes).ok()?;
        (stored.jostle_save <= FORMAT).then_some(stored.values)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(&Stored { jostle_save: FORMAT, values: self })
            .expect("JSON values under text keys can always be written")
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, slot: Save<T>) -> Option<T> {
        let value = T::deserialize(self.values.get(&slot.key())?);
        value.inspect_err(|_| self.misfit.set(true)).ok()
    }

    pub(crate) fn insert<T: Serialize>(&mut self, slot: Save<T>, value: &T) {
        match serde_json::to_value(value) {
            Ok(value) => self.values.insert(slot.key(), value),
            Err(error) => panic!("`{}` cannot be saved as JSON: {error}", slot.name),
        };
    }

    /// Takes over the values of `newer`, and gives those of them that changed anything.
    pub(crate) fn overwrite(&mut self, newer: &Self) -> Self {
        let mut changed = Self::default();
        for (key, value) in &newer.values {
            if self.values.get(key) != Some(value) {
                self.values.insert(key.clone(), value.clone());
                changed.values.insert(key.clone(), value.clone());
            }
        }
        changed
    }

    /// Takes over the values of `newer`, each merged with the one here if it has a rule. A value
    /// that does not fit its rule is replaced, and noted as a misfit.
    pub(crate) fn merge(&mut self, newer: &Self, rules: &MergeRules) {
        for (key, new) in &newer.values {
            let merged = rules.0.get(key).zip(self.values.get(key)).and_then(|(rule, stored)| {
                rule(stored, new).or_else(|| {
                    self.misfit.set(true);
                    None
                })
            });
            self.values.insert(key.clone(), merged.unwrap_or_else(|| new.clone()));
        }
    }

    pub(crate) fn has_misfit(&self) -> bool {
        self.misfit.get()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.values.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEST: Save<u32> = Save::new("best", 1);

    #[test]
    fn format_1_still_opens() {
        let saved = Saved::from_bytes(include_bytes!("../tests/data/saved-1.json")).unwrap();
        assert_eq!(saved.get(BEST), Some(400));
        assert_eq!(Saved::from_bytes(&saved.to_bytes()), Some(saved));
    }

    #[test]
    fn a_value_of_another_type_counts_as_none_and_is_noted() {
        let mut saved = Saved::default();
        saved.insert(Save::new("best", 1), &"high");
        assert_eq!(saved.get(Save::<u32>::new("best", 2)), None);
        assert!(!saved.has_misfit());
        assert_eq!(saved.get(BEST), None);
        assert!(saved.has_misfit());
    }

    #[test]
    fn saving_the_same_value_again_is_no_change() {
        let (mut saved, mut request) = (Saved::default(), Saved::default());
        request.insert(BEST, &400);
        assert_eq!(saved.overwrite(&request), request);
        assert!(saved.overwrite(&request).is_empty());
    }
}
