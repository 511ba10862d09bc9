//! Saving a sound: a synthesized one whole, and a file as a reference to one of the game's assets.

use jostle_draw::saved::{find, intern, list, not_lent};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::file::File;
use super::{Sound, Source, Track, Wave};

const ANY: Sound = Sound::tone(Wave::Sine, 0, 0);

#[derive(Serialize, Deserialize)]
enum SavedSource {
    Slide { wave: Wave, hertz: [u16; 2], millis: u16 },
    Tune { steps_per_minute: u16, tracks: Vec<Track> },
    File(String),
}

/// The field of the assets that holds a sound, from the name under which its file is lent.
fn field(name: &str) -> &str {
    name.trim_end_matches("source.File").trim_end_matches('.')
}

impl Serialize for Source {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let saved = match *self {
            Self::Slide { wave, hertz, millis } => SavedSource::Slide { wave, hertz, millis },
            Self::Tune { steps_per_minute, tracks } => {
                SavedSource::Tune { steps_per_minute, tracks: tracks.to_vec() }
            }
            Self::File(file) => {
                let name = list(&file).or_else(|| {
                    find(|name, other: &File| (*other == file).then(|| field(name).into()))
                });
                let lacking = || ser::Error::custom(not_lent(format_args!("{file:?}")));
                SavedSource::File(name.ok_or_else(lacking)?)
            }
        };
        saved.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match SavedSource::deserialize(from)? {
            SavedSource::Slide { wave, hertz, millis } => Ok(Self::Slide { wave, hertz, millis }),
            SavedSource::Tune { steps_per_minute: 0, .. } => {
                Err(de::Error::custom("a tune needs at least one step a minute"))
            }
            SavedSource::Tune { steps_per_minute, tracks } => {
                Ok(Self::Tune { steps_per_minute, tracks: intern(tracks) })
            }
            SavedSource::File(name) => {
                let found =
                    find(|at, &file: &File| (field(at) == name).then_some(Self::File(file)));
                found.ok_or_else(|| de::Error::custom(not_lent(format_args!("the sound `{name}`"))))
            }
        }
    }
}

pub(super) fn pan<'de, D: Deserializer<'de>>(from: D) -> Result<i8, D::Error> {
    let pan = Some(i8::deserialize(from)?).filter(|&pan| ANY.pan(pan.into()).pan == pan);
    pan.ok_or_else(|| de::Error::custom("it is out of range"))
}

pub(super) fn pitch<'de, D: Deserializer<'de>>(from: D) -> Result<u16, D::Error> {
    let pitch = Some(u16::deserialize(from)?).filter(|&it| ANY.pitch(it.into()).pitch == it);
    pitch.ok_or_else(|| de::Error::custom("it is out of range"))
}
