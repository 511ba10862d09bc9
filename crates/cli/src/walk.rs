//! A walk through a map, as a game. Its replay names the map's files, and does not hold them.

use std::path::{Path, PathBuf};

use jostle::cli::LevelChoice;
use jostle::{App, MapWatcher, Movement, Start, Vec2, state_hash};
use jostle_wander::Walker;

use crate::failure::{Failure, Outcome};
use crate::map_args::{MapFiles, Maps};
use crate::output::warn;
use crate::values;

/// What a walk is called in reports and replays.
pub(crate) const NAME: &str = "map";
/// Raise it with each change to the walker's rules or state, so that older replays still play.
const RULES_VERSION: u32 = 2;
/// The version of the rules that a new walk reads its map by. A replay that notes none had 1.
pub(crate) const MAP_RULES_VERSION: u32 = 2;

pub(crate) struct Walk {
    pub(crate) map: PathBuf,
    pub(crate) files: MapFiles,
    pub(crate) at: Option<Vec2>,
    pub(crate) hero: Option<Movement>,
    pub(crate) map_rules_version: u32,
}

impl Walk {
    /// Reads the map or the world, and passes on its warnings.
    pub(crate) fn read(&self, level: Option<&LevelChoice>) -> Outcome<(Maps, MapWatcher)> {
        let options = self.files.options(level).rules_version(self.map_rules_version);
        let mut watcher = MapWatcher::new(&self.map, options);
        let maps = Maps::read(&mut watcher, self.files.world)?;
        maps.warn(&self.map);
        Ok((maps, watcher))
    }

    /// What brings the walker up to date when one of the files of `maps` is saved.
    pub(crate) fn reloader(
        self,
        maps: &Maps,
        mut watcher: MapWatcher,
    ) -> impl FnMut(&mut Walker) -> Option<jostle::Result> + use<> {
        let is_world = matches!(maps, Maps::World(_));
        move |walker| {
            let maps = match is_world {
                true => watcher.poll_world()?.map(Maps::World),
                false => watcher.poll()?.map(Maps::One),
            };
            let reloaded = match maps.inspect(|maps| maps.warn(&self.map)) {
                Ok(Maps::One(map)) => walker.reload(&map),
                Ok(Maps::World(world)) => walker.reload_world(&world),
                Err(error) => Err(error.into()),
            };
            Some(
                reloaded
                    .inspect_err(|error| warn(format_args!("{error}; the last good map stays"))),
            )
        }
    }

    pub(crate) fn app(&self, maps: &Maps) -> Outcome<App> {
        let (map, hero) = (maps.start(), self.hero.unwrap_or(Movement::Walk));
        let walker = match maps {
            Maps::One(map) => Walker::new(map, self.at, hero),
            Maps::World(world) => Walker::in_world(world, self.at, hero),
        };
        let walker = walker.map_err(|cause| match self.at {
            Some(_) => Failure::usage(format_args!("--at {cause}")),
            None => Failure::in_file(&self.map, cause),
        })?;
        let [width, height] = Walker::screen_size(map);
        let title = self.map.file_name().unwrap_or_default().to_string_lossy();
        let begin =
            move |start: &Start| Ok(walker.clone().skip_stuck_heroes(!start.recorded_before(2)));
        let app = App::new(NAME, begin).levels(map.levels().len() as u32);
        let app = app.version(env!("CARGO_PKG_VERSION")).rules_version(RULES_VERSION);
        Ok(app.title(title).size(width, height))
    }

    /// Notes in `start` all that [`resume`](Self::resume) needs.
    pub(crate) fn describe(&self, maps: &Maps, mut start: Start) -> Outcome<Start> {
        let MapFiles { tileset, rules, world } = &self.files;
        let files =
            [("map", Some(&self.map)), ("tileset", tileset.as_ref()), ("rules", rules.as_ref())];
        let mut note = |key: &str, value: String| start.options.insert(key.to_owned(), value);
        for (key, path) in files.into_iter().filter_map(|(key, path)| Some((key, path?))) {
            note(key, std::path::absolute(path)?.display().to_string());
        }
        self.at.map(|at| note("at", format!("{},{}", at.x, at.y)));
        self.hero.map(|hero| note("as", hero.name().to_owned()));
        world.then(|| note("world", "true".to_owned()));
        note("map_rules_version", self.map_rules_version.to_string());
        note("fingerprint", fingerprint(maps));
        Ok(start)
    }

    /// The walk that the replay at `replay` began with. A map that has changed since is refused,
    /// unless `unchecked` is set.
    pub(crate) fn resume(start: &Start, replay: &Path, unchecked: bool) -> Outcome<App> {
        let damaged =
            |cause: String| Failure::in_file(replay, format_args!("a damaged replay: {cause}"));
        let option = |key: &str| start.options.get(key).map(String::as_str);
        let file = |key| option(key).map(|path| find(Path::new(path), replay));
        let walk = Self {
            map: file("map").ok_or_else(|| damaged("it names no map".to_owned()))?,
            files: MapFiles {
                tileset: file("tileset"),
                rules: file("rules"),
                world: option("world").is_some(),
            },
            at: option("at").map(values::place).transpose().map_err(damaged)?,
            hero: option("as").map(values::hero).transpose().map_err(damaged)?,
            map_rules_version: (option("map_rules_version").map_or(Ok(1), str::parse))
                .map_err(|_| damaged("its map's rules version is no number".to_owned()))?,
        };
        let (maps, _) = walk.read(start.level.map(LevelChoice::Number).as_ref())?;
        if !unchecked && option("fingerprint") != Some(&fingerprint(&maps)) {
            let cause =
                format!("the map {} has changed since this was recorded", walk.map.display());
            return Err(Failure::in_file(replay, cause));
        }
        walk.app(&maps).map_err(|_| damaged("its hero does not fit the map".to_owned()))
    }
}

fn fingerprint(maps: &Maps) -> String {
    let hash = match maps {
        Maps::One(map) => state_hash(map),
        Maps::World(world) => state_hash(world),
    };
    format!("{hash:016x}")
}

/// A file where it was recorded. Or, if that is gone, under as much of its path as leads to it
/// from the replay's folder: the two may have been moved or sent together.
fn find(recorded: &Path, replay: &Path) -> PathBuf {
    let text = recorded.to_string_lossy();
    let folder = replay.parent().unwrap_or(Path::new(""));
    let tails = text.match_indices(['/', '\\']).map(|(at, _)| text[at + 1..].replace('\\', "/"));
    let mut places = [recorded.to_owned()].into_iter().chain(tails.map(|tail| folder.join(tail)));
    places.find(|place| place.exists()).unwrap_or_else(|| recorded.to_owned())
}
