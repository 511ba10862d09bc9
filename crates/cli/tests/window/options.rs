//! What a game asks of its window: an icon, the full screen, no cursor, and keys of its own.

use serde_json::Value;

use crate::desktop::{Desktop, Process, Window, eventually, report_of};

fn xprop(desktop: &Desktop, args: &str) -> String {
    let output = desktop.command("xprop", args).output().expect("these tests need xprop");
    String::from_utf8(output.stdout).unwrap()
}

/// Plays a replay of the game, and gives its end and its messages.
fn play_back(desktop: &Desktop, file: &str) -> (Value, String) {
    report_of(desktop.options("--headless --replay").arg(file))
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_has_the_games_icon() {
    let desktop = Desktop::new();
    let window = desktop.open(&mut desktop.options(""));
    let icon = xprop(&desktop, &format!("-id {} -len 4096 -notype 32c _NET_WM_ICON", window.id));
    let numbers = icon.split(['=', ',']).skip(1).map(|number| number.trim().parse().unwrap());
    let size_and_first_row = [&[256, 256][..], &[0xffff_0000; 128], &[0xff00_00ff; 128]].concat();
    assert_eq!(numbers.take(258).collect::<Vec<u32>>(), size_and_first_row);
    window.close_with("v");
}

#[test]
#[ignore = "needs Xvfb"]
fn escape_presses_a_button_and_f12_saves_nothing() {
    let desktop = Desktop::new();
    let window = desktop.open(&mut desktop.options("--record run.replay"));
    desktop.xdotool("key Escape F12");
    // Keys are handled in order, so F12 has had its turn once F9 has.
    window.ask_for("F9", "replay");
    assert!(!desktop.path("options-1.png").exists());
    window.close_with("v");
    assert_eq!(play_back(&desktop, "run.replay").0["starts"], 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_damaged_sound_is_named_once_in_a_window_in_a_replay_and_headless() {
    let desktop = Desktop::new();
    let window = desktop.open(&mut desktop.options("--record run.replay --keys down:5"));
    // Keys count only once the script has ended.
    eventually("the script's end", || {
        let replay = jostle::Replay::from_bytes(&window.ask_for("F9", "replay")).unwrap();
        (replay.inputs().len() > 5).then_some(())
    });
    let in_window = window.close_with("v");
    let headless = desktop.options("--headless --keys down:5").output().unwrap().stderr;
    for messages in
        [in_window, play_back(&desktop, "run.replay").1, String::from_utf8(headless).unwrap()]
    {
        assert_eq!(
            messages.matches("options.rs:9:24: it is not a WAV file").count(),
            1,
            "{messages}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_game_hides_the_cursor_and_shows_it_again() {
    let desktop = Desktop::new();
    let window = desktop.open(&mut desktop.options(""));
    desktop.xdotool(&format!("mousemove --window {} 100 100", window.id));
    // Xvfb draws the cursor into its screen, and the game fills its frame with one colour.
    let shows_cursor = || {
        let around = desktop.screen().crop(80, 80, 60, 60);
        let colors = around.pixels();
        (colors[0] == jostle::Color::hex(0x204060))
            .then(|| colors.iter().any(|it| *it != colors[0]))
    };
    // It may take the cursor away while a frame is drawn, so one look is not enough.
    let is_ever_seen = || {
        let looks = (0..10).map(|_| shows_cursor()).collect::<Option<Vec<bool>>>()?;
        Some(looks.contains(&true))
    };
    for shown in [false, true, false] {
        desktop.xdotool("key x");
        eventually("the cursor come or go", || (is_ever_seen()? == shown).then_some(()));
    }
    window.close_with("v");
}

#[test]
#[ignore = "needs Xvfb and Openbox"]
fn the_game_and_f11_work_one_full_screen_which_the_next_run_remembers() {
    let desktop = Desktop::new();
    let _manager = Process::start(&mut desktop.command("openbox", ""));
    let is_managed = || xprop(&desktop, "-root _NET_SUPPORTING_WM_CHECK").contains("window id");
    eventually("the window manager", || is_managed().then_some(()));
    let until_full = |window: &Window, full: bool| {
        let geometry = || desktop.xdotool(&format!("getwindowgeometry {}", window.id));
        eventually("the window's size", || (geometry().contains("1024x768") == full).then_some(()));
    };

    let window = desktop.open(&mut desktop.options("--record run.replay"));
    for (key, full) in [("z", true), ("F11", false), ("z", true), ("z", false), ("F11", true)] {
        desktop.xdotool(&format!("key {key}"));
        until_full(&window, full);
    }
    window.close_with("v");
    assert_eq!(play_back(&desktop, "run.replay").0["full"], 1);

    let window = desktop.open(&mut desktop.options(""));
    until_full(&window, true);
    desktop.xdotool("key z");
    until_full(&window, false);
    window.close_with("v");
}
