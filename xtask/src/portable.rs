//! The same bits on every CPU.

use std::fs;
use std::process::Command;

use crate::tools::{Result, Tool, cross_cargo, jostle, packages, target_folder, tool};
use crate::web::{self, GAMES};

const ARM: &str = "aarch64-unknown-linux-gnu";
const WASM: &str = "wasm32-unknown-unknown";
/// How long each game's bot plays.
const TICKS: u32 = 3600;

pub(crate) fn check() -> Result {
    let pinned = "--package xtask --example pinned_hash";
    build(ARM, &format!("{pinned} --package jostle-cli --bin jostle --no-default-features"))?;
    build(WASM, pinned)?;
    pinned_hash()?;
    recorded_runs()
}

/// The collision hash and the pictures that the tests pin here must come out on the other two as well.
fn pinned_hash() -> Result {
    on_arm("examples/pinned_hash").run()?;
    let module = target_folder().join(WASM).join("debug/examples/pinned_hash.wasm");
    tool("node", "xtask/browser/run-wasm.js").arg(module).run()?;
    println!("the pinned collision hash and pictures hold on {ARM} and on {WASM}");
    Ok(())
}

/// Each game's bot is recorded in the module that a browser gets, and the replay is checked at
/// every tick on the other two.
fn recorded_runs() -> Result {
    web::build_once()?;
    let folder = target_folder().join("portable");
    fs::create_dir_all(&folder)?;
    for web::Game { name, .. } in GAMES {
        let replay = folder.join(format!("{name}.replay"));
        let module = web::folder().join(name).join("game.bin");
        let mut record = tool("node", "xtask/browser/record.js");
        let wasm = record.arg(module).arg(TICKS.to_string()).arg(&replay).read()?;
        let here = jostle("replay --headless")?.arg(&replay).read()?;
        let arm = on_arm("jostle").args(["replay", "--headless"]).arg(&replay).read()?;

        let json = |text: &str| serde_json::from_str::<serde_json::Value>(text);
        for (target, there) in [(ARM, arm), (WASM, wasm)] {
            if json(&there)? != json(&here)? {
                return Err(format!("{name} ends otherwise on {target}:\n{here}{there}").into());
            }
        }
        print!("the same here, on {ARM} and on {WASM}: {here}");
    }
    Ok(())
}

/// Builds for another target. Only what takes most of a run's time is worth optimising.
fn build(target: &str, args: &str) -> Result {
    let mut build = cross_cargo(&format!("build --target {target} {args}"))?;
    build.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
    build.arg("--config=profile.dev.opt-level=0");
    let optimised = packages("games")?.into_iter().chain(["jostle-collide".to_owned()]);
    build.args(optimised.map(|name| format!("--config=profile.dev.package.{name}.opt-level=1")));
    build.run()
}

/// One of the programs that were built for ARM, under qemu.
fn on_arm(program: &str) -> Command {
    let mut qemu = tool("qemu-aarch64", "-L /usr/aarch64-linux-gnu");
    qemu.arg(target_folder().join(ARM).join("debug").join(program));
    qemu
}
