//! `jostle new`. That the game builds and plays is for `cargo xtask ci manual` and `browser`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::{TempDir, tempdir};
use toml::{Table, Value};

const JOSTLE: &str = env!("CARGO_BIN_EXE_jostle");
const VERSION: &str = env!("CARGO_PKG_VERSION");
const GIT: [&str; 2] = ["--git", "file:///jostle"];

fn new(folder: &Path, name: &str, flags: &[&str]) -> Output {
    Command::new(JOSTLE)
        .current_dir(folder)
        .arg("new")
        .args(flags)
        .args(["--", name])
        .output()
        .unwrap()
}

fn message(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn manifest(game: &Path) -> Table {
    fs::read_to_string(game.join("Cargo.toml")).unwrap().parse().unwrap()
}

fn write(path: PathBuf, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// Every file below a folder, from there.
fn files(folder: &Path) -> Vec<PathBuf> {
    let all = glob::glob(&format!("{}/**/*", glob::Pattern::escape(folder.to_str().unwrap())));
    let all = all.unwrap().flatten().filter(|path| path.is_file());
    all.map(|path| path.strip_prefix(folder).unwrap().to_owned()).collect()
}

fn is_same(path: &Value, folder: &Path) -> bool {
    Path::new(path.as_str().unwrap()).canonicalize().unwrap() == folder.canonicalize().unwrap()
}

/// A folder with jostle's packages, as `tar` leaves them.
fn packages(folder: &Path) {
    let parts = "[dependencies]\njostle-assets.version = '1'\njostle-draw.version = '1'";
    for (name, more) in [("jostle", parts), ("jostle-assets", ""), ("jostle-draw", "")] {
        let text = format!("package.name = '{name}'\n{more}");
        write(folder.join(format!("{name}-{VERSION}/Cargo.toml")), &text);
    }
}

/// Makes `game` with a copy of the command that Cargo installed from this source.
fn new_when_installed_from(source: &str) -> (TempDir, Output) {
    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = root.path().join("bin").join(Path::new(JOSTLE).file_name().unwrap());
    fs::create_dir(root.path().join("bin")).unwrap();
    // A copy that another test's child still held open for writing could not be run.
    fs::hard_link(JOSTLE, &program).unwrap();
    let notes = format!(
        "[v1]\n'a 1.0.0 (git+file:///a#1)' = ['a']\n'jostle-cli {VERSION} ({source})' = ['jostle']"
    );
    write(root.path().join(".crates.toml"), &notes);
    let output = Command::new(program).current_dir(&root).args(["new", "game"]).output().unwrap();
    (root, output)
}

#[test]
fn a_game_gets_the_whole_template_and_the_checkout_that_built_the_command() {
    let (folder, here) = (tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    assert!(new(folder.path(), "pong", &[]).status.success());
    let game = folder.path().join("pong");
    let mut made = files(&game);
    made.retain(|file| !file.ends_with("Cargo.toml") && !file.ends_with(".gitignore"));
    assert_eq!(made, files(&here.join("template")));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let manifest = manifest(&game);
    assert_eq!(manifest["package"]["name"].as_str(), Some("pong"));
    assert!(is_same(&manifest["dependencies"]["jostle"]["path"], &here.join("../jostle")));
    assert!(!manifest.contains_key("patch"));
    let readme = fs::read_to_string(game.join("README.md")).unwrap();
    assert!(readme.starts_with("# pong") && !readme.contains("{name}"));
}

#[test]
fn two_games_with_one_name_get_different_ids() {
    let [first, second] = [(); 2].map(|()| {
        let folder = tempdir().unwrap();
        assert!(new(folder.path(), "my-game", &GIT).status.success());
        let main = fs::read_to_string(folder.path().join("my-game/src/main.rs")).unwrap();
        let id = main.split_once(".id(\"").unwrap().1.split('"').next().unwrap();
        u64::from_str_radix(id, 16).unwrap()
    });
    assert_ne!(first, second);
}

#[test]
fn a_new_games_release_opens_no_console_window() {
    let folder = tempdir().unwrap();
    assert!(new(folder.path(), "my-game", &GIT).status.success());
    let main = fs::read_to_string(folder.path().join("my-game/src/main.rs")).unwrap();
    assert!(main.contains(r#"#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]"#));
}

#[test]
fn nothing_that_is_there_is_touched() {
    let folder = tempdir().unwrap();
    write(folder.path().join("full/mine"), "mine");
    write(folder.path().join("file"), "mine");
    fs::create_dir(folder.path().join("empty")).unwrap();
    for name in ["full", "file", "empty", ".", "file/game", "missing/game"] {
        let output = new(folder.path(), name, &GIT);
        assert_eq!(output.status.code(), Some(1), "{name}");
        assert!(message(&output).starts_with(&format!("error: {name}: ")), "{output:?}");
    }
    assert_eq!(files(folder.path()), [Path::new("file"), Path::new("full/mine")]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_name_that_cargo_would_refuse_is_explained_with_one_that_works() {
    for (name, why, better) in [
        ("My Game!", "not ' '", "my-game"),
        ("pong.rs", "not '.'", "pong-rs"),
        ("2048", "begin with a letter", "my-2048"),
        ("-x", "begin with a letter", "my--x"),
        ("???", "not '?'", "my-game"),
        ("loop", "keyword", "my-loop"),
        ("test", "libraries", "my-test"),
        ("build", "build folder", "my-build"),
        ("Aux", "Windows", "my-aux"),
        ("jostle", "jostle's own", "my-jostle"),
        (&"x".repeat(65), "longer than 64", "my-game"),
    ] {
        let folder = tempdir().unwrap();
        let output = new(folder.path(), name, &GIT);
        assert_eq!(output.status.code(), Some(2), "{name}");
        let message = message(&output);
        assert!(message.contains(why) && message.contains(&format!("`{better}`")), "{message}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        assert!(new(folder.path(), better, &GIT).status.success());
    }
}

#[test]
fn the_name_is_the_last_part_of_a_path() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("my games")).unwrap();
    assert!(new(folder.path(), "my games/Café_2/", &GIT).status.success());
    let manifest = manifest(&folder.path().join("my games/Café_2"));
    assert_eq!(manifest["package"]["name"].as_str(), Some("Café_2"));
}

#[test]
fn a_source_stays_text_in_the_manifest() {
    let (folder, url) = (tempdir().unwrap(), "file:///a \"b\"\\'c'\n[d]");
    assert!(new(folder.path(), "game", &["--git", url]).status.success());
    let manifest = manifest(&folder.path().join("game"));
    assert_eq!(manifest["dependencies"]["jostle"]["git"].as_str(), Some(url));
}

#[test]
fn a_wrong_source_makes_no_game() {
    let folder = tempdir().unwrap();
    for (flags, status, why) in [
        (&["--path", "."][..], 1, "no crate `jostle`"),
        (&["--path", "gone"], 1, "gone: "),
        (&["--git", "me@host:jostle"], 2, "whole URL"),
        (&["--git", "file:///a", "--path", "."], 2, "cannot be used with"),
    ] {
        let output = new(folder.path(), "game", flags);
        assert_eq!(output.status.code(), Some(status), "{flags:?}");
        assert!(message(&output).contains(why), "{output:?}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn unpacked_packages_are_patched_in() {
    let folder = tempdir().unwrap();
    packages(&folder.path().join("all"));
    let package = |name| folder.path().join(format!("all/{name}-{VERSION}"));
    for (game, path) in [("a", "all"), ("b", &format!("all/jostle-{VERSION}"))] {
        assert!(new(folder.path(), game, &["--path", path]).status.success());
        let manifest = manifest(&folder.path().join(game));
        assert!(is_same(&manifest["dependencies"]["jostle"]["path"], &package("jostle")));
        for part in ["jostle-assets", "jostle-draw"] {
            assert!(is_same(&manifest["patch"]["crates-io"][part]["path"], &package(part)));
        }
    }
}

#[test]
fn an_installed_command_names_where_it_came_from() {
    for (source, expected) in [
        ("git+file:///a%20b#12ab", "git = 'file:///a%20b'".to_owned()),
        ("git+file:///a?branch=b%2Fc#12ab", "git = 'file:///a'\nbranch = 'b/c'".to_owned()),
        ("git+file:///a?rev=12#12ab", "git = 'file:///a'\nrev = '12'".to_owned()),
        ("registry+file:///index", format!("version = '{VERSION}'")),
    ] {
        let (root, _) = new_when_installed_from(source);
        let manifest = manifest(&root.path().join("game"));
        let mut found = manifest["dependencies"]["jostle"].as_table().unwrap().clone();
        found.retain(|key, _| !key.ends_with("features"));
        assert_eq!(found, expected.parse().unwrap());
    }
}

#[test]
#[cfg(unix)]
fn a_command_that_was_installed_from_a_folder_needs_that_folder() {
    let folder = tempdir().unwrap();
    let source = format!("path+file://{}/a%20b/jostle-cli-{VERSION}", folder.path().display());
    let (_, output) = new_when_installed_from(&source);
    assert!(message(&output).contains("--path DIR or --git URL"), "{output:?}");

    packages(&folder.path().join("a b"));
    let (root, _) = new_when_installed_from(&source);
    let path = &manifest(&root.path().join("game"))["dependencies"]["jostle"]["path"];
    assert!(is_same(path, &folder.path().join(format!("a b/jostle-{VERSION}"))));
}

#[test]
fn a_game_stands_alone_unless_a_workspace_lists_it() {
    let folder = tempdir().unwrap();
    let workspace = "[workspace]\nmembers = ['./games/*']\nexclude = ['games/apart']";
    write(folder.path().join("Cargo.toml"), workspace);
    fs::create_dir(folder.path().join("games")).unwrap();
    for (game, is_member) in [("near", false), ("games/apart", false), ("games/pong", true)] {
        let output = new(folder.path(), game, &GIT);
        assert_eq!(message(&output).contains("[profile.dev]"), is_member, "{output:?}");
        assert_eq!(manifest(&folder.path().join(game)).contains_key("workspace"), !is_member);
    }
}
