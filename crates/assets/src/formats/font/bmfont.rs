//! AngelCode's BMFont, as text or XML. The two have the same tags and keys.

use std::ops::RangeInclusive;

use jostle_draw::Font;

use super::pages::{Entry, Pages};
use super::{binary, other_kind};
use crate::error::Result;
use crate::source::{Field, File, Record, Source, Text};

/// What the binary format has room for, so that no sum of lengths can overflow.
const LENGTHS: RangeInclusive<f64> = -32_768.0..=32_767.0;

/// Reads a BMFont in any of its three syntaxes.
pub(crate) fn read(source: &mut Source, file: File) -> Result<Font> {
    if file.bytes.starts_with(b"BMF") {
        return binary::read(source, &file)?.font.finish(&file.path);
    }
    let other = other_kind(&file, "a BMFont, as text, XML or binary");
    let (text, mut reader) = (Text::decode(file), Reader::default());
    let start = text.content.trim_start();
    if start.starts_with('<') {
        let root = Some(Record::root(&text)?).filter(|root| root.tag() == "font").ok_or(other)?;
        for record in root.list("", "") {
            let record = record?;
            reader.record(source, &record)?;
            record.list("", "").try_for_each(|inner| reader.record(source, &inner?))?;
        }
    } else if matches!(start.split_whitespace().next(), Some("info" | "common")) {
        let mut lines = text.content.split(['\r', '\n']).map(str::trim);
        lines.try_for_each(|line| reader.record(source, &record(&text, line)?))?;
    } else {
        return Err(other);
    }
    let Reader { pages, stated, found } = reader;
    let cause = match pages.font.line_height {
        0 => "the font has no \"common\", which gives the height of its lines".into(),
        _ if found < stated => {
            format!("the file is cut off: it has {found} of {stated} characters")
        }
        _ => return pages.font.finish(&text.path),
    };
    Err(text.error_at(text.content.len(), cause))
}

/// A line such as `page id=0 file="my font.png"`.
fn record<'t>(text: &'t Text, line: &'t str) -> Result<Record<'t>> {
    let (tag, mut rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    let fields = std::iter::from_fn(|| {
        let (key, after) = rest.split_once('=')?;
        let (after, value) = (after.trim_start(), |value| {
            // Some tools write `letter="""`, which leaves a stray quote before the next key.
            let key = key.trim_end().rsplit([' ', '\t']).next().unwrap_or_default();
            Field::word(text, key, value)
        });
        let end = |part: &'t str, marks: &[char]| part.split_once(marks).unwrap_or((part, ""));
        let raw;
        (raw, rest) = match after.strip_prefix('"') {
            Some(quoted) => end(quoted, &['"']),
            None => end(after, &[' ', '\t']),
        };
        Some(Ok(value(raw)))
    });
    Record::new(text, line, Some((tag, "")), fields)
}

#[derive(Default)]
struct Reader {
    pages: Pages,
    /// How many characters the file says that it has.
    stated: u64,
    found: u64,
}

impl Reader {
    fn record(&mut self, source: &mut Source, record: &Record) -> Result<()> {
        let fail = &|cause| record.error(cause);
        match record.tag() {
            "common" => {
                self.pages.font.line_height = record.need("lineHeight")?.int(1..=32_767)? as i32;
                self.pages.font.baseline = length(record.need("base")?)?;
                self.pages.is_packed = record.or("packed", Field::flag, false)?;
            }
            "page" => {
                let file = record.need("file")?;
                let name = if record.raw.starts_with('<') { file.text()? } else { file.raw.into() };
                self.pages.page(source, record.or("id", Field::count, 0)?, &name, fail)?;
            }
            "chars" => self.stated += u64::from(record.or("count", Field::count, 0)?),
            "char" => {
                let entry = Entry {
                    id: id(record.need("id")?)?,
                    page: record.or("page", Field::count, 0)?,
                    at: record.both(["x", "y"], Field::count)?,
                    size: record.both(["width", "height"], Field::count)?,
                    offset: record.both(["xoffset", "yoffset"], length)?,
                    advance: length(record.need("xadvance")?)?,
                    channels: record.or("chnl", Field::count, 15)?,
                };
                self.found += 1;
                self.pages.glyph(source, entry, fail)?;
            }
            "kerning" => {
                let ids = record.both(["first", "second"], id)?;
                self.pages.kerning(ids, length(record.need("amount")?)?);
            }
            _ => {}
        }
        Ok(())
    }
}

fn id(field: Field) -> Result<u32> {
    Ok(field.int(-1..=u32::MAX.into())? as u32)
}

/// A length in whole pixels. Some tools write fractions.
fn length(field: Field) -> Result<i32> {
    let length = field.as_number().filter(|length| LENGTHS.contains(length));
    Ok(length.ok_or_else(|| field.expected("a number from -32768 to 32767"))?.round() as i32)
}
