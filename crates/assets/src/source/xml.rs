//! XML, as records.

use quick_xml::Reader;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

use super::{Field, Record, Text, limits};
use crate::error::{AssetErrorKind, Result, quote};

/// Checks that the text is whole XML within the nesting limit, and gives its outermost element.
pub(super) fn root(text: &Text) -> Result<Record<'_>> {
    let mut reader = Reader::from_str(&text.content);
    let mut depth = 0;
    loop {
        let at = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == limits::NESTING => {
                let error = text.error_at(at, limits::NESTED_TOO_DEEP);
                return Err(error.of_kind(AssetErrorKind::TooLarge));
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::Eof) if depth == 0 => break,
            Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_))
                if reader.buffer_position() as usize >= text.content.len() =>
            {
                return Err(text.error_at(at, "the file is cut off: its XML ends too soon"));
            }
            Ok(Event::Eof) => break,
            Ok(_) => {}
            Err(error) => return Err(text.error_at(at, not_xml(error))),
        }
    }
    let root = children(text, &text.content, "").next();
    root.unwrap_or_else(|| Err(text.error_at(text.content.len(), "this XML has no element")))
}

fn not_xml(error: impl ToString) -> String {
    format!("this is not valid XML: {}", quote(&error.to_string()))
}

/// The elements directly in `inner` that are called `tag`, or all of them if it is empty.
pub(super) fn children<'t>(
    text: &'t Text,
    inner: &'t str,
    tag: &'t str,
) -> impl Iterator<Item = Result<Record<'t>>> {
    // The reader would skip a byte-order mark here without counting it.
    let inner = inner.trim_start_matches('\u{FEFF}');
    let mut reader = Reader::from_str(inner);
    std::iter::from_fn(move || {
        loop {
            let start = reader.buffer_position() as usize;
            let (head, between) = match reader.read_event().ok()? {
                Event::Start(head) => {
                    let between = reader.read_to_end(head.name()).ok()?;
                    (head, inner.get(between.start as usize..between.end as usize)?)
                }
                Event::Empty(head) => (head, &inner[..0]),
                Event::Eof => return None,
                _ => continue,
            };
            let raw = inner.get(start..reader.buffer_position() as usize)?;
            let (name, head) = (raw.get(1..=head.name().0.len())?, raw.get(1..=head.len())?);
            if tag.is_empty() || tag == name {
                let fields = attributes(text, head, name.len());
                return Some(Record::new(text, raw, Some((name, between)), fields));
            }
        }
    })
}

fn attributes<'t>(
    text: &'t Text,
    head: &'t str,
    from: usize,
) -> impl Iterator<Item = Result<Field<'t>>> {
    let mut attributes = Attributes::new(head, from);
    attributes.with_checks(false);
    attributes.map(move |attribute| {
        let attribute = attribute.map_err(|error| text.error(head, not_xml(error)))?;
        // A value read from a string is always borrowed from it.
        let value =
            if let std::borrow::Cow::Borrowed(value) = attribute.value { value } else { "" };
        Ok(Field::word(text, attribute.key.0, value))
    })
}
