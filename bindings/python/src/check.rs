//! From Python's values to the crate's, with errors that name the value.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use jostle_collide::{BodyId, Fx, GridId, Id, Rect, Response, Vec2, WallId};
use jostle_collide_common::ids;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyIterator, PyList, PyMapping, PyString, PyTuple};

pub(crate) type Any<'py> = Bound<'py, PyAny>;

pub(crate) const RESPONSES: [(&str, Response); 6] = [
    ("ignore", Response::Ignore),
    ("cross", Response::Cross),
    ("slide", Response::Slide),
    ("bounce", Response::Bounce),
    ("stop", Response::Stop),
    ("vanish", Response::Vanish),
];

/// What an error calls a value, such as `tiles[3].box[2]`. It is only put into words for an error.
#[derive(Clone, Copy)]
pub(crate) enum Name<'a> {
    Argument(&'a str),
    Key(&'a Name<'a>, &'a str),
    Index(&'a Name<'a>, usize),
}

impl Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(name) | Self::Key(Self::Argument(""), name) => f.write_str(name),
            Self::Key(owner, key) => write!(f, "{owner}.{key}"),
            Self::Index(owner, place) => write!(f, "{owner}[{place}]"),
        }
    }
}

/// A value that a user gave, and its name.
pub(crate) struct Value<'a, 'py> {
    pub(crate) name: Name<'a>,
    pub(crate) any: Any<'py>,
}

pub(crate) fn argument<'a, 'py>(name: &'a str, any: &Any<'py>) -> Value<'a, 'py> {
    Value { name: Name::Argument(name), any: any.clone() }
}

/// A value as an error message shows it, which is short whatever its size.
pub(crate) fn show(any: &Any) -> String {
    let short = any.py().import("reprlib").and_then(|module| module.call_method1("repr", (any,)));
    short.map_or_else(|_| "a value that cannot be shown".into(), |text| text.to_string())
}

impl<'py> Value<'_, 'py> {
    fn message(&self, expected: impl Display) -> String {
        format!("{} is {}, but must be {expected}", self.name, show(&self.any))
    }

    pub(crate) fn wrong_type(&self, expected: impl Display) -> PyErr {
        PyTypeError::new_err(self.message(expected))
    }

    pub(crate) fn out_of_range(&self, expected: impl Display) -> PyErr {
        PyValueError::new_err(self.message(expected))
    }

    pub(crate) fn part(&self, place: usize, any: Any<'py>) -> Value<'_, 'py> {
        Value { name: Name::Index(&self.name, place), any }
    }

    fn number(&self) -> PyResult<f64> {
        match self.any.extract() {
            Ok(number) if !self.any.is_instance_of::<PyBool>() => Ok(number),
            Err(error) if error.is_instance_of::<PyOverflowError>(self.any.py()) => Ok(f64::MAX),
            _ => Err(self.wrong_type("a number")),
        }
    }

    pub(crate) fn pixels(&self) -> PyResult<Fx> {
        let number = self.number()?;
        let expected = if number.is_nan() { "a number" } else { "within the limits of the world" };
        Fx::try_from(number).map_err(|_| self.out_of_range(expected))
    }

    pub(crate) fn whole(&self, range: RangeInclusive<i64>) -> PyResult<i64> {
        let (number, min, max) = (self.number()?, range.start(), range.end());
        if number.fract() == 0.0 && range.contains(&(number as i64)) {
            return Ok(number as i64);
        }
        Err(self.out_of_range(format_args!("a whole number from {min} to {max}")))
    }

    /// A column or a row, which may lie outside its grid.
    pub(crate) fn line(&self) -> PyResult<i32> {
        Ok(self.whole(i32::MIN.into()..=i32::MAX.into())? as i32)
    }

    pub(crate) fn kind(&self) -> PyResult<u16> {
        Ok(self.whole(0..=u16::MAX.into())? as u16)
    }

    pub(crate) fn mass(&self) -> PyResult<u32> {
        Ok(self.whole(0..=u32::MAX.into())? as u32)
    }

    pub(crate) fn flag(&self) -> PyResult<bool> {
        self.any.extract().map_err(|_| self.wrong_type("True or False"))
    }

    pub(crate) fn text(&self) -> PyResult<&str> {
        self.any.cast::<PyString>().map_err(|_| self.wrong_type("a string"))?.to_str()
    }

    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> PyResult<T> {
        let word = self.text()?;
        let chosen = choices.iter().find(|(name, _)| *name == word).map(|&(_, value)| value);
        chosen.ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("'{name}'")).collect();
            self.out_of_range(format_args!("one of {}", names.join(", ")))
        })
    }

    pub(crate) fn response(&self) -> PyResult<Response> {
        self.choice(&RESPONSES)
    }

    /// The items of a collection, in any order, and their count.
    pub(crate) fn collection(&self, expected: impl Display) -> PyResult<Items<'_, 'py>> {
        let is_other = self.any.is_instance_of::<PyString>() || self.any.is_instance_of::<PyDict>();
        match (self.any.len(), self.any.try_iter()) {
            (Ok(count), Ok(rest)) if !is_other => Ok(Items { owner: self, count, place: 0, rest }),
            _ => Err(self.wrong_type(expected)),
        }
    }

    /// The same for a collection that has an order, which a set has not.
    pub(crate) fn sequence(&self, expected: impl Display) -> PyResult<Items<'_, 'py>> {
        let is_usual = self.any.is_instance_of::<PyTuple>() || self.any.is_instance_of::<PyList>();
        if is_usual || self.any.hasattr(intern!(self.any.py(), "__getitem__"))? {
            self.collection(expected)
        } else {
            Err(self.wrong_type(expected))
        }
    }

    /// The keys and the values of a mapping.
    pub(crate) fn entries(&self) -> PyResult<Vec<(Any<'py>, Any<'py>)>> {
        self.any.cast::<PyMapping>().map_err(|_| self.wrong_type("a dict"))?.items()?.extract()
    }

    pub(crate) fn lengths<const N: usize>(&self) -> PyResult<[Fx; N]> {
        let expected = fmt::from_fn(|f| write!(f, "a sequence of {N} numbers"));
        let (items, mut lengths) = (self.sequence(&expected)?, [Fx::ZERO; N]);
        if items.count != N {
            return Err(self.wrong_type(expected));
        }
        for (length, item) in lengths.iter_mut().zip(items) {
            *length = item?.pixels()?;
        }
        Ok(lengths)
    }

    pub(crate) fn vector(&self) -> PyResult<Vec2> {
        self.lengths().map(|[x, y]| Vec2 { x, y })
    }

    pub(crate) fn rect(&self) -> PyResult<Rect> {
        self.lengths().map(|[x, y, w, h]| Rect { x, y, w, h })
    }

    /// The id that this is, which may be stale.
    pub(crate) fn as_id(&self) -> Option<Id> {
        ids::from_number(self.any.extract().ok().filter(|_| !self.any.is_instance_of::<PyBool>())?)
    }

    pub(crate) fn id(&self) -> PyResult<Id> {
        self.id_of("body, a wall or a grid", Some)
    }

    pub(crate) fn body(&self) -> PyResult<BodyId> {
        self.id_of("body", Id::body)
    }

    pub(crate) fn wall(&self) -> PyResult<WallId> {
        self.id_of("wall", |id| if let Id::Wall(wall) = id { Some(wall) } else { None })
    }

    pub(crate) fn grid(&self) -> PyResult<GridId> {
        self.id_of("grid", |id| if let Id::Grid(grid) = id { Some(grid) } else { None })
    }

    fn id_of<T>(&self, expected: &str, pick: fn(Id) -> Option<T>) -> PyResult<T> {
        let id = self.as_id();
        id.and_then(pick).ok_or_else(|| {
            let actual = id.map(|id| format!(", not of a {}", ids::type_name(id)));
            self.wrong_type(format_args!("the id of a {expected}{}", actual.unwrap_or_default()))
        })
    }
}

