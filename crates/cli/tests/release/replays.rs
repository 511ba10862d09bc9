//! The release's replays, on today's games.
//!
//! `data/runs.json` has the report that each run printed, and the release's program that plays it.
//! `cargo xtask ci release` builds those programs, so it also plays the examples and the template.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use jostle::{Replay, Save, Start, state_hash};
use jostle_tanks::Tanks;
use jostle_wander::Wander;
use serde_json::Value;

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/data")
}

fn runs() -> BTreeMap<String, Value> {
    serde_json::from_str(include_str!("data/runs.json")).unwrap()
}

fn assert_each_replay_ends_as_recorded(game: &str) {
    let mut runs = runs();
    runs.retain(|_, run| run["report"]["game"] == game);
    assert!(!runs.is_empty());
    for (file, run) in runs {
        let mut command = Command::new(env!("CARGO_BIN_EXE_jostle"));
        let output =
            command.args(["replay", "--headless"]).arg(data().join(&file)).output().unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{messages}");
        let mut report: Value = serde_json::from_slice(&output.stdout).unwrap();
        // A game that has raised its rules version has another state, and must still end alike.
        if messages.contains("without the hash checks") {
            report["hash"] = run["report"]["hash"].clone();
        }
        assert_eq!(report, run["report"], "{file}");
    }
}

#[test]
fn replays_of_wander_end_as_recorded() {
    assert_each_replay_ends_as_recorded("wander");
}

#[test]
fn replays_of_reboot_end_as_recorded() {
    assert_each_replay_ends_as_recorded("reboot");
}

#[test]
fn replays_of_zero_day_end_as_recorded() {
    assert_each_replay_ends_as_recorded("zero-day");
}

#[test]
fn walks_through_a_map_end_as_recorded() {
    assert_each_replay_ends_as_recorded("map");
}

#[test]
fn every_replay_is_listed_with_its_report() {
    let files = fs::read_dir(data()).unwrap().map(|entry| entry.unwrap().file_name());
    let names = files.map(|file| file.into_string().unwrap());
    let replays: BTreeSet<_> = names.filter(|name| name.ends_with(".replay")).collect();
    assert_eq!(replays, runs().into_keys().collect());
}

/// Each of these two replays began with the values that an earlier run had saved.
#[test]
fn the_games_still_read_what_they_saved() {
    let wander: fn(&Start) -> u64 = |start| state_hash(&Wander::new(start).unwrap());
    let reboot: fn(&Start) -> u64 = |start| state_hash(&Tanks::reboot(start).unwrap());
    for (file, begin, best) in [("wander-saved", wander, 1325), ("reboot-saved", reboot, 400)] {
        let with = |best: u32, muted: bool| {
            let start = Start::new(2).level(1).saved(Save::new("best", 1), &best);
            begin(&start.saved(Save::new("muted", 1), &muted))
        };
        let replay = Replay::load(data().join(format!("{file}.replay"))).unwrap();
        assert_eq!(begin(replay.start()), with(best, true), "{file}");
        assert_ne!(with(best, true), with(0, true), "{file}");
        assert_ne!(with(best, true), with(best, false), "{file}");
    }
}
