//! A game from `jostle new`, which builds in our target folder with our versions of its
//! dependencies, so that little is compiled twice.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::tools::{Result, Tool, cargo, root, scratch_folder, target_folder};

pub(crate) struct Starter {
    pub(crate) folder: PathBuf,
}

impl Starter {
    /// Has this `jostle` command make the game, for the chore of this name.
    pub(crate) fn new(chore: &str, mut jostle: Command) -> Result<Self> {
        let folder = scratch_folder(chore)?.join("my-game");
        jostle.arg("new").arg(&folder).run()?;
        fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(Self { folder })
    }

    pub(crate) fn cargo(&self, args: &str) -> Command {
        self.inside(cargo(args))
    }

    pub(crate) fn inside(&self, mut command: Command) -> Command {
        command.current_dir(&self.folder).env("CARGO_TARGET_DIR", target_folder());
        command
    }
}
