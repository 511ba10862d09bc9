//! Where `cargo install` got this command, as it notes in `.crates.toml`.

use std::fs;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use toml::Table;

/// How the note on this command begins. It goes on with the source, and ends with `)`.
const NOTE: &str = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"), " (");

pub(super) enum Source {
    /// The command's own crate.
    Folder(PathBuf),
    Git {
        url: String,
        reference: Option<(String, String)>,
    },
    Registry,
}

impl Source {
    /// `None` for a program that Cargo did not install.
    pub(super) fn of(program: &Path) -> Option<Self> {
        let bin = program.parent().filter(|folder| folder.ends_with("bin"))?;
        let notes: Table =
            fs::read_to_string(bin.with_file_name(".crates.toml")).ok()?.parse().ok()?;
        let mut notes = notes.get("v1")?.as_table()?.keys();
        Self::parse(notes.find_map(|note| note.strip_prefix(NOTE)?.strip_suffix(')'))?)
    }

    /// Reads `path+file:///DIR`, `git+URL?branch=NAME#COMMIT` or `registry+URL`.
    fn parse(text: &str) -> Option<Self> {
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        match text.split_once('+')? {
            ("path", url) => {
                let path = url.strip_prefix(if cfg!(windows) { "file:///" } else { "file://" })?;
                Some(Self::Folder(decode(path).into()))
            }
            ("git", url) => {
                let url = url.rsplit_once('#').map_or(url, |(url, _commit)| url);
                let (url, query) = url.split_once('?').unwrap_or((url, ""));
                let reference = query.split_once('=');
                let reference =
                    reference.filter(|(kind, _)| ["branch", "tag", "rev"].contains(kind));
                let reference = reference.map(|(kind, name)| (kind.to_owned(), decode(name)));
                Some(Self::Git { url: url.to_owned(), reference })
            }
            ("registry" | "sparse", _) => Some(Self::Registry),
            _ => None,
        }
    }
}
