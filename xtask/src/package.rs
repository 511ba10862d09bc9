//! The packages are whole: a command that is built from them alone plays, and makes a game.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use crate::starter::Starter;
use crate::tools::{Result, Tool, cargo, packages, root, scratch_folder, target_folder, tool};
use crate::web::GAMES;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(crate) fn check() -> Result {
    // Cargo's own check would build the engine once for each package.
    cargo("package --workspace --exclude xtask --locked --allow-dirty --no-verify").run()?;
    let folder = scratch_folder("packages")?;
    // Unpacked below our target folder, they would count as strays of our workspace.
    let mut manifest = "[workspace]\nresolver = '3'\nmembers = ['jostle-cli-*']\n".to_owned();
    let names = [packages("crates")?, packages("games")?].concat();
    for name in &names {
        let package = target_folder().join(format!("package/{name}-{VERSION}.crate"));
        // Cargo goes by dates to see what has changed, and a package's are all the same.
        tool("tar", "-xmzf").arg(package).current_dir(&folder).run()?;
    }
    manifest += "[profile.dev]\nopt-level = 1\ndebug = false\n[patch.crates-io]\n";
    let libraries = names.iter().filter(|name| *name != "jostle-cli");
    manifest.extend(libraries.map(|name| format!("{name}.path = '{name}-{VERSION}'\n")));
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    skip_optimising(&folder, &names)?;

    let mut install = cargo("install --debug --locked --target-dir");
    install.arg(target_folder()).arg("--root").arg(&folder).arg("--path");
    install.arg(folder.join(format!("jostle-cli-{VERSION}"))).run()?;
    let jostle = |args: &str| {
        let mut command = tool(folder.join("bin/jostle"), args);
        command.current_dir(&folder);
        command
    };
    for game in GAMES {
        let play = format!("play {} --headless --level 1 --bot --ticks 600", game.name);
        if jostle(&play).read()? != crate::tools::jostle(&play)?.read()? {
            return Err(format!("{} plays otherwise from its package", game.name).into());
        }
    }
    let game = Starter::new("packaged", jostle(""))?;
    skip_optimising(&game.folder, &["jostle", "jostle-assets", "jostle-collide", "jostle-draw"])?;
    game.cargo("test").run()?;
    check_new_asset(&game)
}

/// Has Cargo build these packages without optimisation below `folder`. They run so briefly that it
/// would not pay. Other packages keep their settings, and so are not compiled again.
fn skip_optimising(folder: &Path, names: &[impl Display]) -> Result {
    let settings = names.iter().map(|name| format!("profile.dev.package.{name}.opt-level = 0\n"));
    fs::create_dir_all(folder.join(".cargo"))?;
    Ok(fs::write(folder.join(".cargo/config.toml"), settings.collect::<String>())?)
}

/// A file that is added to a game's assets is built in, although nothing else has changed.
fn check_new_asset(game: &Starter) -> Result {
    const TEXT: &str = "a file that came after the first build";
    game.cargo("build").run()?;
    fs::write(game.folder.join("assets/new.txt"), TEXT)?;
    game.cargo("build").run()?;
    let program = fs::read(target_folder().join("debug/my-game"))?;
    let has_it = program.windows(TEXT.len()).any(|bytes| bytes == TEXT.as_bytes());
    if has_it { Ok(()) } else { Err("a new file in `assets` was not built in".into()) }
}
