//! Running other programs, from the project's root.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, iter};

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the project's root")
}

/// Where Cargo builds.
pub(crate) fn target_folder() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// An empty folder for a chore. What it leaves there can be looked at until its next run.
pub(crate) fn scratch_folder(chore: &str) -> Result<PathBuf> {
    empty_folder(target_folder().join("scratch").join(chore))
}

/// Makes a folder, or empties the one that is there.
pub(crate) fn empty_folder(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// The names of the packages in a folder such as `crates` or `games`.
pub(crate) fn packages(folder: impl AsRef<Path>) -> Result<Vec<String>> {
    let name = |entry: fs::DirEntry| match entry.file_name().to_string_lossy() {
        name if name == "jostle" => name.into_owned(),
        name => format!("jostle-{name}"),
    };
    fs::read_dir(root().join(folder))?.map(|entry| Ok(name(entry?))).collect()
}

/// A program, with arguments that are split at spaces. Add paths with `arg`.
pub(crate) fn tool(program: impl AsRef<Path>, args: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(root()).args(args.split_whitespace());
    // Cargo has set these for xtask itself. Some build scripts would run again because of them.
    for (name, _) in env::vars_os() {
        let starts_with = |start| name.to_string_lossy().starts_with(start);
        if ["CARGO_MANIFEST_", "CARGO_PKG_", "OUT_DIR"].into_iter().any(starts_with) {
            command.env_remove(name);
        }
    }
    command
}

pub(crate) fn cargo(args: &str) -> Command {
    tool(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), args)
}

/// The `jostle` command of this checkout, up to date.
pub(crate) fn jostle(args: &str) -> Result<Command> {
    // With the workspace and an example, Cargo picks the features that the tests are built with.
    cargo("build --quiet --workspace --bin jostle --example template").run()?;
    Ok(tool(target_folder().join("debug/jostle"), args))
}

/// Where rustup cannot add other targets, this is the folder of a toolchain that has them.
pub(crate) fn cross_toolchain() -> Option<PathBuf> {
    env::var_os("JOSTLE_CROSS_TOOLCHAIN").map(PathBuf::from)
}

/// Cargo, for another target.
pub(crate) fn cross_cargo(args: &str) -> Result<Command> {
    let program = cross_toolchain().map(|toolchain| toolchain.join("bin/cargo"));
    cross(program.map_or_else(|| cargo(args), |program| tool(program, args)))
}

/// Has a command build with the toolchain for other targets.
pub(crate) fn cross(mut command: Command) -> Result<Command> {
    if let Some(tools) = cross_toolchain().map(|toolchain| toolchain.join("bin")) {
        command.env("CARGO", tools.join("cargo")).env("RUSTC", tools.join("rustc"));
        let path = env::var_os("PATH").unwrap_or_default();
        command.env("PATH", env::join_paths(iter::once(tools).chain(env::split_paths(&path)))?);
    }
    Ok(command)
}

pub(crate) trait Tool {
    /// Runs it, and fails if it does.
    fn run(&mut self) -> Result;
    /// Likewise, and gives its standard output.
    fn read(&mut self) -> Result<String>;
}

impl Tool for Command {
    fn run(&mut self) -> Result {
        self.stdout(Stdio::inherit()).read().map(drop)
    }

    fn read(&mut self) -> Result<String> {
        let program = Path::new(self.get_program()).file_name().unwrap_or_default();
        let words = [program].into_iter().chain(self.get_args()).map(|word| word.to_string_lossy());
        let line = words.collect::<Vec<_>>().join(" ");
        eprintln!("$ {line}");
        let output = (self.stderr(Stdio::inherit()).output()).map_err(|error| {
            format!("cannot run `{line}`: {error}; .ci/run lists what CI needs")
        })?;
        if !output.status.success() {
            return Err(format!("`{line}` failed").into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }
}
