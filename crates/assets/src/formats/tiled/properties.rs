//! Custom properties: a list in XML and in newer JSON, an object in older JSON.

use crate::error::Result;
use crate::formats::plain_property;
use crate::map::{Properties, Property};
use crate::source::{Field, Record, Source, limits};

/// The properties of a map, layer, tile or object.
pub(super) fn of(source: &mut Source, owner: &Record) -> Result<Properties> {
    let listed = match owner.get("properties") {
        Some(table) if table.opens('{') => return in_table(source, table),
        Some(_) => owner.list("properties", ""),
        None => match owner.child("properties")? {
            Some(element) => element.list("", "property"),
            None => return Ok(Properties::default()),
        },
    };
    let named = |record: Result<Record>| {
        let record = record?;
        Ok((record.string("name")?, typed(source, &record)?))
    };
    listed.map(named).collect()
}

/// Properties written as a plain JSON object.
pub(super) fn in_table(source: &mut Source, table: Field) -> Result<Properties> {
    table.entries()?.map(|entry| Ok((entry.name().into(), untyped(source, entry)?))).collect()
}

fn typed(source: &mut Source, record: &Record) -> Result<Property> {
    source.spend(limits::VALUE_BYTES)?;
    let kind = record.string("type")?;
    let value = match (record.get("value"), record.element) {
        (Some(value), _) => value,
        (None, _) if kind == "class" => return of(source, record).map(Property::Table),
        (None, Some(_)) if kind == "list" => {
            let items = record.list("", "item").map(|item| typed(source, &item?));
            return items.collect::<Result<_>>().map(Property::List);
        }
        // Text of several lines stands between the tags.
        (None, Some((_, inner))) => Field::word(record.file(), "value", inner),
        (None, None) => return Ok(Property::Text(String::new())),
    };
    let as_text = || Ok(Property::Text(value.text()?.replace("\r\n", "\n")));
    match kind.as_str() {
        "bool" => value.flag().map_or_else(|_| as_text(), |flag| Ok(Property::Flag(flag))),
        "int" | "float" => value.as_number().map_or_else(as_text, |n| Ok(Property::from_number(n))),
        "list" if value.opens('[') => {
            let items = value.items()?.map(|item| typed(source, &item.record()?));
            items.collect::<Result<_>>().map(Property::List)
        }
        "" | "class" if record.element.is_none() => untyped(source, value),
        _ => as_text(),
    }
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
