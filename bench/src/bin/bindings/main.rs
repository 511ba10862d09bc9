//! Runs the npm or the Python package beside its peers and beside native Rust.
//! `docs/bindings-performance.md` gives the method.

mod crowd;
mod native;
mod player;
mod report;
mod script;
mod wrong;

use std::process::ExitCode;

use clap::Parser;
use jostle_bench::data::{Crowd, Form, Trap};
use rayon::ThreadPoolBuilder;

use crate::native::Native;
use crate::player::Result;
use crate::report::Report;
use crate::script::Script;

const SCENES: [&str; 3] = ["level_crowd", "level_moves", "wrong"];

/// Runs the contenders of a script beside native Rust, and prints how they compare.
#[derive(Parser)]
#[command(after_help = "Example: bindings --quick -- node ../bindings/js/bench/main.js")]
struct Args {
    /// The scenes to run
    #[arg(value_parser = SCENES, default_values = SCENES)]
    scenes: Vec<String>,

    /// Play once, with few bodies and few cases: a check, and not a measurement
    #[arg(long)]
    quick: bool,

    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,

    /// The command that starts the script
    #[arg(last = true, required = true)]
    script: Vec<String>,
}

fn main() -> ExitCode {
    if let Err(error) = bench(Args::parse()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn bench(args: Args) -> Result<()> {
    // The packages use one thread, so native Rust must too.
    ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let (bodies, side, rounds, cases) =
        if args.quick { (100, 26, 1, 4) } else { (10_000, 256, 3, Trap::CASES) };
    let crowd = Crowd::roaming(Form::Boxes, bodies, side);
    let (script, mut report) = (Script::new(args.script)?, Report::default());
    for scene in args.scenes {
        eprintln!("playing {scene}");
        let mut entries = Native::entries(&scene);
        entries.extend(script.entries(&scene)?);
        match scene.as_str() {
            "wrong" => report.wrong = wrong::count(&mut entries, cases)?,
            _ => report.crowds.push((scene, crowd::measure(&crowd, &mut entries, rounds)?)),
        }
    }
    println!("{}", if args.json { report.json().to_string() } else { report.markdown() });
    Ok(())
}
