//! Slots on the disk, from one window to the next.

use std::fs;

use serde_json::Value;

use crate::desktop::Desktop;

/// Plays these keys in a window, and gives how its replay ends when it is played headless.
fn play(desktop: &Desktop, keys: &str) -> Value {
    let mut game = desktop.example("slots", "--record run.replay --ticks 90 --keys");
    let messages = desktop.open(game.arg(format!(":30 {keys}"))).until_it_ends();
    let output = desktop.example("slots", "--headless --replay run.replay").output().unwrap();
    assert!(output.status.success(), "{messages}{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_slot_is_loaded_in_the_next_window_and_a_damaged_one_is_reported_and_kept() {
    let desktop = Desktop::new();
    let (folder, file) = (desktop.path("data/jostle/dig"), "slot-1-dig.json");
    let saved = play(&desktop, "right:9 y:1 a:1");
    let loaded = play(&desktop, "down:10 b:1");
    assert_eq!((&loaded["hash"], &loaded["slots"]), (&saved["hash"], &1.into()));

    let half = &fs::read(folder.join(file)).unwrap()[..999];
    fs::write(folder.join(file), half).unwrap();
    let deleted = play(&desktop, "b:1 x:1");
    assert_eq!((&deleted["failed"], &deleted["slots"]), (&1.into(), &0.into()));
    let mut files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    assert!(!folder.join(file).exists() && files.any(|path| fs::read(path).unwrap() == half));
}
