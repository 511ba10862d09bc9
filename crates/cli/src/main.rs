//! The `jostle` command: arguments in, files and messages out.

mod check;
mod failure;
mod games;
mod generate;
mod host;
mod map_args;
mod new;
mod output;
mod play;
mod relay;
mod render;
mod replay;
mod sim;
mod values;
mod walk;
mod web;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Outcome;

/// Make, play, draw and check top-down pixel-art games and maps. With no command, the games open.
#[derive(Parser)]
#[command(name = "jostle", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

/// Each subcommand is a module with an `Args` and a `run`.
#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Web(web::Args),
    Play(Box<play::Args>),
    Relay(relay::Args),
    Render(render::Args),
    Check(check::Args),
    Sim(sim::Args),
    Replay(replay::Args),
    Generate(generate::Args),
}

fn run(command: Option<Command>) -> Outcome {
    match command {
        None => games::menu(),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Web(args)) => web::run(args),
        Some(Command::Play(args)) => play::run(*args),
        Some(Command::Relay(args)) => relay::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Sim(args)) => sim::run(args),
        Some(Command::Replay(args)) => replay::run(args),
        Some(Command::Generate(args)) => generate::run(args),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
