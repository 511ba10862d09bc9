//! Runs jostle and its peers on the same scenes. `docs/performance.md` gives the method.

mod contenders;
mod measure;
mod memory;
mod report;
mod run;
mod scenes;

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use jostle_bench::data;

use crate::run::Run;

/// Runs jostle and its peers on the same scenes, and prints how they compare.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
#[command(after_help = "Example: cargo xtask bench walk crowd_10k --only jostle,naive")]
struct Args {
    /// The scenes, groups or members of groups to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(run::names()))]
    scenes: Vec<String>,

    /// The contenders to run [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(contenders::ALL.iter().map(|each| each.name())))]
    only: Vec<String>,

    /// Run walkers on this map from an editor, and no other scene unless it is named
    #[cfg(feature = "maps")]
    #[arg(long, value_name = "FILE")]
    map: Vec<std::path::PathBuf>,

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
    contenders::keep_to_this_thread();
    if let Err(error) = bench(Args::parse()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn bench(args: Args) -> Result<(), String> {
    let at_least = Duration::from_secs(args.seconds);
    let mut run = Run { picks: args.scenes, only: args.only, at_least, maps: Vec::new() };
    #[cfg(feature = "maps")]
    for file in &args.map {
        run.maps.extend(scenes::on_map_file(file)?);
    }
    if run.picks.is_empty() && (run.maps.is_empty() || args.write_docs) {
        run.picks = run::names();
    }
    let report = run.report();
    if args.json {
        println!("{}", report.json());
    } else {
        print!("{}", report.markdown());
    }
    if args.write_docs { report.write_docs() } else { Ok(()) }
}
