//! Where a new game's `jostle` dependency comes from.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs, iter};

use super::install::Source;
use super::manifest;
use crate::failure::{Failure, Outcome};

/// The crates that `jostle` is made of.
const PARTS: [&str; 5] =
    ["jostle-assets", "jostle-collide", "jostle-draw", "jostle-macros", "jostle-net"];

pub(super) enum Engine {
    /// The `jostle` crate's folder. A package has lost the paths of its parts, so they are listed.
    Folder {
        path: String,
        parts: Vec<(&'static str, String)>,
    },
    /// A repository, and perhaps a `branch`, `tag` or `rev` of it.
    Git {
        url: String,
        reference: Option<(String, String)>,
    },
    Registry,
}

impl Engine {
    /// Where this command was installed from, or else the checkout that built it.
    pub(super) fn of_this_command() -> Outcome<Self> {
        let program = env::current_exe().and_then(|program| program.canonicalize());
        let folder = match program.ok().and_then(|program| Source::of(&program)) {
            Some(Source::Git { url, reference }) => return Ok(Self::Git { url, reference }),
            Some(Source::Registry) => return Ok(Self::Registry),
            Some(Source::Folder(folder)) => folder,
            None => env!("CARGO_MANIFEST_DIR").into(),
        };
        let crates = folder.parent().unwrap_or(&folder);
        if find_crate(crates, "jostle").is_none() {
            return Err(Failure::new(format_args!(
                "this command was built in {}, but jostle is not there now. \
                 Say where it is, with --path DIR or --git URL",
                crates.display()
            )));
        }
        Self::in_folder(crates)
    }

    /// The engine in a checkout, among unpacked packages, or in the `jostle` crate's own folder.
    pub(super) fn in_folder(folder: &Path) -> Outcome<Self> {
        let whole = folder.canonicalize().map_err(|error| Failure::in_file(folder, error))?;
        let find = |place: &Path, name| -> Outcome<String> {
            let found = find_crate(place, name).ok_or_else(|| {
                Failure::in_file(place, format_args!("there is no crate `{name}` in this folder"))
            })?;
            let cause = "Cargo.toml cannot name this folder, because its path is not UTF-8";
            Ok(cargo_path(found.to_str().ok_or_else(|| Failure::in_file(&found, cause))?))
        };
        let path = find(&whole, "jostle")?;
        let engine = Path::new(&path);
        let beside = engine.parent().unwrap_or(engine);
        let lost = PARTS.into_iter().filter(|part| is_from_a_registry(engine, part));
        let parts = lost.map(|part| Ok((part, find(beside, part)?))).collect::<Outcome<_>>()?;
        Ok(Self::Folder { path, parts })
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Folder { path: place, .. } | Self::Git { url: place, .. } => {
                write!(f, "the jostle at {place}")
            }
            Self::Registry => write!(f, "jostle {}", env!("CARGO_PKG_VERSION")),
        }
    }
}

/// The crate of this name: in a folder, in one just below it, or in one below its `crates`.
/// Of several, it is the last by name.
fn find_crate(folder: &Path, name: &str) -> Option<PathBuf> {
    let below = [folder.to_owned(), folder.join("crates")].into_iter().flat_map(fs::read_dir);
    let below = below.flatten().flatten().map(|entry| entry.path());
    let package = |place: &Path| manifest::read(place)?.remove("package")?.get("name").cloned();
    iter::once(folder.to_owned()).chain(below).filter(|it| package(it) == Some(name.into())).max()
}

/// Whether the crate in a folder names this dependency by its version alone.
fn is_from_a_registry(folder: &Path, dependency: &str) -> bool {
    let entry = || manifest::read(folder)?.remove("dependencies")?.get(dependency).cloned();
    entry().is_some_and(|entry| entry.get("path").or(entry.get("workspace")).is_none())
}

/// On Windows, a canonical path has a prefix that Cargo does not understand.
fn cargo_path(path: &str) -> String {
    path.replacen(r"\\?\UNC\", r"\\", 1).trim_start_matches(r"\\?\").to_owned()
}
