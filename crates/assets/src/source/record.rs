//! One tolerant view of JSON objects and XML elements.
//!
//! The text is checked once, and then read where it lies: no tree is built. So memory stays in
//! step with the map, keys may come in any order, and every value knows its place in the file.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::path::Path;

use jostle_collide::{Fx, Vec2};

use super::{Text, json, limits, parse_number};
use crate::error::{AssetError, AssetErrorKind, Result, quote};

/// No object of any format has this many keys, unless it is a table read by [`Field::entries`].
const MOST_KEYS: usize = 4_096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Json,
    /// An XML attribute, or a bare word of a text file.
    Plain,
}

/// One value, still as text.
#[derive(Clone, Copy)]
pub(crate) struct Field<'t> {
    pub(super) text: &'t Text,
    pub(super) syntax: Syntax,
    pub(crate) key: &'t str,
    pub(crate) raw: &'t str,
}

/// A JSON object or an XML element.
#[derive(Clone)]
pub(crate) struct Record<'t> {
    pub(super) text: &'t Text,
    /// All of the record's text.
    pub(crate) raw: &'t str,
    /// An element's name, and what lies between its tags. `None` for JSON.
    pub(crate) element: Option<(&'t str, &'t str)>,
    fields: Vec<Field<'t>>,
}

impl<'t> Field<'t> {
    /// A word of `text` that is called `key` in messages.
    pub(crate) fn word(text: &'t Text, key: &'t str, raw: &'t str) -> Self {
        Self { text, syntax: Syntax::Plain, key, raw }
    }

    pub(crate) fn path(self) -> &'t Path {
        &self.text.path
    }

    pub(crate) fn error(self, cause: impl Into<String>) -> AssetError {
        self.text.error(self.raw, cause)
    }

    pub(crate) fn expected(self, what: &str) -> AssetError {
        let found = quote(self.raw.trim_matches('"'));
        self.error(format!("{} must be {what}, not {found}", quote(self.key)))
    }

    /// Whether this is JSON that begins with `bracket`.
    pub(crate) fn opens(self, bracket: char) -> bool {
        self.syntax == Syntax::Json && self.raw.starts_with(bracket)
    }

    pub(crate) fn text(self) -> Result<Cow<'t, str>> {
        let text = match self.syntax {
            _ if self.opens('{') || self.opens('[') => None,
            Syntax::Json => json::unescape(self.raw),
            #[cfg(any(feature = "bmfont", feature = "pyxel-xml", feature = "tiled"))]
            Syntax::Plain => quick_xml::escape::unescape(self.raw).ok(),
            #[cfg(not(any(feature = "bmfont", feature = "pyxel-xml", feature = "tiled")))]
            Syntax::Plain => Some(self.raw.into()),
        };
        text.ok_or_else(|| self.expected("text"))
    }

    /// The value without the quotes and spaces that some tools put round a number.
    fn bare(self) -> &'t str {
        self.raw.trim_matches('"').trim_ascii()
    }

    pub(crate) fn as_number(self) -> Option<f64> {
        parse_number(self.bare())
    }

    pub(crate) fn number(self) -> Result<f64> {
        self.as_number().ok_or_else(|| self.expected("a number"))
    }

    /// The value as a whole number, which `16.0` and `"16"` are too.
    pub(crate) fn as_int(self) -> Option<i64> {
        let from_float = || self.as_number().filter(|n| n.fract() == 0.0).map(|n| n as i64);
        self.raw.parse().ok().or_else(from_float)
    }

    /// A whole number in `range`.
    pub(crate) fn int(self, range: RangeInclusive<i64>) -> Result<i64> {
        self.as_int().filter(|int| range.contains(int)).ok_or_else(|| {
            self.expected(&format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// A whole number that is not negative.
    pub(crate) fn count(self) -> Result<u32> {
        Ok(self.int(0..=u32::MAX.into())? as u32)
    }

    /// A size: a whole number from 1 up. The limits are checked apart, by name.
    pub(crate) fn size(self) -> Result<u32> {
        Ok(self.int(1..=u32::MAX.into())? as u32)
    }

    /// A length or a coordinate, in pixels.
    pub(crate) fn pixels(self) -> Result<Fx> {
        let pixels = Some(self.number()?).filter(|n| n.abs() <= limits::REACH.into());
        let pixels = pixels.and_then(|pixels| Fx::try_from(pixels).ok());
        pixels.ok_or_else(|| self.expected("within the limit of ±1,000,000 px"))
    }

    pub(crate) fn flag(self) -> Result<bool> {
        match self.bare() {
            word if word.eq_ignore_ascii_case("true") => Ok(true),
            word if word.eq_ignore_ascii_case("false") => Ok(false),
            _ => Ok(self.int(0..=1).map_err(|_| self.expected("true or false"))? == 1),
        }
    }

    /// The items of a JSON array.
    pub(crate) fn items(self) -> Result<impl Iterator<Item = Field<'t>>> {
        if !self.opens('[') {
            return Err(self.expected("a list"));
        }
        Ok(json::values(self.raw).map(move |raw| Self { raw, ..self }))
    }

    /// A JSON array of two values, each read by `read`.
    pub(crate) fn pair<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<[T; 2]> {
        let mut items = self.items()?;
        match (items.next(), items.next(), items.next()) {
            (Some(first), Some(second), None) => Ok([read(first)?, read(second)?]),
            _ => Err(self.expected("a list of two numbers")),
        }
    }

    /// The entries of a JSON object, in the file's order.
    pub(crate) fn entries(self) -> Result<impl Iterator<Item = Field<'t>>> {
        if !self.opens('{') {
            return Err(self.expected("an object"));
        }
        let mut values = json::values(self.raw);
        Ok(std::iter::from_fn(move || {
            let (key, raw) = (values.next()?, values.next()?);
            Some(Self { key: &key[1..key.len() - 1], raw, ..self })
        }))
    }

    /// This entry's key as a value, for a table whose keys are numbers.
    pub(crate) fn key_as_value(self) -> Self {
        Self::word(self.text, "key", self.key)
    }

    /// This entry's key, with its escapes undone.
    pub(crate) fn name(self) -> Cow<'t, str> {
        let unescaped = self.key.contains('\\').then(|| format!("\"{}\"", self.key));
        let unescaped = unescaped.and_then(|key| Some(json::unescape(&key)?.into_owned()));
        unescaped.map_or(self.key.into(), Cow::Owned)
    }

    pub(crate) fn record(self) -> Result<Record<'t>> {
        let fields = self.entries()?.filter(|field| field.raw != "null");
        Record::new(self.text, self.raw, None, fields.map(Ok))
    }
}

