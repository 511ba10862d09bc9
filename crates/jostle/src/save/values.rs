//! A set of saved values: what a run knows, what a tick asks for, or what one file holds.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::json::{from_json, to_json};
use super::key::{Place, file_of, slot_of_file};
use super::{OldSave, Save, SaveError};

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
    values: Arc<BTreeMap<String, Value>>,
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

/// What a game can do with its values.
impl Saved {
    /// The value, or `None` if there is none that can be read.
    pub(crate) fn get<T: DeserializeOwned>(&self, save: Save<T>) -> Option<T> {
        self.load(save).ok().flatten()
    }

    pub(crate) fn load<T: DeserializeOwned>(&self, save: Save<T>) -> Result<Option<T>, SaveError> {
        let Some(found) = self.find(save.place, save.version, save.upgrade.is_some())? else {
            return Ok(None);
        };
        let value = match save.upgrade {
            Some(upgrade) if found.version < save.version => upgrade(found),
            _ => found.read(),
        };
        value.map(Some).map_err(|cause| {
            self.note_misfit(save.place.file());
            SaveError::new(save.place, "cannot be loaded", &cause)
        })
    }

    /// The value of this version, or else the newest that `can_upgrade` allows.
    fn find(
        &self,
        place: Place,
        version: u32,
        can_upgrade: bool,
    ) -> Result<Option<OldSave<'_>>, SaveError> {
        let all = self.values.iter().filter_map(|(key, json)| {
            let (_, version) = Place::of(key).filter(|(other, _)| *other == place)?;
            Some(OldSave { version: version?, json })
        });
        let cause = match all.max_by_key(|found| (found.version <= version, found.version)) {
            Some(OldSave { version: newer, .. }) if newer > version => {
                format!("it has version {newer}, and this game reads {version}: update the game")
            }
            Some(OldSave { version: older, .. }) if older < version && !can_upgrade => {
                format!("it has version {older}, and this game reads only {version}")
            }
            Some(found) => return Ok(Some(found)),
            None => match self.values.get(&place.file()).and_then(Value::as_str) {
                Some(cause) => format!("{} {cause}", place.file()),
                None => return Ok(None),
            },
        };
        Err(SaveError::new(place, "cannot be loaded", &cause))
    }

    /// The numbers of the slots that hold any version of the value, or cannot be read, from the lowest.
    pub(crate) fn slots<T>(&self, save: Save<T>) -> Vec<u32> {
        let name = save.place.name;
        let slot_of = |key: &String| match Place::of(key) {
            Some((place, _)) => place.slot.filter(|_| place.name == name),
            None => slot_of_file(key).filter(|&at| Place { name, slot: Some(at) }.file() == *key),
        };
        let mut slots: Vec<u32> = self.values.keys().filter_map(slot_of).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    pub(crate) fn try_insert<T>(&mut self, save: Save<T>, value: &T) -> Result<(), SaveError>
    where
        T: Serialize,
    {
        let json =
            to_json(value).map_err(|it| SaveError::new(save.place, "cannot be saved", &it))?;
        self.put(save.place.key(Some(save.version)), json);
        Ok(())
    }

    #[track_caller]
    pub(crate) fn insert<T: Serialize>(&mut self, save: Save<T>, value: &T) {
        if let Err(error) = self.try_insert(save, value) {
            panic!("{error}");
        }
    }

    /// Adds the request to delete every version of a value.
    pub(crate) fn delete<T>(&mut self, save: Save<T>) {
        self.put(save.place.key(None), Value::Null);
    }
}

