//! Any serde value as JSON, and back.
//!
//! It is what `serde_json` makes of a value, wherever that comes back whole. These do not:
//!
//! | Value | Is stored as |
//! | --- | --- |
//! | A map's key that is no text or number, such as `(1, 2)` | Its own JSON, as text: `"[1,2]"` |
//! | `Some(())` and `Some(None)`, which would be `null` | `{"$some": null}` |
//! | An integer of over 64 bits | Its digits, as text |

mod read;
#[cfg(test)]
mod tests;
mod write;

use std::fmt;

use serde::de::{Expected, Unexpected};

pub(super) use self::read::from_json;
pub(super) use self::write::to_json;

const SOME: &str = "$some";
/// How the text of a map's key begins if it is such a `Some`.
const SOME_KEY: &str = r#"{"$some":"#;

/// What the mark of a `Some` holds, if `value` is one.
fn marked_some(value: &serde_json::Value) -> Option<&serde_json::Value> {
    value.as_object().filter(|fields| fields.len() == 1)?.get(SOME)
}

/// Why a value cannot be written or read, and where in it.
#[derive(Debug)]
pub(super) struct Fault {
    /// The fields and indices that lead there, each after a dot.
    path: String,
    cause: String,
}

impl Fault {
    fn new(cause: &dyn fmt::Display) -> Self {
        Self { path: String::new(), cause: cause.to_string() }
    }

    /// The same fault, as seen from the value that holds this field or index.
    fn within(self, part: &dyn fmt::Display) -> Self {
        Self { path: format!(".{part}{}", self.path), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.path.strip_prefix('.') {
            Some(path) => write!(f, "at `{path}`: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Fault {}

impl serde::ser::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(&cause)
    }
}

impl serde::de::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(&cause)
    }

    /// Serde's own wording would put the printing of floats into every game's download.
    fn invalid_type(found: Unexpected, wanted: &dyn Expected) -> Self {
        let found: &dyn fmt::Display = match &found {
            Unexpected::Bool(flag) => flag,
            Unexpected::Unsigned(number) => number,
            Unexpected::Signed(number) => number,
            Unexpected::Float(_) => &"a fraction",
            Unexpected::Str(_) => &"text",
            Unexpected::Unit => &"null",
            Unexpected::Seq => &"a list",
            Unexpected::Map => &"a map",
            _ => &"another value",
        };
        Self::new(&format_args!("expected {wanted}, and found {found}"))
    }

    fn invalid_value(found: Unexpected, wanted: &dyn Expected) -> Self {
        Self::invalid_type(found, wanted)
    }
}
