//! Reading and writing saved values as the types and versions that a game asks for.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::json::to_json;
use super::key::{Place, slot_of_file};
use super::{OldSave, Save, SaveError, Saved};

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
        let key = save.place.key(Some(save.version));
        self.remove_outdated(&key);
        self.put(&key, json);
        Ok(())
    }

    #[track_caller]
    pub(crate) fn insert<T: Serialize>(&mut self, save: Save<T>, value: &T) {
        if let Err(error) = self.try_insert(save, value) {
            panic!("{error}");
        }
    }

    /// The request to delete every version of a value.
    pub(crate) fn deletion<T>(save: Save<T>) -> Self {
        let mut request = Self::default();
        request.put(&save.place.key(None), Value::Null);
        request
    }
}
