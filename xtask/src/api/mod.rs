//! The listings in `api/`: all that each library makes public, so that no change to it is by chance.
//!
//! They are read from the source, not from the compiler. So they are the same with any Rust, take
//! no build, and show every feature and platform at once.

mod listing;
mod source;
mod trim;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::tools::{Result, Tool, cargo, root};

/// Fails if a listing is not what the source gives now, and shows the lines that differ.
pub(crate) fn check() -> Result {
    let mut stale = Vec::new();
    for (path, new) in listings()? {
        let old = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        if old != new {
            let [old, new] = [&old, &new].map(|text| BTreeSet::from_iter(lines(text)));
            old.difference(&new).for_each(|line| eprintln!("- {line}"));
            new.difference(&old).for_each(|line| eprintln!("+ {line}"));
            stale.push(path.strip_prefix(root())?.display().to_string());
        }
    }
    if !stale.is_empty() {
        let stale = stale.join(", ");
        return Err(format!(
            "the API differs from {stale}; if that is meant, run `cargo xtask api`"
        )
        .into());
    }
    Ok(())
}

pub(crate) fn write() -> Result {
    fs::create_dir_all(root().join("api"))?;
    listings()?.into_iter().try_for_each(|(path, text)| Ok(fs::write(path, text)?))
}

/// Each line, and for an indented one also the line that it stands under.
fn lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().scan("", |heading, line| {
        if line.starts_with(' ') {
            return Some(format!("{heading} {}", line.trim_start()));
        }
        *heading = line;
        Some(line.to_owned())
    })
}

/// The file and the text of the listing of each library that can be published.
fn listings() -> Result<Vec<(PathBuf, String)>> {
    let metadata: Value =
        serde_json::from_str(&cargo("metadata --format-version 1 --no-deps").read()?)?;
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let mut listings = Vec::new();
    for package in list(&metadata["packages"]).iter().filter(|package| package["publish"].is_null())
    {
        for library in list(&package["targets"]).iter().filter(|target| target["kind"][0] == "lib")
        {
            let name = package["name"].as_str().unwrap_or_default();
            let items = source::read(Path::new(library["src_path"].as_str().unwrap_or_default()))?;
            let text = format!(
                "// The public API of {name}, written by `cargo xtask api`.\n{}\n{}",
                features(&package["features"]),
                listing::of(&items),
            );
            listings.push((root().join(format!("api/{name}.txt")), text));
        }
    }
    Ok(listings)
}

/// A line for each Cargo feature, with the others of this crate that it turns on.
fn features(features: &Value) -> String {
    let line = |(name, parts): (&String, &Value)| {
        let parts = parts.as_array().into_iter().flatten().filter_map(Value::as_str);
        let own: Vec<_> = parts.filter(|part| features.get(part).is_some()).collect();
        format!("// feature {name} = {own:?}\n").replace(" = []", "")
    };
    features.as_object().into_iter().flatten().map(line).collect()
}
