//! The example `quest`, with real keys.

use std::fs;

use crate::desktop::{Desktop, Window, eventually};

#[test]
#[ignore = "needs Xvfb"]
fn a_game_with_a_typed_name_is_saved_and_goes_on_in_the_next_window() {
    let desktop = Desktop::new();
    let window = desktop.open(&mut desktop.example("quest", ""));
    // The game gets some ticks after each key, to open the next screen.
    let press = |window: &Window, keys: &str| {
        for key in keys.split(' ') {
            desktop.xdotool(&format!("key {key}"));
            let pressed = crate::tick(&window.report());
            window.until(key, |now| crate::tick(now) > pressed + 2);
        }
    };
    press(&window, "z M z Return");
    desktop.xdotool("keydown Right");
    window.until("the wood", |now| now["level"] == 2);
    desktop.xdotool("keyup Right");
    press(&window, "Escape Down z Right z");
    let slot = desktop.path("data/jostle/quest/slot-1-quest.json");
    assert!(eventually("the save", || fs::read_to_string(&slot).ok()).contains(r#""Mz""#));
    let saved = window.report()["player"].clone();
    drop(window);

    let window = desktop.open(&mut desktop.example("quest", ""));
    press(&window, "Down z z");
    assert_eq!(window.until("the wood again", |now| now["level"] == 2)["player"], saved);
}
