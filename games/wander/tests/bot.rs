//! The bot's run through the drawn island, as a player would record and replay it.

use std::process::Command;

use jostle::{Phase, Playback, Replay};

#[test]
fn the_bot_wins_level_one_and_its_buttons_alone_win_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.replay");
    let mut wander = Command::new(env!("CARGO_BIN_EXE_wander"));
    wander.args(["--headless", "--bot", "--level", "1", "--record"]).arg(&path);
    let printed = String::from_utf8(wander.output().unwrap().stdout).unwrap();

    let replay = Replay::load(&path).unwrap();
    let report = Playback::new(&jostle_wander::app(), replay).unwrap().finish().unwrap();
    assert_eq!(report.status.phase, Phase::Won);
    assert_eq!(report.to_string(), printed.trim_end());
}
