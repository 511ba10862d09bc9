//! Unpacks one crate of the last release from Git's history, for `lib.rs` to include.
//!
//! The three manifests beside this file share it. Each stands for the crate that its folder names.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const COMMIT: &str = "d0534afe303797057862f92cf486cda3ebd0d400";

fn main() {
    let variable = |name| PathBuf::from(env::var_os(name).expect("Cargo sets it"));
    let (manifest_folder, out) = (variable("CARGO_MANIFEST_DIR"), variable("OUT_DIR"));
    let name = manifest_folder.file_name().expect("the folder has a name").display();
    let root = out.join("lib.rs");

    let source = if unpack(&format!("crates/{name}/src"), &out) {
        println!("cargo::metadata=found=true");
        println!("cargo::rerun-if-changed=../build.rs");
        without_header(&fs::read_to_string(&root).expect("the crate has a root"))
    } else {
        println!("cargo::warning=cannot unpack commit {COMMIT}, so `release` is left out");
        // Cargo takes a missing file for a changed one, so the next build tries again.
        println!("cargo::rerun-if-changed=missing");
        String::new()
    };
    fs::write(root, source).expect("Cargo's folder is writable");
}

/// Copies a folder of the release into `out`. That fails in a shallow clone, and without Git.
fn unpack(folder: &str, out: &Path) -> bool {
    let succeeds = |command: &mut Command| command.status().is_ok_and(|status| status.success());
    let (tree, archive) = (format!("{COMMIT}:{folder}"), out.join("source.tar"));
    succeeds(Command::new("git").args(["-C", "../../..", "archive", &tree, "-o"]).arg(&archive))
        && succeeds(Command::new("tar").arg("-xf").arg(&archive).current_dir(out))
}

/// Drops the documentation and the attributes of the crate itself, which `include!` refuses.
fn without_header(root: &str) -> String {
    let is_header =
        |line: &&str| !["extern ", "mod ", "#["].iter().any(|item| line.starts_with(item));
    root.lines().skip_while(is_header).collect::<Vec<_>>().join("\n")
}
