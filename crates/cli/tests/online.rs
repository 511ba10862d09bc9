//! Online play between programs, through real sockets on loopback.

mod folder;

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use folder::Folder;
use jostle_relay::{Relay, Running};
use serde_json::Value;

/// A relay, the address of a room on it, and its log.
fn relay() -> (Running, String, Receiver<String>) {
    let (relay, (lines, log)) = (Relay::bind(([127, 0, 0, 1], 0).into()).unwrap(), mpsc::channel());
    let room = format!("ws://{}/room", relay.address());
    (relay.log(move |line| _ = lines.send(line.to_owned())).spawn(), room, log)
}

/// Plays a match, with one program for each set of flags. The first makes the room.
fn play_together(folder: &Folder, command: &str, flags: &[&str]) -> Vec<Value> {
    let (_relay, room, log) = relay();
    let play = |flags| folder.json(&format!("{command} --room {room} {flags}"));
    thread::scope(|scope| {
        let mut programs = vec![scope.spawn(|| play(flags[0]))];
        while !log.recv_timeout(Duration::from_secs(60)).unwrap().contains("room") {}
        programs.extend(flags[1..].iter().map(|flags| scope.spawn(|| play(flags))));
        programs.into_iter().map(|it| it.join().unwrap()).collect()
    })
}

#[test]
fn two_bots_and_a_watcher_end_on_one_hash_which_the_record_replays_to() {
    let (folder, flags) = (Folder::new(), ["--watch", "--bot --record a.replay", "--bot"]);
    let ends = play_together(&folder, "play zero-day --players 2 --ticks 330", &flags);
    let alone = folder.json("replay a.replay");
    assert_eq!((&alone["tick"], &alone["state"]), (&330.into(), &"playing".into()));
    assert!(ends.iter().all(|end| end["hash"] == alone["hash"] && end["rollbacks"].is_u64()));
    let mut seats: Vec<_> = ends.iter().map(|end| end["seat"].as_u64()).collect();
    seats[1..].sort();
    assert_eq!(seats, [None, Some(1), Some(2)]);
}

#[test]
fn a_host_prints_the_command_that_a_friend_joins_with() {
    let flags = "--headless --ticks 150 --keys right:40";
    let mut host = Command::new(env!("CARGO_BIN_EXE_jostle"))
        .args(format!("play reboot --host --bind 127.0.0.1 --level 2 {flags}").split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(host.stderr.take().unwrap()).lines();
    let line = lines.map(Result::unwrap).find(|line| line.contains("jostle play")).unwrap();
    let command = line.trim().trim_start_matches("jostle").split('#').next().unwrap();
    let guest = Folder::new().json(&format!("{command} --level 2 --ticks 150 --bot"));
    let host: Value = serde_json::from_slice(&host.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((&guest["hash"], &guest["level"]), (&host["hash"], &2.into()));
    assert_ne!(guest["seat"], host["seat"]);
}

#[test]
fn a_walk_through_a_map_can_be_watched_by_one_who_has_the_map() {
    let walk = "play hall.json --at 16,2 --ticks 120";
    let ends = play_together(&Folder::new(), walk, &["--watch", "--keys right:5"]);
    assert_eq!(ends[0]["player"], ends[1]["player"]);
    assert!(ends[0]["player"]["box"][0].as_f64() > Some(16.0));
}

#[test]
fn a_relay_that_ends_is_named_and_the_match_so_far_is_saved() {
    let (folder, (relay, room, _)) = (Folder::new(), relay());
    let play = format!("play reboot --room {room} --players 1 --headless --bot");
    thread::scope(|scope| {
        let words = format!("{room}: the relay has shut down");
        let (folder, play) = (&folder, &play);
        scope.spawn(move || folder.fails(&format!("{play} --record cut.replay"), 1, &words));
        folder.json(&format!("play reboot --room {room} --players 1 --watch --ticks 30"));
        folder.fails(
            &format!("play wander --room {room} --headless --bot"),
            1,
            "another game, `reboot`",
        );
        drop(relay);
    });
    assert!(folder.json("replay cut.replay")["tick"].as_u64() >= Some(30));
}

#[test]
fn a_wrong_address_or_count_gets_a_plain_message() {
    let folder = Folder::new();
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for (flags, status, words) in [
        (format!("--room ws://{closed}/a"), 1, "cannot reach the relay: nothing listens"),
        (format!("--room {closed}"), 2, "is no room: write ws://HOST:PORT/NAME"),
        (format!("--room ws://{closed}/a --players 3"), 2, "reboot takes 1 to 2 players, not 3"),
        ("--players 2".to_owned(), 2, "--players is for online play"),
    ] {
        folder.fails(&format!("play reboot --headless --bot {flags}"), status, words);
    }
}
