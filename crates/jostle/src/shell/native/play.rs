//! Playing a game or a replay on this computer, in a window or headless.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::files::{read_file, write_file};
use super::{Next, desktop, warn};
use crate::console::Console;
use crate::console::store::Store;
use crate::input::Script;
use crate::session::{Autopilot, Session};
use crate::{App, Playback, Replay, RunError, RunReport, Start};

/// The largest files that are read, in MiB.
const LARGEST_LEVEL: u64 = 1;
const LARGEST_REPLAY: u64 = 64;

/// The flags that every jostle game takes.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct PlayOptions {
    /// Run with no window, sound or saved data, as fast as possible, and print the end as JSON
    #[arg(long)]
    pub headless: bool,
    /// Hold buttons for so many ticks, in turn, such as 'right:30 up+a:10 :5'
    ///
    /// The buttons are: up down left right a b x y l r select start. `aim_up` and so on tilt the
    /// right stick, and `p2_up` is the second player's. `@160,90` moves the pointer, which has
    /// `click` and `right_click`
    #[arg(long, value_name = "SCRIPT")]
    pub keys: Option<Script>,
    /// Let the game's built-in player play, after any --keys
    #[arg(long)]
    pub bot: bool,
    /// Stop after N ticks. A second has 60
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,
    /// Start in level N at once, counted from 1
    #[arg(long, value_name = "N")]
    pub level: Option<LevelChoice>,
    /// Start at once in a level of your own, for a game that takes one
    #[arg(long, value_name = "FILE", conflicts_with = "level")]
    pub map: Option<PathBuf>,
    /// Seed the game's random numbers. The default is 0 when headless, and otherwise random
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Save the last frame, 1:1
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// Play online in this room, such as ws://HOST:PORT/NAME, or the link of a page that is in one
    ///
    /// The first to arrive makes the room, with their --seed, --level, --map and saved data
    #[arg(long, value_name = "ADDRESS")]
    pub room: Option<String>,
    /// In a room that you make, start once N seats are taken [default: 2, if the game has them]
    #[arg(long, value_name = "N")]
    pub players: Option<u8>,
    /// Take no seat in the room
    #[arg(long, requires = "room", conflicts_with_all = ["keys", "bot"])]
    pub watch: bool,
}

/// What `--level` says. Only the levels of a map have names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LevelChoice {
    /// A number, counted from 1.
    Number(u32),
    /// Anything that is not a number.
    Name(String),
}

impl FromStr for LevelChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(0) => Err("levels are counted from 1"),
            Ok(number) => Ok(Self::Number(number)),
            Err(_) => Ok(Self::Name(text.into())),
        }
    }
}

impl PlayOptions {
    /// The seed, the level and the map that these options ask for.
    ///
    /// # Errors
    ///
    /// If the level is given by name, or the map cannot be read.
    pub fn start(&self) -> Result<Start, RunError> {
        let seed = self.seed.unwrap_or_else(|| if self.headless { 0 } else { any_seed() });
        let level = match &self.level {
            Some(LevelChoice::Number(number)) => Some(*number),
            Some(LevelChoice::Name(name)) => {
                let cause = format!("--level takes a number for a game, not {name:?}");
                return Err(RunError::Usage(cause));
            }
            None => None,
        };
        let start = Start { level, ..Start::new(seed) };
        Ok(match &self.map {
            Some(path) => {
                let text = jostle_assets::decode_text(read_file(path, LARGEST_LEVEL)?);
                start.map(path.display().to_string(), text)
            }
            None => start,
        })
    }

    /// Plays a game from `start`, which is usually [`start`](Self::start), until the run ends.
    ///
    /// A program can open a window only once.
    ///
    /// # Errors
    ///
    /// If the game does not start, there is no display, a match fails, or a file cannot be written.
    pub fn play(&self, app: &App, start: Start) -> Result<RunReport, RunError> {
        // Better to hear of a wrong path now than after an hour's play.
        for path in self.record.iter().chain(&self.screenshot) {
            check_folder(path)?;
        }
        let keys = self.keys.clone().unwrap_or_default();
        let autopilot = Autopilot { keys, bot: self.bot, ticks: self.ticks };
        match (&self.room, self.players) {
            #[cfg(feature = "online")]
            (Some(room), _) => super::online::play(app, start, autopilot, room, self),
            #[cfg(not(feature = "online"))]
            (Some(_), _) => Err(usage("--room needs a build with jostle's `online` feature")),
            (None, Some(_)) => Err(usage("--players is for online play, with --room")),
            (None, None) => self.play_alone(app, start, autopilot),
        }
    }

