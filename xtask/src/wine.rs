//! The games as Windows releases, built here and played under Wine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::tools::{Result, Tool, cargo, scratch_folder, target_folder, tool};
use crate::web::GAMES;

const TARGET: &str = "x86_64-pc-windows-gnu";
/// Where rustup cannot add the target, this names the folder of a toolchain that has `rust-src`.
const TOOLCHAIN_VARIABLE: &str = "JOSTLE_WINDOWS_TOOLCHAIN";

pub(crate) fn check() -> Result {
    let mut build = cargo_build();
    build.args(["--release", "--target", TARGET, "--bins"]);
    build.args(["--package", "jostle-wander", "--package", "jostle-tanks"]);
    // Full optimisation would take several times as long.
    build.args(["--config", "profile.release.opt-level=1"]);
    build.args(["--config", r#"profile.release.package."*".opt-level=0"#]).run()?;

    let folder = scratch_folder("wine")?;
    for game in GAMES {
        let name = format!("{}.exe", game.name);
        fs::copy(target_folder().join(TARGET).join("release").join(&name), folder.join(name))?;
    }
    add_random_numbers(&folder)?;
    let mut test = cargo("test --workspace --test window -- --ignored --test-threads=1 under_wine");
    test.env("JOSTLE_WINDOWS_BUILD", folder).run()
}

fn cargo_build() -> Command {
    let Some(toolchain) = std::env::var_os(TOOLCHAIN_VARIABLE).map(PathBuf::from) else {
        return cargo("build");
    };
    let mut build = tool(toolchain.join("bin/cargo"), "build -Zbuild-std=std,panic_unwind");
    build.env("RUSTC", toolchain.join("bin/rustc")).env("RUSTC_BOOTSTRAP", "1");
    build
}

/// Wine 8 lacks the library from which Rust takes random numbers. This one forwards to an older.
fn add_random_numbers(folder: &Path) -> Result {
    fs::write(folder.join("random.def"), "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")?;
    let mut link = tool("x86_64-w64-mingw32-gcc", "-shared random.def -o bcryptprimitives.dll");
    link.current_dir(folder).run()
}
