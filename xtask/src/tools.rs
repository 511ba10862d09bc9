//! Running other programs, from the project's root.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the project's root")
}

/// Where Cargo builds.
pub(crate) fn target_folder() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// An empty folder for a chore. What it leaves there can be looked at until its next run.
pub(crate) fn scratch_folder(chore: &str) -> Result<PathBuf> {
    let folder = target_folder().join("scratch").join(chore);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// A program, with arguments that are split at spaces. Add paths with `arg`.
pub(crate) fn tool(program: impl AsRef<Path>, args: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(root()).args(args.split_whitespace());
    command
}

pub(crate) fn cargo(args: &str) -> Command {
    tool(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), args)
}

/// The `jostle` command of this checkout.
pub(crate) fn jostle(args: &str) -> Command {
    cargo(&format!("run --quiet --package jostle-cli -- {args}"))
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
