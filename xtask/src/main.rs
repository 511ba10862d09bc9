//! The project's own chores.

mod bindings;
mod ci;
mod hosting;
mod manual;
mod package;
mod portable;
mod release;
mod starter;
mod targets;
mod tools;
mod web;
mod wine;

use std::process::ExitCode;

use crate::manual::Pictures;
use crate::tools::{Result, Tool, cargo, root};

const USAGE: &str = "\
Usage: cargo xtask CHORE

  ci [STEP...]     Run CI's steps, or only those named:
                   api lint targets test release window wine hosting manual package browser portable
                   bindings
  web              Build the site with all games into target/web
    --relay URL    Where its pages make their rooms
  bindings         Build the npm and Python packages into target/bindings
  pictures         Take the pictures of the guide and the examples again
  bench [ARG...]   Run the benchmarks, with these arguments";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let done = match args.as_slice() {
        ["ci", steps @ ..] if steps.iter().all(|step| ci::has_step(step)) => ci::run(steps),
        ["web"] => web::build(None),
        ["web", "--relay", relay] => web::build(Some(relay)),
        ["bindings"] => bindings::build(),
        ["pictures"] => manual::check(Pictures::Replace),
        ["bench", args @ ..] => bench(args),
        ["--help" | "-h" | "help"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    done.map_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn bench(args: &[&str]) -> Result {
    // Cargo reads `bench/.cargo/config.toml` only from inside that folder.
    cargo("run --release --").current_dir(root().join("bench")).args(args).run()
}