/// What the engine does with them.
impl Saved {
    /// Reads the text of the file of this name. The error is what to say of the file.
    pub(crate) fn from_bytes(bytes: &[u8], file: &str) -> Result<Self, String> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let Stored::<Self> { jostle_save, values: stored } =
            serde_json::from_slice(bytes).map_err(|error| format!("is damaged: {error}"))?;
        if jostle_save > FORMAT {
            return Err("is from a newer release: update the game".to_owned());
        }
        let mut saved = Self::default();
        for (key, value) in Arc::unwrap_or_clone(stored.values) {
            let own = in_slot(&key, slot_of_file(file));
            let has_version = matches!(Place::of(&key), Some((Place { slot: None, .. }, Some(_))));
            if !has_version || file_of(&own) != file {
                return Err(format!("is damaged: `{key}` does not belong in it"));
            }
            saved.values_mut().insert(own, value);
        }
        Ok(saved)
    }

    /// The text of a file. It does not say which slot it is, so a player can copy it to another.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut values = Self::default();
        for (key, value) in self.values.iter() {
            values.values_mut().insert(in_slot(key, None), value.clone());
        }
        serde_json::to_vec(&Stored { jostle_save: FORMAT, values })
            .expect("JSON values under text keys can always be written")
    }

    /// Notes why a file cannot be read, so that loading from it is an error, also in a replay.
    pub(crate) fn note_unreadable(&mut self, file: &str, cause: String) {
        self.values_mut().insert(file.to_owned(), cause.into());
    }

    /// Carries out `requests`, and gives those of them that changed anything.
    pub(crate) fn overwrite(&mut self, requests: &Self) -> Self {
        let mut changed = Self::default();
        for (key, value) in requests.values.iter() {
            let count = self.values.len();
            if self.values.get(key) != Some(value) {
                self.put(key.clone(), value.clone());
                let deletes = is_deletion(key) && self.values_mut().remove(key).is_some();
                if !deletes || self.values.len() < count {
                    changed.values_mut().insert(key.clone(), value.clone());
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
            self.put(key.clone(), merged.unwrap_or_else(|| new.clone()));
        }
    }

    /// Drops the requests to delete, which have done their work by being added.
    pub(crate) fn drop_deletions(&mut self) {
        self.values_mut().retain(|key, _| !is_deletion(key));
    }

    /// Those whose keys `wanted` picks.
    pub(crate) fn select(&self, wanted: &dyn Fn(&str) -> bool) -> Self {
        let mut chosen = Self::default();
        for (key, value) in self.values.iter().filter(|(key, _)| wanted(key)) {
            chosen.values_mut().insert(key.clone(), value.clone());
        }
        chosen
    }

    /// The values that `other` has no version of.
    pub(crate) fn lacking_in(&self, other: &Self) -> Self {
        let place = |key| Place::of(key).map(|(place, _)| place);
        let lacks = |own| other.keys().all(|key| place(key) != Some(own));
        let mut lacking = Self::default();
        for (key, value) in self.values.iter().filter(|(key, _)| place(key).is_some_and(lacks)) {
            lacking.values_mut().insert(key.clone(), value.clone());
        }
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
            self.values_mut().clear();
        }
    }

    /// Adds a value or a request to delete, and removes what that outdates.
    fn put(&mut self, key: String, value: Value) {
        let values = self.values_mut();
        if let Some((place, version)) = Place::of(&key) {
            // A slot's file is now replaced. The main file's other values are still unknown.
            place.slot.and_then(|_| values.remove(&place.file()));
            if version.is_none() {
                values.retain(|key, _| Place::of(key).is_none_or(|(other, _)| other != place));
            }
        }
        values.insert(key, value);
    }

    fn values_mut(&mut self) -> &mut BTreeMap<String, Value> {
        Arc::make_mut(&mut self.values)
    }

    fn note_misfit(&self, file: String) {
        let mut misfits = self.misfits.borrow_mut();
        if !misfits.contains(&file) {
            misfits.push(file);
        }
    }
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
        let (mut saved, mut request) = (Saved::default(), Saved::default());
        saved.insert(BEST.slot(1), &400);
        request.delete(BEST.slot(1));
        assert_eq!(saved.overwrite(&request), request);
        assert!(saved.is_empty() && saved.overwrite(&request).is_empty());
    }
}
