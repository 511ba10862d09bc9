//! The Cargo workspace round a new game.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use toml::Value;

use super::manifest;

/// The manifest of a workspace that has this folder among its `members`, as `games/*` would.
/// A game that stood alone there would break the whole workspace.
pub(super) fn that_lists(folder: &Path) -> Option<PathBuf> {
    let lists = |root: &Path| {
        let workspace = manifest::read(root)?.remove("workspace")?;
        let inside = folder.strip_prefix(root).ok()?;
        let paths = |key| {
            let all = workspace.get(key).and_then(Value::as_array).into_iter().flatten();
            all.filter_map(Value::as_str)
                .map(|it| it.trim_start_matches("./").trim_end_matches('/'))
        };
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let mut members = paths("members").filter_map(|member| Pattern::new(member).ok());
        Some(
            members.any(|member| member.matches_path_with(inside, options))
                && !paths("exclude").any(|excluded| inside.starts_with(excluded)),
        )
    };
    let root = folder.ancestors().skip(1).find(|root| lists(root) == Some(true))?;
    Some(root.join("Cargo.toml"))
}
