//! The `jostle` command: arguments in, files and messages out.

mod failure;
mod output;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Outcome;

/// Play, draw and check top-down pixel-art maps and games.
#[derive(Parser)]
#[command(name = "jostle", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

/// Each subcommand is a module with an `Args` and a `run`.
#[derive(Subcommand)]
enum Command {}

fn run(command: Option<Command>) -> Outcome {
    match command {
        None => output::print_line(concat!("jostle ", env!("CARGO_PKG_VERSION"))),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
