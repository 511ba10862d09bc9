//! The games as Windows releases, built here and played under Wine.

use std::fs;
use std::path::Path;

use crate::tools::{
    Result, Tool, cargo, cross_cargo, cross_toolchain, packages, scratch_folder, target_folder,
    tool,
};
use crate::web::GAMES;

const TARGET: &str = "x86_64-pc-windows-gnu";

pub(crate) fn check() -> Result {
    let mut build = cross_cargo(&format!("build --release --bins --target {TARGET}"))?;
    build.args(packages("games")?.iter().map(|game| format!("--package={game}")));
    if cross_toolchain().is_some() {
        // That toolchain has MinGW's standard library only as source.
        build.arg("-Zbuild-std=std,panic_unwind").env("RUSTC_BOOTSTRAP", "1");
    }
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

/// Wine 8 lacks the library from which Rust takes random numbers. This one forwards to an older.
fn add_random_numbers(folder: &Path) -> Result {
    fs::write(folder.join("random.def"), "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")?;
    let mut link = tool("x86_64-w64-mingw32-gcc", "-shared random.def -o bcryptprimitives.dll");
    link.current_dir(folder).run()
}
