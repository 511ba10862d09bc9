//! `jostle replay`: a recording, played back, checked or filmed.

mod film;

use std::path::PathBuf;

use jostle::cli::{show_replay, start_replay};
use jostle::{App, Playback, Replay, RunError};

use self::film::{Film, TICKS_PER_FRAME};
use crate::failure::{Failure, Outcome};
use crate::games;
use crate::output::{print_line, refuse_to_overwrite, write_file};
use crate::walk::{self, Walk};

/// Play a recording back, and fail at the first tick that differs from it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  jostle replay run.replay --headless
  jostle replay run.replay --gif run.gif --from 60 --to 600 --scale 2")]
pub(crate) struct Args {
    /// A replay, from `play --record`, F9, or a game's page
    file: PathBuf,
    /// Open no window, and print the same JSON as the run that made it
    #[arg(long)]
    headless: bool,
    /// Play all of its inputs, even where the game or the map now differs from it
    #[arg(long)]
    unchecked: bool,
    /// Film it at 30 frames a second, with no window
    #[arg(long, value_name = "OUT.gif")]
    gif: Option<PathBuf>,
    /// Start the film at this tick
    #[arg(long, value_name = "TICK", requires = "gif", default_value_t = 0)]
    from: u32,
    /// End the film at this tick
    #[arg(long, value_name = "TICK", requires = "gif")]
    to: Option<u32>,
    /// Enlarge the film N times, up to 8
    #[arg(long, value_name = "N", requires = "gif", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=8))]
    scale: u32,
}

pub(crate) fn run(args: Args) -> Outcome {
    let in_replay = |error: RunError| match error {
        RunError::File(_) | RunError::Window(_) => Failure::new(error),
        _ => Failure::in_file(&args.file, error),
    };
    args.gif.iter().try_for_each(|gif| refuse_to_overwrite([&args.file], gif))?;
    let replay = Replay::load(&args.file).map_err(in_replay)?;
    let last = replay.inputs().len() as u32;
    let app = game(&replay, &args)?;
    let mut playback = start_replay(&app, replay, &args.file, args.unchecked).map_err(in_replay)?;
    if !args.headless && args.gif.is_none() {
        return show_replay(playback).map(drop).map_err(in_replay);
    }

    let film = args.gif.as_ref().map(|_| film(&mut playback, last, &args)).transpose()?;
    let report = playback.finish().map_err(in_replay)?;
    if let Some((path, film)) = args.gif.as_ref().zip(film) {
        write_file(path, &film)?;
    }
    if args.headless { print_line(report) } else { Ok(()) }
}

fn game(replay: &Replay, args: &Args) -> Outcome<App> {
    let path = &args.file;
    if replay.game() == walk::NAME {
        return Walk::resume(replay.start(), path, args.unchecked);
    }
    games::find(replay.game()).ok_or_else(|| {
        let (name, known) = (replay.game().escape_debug(), games::names());
        let cause = format!("it is of another game, `{name}`; this command has {known}");
        Failure::in_file(path, format_args!("{cause}. Give it to that game's own --replay."))
    })
}

fn film(playback: &mut Playback, last: u32, args: &Args) -> Outcome<Vec<u8>> {
    let (from, to) = (args.from, last.min(args.to.unwrap_or(last)));
    if from > to {
        return Err(Failure::usage(format_args!(
            "--from {from} is past the film's end, at tick {to}"
        )));
    }
    let mut film = Film::new(playback.frame(), args.scale)?;
    for tick in 0..=to {
        if tick >= from && (tick - from).is_multiple_of(TICKS_PER_FRAME) {
            film.add(playback.frame())?;
        }
        playback.step().map_err(|error| Failure::in_file(&args.file, error))?;
    }
    Ok(film.finish()?)
}
