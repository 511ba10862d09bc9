//! Saving sprites, sheets and fonts as references to a game's assets, so that a save is small, and
//! shows the art of the release that loads it.

use std::any::Any;
use std::hash::Hash;
use std::sync::Arc;

use jostle_collide::{Vec2, state_hash};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{find, list, not_lent};
use crate::{Font, Image, Sheet, Sprite};

/// An asset that is made of sprites.
trait Art: Any + Clone + Hash {
    fn sprites(&self) -> impl Iterator<Item = &Sprite>;

    /// Its name among the lent assets: that of its own clone, or else of one that looks the same.
    fn name(&self) -> Option<String> {
        let hash = state_hash(self);
        let by = |same: fn(&Sprite, &Sprite) -> bool| {
            find(|name, other: &Self| {
                let mut pairs = self.sprites().zip(other.sprites());
                let is_same = self.sprites().count() == other.sprites().count()
                    && pairs.all(|(a, b)| a.feet == b.feet && same(a, b));
                (is_same && state_hash(other) == hash).then(|| name.to_owned())
            })
        };
        by(|a, b| Arc::ptr_eq(&a.picture, &b.picture)).or_else(|| by(|a, b| a.image() == b.image()))
    }

    fn named<E: de::Error>(kind: &str, name: &str) -> Result<Self, E> {
        let found = find(|other, art: &Self| (other == name).then(|| art.clone()));
        found.ok_or_else(|| E::custom(not_lent(format_args!("the {kind} `{name}`"))))
    }
}

impl Art for Sprite {
    fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        std::iter::once(self)
    }
}

impl Art for Sheet {
    fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.frames().iter()
    }
}

impl Art for Font {
    fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.glyph_sprites()
    }
}

macro_rules! by_name {
    ($Type:ident, $kind:literal) => {
        impl Serialize for $Type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let name = list(self).or_else(|| self.name());
                name.ok_or_else(|| ser::Error::custom(not_lent(concat!("a ", $kind))))?
                    .serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $Type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Self::named($kind, &String::deserialize(from)?)
            }
        }
    };
}

by_name!(Sheet, "sheet");
by_name!(Font, "font");

#[derive(Serialize, Deserialize)]
enum SavedSprite {
    Asset(String),
    /// A sprite that is no asset, such as one that the game has painted.
    Pixels {
        image: Image,
        feet: Vec2,
    },
}

impl Serialize for Sprite {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if let Some(mark) = list(self) {
            return mark.serialize(to);
        }
        let pixels = || SavedSprite::Pixels { image: self.image().clone(), feet: self.feet.into() };
        self.name().map_or_else(pixels, SavedSprite::Asset).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Sprite {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match SavedSprite::deserialize(from)? {
            SavedSprite::Asset(name) => Self::named("sprite", &name),
            SavedSprite::Pixels { image, feet } => Ok(Self::new(image).feet(feet)),
        }
    }
}
