//! A set of saved values: what a run knows, what a tick asks for, or what one file holds.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Save;
use super::json::{from_json, to_json};
use super::key::{Place, file_of, slot_of_file};

/// The version of the stored text that this release writes, and the newest that it reads.
const FORMAT: u32 = 1;

/// Merges a stored value with a new one. `None` if the stored one does not fit the type.
type MergeRule = Arc<dyn Fn(&Value, &Value) -> Option<Value> + Send + Sync>;

/// The rules that a game gave to `App::merge_saved`, by name and version.
#[derive(Clone, Default)]
pub(crate) struct MergeRules(BTreeMap<String, MergeRule>);

impl MergeRules {
    pub(crate) fn insert<T>(&mut self, save: Save<T>, merge: fn(T, T) -> T)
    where
        T: Serialize + DeserializeOwned + 'static,
    {
        let rule = move |stored: &Value, new: &Value| {
            to_json(&merge(from_json(stored).ok()?, from_json(new).ok()?)).ok()
        };
        self.0.insert(in_slot(&save.place.key(Some(save.version)), None), Arc::new(rule));
    }
}

/// The same key in another slot.
fn in_slot(key: &str, slot: Option<u32>) -> String {
    Place::of(key).map_or_else(|| key.to_owned(), |(place, at)| Place { slot, ..place }.key(at))
}

/// Saved values, under the keys that `key.rs` describes. Clones share them until one changes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Saved {
    pub(super) values: Arc<BTreeMap<String, Value>>,
    /// The files in which a value was asked for that did not fit its type.
    #[serde(skip)]
    misfits: RefCell<Vec<String>>,
}

impl PartialEq for Saved {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

#[derive(Serialize, Deserialize)]
struct Stored<S> {
    jostle_save: u32,
    values: S,
}

impl Saved {
    /// Reads the text of the file of this name. The error is what to say of the file.
    pub(crate) fn from_bytes(bytes: &[u8], file: &str) -> Result<Self, String> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let Stored::<BTreeMap<String, Value>> { jostle_save, values: stored } =
            serde_json::from_slice(bytes).map_err(|error| format!("is damaged: {error}"))?;
        if jostle_save > FORMAT {
            return Err("is from a newer release: update the game".to_owned());
        }
        let mut saved = Self::default();
        for (key, value) in stored {
            let own = in_slot(&key, slot_of_file(file));
            let has_version = matches!(Place::of(&key), Some((Place { slot: None, .. }, Some(_))));
            if !has_version || file_of(&own) != file {
                return Err(format!("is damaged: `{key}` does not belong in it"));
            }
            saved.put(&own, value);
        }
        Ok(saved)
    }

