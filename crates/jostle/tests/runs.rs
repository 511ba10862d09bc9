//! Headless runs, and the replays that they leave.

use std::panic::{AssertUnwindSafe, catch_unwind};

use jostle::cli::PlayOptions;
use jostle::*;

/// Steps right by a random amount, wins at 1,000, panics on `b`, and fails on `x`.
#[derive(Clone, Hash)]
struct Race {
    x: i32,
    rng: Rng,
}

impl Game for Race {
    fn update(&mut self, tick: &mut Tick) -> Result {
        assert!(!tick.held(Button::B), "a bug in the game");
        if tick.held(Button::X) {
            World::new().add_wall(Wall::new(Rect::px(0, 0, -1, 1)))?;
        }
        if tick.held(Button::Right) {
            self.x += self.rng.range(1..4);
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.point(Vec2::px(self.x, 0), Color::WHITE);
    }

    fn status(&self) -> Status {
        Status::new(if self.x >= 1000 { Phase::Won } else { Phase::Playing }).score(self.x as u32)
    }

    fn bot(&self) -> Option<Input> {
        Some(Button::Right.into())
    }
}

fn named(name: &str) -> App {
    App::new(name, |start| Ok(Race { x: 0, rng: Rng::new(start.seed) })).version("1.0").levels(2)
}

fn app() -> App {
    named("race")
}

fn headless(keys: &str) -> PlayOptions {
    let mut options = PlayOptions::default();
    (options.headless, options.keys) = (true, Some(keys.parse().unwrap()));
    options
}

fn play(app: &App, replay: &str) -> Result<RunReport, RunError> {
    Playback::new(app, Replay::from_bytes(replay.as_bytes())?)?.finish()
}

/// `right:20 :5 right+a:15`, with seed 7.
const FORMAT_1: &str = include_str!("data/race-1.replay");

#[test]
fn a_headless_run_ends_with_its_keys_its_ticks_or_the_game() {
    let ticks = |keys, bot, ticks| {
        let mut options = headless(keys);
        (options.bot, options.ticks) = (bot, ticks);
        options.play(&app(), Start::new(0)).unwrap().tick
    };
    assert_eq!(ticks("", false, None), 0);
    assert_eq!(ticks("right:30 :5", false, None), 35);
    assert_eq!(ticks("right:30", false, Some(10)), 10);
    assert_eq!(ticks("right:30", false, Some(100)), 100);
    let to_win = ticks("right:4000000000", false, None);
    assert!((334..=1000).contains(&to_win));
    assert_eq!(ticks(":10", true, None), to_win + 10);
}

#[test]
fn a_level_or_a_map_that_the_game_lacks_is_a_wrong_call() {
    for start in [Start::new(0).level(0), Start::new(0).level(3), Start::new(0).map("a.txt", "")] {
        assert!(matches!(headless("").play(&app(), start), Err(RunError::Usage(_))));
    }
}

#[test]
fn a_recording_plays_back_to_the_same_report() {
    let (report, replay) = record(&app());
    assert_eq!(play(&app(), &replay).unwrap(), report);
    assert_eq!(play(&app(), FORMAT_1).unwrap(), report, "format 1 still opens");
}

#[test]
fn a_replay_stops_at_the_first_tick_that_differs() {
    let altered = FORMAT_1.replace("[[20,8],[5]", "[[19,8],[6]");
    let message = play(&app(), &altered).unwrap_err().to_string();
    assert!(message.contains("at tick 20"), "{message}");
    let message = play(&app().version("2.0"), &altered).unwrap_err().to_string();
    assert!(message.contains("version `1.0` recorded it, and this is `2.0`"), "{message}");
}

/// The race after a patch, which has added a field to the state and runs two steps a tick.
#[derive(Clone, Hash)]
struct Patched {
    race: Race,
    steps: u32,
}

impl Game for Patched {
    fn update(&mut self, tick: &mut Tick) -> Result {
        (0..self.steps).try_for_each(|_| self.race.update(tick))
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        self.race.status()
    }
}

fn patched() -> App {
    let new = |start: &Start| {
        let race = Race { x: 0, rng: Rng::new(start.seed) };
        Ok(Patched { race, steps: if start.recorded_before(2) { 1 } else { 2 } })
    };
    App::new("race", new).rules_version(2)
}

/// Runs the keys of `FORMAT_1`, and gives the report and the replay.
fn record(app: &App) -> (RunReport, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut options = headless("right:20 :5 right+a:15");
    let path = options.record.insert(folder.path().join("run.replay")).clone();
    let report = options.play(app, Start::new(7)).unwrap();
    (report, std::fs::read_to_string(path).unwrap())
}

fn open(replay: &str) -> Replay {
    Replay::from_bytes(replay.as_bytes()).unwrap()
}

#[test]
fn a_replay_of_older_rules_ends_as_it_did_without_the_checks() {
    let then = play(&app(), FORMAT_1).unwrap();
    for app in [patched(), patched().rules_version(3)] {
        let mut playback = Playback::new(&app, open(FORMAT_1)).unwrap();
        assert!(!playback.is_checked());
        let now = playback.finish().unwrap();
        assert_eq!((now.tick, &now.status), (then.tick, &then.status));
        assert_ne!(now.hash, then.hash);
    }
}

#[test]
fn a_live_run_has_the_new_rules_and_its_replay_is_checked() {
    let (report, replay) = record(&patched());
    assert!(report.status.score > play(&app(), FORMAT_1).unwrap().status.score);
    assert!(Playback::new(&patched(), open(&replay)).unwrap().is_checked());
    assert_eq!(play(&patched(), &replay).unwrap(), report);
    assert!(play(&patched(), &replay.replace("[[20,8],[5]", "[[19,8],[6]")).is_err());
    assert_eq!(play(&patched().rules_version(3), &replay).unwrap().status, report.status);
}

#[test]
fn a_game_that_never_raised_its_rules_version_writes_the_same_file_as_ever() {
    for app in [app(), app().rules_version(1), app().rules_version(0)] {
        assert_eq!(record(&app).1, FORMAT_1);
    }
}

#[test]
fn a_replay_of_newer_or_impossible_rules_says_so() {
    let (_, replay) = record(&patched());
    let message = play(&app(), &replay).unwrap_err().to_string();
    assert!(message.contains("version 2 of the rules, and this game has 1: update"), "{message}");
    for bad in ["0", "-1", "1.5", "4294967296", r#""two""#] {
        let bad = replay.replace(r#""rules_version":2"#, &format!(r#""rules_version":{bad}"#));
        let message = play(&patched(), &bad).unwrap_err().to_string();
        assert!(message.contains("damaged") && message.contains("column"), "{message}");
    }
}

#[test]
fn an_unchecked_playback_runs_every_input_but_only_on_its_own_game() {
    let altered = open(&FORMAT_1.replace("[[20,8],[5]", "[[10,8],[15]"));
    let mut playback = Playback::unchecked(&app(), altered.clone()).unwrap();
    assert!(!playback.is_checked());
    let live = headless("right:10 :15 right+a:15").play(&app(), Start::new(7)).unwrap();
    assert_eq!(playback.finish().unwrap(), live);
    assert!(Playback::unchecked(&named("golf"), altered).is_err());
}

#[test]
fn a_replay_that_does_not_fit_says_why() {
    let says = |app: App, replay: &str, cause: &str| {
        let message = play(&app, replay).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    };
    says(named("golf"), FORMAT_1, "of the game `race`, not of `golf`");
    says(app(), r#"{"jostle_replay": 3, "inputs": "in a new way"}"#, "has format 3");
    says(app(), "{}", "not a replay");
    says(app(), &FORMAT_1.replace("[5]", "[2000000000]"), "`inputs[1]` is out of range");
    says(app(), &FORMAT_1.replace("[5]", "[-5]"), "`inputs[1]` is out of range");
    says(app(), &FORMAT_1.replace(",[5]", ""), "35 ticks and 41 checks");
}

#[test]
fn no_cut_or_changed_byte_gives_another_run_or_a_panic() {
    let whole = play(&app(), FORMAT_1).unwrap();
    for at in 0..FORMAT_1.trim_end().len() {
        assert!(play(&app(), &FORMAT_1[..at]).is_err());
        for sign in ["0", "9", "x", ",", "\""] {
            let changed = [&FORMAT_1[..at], sign, &FORMAT_1[at + 1..]].concat();
            assert!(play(&app(), &changed).map_or(true, |report| report == whole), "{changed}");
        }
    }
}

#[test]
fn a_panic_saves_the_replay_that_leads_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = headless("right:3 b:1 right:9");
    let path = options.record.insert(folder.path().join("crash.replay")).clone();
    assert!(catch_unwind(AssertUnwindSafe(|| options.play(&app(), Start::new(0)))).is_err());

    let mut playback = Playback::new(&app(), Replay::load(path).unwrap()).unwrap();
    (0..3).for_each(|_| assert!(playback.step().unwrap()));
    assert!(catch_unwind(AssertUnwindSafe(|| playback.step())).is_err());
}

#[test]
fn an_error_names_its_tick_and_line_and_saves_the_replay_that_leads_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = headless("right:3 x:1 right:9");
    let path = options.record.insert(folder.path().join("error.replay")).clone();
    let message = options.play(&app(), Start::new(0)).unwrap_err().to_string();
    assert!(message.starts_with("at tick 4: ") && message.contains(file!()), "{message}");

    let replay = std::fs::read_to_string(path).unwrap();
    assert_eq!(play(&app(), &replay).unwrap_err().to_string(), message);
}

/// Keeps the pointer's place in the world, and wins when that is the point that its camera follows.
#[derive(Clone, Hash)]
struct Pointing(Vec2);

impl Game for Pointing {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.0 = tick.pointer_in(&Camera::new(Rect::px(500, 300, 0, 0)));
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status::new(if self.0 == Vec2::px(500, 300) { Phase::Won } else { Phase::Playing })
    }
}

#[test]
fn the_pointers_place_in_the_world_follows_the_camera_and_the_screens_size() {
    let place = |mut run: Run<Pointing>| run.keys("@50,30:1").map(|()| run.game.0).unwrap();
    let run = Run::new(Pointing(Vec2::ZERO));
    assert_eq!(place(run.clone()), Vec2::px(390, 240));
    assert_eq!(place(run.size(100, 60)), Vec2::px(500, 300));

    let app = App::new("pointing", |_| Ok(Pointing(Vec2::ZERO))).size(100, 60);
    let folder = tempfile::tempdir().unwrap();
    let mut options = headless("@50,30:1");
    options.record = Some(folder.path().join("a.replay"));
    assert_eq!(options.play(&app, Start::new(0)).unwrap().status.phase, Phase::Won);
    let replay = std::fs::read_to_string(folder.path().join("a.replay")).unwrap();
    assert_eq!(play(&app, &replay).unwrap().status.phase, Phase::Won);
}
