//! All that a game can read can be written as keys, and is in its replay.

#[path = "games/controls.rs"]
#[allow(dead_code, reason = "its `main` is for the tests of the shells")]
mod controls;

use jostle::cli::PlayOptions;
use jostle::*;
use serde_json::{Value, json};

const EVERYTHING: &str = "start:1 :1 type='Ça':1 compose='にほ':2 type='日本x'+type=Backspace:1 \
    type=Enter:1 select:1 :1 a:1 press=F:1 a:1 press=gamepad_rt:1 b:1 \
    wheel=-1,3+middle_click+@5,6:2 interrupt+mute+full_screen:1 p3_gamepad+p4_gamepad:0 \
    stick=127,0+p2_left+p3_right+p4_stick=-64,0+aim=0,-127:10";
/// A recording of `EVERYTHING`, which is never made again.
const FORMAT_2: &[u8] = include_bytes!("data/controls-2.replay");

fn play(replay: &[u8]) -> Result<RunReport, RunError> {
    Playback::new(&controls::app(), Replay::from_bytes(replay)?)?.finish()
}

#[test]
fn keys_give_every_kind_of_input_and_the_replay_holds_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = PlayOptions::default();
    (options.headless, options.keys) = (true, Some(EVERYTHING.parse().unwrap()));
    let path = options.record.insert(folder.path().join("run.replay")).clone();
    let report = options.play(&controls::app(), Start::new(0)).unwrap();

    let seen: Value = serde_json::from_str(&report.to_string()).unwrap();
    let expected = json!({
        "c0": 'Ç' as u32, "c1": 'a' as u32, "c2": '日' as u32, "c3": '本' as u32, "c4": null,
        "x1": 10, "x2": -10, "x3": 10, "x4": -5, "aim_y": -100, "players": 4,
        "wheel_x": -1, "wheel_y": 3, "middle_clicks": 1, "interruptions": 1, "muted": 1, "full": 1,
        "screen": 0, "waits": 0,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&seen[key], value, "{key}");
    }
    assert_eq!(play(&std::fs::read(path).unwrap()).unwrap(), report);
    assert_eq!(play(FORMAT_2).unwrap(), report, "format 2 still opens");
}

#[test]
fn a_changed_byte_of_format_2_never_panics_and_what_opens_is_written_back_whole() {
    let mut opened = 0;
    for at in 0..FORMAT_2.len() {
        for sign in *b"09-,x" {
            let mut changed = FORMAT_2.to_vec();
            changed[at] = sign;
            let Ok(replay) = Replay::from_bytes(&changed) else { continue };
            assert_eq!(Replay::from_bytes(&replay.to_bytes()).as_ref(), Ok(&replay));
            _ = Playback::unchecked(&controls::app(), replay).map(|mut it| it.finish());
            opened += 1;
        }
    }
    assert!(opened > 500, "{opened}");
}

#[test]
fn an_input_survives_saving() {
    for input in Replay::from_bytes(FORMAT_2).unwrap().inputs() {
        let text = serde_json::to_string(input).unwrap();
        assert_eq!(&serde_json::from_str::<Input>(&text).unwrap(), input);
    }
}
