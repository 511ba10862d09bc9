//! Runs jostle and its peers on the same scenes. `docs/performance.md` gives the method.

mod contenders;
mod data;
mod measure;
mod memory;
mod report;
mod scenes;

use std::time::Duration;

use clap::Parser;
use clap::builder::PossibleValuesParser;

use crate::report::{Report, Row};

/// Runs jostle and its peers on the same scenes, and prints how they compare.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
#[command(after_help = "Example: cargo xtask bench walk crowd_10k --only jostle,naive")]
struct Args {
    /// The scenes to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(scenes::ALL.iter().map(|scene| scene.name)))]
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
}

fn main() {
    let args = Args::parse();
    let picks = |list: &[String], name| list.is_empty() || list.iter().any(|each| each == name);
    let mut contenders = contenders::ALL.to_vec();
    contenders.retain(|contender| picks(&args.only, contender.name()));

    let mut report = Report::default();
    for scene in scenes::ALL.iter().filter(|scene| picks(&args.scenes, scene.name)) {
        eprintln!("Running {}", scene.name);
        let at_least = Duration::from_secs(args.seconds);
        let figures = measure::measure(&(scene.work)(), &contenders, at_least);
        report.rows.push(Row { scene, figures });
    }
    if args.json {
        println!("{}", report.json());
    } else {
        print!("{}", report.markdown());
    }
}
