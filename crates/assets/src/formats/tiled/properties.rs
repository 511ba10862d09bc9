//! Custom properties: a list in XML and in newer JSON, an object in older JSON.

use super::Reader;
use crate::error::Result;
use crate::formats::plain_property;
use crate::map::{Properties, Property};
use crate::source::{Field, Record, Source, limits};

impl Reader<'_, '_> {
    /// The properties of a map, layer, tile or object.
    pub(super) fn properties(&mut self, owner: &Record) -> Result<Properties> {
        match owner.get("properties") {
            Some(table) if table.opens('{') => in_table(self.source, table),
            Some(_) => self.listed_properties(owner.list("properties", "")),
            None => match owner.child("properties")? {
                Some(element) => self.listed_properties(element.list("", "property")),
                None => Ok(Properties::default()),
            },
        }
    }

    pub(super) fn listed_properties<'t>(
        &mut self,
        listed: impl Iterator<Item = Result<Record<'t>>>,
    ) -> Result<Properties> {
        let named = |record: Result<Record>| {
            let record = record?;
            Ok((record.string("name")?, self.property(&record)?))
        };
        listed.map(named).collect()
    }

    /// One value. That of a class holds only the members that differ from the class's defaults.
    fn property(&mut self, record: &Record) -> Result<Property> {
        let mut property = self.typed(record)?;
        if let Property::Table(members) = &mut property {
            members.inherit(&self.defaults(&record.string("propertytype")?, "property"));
        }
        Ok(property)
    }

    fn typed(&mut self, record: &Record) -> Result<Property> {
        self.source.spend(limits::VALUE_BYTES)?;
        let kind = record.string("type")?;
        let value = match (record.get("value"), record.element) {
            (Some(value), _) => value,
            (None, _) if kind == "class" => return self.properties(record).map(Property::Table),
            (None, Some(_)) if kind == "list" => {
                let items = record.list("", "item").map(|item| self.property(&item?));
                return items.collect::<Result<_>>().map(Property::List);
            }
            // Text of several lines stands between the tags.
            (None, Some((_, inner))) => Field::word(record.file(), "value", inner),
            (None, None) => return Ok(Property::Text(String::new())),
        };
        let as_text = || Ok(Property::Text(value.text()?.replace("\r\n", "\n")));
        match kind.as_str() {
            "bool" => value.flag().map_or_else(|_| as_text(), |flag| Ok(Property::Flag(flag))),
            "int" | "float" => {
                value.as_number().map_or_else(as_text, |n| Ok(Property::from_number(n)))
            }
            "list" if value.opens('[') => {
                let items = value.items()?.map(|item| self.property(&item.record()?));
                items.collect::<Result<_>>().map(Property::List)
            }
            "" | "class" if record.element.is_none() => untyped(self.source, value),
            _ => as_text(),
        }
    }
}

/// Properties written as a plain JSON object.
pub(super) fn in_table(source: &mut Source, table: Field) -> Result<Properties> {
    table.entries()?.map(|entry| Ok((entry.name().into(), untyped(source, entry)?))).collect()
}

fn untyped(source: &mut Source, value: Field) -> Result<Property> {
    source.spend(limits::VALUE_BYTES)?;
    Ok(if value.opens('{') {
        Property::Table(in_table(source, value)?)
    } else if value.opens('[') {
        Property::List(value.items()?.map(|item| untyped(source, item)).collect::<Result<_>>()?)
    } else {
        plain_property(value)?
    })
}
