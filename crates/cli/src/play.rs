//! `jostle play`: a game, or a walk through a map.

use std::path::{Path, PathBuf};

use jostle::cli::{LevelChoice, PlayOptions};
use jostle::{App, Movement, RunError, Start, Vec2};

use crate::failure::{Failure, Outcome};
use crate::host::Hosting;
use crate::map_args::MapFiles;
use crate::output::{print_line, refuse_to_overwrite};
use crate::walk::{MAP_RULES_VERSION, Walk};
use crate::{games, values};

const LEVEL_HELP: &str = "Start in this level at once: its number from 1, or on a map, its name";

/// Play a game, or walk a hero through any map
#[derive(clap::Args)]
#[command(mut_arg("level", |flag| flag.value_name("LEVEL").help(LEVEL_HELP)))]
#[command(after_help = "Examples:
  jostle play wander
  jostle play reboot --host
  jostle play island.json --as swim
  jostle play castle.ldtk --world --level Cellar
  jostle play island.json --headless --keys 'right:30 up:10' --screenshot shot.png")]
pub(crate) struct Args {
    /// A built-in game, or a map from Pyxel Edit, Tiled or LDtk. With neither, the menu opens
    #[arg(value_name = "GAME or MAP")]
    what: Option<PathBuf>,
    #[command(flatten)]
    options: PlayOptions,
    /// Where the top left of the hero's box starts, in pixels [default: the map's start]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = values::place)]
    #[arg(help_heading = "On a map")]
    at: Option<Vec2>,
    /// Which hero: walk, swim or fly [default: walk]
    #[arg(long = "as", value_name = "HERO", value_parser = values::hero)]
    #[arg(help_heading = "On a map")]
    hero: Option<Movement>,
    #[command(flatten, next_help_heading = "On a map")]
    files: MapFiles,
    #[command(flatten, next_help_heading = "Hosting a match")]
    hosting: Hosting,
}

pub(crate) fn run(args: Args) -> Outcome {
    let Args { what, mut options, at, hero, files, hosting } = args;
    let game = match &what {
        Some(name) => name.to_str().and_then(games::find),
        None => games::find(if options.map.is_some() { "reboot" } else { "wander" }),
    };
    let for_a_map = at.is_some()
        || hero.is_some()
        || files.tileset.is_some()
        || files.rules.is_some()
        || files.world;
    let name = game.as_ref().map_or("MAP", App::name).to_owned();
    let (app, start) = match (game, what) {
        (None, Some(map)) => {
            walk(Walk { map, files, at, hero, map_rules_version: MAP_RULES_VERSION }, &options)?
        }
        _ if for_a_map => {
            return Err(Failure::usage("--at, --as, --tileset, --rules and --world are for a map"));
        }
        (_, None) if options == PlayOptions::default() && !hosting.host => return games::menu(),
        (None, None) => return Err(Failure::usage("name a game")),
        (Some(game), _) => {
            outputs(&options).try_for_each(|path| refuse_to_overwrite(&options.map, path))?;
            (game, options.start().map_err(failure)?)
        }
    };

    // The relay ends once the match has, and gives the guests the rest of its ticks first.
    let _relay = hosting.start(&name, &mut options)?;
    let report = options.play(&app, start).map_err(failure)?;
    if options.headless { print_line(report) } else { Ok(()) }
}

fn failure(error: RunError) -> Failure {
    match error {
        RunError::Usage(_) => Failure::usage(error),
        _ => Failure::new(error),
    }
}

fn walk(walk: Walk, options: &PlayOptions) -> Outcome<(App, Start)> {
    let is_a_word = walk.map.extension().is_none() && walk.map.parent() == Some(Path::new(""));
    if is_a_word && !walk.map.exists() {
        let (name, games) = (walk.map.display(), games::names());
        return Err(Failure::usage(format_args!("`{name}` is no file, and no game: try {games}")));
    }
    if options.map.is_some() || options.bot {
        return Err(Failure::usage("--map and --bot are for a game, not for a walk through a map"));
    }
    let (maps, watcher) = walk.read(options.level.as_ref())?;
    outputs(options).try_for_each(|path| refuse_to_overwrite(maps.start().files(), path))?;
    let mut by_number = options.clone();
    by_number.level = Some(LevelChoice::Number(maps.start().index() as u32 + 1));
    let start = walk.describe(&maps, by_number.start()?)?;
    Ok((walk.app(&maps)?.hot_reload(walk.reloader(&maps, watcher)), start))
}

fn outputs(options: &PlayOptions) -> impl Iterator<Item = &PathBuf> {
    options.record.iter().chain(&options.screenshot)
}
