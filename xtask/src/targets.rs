//! The code compiles for every system, with the toolchain for other targets. In `.ci/run`, that is
//! the oldest Rust that jostle supports.

use serde_json::Value;

use crate::tools::{Result, Tool, cargo, cross_cargo};

const DESKTOPS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

pub(crate) fn check() -> Result {
    cross_cargo("check --workspace --locked")?.run()?;
    let library = ring_library()?;
    for desktop in DESKTOPS {
        let mut clippy = cross_cargo("clippy --workspace --target")?;
        // The C in `ring` needs the system's own compiler. Nothing is linked here, so Cargo is given
        // the output of its build script, and does not run that.
        clippy.arg(desktop).arg(format!("--config=target.{desktop}.{library}.rustc-link-lib=[]"));
        clippy.args(["--", "-D", "warnings"]).run()?;
    }
    cross_cargo("clippy --package jostle --target wasm32-unknown-unknown -- -D warnings")?.run()
}

/// The name of the C library in `ring`, which changes with its version.
fn ring_library() -> Result<String> {
    let metadata: Value = serde_json::from_str(&cargo("metadata --format-version 1").read()?)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let ring = packages.find(|package| package["name"] == "ring");
    Ok(ring.and_then(|ring| ring["links"].as_str()).ok_or("`ring` links no library")?.to_owned())
}
