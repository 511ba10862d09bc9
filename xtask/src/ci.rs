//! What CI checks, in steps that can run alone.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use crate::manual::{self, Pictures};
use crate::starter::Starter;
use crate::tools::{Result, Tool, cargo, cross, jostle, root, target_folder, tool};
use crate::{bindings, hosting, package, portable, release, targets, web, wine};

type Step = (&'static str, fn() -> Result);

const STEPS: &[Step] = &[
    ("api", release::check_api),
    ("lint", lint),
    ("targets", targets::check),
    ("test", test),
    ("release", release::check_programs),
    ("window", window),
    ("wine", wine::check),
    ("hosting", hosting::check),
    ("manual", || manual::check(Pictures::Compare)),
    ("package", package::check),
    ("browser", browser),
    ("portable", portable::check),
    ("bindings", bindings::check),
];

pub(crate) fn has_step(name: &str) -> bool {
    STEPS.iter().any(|(step, _)| *step == name)
}

/// Runs the steps that are named, or with none, all.
pub(crate) fn run(names: &[&str]) -> Result {
    for (name, step) in STEPS.iter().filter(|(name, _)| names.is_empty() || names.contains(name)) {
        eprintln!("== {name}");
        let start = Instant::now();
        step()?;
        eprintln!("== {name} took {} s", start.elapsed().as_secs());
    }
    Ok(())
}

fn lint() -> Result {
    for manifest in manifests()? {
        cargo("fmt --all --check --manifest-path").arg(&manifest).run()?;
        let mut clippy = cargo("clippy --workspace --all-targets --locked --manifest-path");
        clippy.arg(&manifest).args(["--", "-D", "warnings"]).run()?;
    }
    // Alone, a crate gets none of the features that the rest of the workspace turns on.
    cargo("build --package jostle-collide --no-default-features").run()?;
    cargo("clippy --package jostle-collide --features serde --all-targets -- -D warnings").run()?;
    cargo("clippy --package jostle-collide --features parallel,serde --all-targets -- -D warnings")
        .run()?;
    cargo("clippy --package jostle --no-default-features -- -D warnings").run()?;
    for feature in ["ogg", "online", "wav"] {
        let mut clippy = cargo("clippy --package jostle --no-default-features --features");
        clippy.args([feature, "--", "-D", "warnings"]).run()?;
    }
    for format in ["aseprite", "bmfont", "ldtk", "pyxel-document", "pyxel-xml", "tiled", "truetype"]
    {
        let mut clippy = cargo("clippy --package jostle-assets --no-default-features --features");
        clippy.args([format, "--", "-D", "warnings"]).run()?;
    }
    cargo("doc --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()
}

/// The workspace's manifest, and those of the crates beside it that are workspaces of their own.
fn manifests() -> Result<Vec<PathBuf>> {
    let mut found = vec![root().join("Cargo.toml")];
    for entry in fs::read_dir(root())?.chain(fs::read_dir(root().join("examples"))?) {
        let folder = entry?.path();
        if folder.join("Cargo.lock").is_file() {
            found.push(folder.join("Cargo.toml"));
        }
    }
    Ok(found)
}

fn test() -> Result {
    cargo("test --workspace").run()?;
    cargo("test --package jostle-collide --features parallel --test world threads::").run()?;
    cargo("test --manifest-path bench/Cargo.toml --no-default-features --locked").run()
}

/// A real window under X11 and Wayland, and real sound into a PulseAudio null sink.
fn window() -> Result {
    cargo("build --workspace --example controls --example options --example quest --example slots")
        .run()?;
    cargo("test --workspace --test window -- --ignored --test-threads=1 --skip under_wine").run()
}

/// The page's lints and types, and the site and a new game in real browsers.
fn browser() -> Result {
    let npm = |args| tool("npm", args).current_dir(root().join("xtask/browser")).run();
    npm("ci --no-audit --no-fund")?;
    npm("run lint")?;
    npm("run types")?;
    web::build_once()?;
    for game in ["controls", "options", "probe", "quest", "slots"] {
        let folder = target_folder().join(format!("web-{game}"));
        cross(jostle(&format!("web --example {game} --output"))?)?.arg(folder).run()?;
    }
    let game = Starter::new("browser", jostle("")?)?;
    let mut build = game.inside(cross(jostle("web --output")?)?);
    build.arg(target_folder().join("web-starter")).run()?;
    npm("test")
}