impl<'t> Record<'t> {
    pub(crate) fn new(
        text: &'t Text,
        raw: &'t str,
        element: Option<(&'t str, &'t str)>,
        fields: impl Iterator<Item = Result<Field<'t>>>,
    ) -> Result<Self> {
        let fields: Vec<_> = fields.take(MOST_KEYS + 1).collect::<Result<_>>()?;
        if fields.len() > MOST_KEYS {
            let cause = "this is past the limit of 4,096 keys in one object";
            return Err(text.error(raw, cause).of_kind(AssetErrorKind::TooLarge));
        }
        Ok(Self { text, raw, element, fields })
    }

    /// Checks a whole JSON or XML file, and gives its outermost record.
    pub(crate) fn root(text: &'t Text) -> Result<Self> {
        #[cfg(any(feature = "bmfont", feature = "pyxel-xml", feature = "tiled"))]
        if text.content.trim_start().starts_with('<') {
            return super::xml::root(text);
        }
        let raw = json::check(text)?;
        Field { text, syntax: Syntax::Json, key: "the file", raw }.record()
    }

    pub(crate) fn file(&self) -> &'t Text {
        self.text
    }

    pub(crate) fn path(&self) -> &'t Path {
        &self.text.path
    }

    pub(crate) fn error(&self, cause: impl Into<String>) -> AssetError {
        self.text.error(self.raw, cause)
    }

    /// The element's name, or nothing for JSON.
    pub(crate) fn tag(&self) -> &'t str {
        self.element.map_or("", |(tag, _)| tag)
    }

    #[cfg(feature = "scenes")]
    pub(crate) fn fields(&self) -> &[Field<'t>] {
        &self.fields
    }

    /// The value at `key`. A JSON `null` counts as absent.
    pub(crate) fn get(&self, key: &str) -> Option<Field<'t>> {
        self.fields.iter().find(|field| field.key == key).copied()
    }

    pub(crate) fn need(&self, key: &str) -> Result<Field<'t>> {
        self.get(key).ok_or_else(|| self.error(format!("\"{key}\" is missing here")))
    }

    /// The value at `key` as `read` gives it, or `default`.
    pub(crate) fn or<T>(
        &self,
        key: &str,
        read: impl FnOnce(Field<'t>) -> Result<T>,
        default: T,
    ) -> Result<T> {
        self.get(key).map_or(Ok(default), read)
    }

    /// The text at `key`, or none.
    pub(crate) fn string(&self, key: &str) -> Result<String> {
        Ok(self.or(key, Field::text, "".into())?.into_owned())
    }

    /// Two values that must be there, such as a width and a height.
    pub(crate) fn both<T>(
        &self,
        keys: [&str; 2],
        read: impl Fn(Field<'t>) -> Result<T>,
    ) -> Result<[T; 2]> {
        Ok([read(self.need(keys[0])?)?, read(self.need(keys[1])?)?])
    }

    /// A point whose coordinates are 0 unless given.
    pub(crate) fn point(&self, [x, y]: [&str; 2]) -> Result<Vec2> {
        Ok(Vec2::new(self.or(x, Field::pixels, Fx::ZERO)?, self.or(y, Field::pixels, Fx::ZERO)?))
    }

    /// The records listed in this one: in JSON the array at `key`, in XML the children called
    /// `tag` (or all of them, if it is empty).
    pub(crate) fn list(&self, key: &str, tag: &'t str) -> Records<'t> {
        #[cfg(any(feature = "bmfont", feature = "pyxel-xml", feature = "tiled"))]
        if let Some((_, inner)) = self.element {
            return Box::new(super::xml::children(self.text, inner, tag));
        }
        let _ = tag;
        match self.get(key).map(Field::items) {
            None => Box::new(std::iter::empty()),
            Some(Ok(items)) => Box::new(items.map(Field::record)),
            Some(Err(error)) => Box::new(std::iter::once(Err(error))),
        }
    }

    /// The one record called `name` in this one.
    pub(crate) fn child(&self, name: &'t str) -> Result<Option<Self>> {
        match self.element {
            Some(_) => self.list(name, name).next().transpose(),
            None => self.get(name).map(Field::record).transpose(),
        }
    }
}

pub(crate) type Records<'t> = Box<dyn Iterator<Item = Result<Record<'t>>> + 't>;