    fn play_alone(
        &self,
        app: &App,
        start: Start,
        autopilot: Autopilot,
    ) -> Result<RunReport, RunError> {
        if self.headless {
            let mut session = Session::live(app, &start, autopilot, self.record.is_some())?;
            let ended = catch(|| {
                while session.advance(None)? {
                    session.take_warnings().iter().for_each(warn);
                }
                Ok(())
            });
            finish(&session, ended, self).map(|()| session.report())
        } else {
            let console = Console::live(app, start, autopilot, desktop::store(app))?;
            in_window(console, &mut |_| Ok(None), self)
        }
    }
}

impl Replay {
    /// Reads a replay file of up to 64 MiB.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is damaged, or is in a newer format.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, RunError> {
        Ok(Self::from_bytes(&read_file(path.as_ref(), LARGEST_REPLAY)?)?)
    }
}

/// Starts the replay that was read from `path`, and warns if it will play without its checks.
///
/// # Errors
///
/// As [`Playback::new`] does, or with `unchecked`, as [`Playback::unchecked`] does.
pub fn start_replay(
    app: &App,
    replay: Replay,
    path: &Path,
    unchecked: bool,
) -> Result<Playback, RunError> {
    let (recorded, ours) = (replay.rules_version, app.rules_version);
    let playback =
        if unchecked { Playback::unchecked(app, replay) } else { Playback::new(app, replay) }?;
    if !playback.is_checked() {
        let cause = if recorded < ours {
            format!("it has version {recorded} of the rules, and this game has {ours}")
        } else {
            "--unchecked was given".to_owned()
        };
        warn(format_args!("{}: it plays without the hash checks, because {cause}", path.display()));
    }
    Ok(playback)
}

/// Shows the rest of a replay in a window, with sound, the debug view and rewind.
///
/// # Errors
///
/// If there is no display, or at the first tick whose state differs from the recorded one.
pub fn show_replay(playback: Playback) -> Result<RunReport, RunError> {
    let mut console = Console::new(playback.session, Store::default());
    desktop::show(&mut console, &mut |_| Ok(None))?;
    Ok(console.session.report())
}

/// Another seed each time, and short enough to pass on.
pub(super) fn any_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

pub(super) fn in_window(
    mut console: Console,
    next: &mut Next,
    options: &PlayOptions,
) -> Result<RunReport, RunError> {
    let ended = catch(|| desktop::show(&mut console, next));
    console.close();
    console.take_warnings().into_iter().for_each(warn);
    finish(&console.session, ended, options).map(|()| console.report())
}

/// How a run ended: with a result, or with a panic in the game.
type Ended = std::thread::Result<Result<(), RunError>>;

/// After a panic only the record is read, and that is whole at any moment.
pub(super) fn catch(run: impl FnOnce() -> Result<(), RunError>) -> Ended {
    panic::catch_unwind(AssertUnwindSafe(run))
}

/// Writes the files that the options ask for, and the replay of a run that failed.
pub(super) fn finish(
    session: &Session,
    ended: Ended,
    options: &PlayOptions,
) -> Result<(), RunError> {
    let is_worth_keeping = match &ended {
        Err(_) | Ok(Err(RunError::Update { .. })) => true,
        Ok(Err(RunError::Online(_))) => session.now.tick.count > 0,
        Ok(_) => false,
    };
    if let Some(replay) = session.record().filter(|_| is_worth_keeping) {
        let spare = || std::env::temp_dir().join(replay.file_name());
        let path = options.record.clone().unwrap_or_else(spare);
        match write_file(&path, &replay.to_bytes()) {
            Ok(()) => warn(format_args!("the run that led here is saved as {}", path.display())),
            Err(error) => warn(error),
        }
    }
    let ended = ended.unwrap_or_else(|panic| panic::resume_unwind(panic));
    // A run that the display cut short is still worth keeping. One that never began is not.
    if let (Some(path), Some(replay)) = (&options.record, session.record())
        && (ended.is_ok() || !replay.inputs().is_empty())
    {
        write_file(path, &replay.to_bytes())?;
    }
    ended?;
    if let Some(path) = &options.screenshot {
        let mut screen = session.screen();
        session.draw(&mut screen);
        write_file(path, &crate::write_png(screen.image()))?;
    }
    Ok(())
}

fn usage(cause: &str) -> RunError {
    RunError::Usage(cause.to_owned())
}

fn check_folder(path: &Path) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let cause = match folder {
        Some(folder) if !folder.is_dir() => format!("there is no folder {}", folder.display()),
        _ if path.is_dir() => "it is a folder".to_owned(),
        _ => return Ok(()),
    };
    Err(io::Error::other(format!("cannot write {}: {cause}", path.display())))
}
