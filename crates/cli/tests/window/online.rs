//! A match in a real window, against a headless bot.

use std::process::Stdio;

use jostle_relay::Relay;

use super::desktop::{Desktop, Process};
use super::{tick, x};

#[test]
#[ignore = "needs Xvfb"]
fn real_keys_play_a_match_that_goes_on_while_hidden_and_a_crash_keeps_the_seat() {
    let (desktop, relay) = (Desktop::new(), Relay::bind(([127, 0, 0, 1], 0).into()).unwrap());
    let play = format!("play zero-day --room ws://{}/room", relay.address());
    let _relay = relay.spawn();
    // The room waits for nobody, so that the window is sure of the first seat.
    std::fs::write(
        desktop.path("practice.txt"),
        format!("{}P...........Q\n", ".............\n".repeat(12)),
    )
    .unwrap();
    let window =
        desktop.open(&mut desktop.jostle(&format!("{play} --map practice.txt --players 1")));
    let start = x(&window.until("the match begin", |now| tick(now) > 0));
    let _bot =
        Process::start(desktop.jostle(&format!("{play} --headless --bot")).stdout(Stdio::null()));
    desktop.xdotool("keydown Right");
    window.until("the tank drive", |now| x(now) > start + 8.0);
    desktop.xdotool("keyup Right");

    let before = tick(&window.report());
    desktop.xdotool(&format!("windowunmap --sync {0} sleep 2 windowmap --sync {0}", window.id));
    window.focus();
    assert_eq!(window.until("the match go on", |now| tick(now) > before + 120)["state"], "playing");

    let crashed = window.report();
    drop(window);
    let window = desktop.open(&mut desktop.jostle(&play));
    let back = x(&window.until("the log played", |now| tick(now) > tick(&crashed)));
    desktop.xdotool("keydown Left");
    window.until("the same tank drive", |now| x(now) < back - 4.0);
    desktop.xdotool("keyup Left");
    assert!(!window.close().contains("watches"));
}
