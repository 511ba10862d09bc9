//! The values of a side file, each with its place for errors.

use jostle_collide::{Fx, Groups, Rect, Shape, Vec2};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Lack;
use crate::Movement;
use crate::error::{AssetError, AssetErrorKind, Result, quote};
use crate::map::{LevelKey, Model, Properties, Property};
use crate::rules::conveyors::{DRIFT_FORM, within_limit};
use crate::source::{Field, Text, limits, lowercase};

/// One key and its value.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    text: &'a Text,
    pub(super) key: &'a str,
    pub(super) key_offset: usize,
    pub(super) value: &'a Spanned<DeValue<'a>>,
}

pub(super) fn entries<'a>(
    text: &'a Text,
    table: &'a DeTable<'a>,
) -> impl Iterator<Item = Entry<'a>> {
    let entry = move |(key, value): (&'a Spanned<toml::de::DeString<'a>>, _)| Entry {
        text,
        key: key.get_ref(),
        key_offset: key.span().start,
        value,
    };
    // In the file's order, so that a later entry can make an exception to a range of tiles.
    let mut entries: Vec<_> = table.iter().map(entry).collect();
    entries.sort_by_cached_key(|entry| entry.key_offset as i32);
    entries.into_iter()
}

pub(super) fn too_deep(text: &Text, offset: usize) -> AssetError {
    text.error_at(offset, limits::NESTED_TOO_DEEP).of_kind(AssetErrorKind::TooLarge)
}

impl<'a> Entry<'a> {
    /// The key in lower case, since the side file's words are read in any.
    pub(super) fn word(self) -> String {
        lowercase(self.key)
    }

    /// The value as it is written, for reading a number or placing an error.
    pub(super) fn field(self) -> Field<'a> {
        Field::word(self.text, self.key, self.text.content.get(self.value.span()).unwrap_or(""))
    }

    pub(super) fn expected(self, what: &str) -> AssetError {
        self.field().expected(what)
    }

    pub(super) fn key_error(self, cause: String) -> AssetError {
        self.text.error_at(self.key_offset, cause)
    }

    pub(super) fn unknown(self, known: &str) -> AssetError {
        self.key_error(format!("unknown key {}; the keys here are {known}", quote(self.key)))
    }

    pub(super) fn string(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub(super) fn table(self) -> Result<impl Iterator<Item = Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(entries(self.text, table))
    }

    pub(super) fn list(self) -> Result<impl Iterator<Item = Self>> {
        let list = self.value.get_ref().as_array().ok_or_else(|| self.expected("a list"))?;
        Ok(list.iter().map(move |value| Self { value, ..self }))
    }

    fn pixels<const N: usize>(self, form: &str) -> Result<[Fx; N]> {
        let numbers = self.list().map_err(|_| self.expected(form))?;
        let numbers: Vec<_> = numbers.map(|entry| entry.field().pixels()).collect::<Result<_>>()?;
        numbers.try_into().map_err(|_| self.expected(form))
    }

    pub(super) fn point(self) -> Result<Vec2> {
        self.pixels("[x, y]").map(|[x, y]| Vec2 { x, y })
    }

    pub(super) fn drift(self) -> Result<Vec2> {
        within_limit(self.point()?).ok_or_else(|| self.expected(DRIFT_FORM))
    }

    /// A level's name or number, as its index among `names`.
    pub(super) fn level(self, names: &[String]) -> Result<usize> {
        let key = match self.value.get_ref().as_str() {
            Some(name) => LevelKey::Name(name.into()),
            None => LevelKey::Number(self.field().size()?),
        };
        key.find(names).map_err(|cause| self.field().error(cause))
    }

    pub(super) fn sized(self, size: Vec2) -> Result<Vec2> {
        let fits = size.x.min(size.y) > Fx::ZERO && size.x.max(size.y) <= Fx::px(16_384);
        fits.then_some(size).ok_or_else(|| self.expected("of a size above 0, up to 16,384 px"))
    }

    /// One box, or a list of them.
    pub(super) fn boxes(self) -> Result<Vec<Shape>> {
        let one = |entry: Self| {
            let [x, y, w, h] = entry.pixels("[x, y, width, height]")?;
            Ok(Shape::Rect(Rect::at(Vec2 { x, y }, entry.sized(Vec2::new(w, h))?)))
        };
        match self.value.get_ref().get(0).is_some_and(|first| first.get_ref().is_array()) {
            true => self.list()?.map(one).collect(),
            false => Ok(vec![one(self)?]),
        }
    }

    pub(super) fn movements(self) -> Result<Groups> {
        self.list()?.try_fold(Groups::NONE, |groups, entry| {
            let movement = Movement::from_name(&lowercase(entry.string()?));
            Ok(groups | movement.ok_or_else(|| entry.expected("walk, swim or fly"))?.group())
        })
    }

    /// The tile called `7`, or `dungeon:7` for the one of that number in the tileset `dungeon`.
    pub(super) fn tile(
        self,
        name: &str,
        offset: usize,
        map: &Model,
    ) -> std::result::Result<u32, Lack> {
        let number = |text: &str| Field::word(self.text, "", text).as_int()?.try_into().ok();
        let tile = match name.rsplit_once(':') {
            None => number(name),
            Some((set, id)) => (map.tiles.sets.iter().filter(|known| known.name == set))
                .chain(
                    map.tiles.sets.iter().filter(|known| lowercase(&known.name) == lowercase(set)),
                )
                .find_map(|set| Some(set.first + number(id).filter(|&id: &u32| id < set.count)?)),
        };
        tile.filter(|&tile| map.tiles.has(tile)).ok_or_else(|| {
            let last = map.tiles.sets.last().map_or(0, |set| (set.first + set.count).max(1) - 1);
            let cause = format!("the map has no tile {}; its tiles are 0 to {last}", quote(name));
            Lack { offset, cause }
        })
    }

    pub(super) fn properties(self, depth: usize) -> Result<Properties> {
        self.table()?.map(|entry| Ok((entry.key.into(), entry.property(depth + 1)?))).collect()
    }

    fn property(self, depth: usize) -> Result<Property> {
        Ok(match self.value.get_ref() {
            _ if depth > limits::NESTING => return Err(too_deep(self.text, self.key_offset)),
            DeValue::Boolean(flag) => Property::Flag(*flag),
            DeValue::String(text) => Property::Text(text.to_string()),
            DeValue::Table(_) => Property::Table(self.properties(depth)?),
            DeValue::Array(_) => {
                Property::List(self.list()?.map(|e| e.property(depth + 1)).collect::<Result<_>>()?)
            }
            DeValue::Integer(int) => Property::Int(
                i64::from_str_radix(int.as_str(), int.radix())
                    .map_err(|_| self.expected("a smaller number"))?,
            ),
            _ => Property::from_number(self.field().number()?),
        })
    }
}
