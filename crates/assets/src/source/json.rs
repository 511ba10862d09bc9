//! JSON. `serde_json` checks the text; after that, finding where a value ends is all it takes.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::{Text, limits};
use crate::error::{AssetError, AssetErrorKind, Result};

/// Checks that the text is JSON within the nesting limit, and gives it without outer spaces.
pub(super) fn check(text: &Text) -> Result<&str> {
    let json = text.content.trim_ascii();
    if let Err(offset) = value_length(json.as_bytes()) {
        let error = text.error(&json[offset..], limits::NESTED_TOO_DEEP);
        return Err(error.of_kind(AssetErrorKind::TooLarge));
    }
    let Err(error) = serde_json::from_slice::<IgnoredAny>(text.content.as_bytes()) else {
        return Ok(json);
    };
    let message = error.to_string();
    let cause = match message.split(" at line ").next() {
        Some(cause) if !error.is_eof() => format!("this is not valid JSON: {cause}"),
        _ => "the file is cut off: its JSON ends too soon".into(),
    };
    Err(AssetError::invalid(&text.path, cause).at(error.line(), error.column().max(1)))
}

/// The values directly inside a checked array, or the keys and values of an object, in turn.
pub(super) fn values(container: &str) -> impl Iterator<Item = &str> {
    let mut rest = &container[1..container.len() - 1];
    std::iter::from_fn(move || {
        let start = rest.bytes().position(|byte| !is_gap(byte))?;
        let length = value_length(&rest.as_bytes()[start..]).ok()?;
        let value;
        (value, rest) = rest[start..].split_at(length);
        Some(value)
    })
}

fn is_gap(byte: u8) -> bool {
    matches!(byte, b',' | b':' | ..=b' ')
}

/// The length of the value that `json` starts with, or the offset at which it nests too deep.
fn value_length(json: &[u8]) -> std::result::Result<usize, usize> {
    let (mut at, mut depth) = (0, 0);
    while let Some(&byte) = json.get(at) {
        match byte {
            b'"' => {
                at += 1;
                while json.get(at).is_some_and(|&byte| byte != b'"') {
                    at += 1 + usize::from(json[at] == b'\\');
                }
            }
            b'[' | b'{' if depth == limits::NESTING => return Err(at),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_gap(byte) => return Ok(at),
            _ => {}
        }
        at += 1;
    }
    Ok(json.len())
}

/// The text of a string, or any other single value as it is written.
pub(super) fn unescape(value: &str) -> Option<Cow<'_, str>> {
    match value.strip_prefix('"').and_then(|value| value.strip_suffix('"')) {
        Some(inner) if inner.contains('\\') => {
            serde_json::from_slice(value.as_bytes()).ok().map(Cow::Owned)
        }
        inner => Some(inner.unwrap_or(value).into()),
    }
}
