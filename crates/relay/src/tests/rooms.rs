//! Rooms, their names, the log, and the relay's end.

use jostle_net::{Client, Join};

use super::*;

#[test]
fn those_on_one_path_get_the_same_ticks_and_others_do_not() {
    let rig = Rig::new(relay());
    let paths = ["a/b~", "a/b%7E?query", "a/c"];
    let [mut first, mut second, mut other] = paths.map(|path| rig.peer(path).seated().unwrap());
    assert_eq!([&first, &second, &other].map(|it| it.client.seat().unwrap()), [0, 1, 0]);
    assert!(rig.get("/health").ends_with("\r\n\r\n{\"rooms\":2,\"clients\":3}\n"));
    first.press(1);
    second.press(2);
    other.press(4);
    let ticks = second.sealed.len();
    first.play(1, |peer| peer.sealed.len() >= ticks).unwrap();
    assert_eq!(first.sealed[..ticks], second.sealed);
    assert!(other.sealed.iter().all(|inputs| inputs[1].is_none()));
}

#[test]
fn a_player_whose_connection_is_lost_gets_the_seat_back_with_its_token() {
    let rig = Rig::new(relay());
    let mut first = rig.peer("room").seated().unwrap();
    first.press(1);
    let token = first.client.token().unwrap();
    drop(first);
    rig.expect_log("has left");
    let stranger = rig.peer("room").seated().unwrap();
    assert!(stranger.client.seat() == Some(1) && stranger.client.token() != Some(token));
    let mut back = rig.peer("room");
    back.client = Client::new(Join { stored_tokens: vec![token], ..peer::join(Vec::new()) });
    back.press(2);
    assert_eq!(back.client.seat(), Some(0));
}

#[cfg(target_os = "linux")]
#[test]
fn a_player_who_leaves_and_hangs_up_at_once_gives_up_the_seat() {
    const LEAVE: &[u8] = &[4];
    let rig = Rig::new(relay());
    let mut stays = rig.peer("room").with_largest_setup();
    stays.press(1);
    // The relay is in the middle of sending the setup when the connection is reset.
    let mut leaves = rig.peer("room");
    leaves.play(0, |_| true).unwrap();
    leaves.link.socket.get_mut().set_nodelay(true).unwrap();
    leaves.link.socket.get_mut().peek(&mut [0]).unwrap();
    leaves.link.socket.send(LEAVE.into()).unwrap();
    drop(leaves);
    rig.expect_log("has left");
    let mut next = rig.peer("room");
    next.play(0, |peer| !peer.sealed.is_empty()).unwrap();
    assert_eq!(next.client.seat(), Some(1));
}

#[test]
fn a_room_is_forgotten_when_all_have_left_or_nobody_comes_back() {
    let rig = Rig::limited(|limits| limits.room.abandoned = SHORT);
    rig.peer("room").seated().unwrap().leave();
    rig.expect_log("room 1 `room`: closed");
    rig.peer("room").press(1);
    rig.expect_log("room 2 `room`: the match ends: the players have left");
    rig.expect_log("room 2 `room`: closed");
    assert!(rig.get("/health").ends_with("{\"rooms\":0,\"clients\":0}\n"));
}

#[test]
fn a_name_has_from_1_to_128_bytes() {
    let rig = Rig::new(relay());
    rig.peer("").expect_refusal(Refusal::BadName);
    rig.peer(&"a".repeat(129)).expect_refusal(Refusal::BadName);
    rig.expect_log("127.0.0.1 is refused: a room's name");
    assert!(rig.peer(&"a".repeat(128)).seated().is_ok());
}

#[test]
fn the_log_shows_only_the_start_of_a_name_and_as_plain_text() {
    let rig = Rig::new(relay());
    rig.peer("a%0A%1B%FFbc-secret").seated().unwrap().leave();
    drop(rig.running);
    let log: Vec<String> = rig.log.iter().collect();
    assert_eq!(log[0], "room 1 `a??\u{fffd}bc...`: opened by 127.0.0.1");
    assert_eq!(log[2], "room 1 `a??\u{fffd}bc...`: 127.0.0.1 takes seat 1");
    assert!(!log.concat().contains("secret"));
}

#[test]
fn a_log_that_is_stuck_holds_up_no_match() {
    let (unstick, stuck) = mpsc::channel::<()>();
    let (lines, log) = mpsc::channel();
    let relay = relay().log(move |line| {
        let _ = (stuck.recv(), lines.send(line.to_owned()));
    });
    (0..2000).for_each(|line| relay.settings.log.line(line));
    let rig = Rig { address: relay.address(), log, running: relay.spawn() };
    let mut player = rig.peer("room");
    player.press(1);
    drop(unstick);
    rig.expect_log("1023");
    player.leave();
    rig.expect_log("lines were left out");
}

#[test]
fn a_relay_that_ends_tells_its_clients_and_frees_its_port() {
    let rig = Rig::limited(|limits| limits.close = PATIENCE);
    let (mut player, newcomer, silent) = (rig.peer("a"), rig.peer("b"), rig.connect());
    player.press(1);
    let ending = std::thread::spawn(|| drop(rig.running));
    assert_eq!(player.play(1, |_| false), Err(Refusal::ShutDown));
    drop(player);
    newcomer.expect_refusal(Refusal::ShutDown);
    assert_eq!(read_to_end(silent), []);
    ending.join().unwrap();
    assert!(Relay::bind(rig.address).is_ok());
}

#[test]
fn a_client_that_never_hangs_up_does_not_keep_the_relay_from_ending() {
    let rig = Rig::limited(|limits| limits.close = SHORT);
    let _stays = rig.peer("room").seated().unwrap();
    drop(rig.running);
    assert_eq!(rig.log.iter().last().unwrap(), "the relay has shut down");
}

#[test]
fn made_up_names_differ_and_need_no_escaping() {
    let names: std::collections::BTreeSet<_> = (0..100).map(|_| crate::room_name()).collect();
    assert_eq!(names.len(), 100);
    assert!(names.iter().all(|it| it.len() == 20 && it.bytes().all(|c| c.is_ascii_alphanumeric())));
}
