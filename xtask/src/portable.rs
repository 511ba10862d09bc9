//! Other targets: the same bits on every CPU, and code that compiles for every desktop.

use std::fs;
use std::process::Command;

use crate::tools::{Result, Tool, cargo, jostle, target_folder, tool};
use crate::web::{self, GAMES};

const ARM: &str = "aarch64-unknown-linux-gnu";
const WASM: &str = "wasm32-unknown-unknown";
const DESKTOPS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
/// How long each game's bot plays.
const TICKS: u32 = 3600;

pub(crate) fn check() -> Result {
    for desktop in DESKTOPS {
        cargo("check --workspace --target").arg(desktop).run()?;
        // Only the engine has code of its own for each system.
        cargo("clippy --package jostle --target").args([desktop, "--", "-D", "warnings"]).run()?;
    }
    pinned_hash()?;
    recorded_runs()
}

/// The collision hash and the pictures that the tests pin here must come out on the other two as well.
fn pinned_hash() -> Result {
    for target in [ARM, WASM] {
        cross("run --quiet --package xtask --example pinned_hash --target").arg(target).run()?;
        println!("the pinned collision hash and pictures hold on {target}");
    }
    Ok(())
}

/// Each game's bot is recorded in the module that a browser gets, and the replay is checked at
/// every tick on the other two.
fn recorded_runs() -> Result {
    web::build()?;
    let folder = target_folder().join("portable");
    fs::create_dir_all(&folder)?;
    for web::Game { name, .. } in GAMES {
        let replay = folder.join(format!("{name}.replay"));
        let module = web::folder().join(name).join("game.bin");
        let mut record = tool("node", "xtask/browser/record.js");
        let wasm = record.arg(module).arg(TICKS.to_string()).arg(&replay).read()?;
        let here = jostle("replay --headless").arg(&replay).read()?;
        let play_back =
            format!("run --quiet --target {ARM} --package jostle-cli --no-default-features");
        let arm = cross(&play_back).args(["--", "replay", "--headless"]).arg(&replay).read()?;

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

/// Cargo, set up to run programs for ARM under qemu, and for WebAssembly in Node.
fn cross(args: &str) -> Command {
    let mut command = cargo(args);
    command.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
    command.env(
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
        "qemu-aarch64 -L /usr/aarch64-linux-gnu",
    );
    command.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER", "node xtask/browser/run-wasm.js");
    command
}
