//! A new game's `Cargo.toml`.

use std::fs;
use std::path::Path;

use toml::{Table, Value};

use super::engine::Engine;

pub(super) const STANDS_ALONE: &str = "\
# The game stands alone, even in a folder of another Cargo workspace.
[workspace]
";

const PROFILE: &str = r#"# Fast enough to play, and quick to build again.
[profile.dev]
opt-level = 1
debug = "line-tables-only"

# Optimising every library would make the first build much longer.
[profile.dev.package."*"]
opt-level = 0
debug = false
debug-assertions = false
incremental = false
codegen-units = 1

# The engine does the work of each frame.
[profile.dev.package]
jostle.opt-level = 1
jostle-assets.opt-level = 1
jostle-collide.opt-level = 1
jostle-draw.opt-level = 1
"#;

/// The game itself, and what it depends on.
pub(super) fn package(name: &str, engine: &Engine) -> String {
    let source = match engine {
        Engine::Folder { path, .. } => entry("path", path),
        Engine::Git { url, reference: None } => entry("git", url),
        Engine::Git { url, reference: Some((kind, name)) } => {
            format!("{}\n{}", entry("git", url), entry(kind, name))
        }
        Engine::Registry => entry("version", env!("CARGO_PKG_VERSION")),
    };
    let name = entry("name", name);
    format!(
        r#"[package]
{name}
version = "0.1.0"
edition = "2024"

[dependencies.jostle]
{source}
# A game carries only the readers that it names here. There are also "ogg", "wav", "ldtk",
# "pyxel-json", "pyxel-xml", "pyxel-text", "pyxel-document", "bmfont" and "truetype".
# A game for several players adds "online", for `--room` and the page's "Play online".
default-features = false
features = ["desktop", "tiled", "aseprite"]
"#
    )
}

/// What Cargo reads only at the root of a workspace.
pub(super) fn settings(engine: &Engine) -> String {
    let mut text = PROFILE.to_owned();
    if let Engine::Folder { parts, .. } = engine
        && !parts.is_empty()
    {
        text +=
            "\n# An unpacked jostle would look for its parts in a registry.\n[patch.crates-io]\n";
        text.extend(parts.iter().map(|(name, path)| entry(&format!("{name}.path"), path) + "\n"));
    }
    text
}

fn entry(key: &str, text: &str) -> String {
    format!("{key} = {}", Value::from(text))
}

/// The manifest in a folder, if there is one that can be read.
pub(super) fn read(folder: &Path) -> Option<Table> {
    fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()
}
