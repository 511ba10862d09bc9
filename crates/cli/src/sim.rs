//! `jostle sim`: collision scenes, and whether they end as they should.

use std::path::PathBuf;

use jostle_assets::{AssetError, Disk, Scene, write_png};

use crate::failure::{Failure, Outcome};
use crate::output;

/// Run a collision scene, and print where its bodies end and what they hit
#[derive(clap::Args)]
#[command(after_help = "Example: jostle sim thin-wall.json --picture thin-wall.png")]
pub(crate) struct Args {
    /// A scene. A .jsonl file has one on each line, and gets a line for each
    scene: PathBuf,
    /// Also print where the bodies are after each tick
    #[arg(long)]
    trace: bool,
    /// Draw the paths and the hits. Of several scenes, the first that fails is drawn, or else the last
    #[arg(long, value_name = "OUT.png")]
    picture: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Outcome {
    args.picture.iter().try_for_each(|path| output::refuse_to_overwrite([&args.scene], path))?;
    let mut scenes = Scene::read(&args.scene, &Disk)?.enumerate().peekable();
    let mut failures: Vec<AssetError> = Vec::new();
    while let Some((number, scene)) = scenes.next() {
        let is_last = scenes.peek().is_none();
        let run = scene.as_ref().map_err(Clone::clone).and_then(Scene::run);
        let run = match run {
            Ok(run) => run,
            Err(error) if number == 0 && is_last => return Err(error.into()),
            // Scripts pair the lines of the output with those of the file.
            Err(error) => {
                output::print_line(serde_json::json!({ "error": error.to_string() }))?;
                failures.push(error);
                continue;
            }
        };
        output::print_line(run.json(args.trace))?;
        let wrong = run.failures();
        if let Some(path) =
            args.picture.as_ref().filter(|_| failures.is_empty() && (is_last || !wrong.is_empty()))
        {
            output::write_file(path, &write_png(&run.picture()))?;
        }
        failures.extend(wrong);
    }
    let messages: Vec<_> = failures.iter().map(AssetError::to_string).collect();
    if messages.is_empty() { Ok(()) } else { Err(Failure::new(messages.join("\nerror: "))) }
}
