//! Saving maps and worlds as references to a game's assets.

use jostle_draw::saved::{find, list, not_lent};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Map, MapWorld};
use crate::error::quote;

/// Which map or world a save means, and what its hash was.
#[derive(Serialize, Deserialize)]
pub(crate) struct Reference {
    name: String,
    fingerprint: u64,
}

impl Reference {
    pub(crate) fn to_map(map: &Map) -> Self {
        Self { name: map.name().to_owned(), fingerprint: map.0.fingerprint }
    }

    pub(crate) fn to_world(world: &MapWorld) -> Self {
        let name = world.path().file_stem().unwrap_or_default().to_string_lossy().into();
        Self { name, fingerprint: world.fingerprint() }
    }

    /// The asset that `find` gives first for being unchanged, or else for its name, or else for being
    /// the same under another name.
    fn choose<A>(&self, find: impl Fn(&dyn Fn(Self) -> bool) -> Option<A>) -> Option<A> {
        let (name, fingerprint) = (&self.name, self.fingerprint);
        find(&|other| other.name == *name && other.fingerprint == fingerprint)
            .or_else(|| find(&|other| other.name == *name))
            .or_else(|| find(&|other| other.fingerprint == fingerprint))
    }

    /// The map among `maps` that it means, changed or not.
    pub(crate) fn among<'a>(&self, maps: &'a [Map]) -> Option<&'a Map> {
        self.choose(|fits| maps.iter().find(|map| fits(Self::to_map(map))))
    }

    /// The map among the game's assets that it means, changed or not.
    pub(crate) fn map(&self) -> Result<Map, String> {
        let found = self.choose(|fits| {
            let pick = |map: &Map| fits(Self::to_map(map)).then(|| map.clone());
            find(|_, world: &MapWorld| world.maps().iter().find_map(pick))
                .or_else(|| find(|_, map| pick(map)))
        });
        found.ok_or_else(|| not_lent(format_args!("the map {}", quote(&self.name))))
    }

    /// Likewise for a world.
    pub(crate) fn world(&self) -> Result<MapWorld, String> {
        let found = self.choose(|fits| {
            find(|_, world: &MapWorld| fits(Self::to_world(world)).then(|| world.clone()))
        });
        found.ok_or_else(|| not_lent(format_args!("the world {}", quote(&self.name))))
    }

    /// `map`, if it is there, and all that a game's rules can see of it is as it was.
    pub(crate) fn unchanged<'a>(&self, map: Option<&'a Map>) -> Result<&'a Map, String> {
        map.filter(|map| map.0.fingerprint == self.fingerprint)
            .ok_or_else(|| format!("the map {} has changed since it was saved", quote(&self.name)))
    }
}

macro_rules! by_reference {
    ($Type:ident, $refer:ident, $follow:ident) => {
        impl Serialize for $Type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                match list(self) {
                    Some(mark) => mark.serialize(to),
                    None => Reference::$refer(self).serialize(to),
                }
            }
        }

        impl<'de> Deserialize<'de> for $Type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Reference::deserialize(from)?.$follow().map_err(de::Error::custom)
            }
        }
    };
}

by_reference!(Map, to_map, map);
by_reference!(MapWorld, to_world, world);
