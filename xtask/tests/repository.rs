//! What must stay in step across the repository's files.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn bindings() -> [PathBuf; 2] {
    ["js", "python"].map(|language| root().join("bindings").join(language))
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let pages = entries("docs").filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.chain([root().join("README.md")])
}

/// The name by which a link reaches this line, if it is a heading.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(title.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""))
}

#[test]
fn the_first_game_is_the_example_and_has_at_most_30_lines() {
    let example = read("crates/jostle/examples/first.rs");
    let (_about, code) = example.split_once('\n').unwrap();
    assert!(read("README.md").contains(code));
    assert!(example.lines().count() <= 30);
}

#[test]
fn no_code_in_the_manual_escapes_the_compiler() {
    for page in pages() {
        let text = read(&page);
        let escapes = |line: &str| line.starts_with("```") && line.contains("ignore");
        assert!(!text.lines().any(escapes), "{}", page.display());
    }
}

#[test]
fn each_link_in_the_manual_leads_to_a_file_and_a_heading_in_it() {
    for page in pages() {
        let text = read(&page);
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).chain(prose.split("src=\"").skip(1));
        for link in links.filter_map(|rest| rest.split([')', '"']).next()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || read(&path).lines().filter_map(anchor).any(|it| it == heading);
            let is_there =
                link.contains("://") || path.exists() && (heading.is_empty() || has_heading());
            assert!(is_there, "{}: {link}", page.display());
        }
    }
}

#[test]
fn the_manual_lists_every_example() {
    let page = read("docs/examples.md");
    for example in entries("crates/jostle/examples") {
        let name = example.file_name().unwrap().display();
        assert!(page.contains(&format!("examples/{name})")), "{name}");
    }
}

/// They are copies, because git makes no links on Windows.
#[test]
fn each_package_has_both_licences() {
    for folder in entries("crates").chain(entries("games")).chain(bindings()) {
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            assert_eq!(read(folder.join(licence)), read(licence), "{}", folder.display());
        }
    }
}
