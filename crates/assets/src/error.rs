//! Why a file could not be used.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub(crate) type Result<T> = std::result::Result<T, AssetError>;

/// A file that could not be used. It prints as `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: AssetErrorKind,
    file: PathBuf,
    place: Option<(usize, usize)>,
    cause: String,
}

/// The broad reason for an [`AssetError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AssetErrorKind {
    /// The file is not there, or cannot be read.
    Missing,
    /// The file is of another kind, or uses something that this build does not read.
    Unsupported,
    /// A map was asked for, and the file is a picture or a sprite sheet.
    NotAMap,
    /// The file is cut off or corrupt, or holds a value that makes no sense.
    Invalid,
    /// The file is past one of the stated limits.
    TooLarge,
    /// A map was asked for, and the file is a Tiled world, which is read as a
    /// [`MapWorld`](crate::MapWorld).
    World,
}

impl AssetError {
    /// For the engine's sound files. It is no part of the API.
    #[doc(hidden)]
    pub fn new(kind: AssetErrorKind, file: &Path, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, file: file.into(), place: None, cause: cause.into() }))
    }

    pub(crate) fn invalid(file: &Path, cause: impl Into<String>) -> Self {
        Self::new(AssetErrorKind::Invalid, file, cause)
    }

    pub(crate) fn unsupported(file: &Path, cause: impl Into<String>) -> Self {
        Self::new(AssetErrorKind::Unsupported, file, cause)
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.place = Some((line, column));
        self
    }

    pub(crate) fn of_kind(mut self, kind: AssetErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// The broad reason.
    pub fn kind(&self) -> AssetErrorKind {
        self.0.kind
    }

    /// The file at fault: the map itself, or one that it refers to.
    pub fn file(&self) -> &Path {
        &self.0.file
    }

    /// The line and column in a text file, both counted from 1.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.0.place
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.file.display())?;
        if let Some((line, column)) = self.0.place {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.0.cause)
    }
}

impl std::error::Error for AssetError {}

/// How many letters of a file's own text a message shows.
const LONGEST: usize = 80;

/// Quotes a file's own text for a message: short, and with control characters spelt out.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for (count, letter) in text.chars().enumerate() {
        match letter {
            _ if count == LONGEST => return quoted + "…\"",
            _ if letter.is_control() => quoted.extend(letter.escape_default()),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

/// Like [`quote`], but a long path is cut at its start, so that the file's name stays.
pub(crate) fn quote_path(path: &str) -> String {
    match path.char_indices().nth_back(LONGEST - 2).filter(|_| path.chars().count() > LONGEST) {
        Some((start, _)) => quote(&format!("…{}", &path[start..])),
        None => quote(path),
    }
}

/// Quotes the first few of `names`, with commas between them.
pub(crate) fn quote_some(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<_> = names.by_ref().take(12).map(|name| quote(name.as_ref())).collect();
    shown.extend(names.next().map(|_| "…".into()));
    shown.join(", ")
}
