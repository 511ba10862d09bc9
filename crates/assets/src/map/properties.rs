//! The custom values that an editor attaches to maps, layers, tiles and objects.

use std::collections::BTreeMap;
use std::sync::Arc;

use jostle_collide::{Fx, Vec2};
use serde::{Deserialize, Serialize};

use crate::source::parse_number;

/// One custom value.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Flag(bool),
    /// A whole number.
    Int(i64),
    /// A number with a fraction, rounded to 1/256.
    Number(Fx),
    /// Text. Colours, paths, enum values and the [ids](crate::Object::id) of objects are text too.
    Text(String),
    /// A place on the map, in pixels.
    Point(Vec2),
    /// Several values.
    List(Vec<Property>),
    /// Values with names of their own.
    Table(Properties),
}

/// Custom values by name.
///
/// The typed getters also read a value that was saved as text, as older editors do: `"true"` is a
/// flag and `"3"` a number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Properties(
    /// Its own values, then those that it inherits, which many objects share.
    Vec<Arc<BTreeMap<String, Property>>>,
);

impl Property {
    /// A number as a whole one if it is, and as text if it is too large for an [`Fx`].
    pub(crate) fn from_number(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 9e15 {
            return Self::Int(number as i64);
        }
        Fx::try_from(number).map_or_else(|_| Self::Text((number as i64).to_string()), Self::Number)
    }

    pub(crate) fn as_number(&self) -> Option<Fx> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Int(int) => Fx::try_from(*int as f64).ok(),
            Self::Text(text) => Fx::try_from(parse_number(text.trim())?).ok(),
            _ => None,
        }
    }

    pub(crate) fn as_flag(&self) -> Option<bool> {
        match self {
            Self::Flag(flag) => Some(*flag),
            Self::Int(int @ 0..=1) => Some(*int == 1),
            Self::Text(text) => match text.trim().to_ascii_lowercase().as_str() {
                "true" | "1" => Some(true),
                "false" | "0" => Some(false),
                _ => None,
            },
            _ => None,
        }
    }
}

impl Properties {
    /// The value of that name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.iter().find_map(|values| values.get(name))
    }

    /// The value of that name, if it is true or false.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name)?.as_flag()
    }

    /// The value of that name, if it is a whole number.
    pub fn int(&self, name: &str) -> Option<i64> {
        match self.get(name)? {
            Property::Int(int) => Some(*int),
            Property::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// The value of that name, if it is a number.
    pub fn number(&self, name: &str) -> Option<Fx> {
        self.get(name)?.as_number()
    }

    /// The value of that name, if it is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// The value of that name, if it is a place.
    pub fn point(&self, name: &str) -> Option<Vec2> {
        if let Property::Point(point) = self.get(name)? { Some(*point) } else { None }
    }

    /// Every name and value: its own by name, then those that it inherits.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().enumerate().flat_map(move |(depth, values)| {
            let hidden = move |name| self.0[..depth].iter().any(|own| own.contains_key(name));
            values.iter().map(|(name, value)| (name.as_str(), value)).filter(move |e| !hidden(e.0))
        })
    }

    /// Takes from `parent` the values that are not set here.
    pub(crate) fn inherit(&mut self, parent: &Self) {
        self.0.extend_from_slice(&parent.0);
    }
}

impl FromIterator<(String, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Property)>>(entries: I) -> Self {
        let mut values = BTreeMap::new();
        values.extend(entries);
        Self(if values.is_empty() { Vec::new() } else { vec![Arc::new(values)] })
    }
}