/// The items of a collection, each named by its place.
pub(crate) struct Items<'a, 'py> {
    owner: &'a Value<'a, 'py>,
    pub(crate) count: usize,
    place: usize,
    rest: Bound<'py, PyIterator>,
}

impl<'a, 'py> Iterator for Items<'a, 'py> {
    type Item = PyResult<Value<'a, 'py>>;

    fn next(&mut self) -> Option<Self::Item> {
        let place = Some(self.place).filter(|&place| place < self.count)?;
        self.place += 1;
        Some(self.rest.next()?.map(|any| self.owner.part(place, any)))
    }
}

/// Keyword arguments, or a dict of options.
pub(crate) struct Options<'a, 'py> {
    pub(crate) name: Name<'a>,
    given: Vec<(&'static str, Any<'py>)>,
}

/// The keys that some options may have, in lists that several kinds of options share.
pub(crate) type Keys<'a> = &'a [&'static [&'static str]];
pub(crate) type Keywords<'py> = Bound<'py, PyDict>;

impl<'a, 'py> Options<'a, 'py> {
    pub(crate) fn keywords(given: Option<&Keywords<'py>>, keys: Keys) -> PyResult<Self> {
        Self::new(Name::Argument(""), given.into_iter().flatten(), keys)
    }

    pub(crate) fn dict(value: &Value<'a, 'py>, keys: Keys) -> PyResult<Self> {
        Self::new(value.name, value.entries()?.into_iter(), keys)
    }

    fn new(
        name: Name<'a>,
        entries: impl Iterator<Item = (Any<'py>, Any<'py>)>,
        keys: Keys,
    ) -> PyResult<Self> {
        let mut options = Self { name, given: Vec::new() };
        for (key, any) in entries {
            let word = key.cast::<PyString>().ok().and_then(|word| word.to_str().ok());
            let Some(known) = keys.iter().copied().flatten().find(|known| Some(**known) == word)
            else {
                let (key, keys) = (show(&key), keys.concat().join(", "));
                return Err(
                    options.error(format!("has the unknown option {key}: the options are {keys}"))
                );
            };
            options.given.extend((!any.is_none()).then_some((*known, any)));
        }
        Ok(options)
    }

    /// An error of the options as a whole.
    pub(crate) fn error(&self, cause: impl Display) -> PyErr {
        let name = self.name.to_string();
        PyTypeError::new_err(format!(
            "{} {cause}",
            if name.is_empty() { "the call" } else { &name }
        ))
    }

    pub(crate) fn get(&self, key: &'static str) -> Option<Value<'_, 'py>> {
        let (_, any) = self.given.iter().find(|(given, _)| *given == key)?;
        Some(Value { name: Name::Key(&self.name, key), any: any.clone() })
    }

    pub(crate) fn has(&self, key: &'static str) -> bool {
        self.get(key).is_some()
    }

    /// Reads an option, or gives its default.
    pub(crate) fn or<'s, T>(
        &'s self,
        key: &'static str,
        read: impl FnOnce(&Value<'s, 'py>) -> PyResult<T>,
        default: T,
    ) -> PyResult<T> {
        self.get(key).map_or(Ok(default), |value| read(&value))
    }
}