    /// The text of a file. It does not say which slot it is, so a player can copy it to another.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut values = Self::default();
        for (key, value) in self.values.iter() {
            values.put(&in_slot(key, None), value.clone());
        }
        serde_json::to_vec(&Stored { jostle_save: FORMAT, values })
            .expect("JSON values under text keys can always be written")
    }

    /// Notes why a file cannot be read, so that loading from it is an error, also in a replay.
    pub(crate) fn note_unreadable(&mut self, file: &str, cause: String) {
        self.put(file, cause.into());
    }

    /// Carries out `requests`, and gives those of them that changed anything.
    pub(crate) fn overwrite(&mut self, requests: &Self) -> Self {
        let mut changed = Self::default();
        for (key, value) in requests.values.iter() {
            let deletes = is_deletion(key);
            if self.remove_outdated(key) || !(deletes || self.values.get(key) == Some(value)) {
                changed.put(key, value.clone());
                if !deletes {
                    self.put(key, value.clone());
                }
            }
        }
        changed
    }

    /// Adds the `later` requests to these, each value merged with the one here if it has a rule. A
    /// value that does not fit its rule is replaced, and noted as a misfit.
    pub(crate) fn merge(&mut self, later: &Self, rules: &MergeRules) {
        for (key, new) in later.values.iter() {
            let rule = rules.0.get(&in_slot(key, None));
            let merged = rule.zip(self.values.get(key)).and_then(|(rule, stored)| {
                rule(stored, new).or_else(|| {
                    self.note_misfit(file_of(key));
                    None
                })
            });
            self.remove_outdated(key);
            self.put(key, merged.unwrap_or_else(|| new.clone()));
        }
    }

    /// Drops the requests to delete, which have done their work by being added.
    pub(crate) fn drop_deletions(&mut self) {
        self.retain(&|key| !is_deletion(key));
    }

    /// Keeps those whose keys are `wanted`, and says whether any went.
    ///
    /// It fills a new map, because removing from one would add kilobytes to every game's download.
    pub(crate) fn retain(&mut self, wanted: &dyn Fn(&str) -> bool) -> bool {
        if self.keys().all(wanted) {
            return false;
        }
        let all = std::mem::take(&mut self.values);
        for (key, value) in all.iter().filter(|(key, _)| wanted(key)) {
            self.put(key, value.clone());
        }
        true
    }

    /// The values that `other` has no version of.
    pub(crate) fn lacking_in(&self, other: &Self) -> Self {
        let mut lacking = self.clone();
        lacking.retain(&|own| {
            place_of(own).is_some() && other.keys().all(|key| place_of(key) != place_of(own))
        });
        lacking
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// The files in which a value did not fit its type, since the last call.
    pub(crate) fn take_misfits(&self) -> Vec<String> {
        self.misfits.take()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        if !self.is_empty() {
            self.values = Arc::default();
        }
    }

    /// Removes what a request with this key outdates, and says whether there was any.
    pub(super) fn remove_outdated(&mut self, key: &str) -> bool {
        let Some((place, version)) = Place::of(key) else { return false };
        // A slot's file is now replaced. The main file's other values are still unknown.
        let note = place.slot.map(|_| place.file());
        let note = note.filter(|file| self.values.contains_key(file));
        let had_note = note.is_some_and(|file| self.retain(&|other| other != file));
        had_note | (version.is_none() && self.retain(&|other| place_of(other) != Some(place)))
    }

    pub(super) fn put(&mut self, key: &str, value: Value) {
        Arc::make_mut(&mut self.values).insert(key.to_owned(), value);
    }

    pub(super) fn note_misfit(&self, file: String) {
        let mut misfits = self.misfits.borrow_mut();
        if !misfits.contains(&file) {
            misfits.push(file);
        }
    }
}

fn place_of(key: &str) -> Option<Place<'_>> {
    Place::of(key).map(|(place, _)| place)
}

fn is_deletion(key: &str) -> bool {
    matches!(Place::of(key), Some((_, None)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEST: Save<u32> = Save::new("best", 1);

    #[test]
    fn format_1_still_opens() {
        let bytes = include_bytes!("../../tests/data/saved-1.json");
        let saved = Saved::from_bytes(bytes, "saved.json").unwrap();
        assert_eq!(saved.get(BEST), Some(400));
        assert_eq!(Saved::from_bytes(&saved.to_bytes(), "saved.json").as_ref(), Ok(&saved));
        let from_notepad = ["\u{feff}".as_bytes(), bytes, b"\r\n"].concat();
        assert_eq!(Saved::from_bytes(&from_notepad, "saved.json"), Ok(saved));
    }

    #[test]
    fn a_value_of_another_type_counts_as_none_and_is_noted() {
        let mut saved = Saved::default();
        saved.insert(Save::new("best", 1), &"high");
        assert_eq!(saved.get(Save::<u32>::new("best", 2)), None);
        assert!(saved.take_misfits().is_empty());
        assert_eq!(saved.get(BEST), None);
        assert_eq!(saved.take_misfits(), ["saved.json"]);
    }

    #[test]
    fn saving_the_same_value_again_is_no_change() {
        let (mut saved, mut request) = (Saved::default(), Saved::default());
        request.insert(BEST, &400);
        assert_eq!(saved.overwrite(&request), request);
        assert!(saved.overwrite(&request).is_empty());
    }

    #[test]
    fn deleting_what_is_not_there_is_no_change() {
        let (mut saved, request) = (Saved::default(), Saved::deletion(BEST.slot(1)));
        saved.insert(BEST.slot(1), &400);
        assert_eq!(saved.overwrite(&request), request);
        assert!(saved.is_empty() && saved.overwrite(&request).is_empty());
    }
}
