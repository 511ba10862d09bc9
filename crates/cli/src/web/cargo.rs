//! Finding a game in a Cargo project, and compiling it to WebAssembly.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::failure::{Failure, Outcome};

const TARGET: &str = "wasm32-unknown-unknown";
/// A profile of its own, so that the game's release profile stays as it is.
const PROFILE: &str = "jostle-web";
const PROFILE_SETTINGS: [&str; 6] = [
    "inherits='release'",
    "opt-level='z'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    // The functions keep their names, to be sorted by.
    "strip='debuginfo'",
];
/// At the level `z` hardly any call is inlined, which a step of thousands of bodies pays for.
const FAST_COLLISION: &str = "package.jostle-collide.opt-level='s'";
const COMPILER_FLAGS: [&str; 2] = [
    // The linker would pad each call's target to five bytes.
    "-Clink-arg=--compress-relocations",
    // Loop strength reduction adds counters to loops, which make them longer here and no quicker.
    "-Cllvm-args=-disable-lsr",
];

/// What `cargo metadata` says.
#[derive(Deserialize)]
pub(super) struct Project {
    packages: Vec<Package>,
    workspace_members: Vec<String>,
    /// The package of the current folder, or else those that a bare `cargo build` takes.
    workspace_default_members: Vec<String>,
    pub(super) target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    id: String,
    name: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
    /// The tables under `[package.metadata]`, which any tool may fill.
    #[serde(default)]
    metadata: serde_json::Value,
}

impl Package {
    /// The setting `fast-collision` of `[package.metadata.jostle]`.
    fn wants_fast_collision(&self) -> Outcome<bool> {
        match self.metadata["jostle"]["fast-collision"] {
            serde_json::Value::Null => Ok(false),
            serde_json::Value::Bool(wanted) => Ok(wanted),
            _ => Err(Failure::in_file(
                &self.manifest_path,
                "`fast-collision` in `[package.metadata.jostle]` must be true or false",
            )),
        }
    }
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

/// A line of `cargo build`'s output.
#[derive(Deserialize)]
struct Artifact {
    executable: PathBuf,
}

pub(super) struct Game {
    pub(super) name: String,
    /// `bin` or `example`.
    kind: &'static str,
    package: String,
    has_fast_collision: bool,
    /// The folder of the `jostle` crate.
    pub(super) engine: PathBuf,
}

impl Project {
    pub(super) fn here() -> Outcome<Self> {
        let here = std::env::current_dir()?;
        if !here.ancestors().any(|folder| folder.join("Cargo.toml").is_file()) {
            return Err(Failure::in_file(&here, "no Cargo.toml here; run this in a game's folder"));
        }
        let libraries =
            output(tool("RUSTC", "rustc").args(["--print=target-libdir", "--target", TARGET]))?;
        if !Path::new(libraries.trim()).is_dir() {
            return Err(Failure::new(format_args!(
                "Rust's WebAssembly target is not installed. Add it with:\n\n    rustup target add {TARGET}"
            )));
        }
        let metadata = ["metadata", "--format-version=1", "--filter-platform", TARGET];
        Ok(serde_json::from_str(&output(tool("CARGO", "cargo").args(metadata))?)?)
    }

    /// The target of this kind and name, or with no name, the only one.
    pub(super) fn game(&self, kind: &'static str, name: Option<&str>) -> Outcome<Game> {
        let members =
            if name.is_some() { &self.workspace_members } else { &self.workspace_default_members };
        let packages = self.packages.iter().filter(|package| members.contains(&package.id));
        let all: Vec<(&Package, &str)> = packages
            .flat_map(|package| package.targets.iter().map(move |target| (package, target)))
            .filter(|(_, target)| target.kind == [kind])
            .map(|(package, target)| (package, target.name.as_str()))
            .collect();
        let wanted: Vec<_> =
            all.iter().filter(|(_, found)| name.is_none_or(|name| name == *found)).collect();
        let names = all.iter().map(|&(_, name)| name).collect::<Vec<_>>().join(", ");
        let (package, name) = match wanted.as_slice() {
            [only] => **only,
            _ if all.is_empty() => {
                return Err(Failure::new(format_args!("this project has no {kind} to build")));
            }
            _ => {
                return Err(Failure::usage(format_args!(
                    "pick a game with --{kind}, from: {names}"
                )));
            }
        };
        if package.name == env!("CARGO_PKG_NAME") {
            return Err(Failure::usage(
                "this is jostle itself; `cargo xtask web` builds its games",
            ));
        }
        let engine = self.packages.iter().find(|package| package.name == "jostle");
        let engine = engine.and_then(|engine| engine.manifest_path.parent()).ok_or_else(|| {
            Failure::in_file(
                &package.manifest_path,
                "not a jostle game: it does not depend on `jostle`",
            )
        })?;
        Ok(Game {
            name: name.to_owned(),
            kind,
            package: package.id.clone(),
            has_fast_collision: package.wants_fast_collision()?,
            engine: engine.to_owned(),
        })
    }
}

impl Game {
    /// Compiles it, and gives the path of the module.
    pub(super) fn build(&self) -> Outcome<PathBuf> {
        let mut cargo = tool("CARGO", "cargo");
        cargo.args(["rustc", "--message-format=json-render-diagnostics", "--target", TARGET]);
        cargo.args(["--package", &self.package, "--profile", PROFILE]);
        cargo.arg(format!("--{}={}", self.kind, self.name));
        let settings =
            PROFILE_SETTINGS.into_iter().chain(self.has_fast_collision.then_some(FAST_COLLISION));
        cargo.args(settings.map(|setting| format!("--config=profile.{PROFILE}.{setting}")));
        cargo.arg("--").args(COMPILER_FLAGS);
        let messages = output(&mut cargo)?;
        let artifact = messages.lines().rev().find_map(|line| serde_json::from_str(line).ok());
        artifact
            .map(|Artifact { executable }| executable)
            .ok_or_else(|| Failure::new("cargo built no program"))
    }
}

/// One of Rust's tools: the one that this variable names, or else the one on the path.
fn tool(variable: &str, name: &str) -> Command {
    Command::new(std::env::var_os(variable).unwrap_or_else(|| name.into()))
}

/// Runs a tool for its standard output. Its messages go straight to the user.
fn output(command: &mut Command) -> Outcome<String> {
    let program = Path::new(command.get_program()).to_owned();
    let output = command.stderr(Stdio::inherit()).output().map_err(|error| {
        Failure::new(format_args!("cannot run {}: {error}; building needs Rust", program.display()))
    })?;
    if !output.status.success() {
        return Err(Failure::new(format_args!("{} failed, as it says above", program.display())));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn fast_collision_is_off_unless_it_is_true_and_nothing_else_passes_for_it() {
        let wanted = |metadata: serde_json::Value| {
            let package = json!({"id": "", "name": "", "manifest_path": "", "targets": [], "metadata": metadata});
            serde_json::from_value::<Package>(package).unwrap().wants_fast_collision().ok()
        };
        assert_eq!(wanted(json!(null)), Some(false));
        assert_eq!(wanted(json!({"docs": {"rs": {}}})), Some(false));
        assert_eq!(wanted(json!({"jostle": {"fast-collision": true}})), Some(true));
        assert_eq!(wanted(json!({"jostle": {"fast-collision": "yes"}})), None);
    }
}
