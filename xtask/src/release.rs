//! What worked with the release still works: its API, its programs and its replays.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use crate::tools::{Result, Tool, cargo, packages, root, scratch_folder, target_folder, tool};

/// The commit of the release, 0.1.0.
const RELEASE: &str = "d0534afe303797057862f92cf486cda3ebd0d400";
/// The folder of the release's replays, and of `runs.json`, which says how each of them ends.
const RECORDINGS: &str = "crates/cli/tests/release/data";

/// Fails if a library has lost something that was public in the release.
pub(crate) fn check_api() -> Result {
    let release = unpack("api")?.join("tree");
    // With no release type, a raised version number would excuse any break.
    let mut check = cargo("semver-checks --workspace --all-features --release-type minor");
    // The tool gives each crate a target folder of its own. This shares the work among them.
    check.env("CARGO_BUILD_BUILD_DIR", target_folder().join("semver-checks/build"));
    for folder in ["crates", "games"] {
        let released = packages(release.join(folder))?;
        let newer = packages(folder)?.into_iter().filter(|name| !released.contains(name));
        check.args(newer.map(|name| format!("--exclude={name}")));
    }
    check.arg("--baseline-root").arg(release).run()
}

/// Builds the release's games, examples and template against today's crates, and plays the
/// release's replays on them.
pub(crate) fn check_programs() -> Result {
    let folder = unpack("release")?;
    build(&folder)?;
    check_macroquad(&folder.join("tree/examples/macroquad"))?;

    let recordings = root().join(RECORDINGS);
    let runs: Map<String, Value> =
        serde_json::from_slice(&fs::read(recordings.join("runs.json"))?)?;
    for (file, run) in &runs {
        let program = run["program"].as_str().ok_or(format!("{file} names no program"))?;
        let mut play = tool(target_folder().join("debug").join(program), "--headless --replay");
        // A walk names its map from the replay's folder, and an example from the repository's root.
        let is_a_walk = run["report"]["game"] == "map";
        play.current_dir(if is_a_walk { recordings.clone() } else { folder.join("tree") });
        let report: Value = serde_json::from_str(&play.arg(recordings.join(file)).read()?)?;
        if report != run["report"] {
            return Err(format!("{file} ends as {report}, and not as {}", run["report"]).into());
        }
    }
    println!("the release's programs play its {} replays to the same hashes", runs.len());
    Ok(())
}

/// Gives a scratch folder for this chore, with the release's files in its `tree`.
fn unpack(chore: &str) -> Result<PathBuf> {
    let folder = scratch_folder(chore)?;
    let archive = folder.join("release.tar");
    let saved = tool("git", "archive --prefix=tree/ --output").arg(&archive).arg(RELEASE).run();
    saved.map_err(|error| format!("{error}; a shallow clone needs `git fetch --unshallow`"))?;
    // Cargo goes by dates to see what has changed, so the files get the present one.
    tool("tar", "-xmf").arg(archive).current_dir(&folder).run()?;
    Ok(folder)
}

/// Puts the workspace of `xtask/release` in the place of the release's own, and builds it.
fn build(folder: &Path) -> Result {
    let ours = root().join("xtask/release");
    let manifest = fs::read_to_string(ours.join("workspace.toml"))?;
    fs::write(folder.join("Cargo.toml"), manifest.replace("{crates}", &todays_crates()))?;
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    fs::remove_file(folder.join("tree/Cargo.toml"))?;
    fs::rename(folder.join("tree/crates/jostle/examples"), folder.join("examples"))?;
    for file in ["reexports.rs", "walk.rs"] {
        fs::copy(ours.join(file), folder.join("examples").join(file))?;
    }
    cargo_in(folder, "build --workspace --bins --examples --no-default-features")
}

/// The example of collision in another engine has no headless run, so it is only compiled.
fn check_macroquad(folder: &Path) -> Result {
    let path = folder.join("Cargo.toml");
    let collide = format!("'{}/collide'", todays_crates());
    fs::write(&path, fs::read_to_string(&path)?.replace(r#""../../crates/collide""#, &collide))?;
    cargo_in(folder, "check")
}

fn todays_crates() -> String {
    root().join("crates").display().to_string()
}

fn cargo_in(folder: &Path, args: &str) -> Result {
    cargo(args).current_dir(folder).env("CARGO_TARGET_DIR", target_folder()).run()
}
