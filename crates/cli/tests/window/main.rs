//! `jostle` in a real window, with real key presses and a real sound server.
//!
//! They need Xvfb, Openbox, PulseAudio, Weston and Wine, so `cargo xtask ci window wine` runs them.

#![cfg(all(target_os = "linux", feature = "desktop"))]

mod desktop;
mod input;
mod online;
mod options;
mod platforms;
mod quest;
mod slots;
mod sound;

use std::fs;
use std::process::Command;

use jostle::{Color, Image};
use serde_json::Value;

use self::desktop::{Desktop, eventually};

const ISLAND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/wander/assets/island.json");

fn on_the_island(desktop: &Desktop, args: &str) -> Command {
    let mut command = desktop.jostle(&format!("play {args}"));
    command.arg(ISLAND);
    command
}

fn x(report: &Value) -> f64 {
    report["player"]["box"][0].as_f64().unwrap()
}

fn tick(report: &Value) -> u64 {
    report["tick"].as_u64().unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn real_keys_move_the_hero_and_the_recording_holds_the_run() {
    let desktop = Desktop::new();
    let window = desktop.open(&mut on_the_island(&desktop, "--record run.replay"));
    let start = x(&window.report());
    desktop.xdotool("key Left");
    let tapped = x(&window.until("a tap move the hero", |now| x(now) < start));
    desktop.xdotool("keydown d");
    window.until("the hero walk", |now| x(now) > tapped + 8.0);
    desktop.xdotool("keyup d");
    window.close();
    assert!(x(&desktop.play_back("run.replay")) > tapped + 8.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn both_renderers_scale_the_frame_by_a_whole_number_between_bars() {
    for renderer in ["gl", "software"] {
        let desktop = Desktop::new();
        let window = desktop.open(on_the_island(&desktop, "").env("JOSTLE_RENDERER", renderer));
        desktop.xdotool(&format!("windowsize {0} 1000 700 windowmove {0} 0 0 key F2", window.id));
        window.until_it_fills([1000, 700]);
        window.close();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_debug_keys_show_step_and_rewind() {
    let desktop = Desktop::new();
    let window = desktop.open(&mut on_the_island(&desktop, ""));
    let start = x(&window.report());
    desktop.xdotool("keydown Right");
    window.until("the hero walk", |now| x(now) > start + 8.0);
    desktop.xdotool("keyup Right key F2");

    let (frozen, plain) = (tick(&window.report()), window.screenshot());
    desktop.xdotool("key F1");
    assert!(window.screenshot() != plain, "F1 shows hitboxes");
    desktop.xdotool("key F3");
    window.until("one step", |now| tick(now) == frozen + 1);
    desktop.xdotool("keydown F4");
    assert_eq!(x(&window.until("the start", |now| tick(now) == 0)), start);
    desktop.xdotool("keyup F4");
    window.close();
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_focus_pauses_and_releases_the_keys() {
    let desktop = Desktop::new();
    let window = desktop.open(&mut on_the_island(&desktop, "--record run.replay"));
    let start = x(&window.report());
    desktop.xdotool("keydown Right");
    window.until("the hero walk", |now| x(now) > start);
    let root = desktop.xdotool("search --maxdepth 0 --name ^");
    desktop.xdotool(&format!("mousemove 1023 767 windowfocus --sync {root} sleep 1 keyup Right"));
    window.focus();
    let back = tick(&window.report());
    window.until("more ticks", |now| tick(now) > back + 5);
    window.close();

    let replay = jostle::Replay::load(desktop.path("run.replay")).unwrap();
    let after: Vec<_> = replay.inputs().iter().skip_while(|input| !input.interrupted).collect();
    assert!(
        after.len() > 5 && after.iter().all(|input| input.pads[0].buttons == jostle::Buttons::NONE)
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_damaged_save_is_set_aside() {
    let desktop = Desktop::new();
    let folder = desktop.path("data/jostle/wander");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("saved.json"), "{cut of").unwrap();
    let messages = desktop.open(&mut desktop.jostle("play wander")).close();
    let copy = messages.split_once("kept as ").unwrap().1.lines().next().unwrap();
    assert_eq!(fs::read_to_string(copy).unwrap(), "{cut of");
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_sound_server_and_no_data_folder_the_game_still_runs() {
    let desktop = Desktop::new();
    fs::write(desktop.path("data"), "a file in the folder's place").unwrap();
    let window = desktop.open(&mut desktop.jostle("play wander"));
    window.until("a second of play", |now| tick(now) > 60);
    assert_eq!(window.close().matches("nothing will be saved").count(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn saving_a_map_updates_the_window_and_a_broken_one_shows_its_error() {
    const ROOM: &str = "tileswide 2\ntileshigh 1\ntilewidth 16\ntileheight 16\nlayer 0\n0,0,\n";
    let desktop = Desktop::new();
    let save = |name: &str, bytes: &[u8]| fs::write(desktop.path(name), bytes).unwrap();
    let paint = |color| save("room.png", &jostle::write_png(&Image::filled(16, 16, color)));
    let shows = |color| desktop.screen().pixels().contains(&color);
    let [green, blue, alarm] = [0x10F020, 0x1020F0, 0x901828].map(Color::hex);
    save("room.txt", ROOM.as_bytes());
    paint(green);
    let window = desktop.open(&mut desktop.jostle("play room.txt --at 19,2"));
    let place = window.report()["player"].clone();

    paint(blue);
    eventually("the new tileset", || (shows(blue) && !shows(green)).then_some(()));
    save("room.txt", &ROOM.as_bytes()[..30]);
    eventually("the error over the last good map", || (shows(alarm) && shows(blue)).then_some(()));
    save("room.txt", ROOM.as_bytes());
    eventually("the error go", || (!shows(alarm)).then_some(()));
    assert_eq!(window.report()["player"], place);
    window.close();
}

#[test]
#[ignore = "needs Xvfb"]
fn saving_any_map_of_a_world_updates_the_window_and_keeps_the_hero_there() {
    let desktop = Desktop::new();
    let save = |name: &str, text: &str| fs::write(desktop.path(name), text).unwrap();
    let paint = |name, color: u32| {
        let size = "width='4' height='2' tilewidth='16' tileheight='16'";
        save(name, &format!("<map {size} backgroundcolor='#{color:06x}'/>"));
    };
    let shows = |color| desktop.screen().pixels().contains(&Color::hex(color));
    save("a.world", r#"{"maps": [{"fileName": "hall.tmx"}, {"fileName": "yard.tmx", "x": 64}]}"#);
    paint("hall.tmx", 0x10F020);
    paint("yard.tmx", 0x1020F0);
    let window = desktop.open(&mut desktop.jostle("play a.world"));
    desktop.xdotool("keydown Right");
    let before = window.until("the yard's far end", |now| now["level"] == 2 && x(now) == 54.0);
    desktop.xdotool("keyup Right");

    for (name, old, new) in [("yard.tmx", 0x1020F0, 0x10F0F0), ("hall.tmx", 0x10F020, 0xF0F020)] {
        paint(name, new);
        eventually(name, || (shows(new) && !shows(old)).then_some(()));
    }
    let after = window.report();
    assert_eq!((&after["level"], &after["player"]), (&before["level"], &before["player"]));
    window.close();
}
