//! The command line that every jostle game has.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use super::{PlayOptions, show_replay, write_file};
use crate::{App, Playback, Replay, RunError, RunReport};

#[derive(Parser)]
#[command(after_help = "Example: --headless --keys 'right:30 a:1' --screenshot shot.png")]
struct Command {
    #[command(flatten)]
    options: PlayOptions,
    /// Play a recording back, and fail at the first tick that differs from it
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["keys", "bot", "ticks", "level", "map", "seed", "record"])]
    replay: Option<PathBuf>,
}

pub(crate) fn run(app: App) -> ExitCode {
    let matches = Command::command().about(app.title.clone()).get_matches();
    let command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // Where the reader has left, as `head` does, the status is all that is left to tell.
    match command.run(&app) {
        Ok(report) => {
            if command.options.headless {
                let _ = writeln!(io::stdout(), "{report}");
            }
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = match (&error, &command.replay) {
                (RunError::Replay(_), Some(path)) => {
                    writeln!(io::stderr(), "error: {}: {error}", path.display())
                }
                _ => writeln!(io::stderr(), "error: {error}"),
            };
            ExitCode::from(if matches!(error, RunError::Usage(_)) { 2 } else { 1 })
        }
    }
}

impl Command {
    fn run(&self, app: &App) -> Result<RunReport, RunError> {
        let Some(path) = &self.replay else {
            return self.options.play(app, self.options.start()?);
        };
        let replay = Replay::load(path)?;
        if let Some(picture) = &self.options.screenshot {
            let mut playback = Playback::new(app, replay.clone())?;
            playback.finish()?;
            write_file(picture, &crate::write_png(playback.frame()))?;
        }
        let mut playback = Playback::new(app, replay)?;
        if self.options.headless { playback.finish() } else { show_replay(playback) }
    }
}
