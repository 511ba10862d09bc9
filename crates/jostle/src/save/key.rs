//! What saved values are called among each other, and which file each is stored in.
//!
//! | Key | Holds |
//! | --- | --- |
//! | `best@1` | Version 1 of `best` |
//! | `quest@1#2` | Version 1 of `quest`, in slot 2. In the slot's own file it is `quest@1`. |
//! | `best@`, `quest@#2` | Nothing. It asks for every version to be deleted, and sorts before them. |
//! | A file's name, which has no `@` | Why that file could not be read |

use std::fmt;

/// The file of all the values that are in no slot.
pub(crate) const MAIN_FILE: &str = "saved.json";
/// The most characters of a value's name that go into the name of a slot's file.
const LONGEST_NAME: usize = 64;

/// Where all the versions of one value are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place<'a> {
    pub(super) name: &'a str,
    pub(super) slot: Option<u32>,
}

impl<'a> Place<'a> {
    /// The place and the version that a key names.
    pub(super) fn of(key: &'a str) -> Option<(Self, Option<u32>)> {
        let (name, rest) = key.rsplit_once('@')?;
        let (version, slot) = match rest.split_once('#') {
            Some((version, slot)) => (version, Some(slot.parse().ok()?)),
            None => (rest, None),
        };
        let version = if version.is_empty() { None } else { Some(version.parse().ok()?) };
        Some((Self { name, slot }, version))
    }

    /// The key of one version, or with none, the key that deletes them all.
    pub(super) fn key(self, version: Option<u32>) -> String {
        let version = version.map_or_else(String::new, |version| version.to_string());
        let slot = self.slot.map_or_else(String::new, |slot| format!("#{slot}"));
        format!("{}@{version}{slot}", self.name)
    }

    /// Its file has a name that any system takes. Two values may share one, and keep their keys.
    pub(super) fn file(self) -> String {
        let Some(slot) = self.slot else { return MAIN_FILE.to_owned() };
        let plain = |sign: char| match sign.is_ascii_alphanumeric() || sign == '-' {
            true => sign.to_ascii_lowercase(),
            false => '_',
        };
        let name: String = self.name.chars().map(plain).take(LONGEST_NAME).collect();
        format!("slot-{slot}-{name}.json")
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.slot {
            Some(slot) => write!(f, "slot {slot} of `{}`", self.name),
            None => write!(f, "the save `{}`", self.name),
        }
    }
}

/// The file that the value under a key is stored in.
pub(crate) fn file_of(key: &str) -> String {
    Place::of(key).map_or_else(|| MAIN_FILE.to_owned(), |(place, _)| place.file())
}

/// The number of the slot that has a file of this very name.
pub(crate) fn slot_of_file(file: &str) -> Option<u32> {
    let (number, name) = file.strip_prefix("slot-")?.strip_suffix(".json")?.split_once('-')?;
    let slot = number.parse().ok();
    slot.filter(|_| Place { name, slot }.file() == file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_taken_for_a_slot_or_a_path() {
        for name in ["quest", "a@1#2", "a#2", "", "../Ça va", &"long".repeat(99)] {
            for (slot, version) in [(None, Some(1)), (Some(0), Some(7)), (Some(u32::MAX), None)] {
                let place = Place { name, slot };
                assert!(Place::of(&place.key(version)) == Some((place, version)), "{name}");
                assert_eq!(slot_of_file(&place.file()), slot, "{name}");
                assert!(place.file().len() < 99);
            }
        }
        assert_eq!(file_of("../Ça va@1#2"), "slot-2-____a_va.json");
        for file in ["slot-2-quest.damaged-0f.json", "slot-02-quest.json", "slot-2-a (1).json"] {
            assert_eq!(slot_of_file(file), None);
        }
    }
}
