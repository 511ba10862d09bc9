//! Runs jostle and its peers on the same scenes. `docs/performance.md` gives the method.

mod contenders;
mod data;
mod measure;
mod memory;
mod report;
mod scenes;

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use clap::builder::PossibleValuesParser;

use crate::contenders::Contender;
use crate::report::{Report, Row};
use crate::scenes::Unit;

/// Picks the traps, as a name picks a scene.
const WRONG: &str = "wrong";

/// Runs jostle and its peers on the same scenes, and prints how they compare.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
#[command(after_help = "Example: cargo xtask bench walk crowd_10k --only jostle,naive")]
struct Args {
    /// The scenes to run; `wrong` counts wrong answers [default: all]
    #[arg(value_parser = PossibleValuesParser::new(scenes::ALL.iter().map(|scene| scene.name).chain([WRONG])))]
    scenes: Vec<String>,

    /// The contenders to run [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(contenders::ALL.iter().map(|each| each.name())))]
    only: Vec<String>,

    /// Play each scene again until it has had this long; 0 plays it once
    #[arg(long, default_value_t = 2)]
    seconds: u64,

    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,

    /// Also replace the tables and the chart in docs/performance.md with those of this run
    #[arg(long)]
    write_docs: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let report = run(&args);
    if args.json {
        println!("{}", report.json());
    } else {
        print!("{}", report.markdown());
    }
    if args.write_docs
        && let Err(error) = report.write_docs()
    {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(args: &Args) -> Report {
    let picks = |list: &[String], name| list.is_empty() || list.iter().any(|each| each == name);
    let picked = |all: &[&'static dyn Contender]| {
        Vec::from_iter(all.iter().copied().filter(|each| picks(&args.only, each.name())))
    };

    let mut report = Report::default();
    for scene in scenes::ALL.iter().filter(|scene| picks(&args.scenes, scene.name)) {
        eprintln!("Running {}", scene.name);
        let at_least = Duration::from_secs(args.seconds);
        let figures = measure::measure(&(scene.work)(), &picked(scene.contenders), at_least);
        report.scenes.push(Row { name: scene.name, unit: scene.unit, figures });
    }
    for trap in data::TRAPS.iter().filter(|_| picks(&args.scenes, WRONG)) {
        eprintln!("Running {}", trap.name);
        let figures = measure::count_wrong(trap, &picked(contenders::ALL));
        report.traps.push(Row { name: trap.name, unit: Unit::Cases, figures });
    }
    report
}
