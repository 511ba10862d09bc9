//! The command line that every jostle game has.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use super::{PlayOptions, show_replay, start_replay, write_file};
use crate::{App, Playback, Replay, RunError, RunReport};

#[derive(Parser)]
#[command(after_help = "Example: --headless --keys 'right:30 a:1' --screenshot shot.png")]
struct Command {
    #[command(flatten)]
    options: PlayOptions,
    /// Play a recording back, and fail at the first tick that differs from it
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["keys", "bot", "ticks", "level", "map", "seed", "record", "room"])]
    replay: Option<PathBuf>,
    /// Play all of the recording's inputs, even where the game now differs from it
    #[arg(long, requires = "replay")]
    unchecked: bool,
}

pub(crate) fn run(app: App) -> ExitCode {
    #[cfg(windows)]
    super::terminal::attach();
    let matches = flags(&app).get_matches();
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

/// The command line, whose help leaves out what this game would refuse.
fn flags(app: &App) -> clap::Command {
    Command::command().about(app.title.clone()).mut_args(|flag| match flag.get_id().as_str() {
        "level" => flag.hide(app.levels <= 1),
        "map" => flag.hide(!app.takes_map),
        "room" | "watch" => flag.hide(!cfg!(feature = "online")),
        "players" => flag.hide(!cfg!(feature = "online") || app.players <= 1),
        _ => flag,
    })
}

impl Command {
    fn run(&self, app: &App) -> Result<RunReport, RunError> {
        let Some(path) = &self.replay else {
            return self.options.play(app, self.options.start()?);
        };
        let replay = Replay::load(path)?;
        let mut playback = start_replay(app, replay.clone(), path, self.unchecked)?;
        if let Some(picture) = &self.options.screenshot {
            let start = if self.unchecked { Playback::unchecked } else { Playback::new };
            let mut ahead = start(app, replay)?;
            ahead.finish()?;
            write_file(picture, &crate::write_png(ahead.frame()))?;
        }
        if self.options.headless { playback.finish() } else { show_replay(playback) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Canvas, Game, Result, Start, Tick};

    #[derive(Clone, Hash)]
    struct Blank;

    impl Game for Blank {
        fn update(&mut self, _: &mut Tick) -> Result {
            Ok(())
        }

        fn draw(&self, _: &mut Canvas) {}
    }

    #[test]
    fn unchecked_needs_a_replay_and_plays_one_that_differs() {
        assert!(Command::try_parse_from(["race", "--unchecked"]).is_err());

        let folder = tempfile::tempdir().unwrap();
        let picture = folder.path().join("end.png");
        let run = |flags: &[&str]| {
            let replay = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/race-1.replay");
            let shot = picture.to_str().unwrap();
            let words = ["race", "--headless", "--replay", replay, "--screenshot", shot];
            Command::parse_from(words.iter().chain(flags)).run(&App::new("race", |_| Ok(Blank)))
        };
        assert!(matches!(run(&[]), Err(RunError::Replay(_))) && !picture.exists());
        assert_eq!(run(&["--unchecked"]).unwrap().tick, 40);
        assert!(picture.exists());
    }

    #[test]
    fn a_game_offers_and_takes_only_the_levels_and_maps_that_it_declares() {
        let offers = |app: &App| {
            let help = flags(app).render_help().to_string();
            [
                help.contains("--level"),
                app.begin(&Start::new(0).level(2)).is_ok(),
                help.contains("--map"),
            ]
        };
        let app = App::new("blank", |_| Ok(Blank));
        assert_eq!(offers(&app), [false; 3]);
        assert_eq!(offers(&app.levels(2).takes_map()), [true; 3]);
    }
}
