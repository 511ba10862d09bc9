//! Typed text, rebinding and the wheel, with the keys and the mouse of a real X server.

use serde_json::Value;

use crate::desktop::{Desktop, Window};

fn open<'a>(desktop: &'a Desktop) -> Window<'a> {
    let mut game = desktop.example("controls", "");
    // Dead keys are composed by the rules of the locale.
    desktop.open(game.env("LC_ALL", "C.UTF-8").env_remove("XMODIFIERS"))
}

fn name(report: &Value) -> String {
    let letter = |at| char::from_u32(report[format!("c{at}")].as_u64()? as u32);
    (0..).map_while(letter).collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_french_keyboard_types_with_dead_keys_and_presses_no_button() {
    let desktop = Desktop::new();
    assert!(desktop.command("setxkbmap", "fr").status().expect("this needs setxkbmap").success());
    let window = open(&desktop);
    desktop.xdotool("key Return");
    window.until("the name entry", |now| now["screen"] == 1);
    // By position, `w` is the button `a`, `v` quits, and the comma is the engine's M.
    desktop.xdotool(
        "key M dead_circumflex e w v comma x BackSpace ctrl+v space EuroSign Home ccedilla",
    );
    desktop.xdotool("key Escape");
    let report = window.until("the game again", |now| now["screen"] == 0);
    assert_eq!(name(&report), "çMêwv, €");
    assert_eq!([&report["taps"], &report["muted"]], [0, 0]);
    desktop.xdotool("key w");
    window.until("a tap", |now| now["taps"] == 1);
    window.close();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_held_key_repeats_in_a_text_field_unless_it_opened_the_field() {
    let desktop = Desktop::new();
    let window = open(&desktop);
    // X repeats a key after 660 ms. Any other key would end that, so the game is not asked meanwhile.
    desktop.xdotool("keydown Return sleep 1.5 keyup Return keydown a sleep 1.5 keyup a");
    let report = window.until("the tenth letter", |now| now["c9"] == 'a' as i64);
    assert_eq!(report["screen"], 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_rebound_key_works_in_the_next_run_and_the_old_one_does_not() {
    let desktop = Desktop::new();
    let window = open(&desktop);
    desktop.xdotool("key Tab");
    window.until("the screen that rebinds", |now| now["screen"] == 2);
    desktop.xdotool("key Return");
    window.until("the wait for a key", |now| now["waits"] == 1);
    desktop.xdotool("key m");
    assert_eq!(window.until("the wait end", |now| now["waits"] == 0)["muted"], 0);
    window.close();

    let window = open(&desktop);
    desktop.xdotool("key z space m Tab");
    let report = window.until("the screen that rebinds", |now| now["screen"] == 2);
    assert_eq!([&report["taps"], &report["muted"]], [1, 0]);
    window.close();
}

#[test]
#[ignore = "needs Xvfb"]
fn the_wheel_turns_each_way_and_clicks() {
    let desktop = Desktop::new();
    let window = open(&desktop);
    desktop.xdotool(&format!("mousemove --window {} 100 100", window.id));
    // X has buttons 4 to 7 for up, down, left and right. winit takes a notch from the press of such
    // a made-up button and one from its release, though only one from a real wheel.
    desktop.xdotool("click 5 click 5 click 4 click 6 click 2");
    let report = window.until("a middle click", |now| now["middle_clicks"] == 1);
    assert_eq!([&report["wheel_x"], &report["wheel_y"]], [-2, 2]);
    window.close();
}
