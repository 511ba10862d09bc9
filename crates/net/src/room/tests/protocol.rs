//! The bytes of the protocol, and peers that do not match. To change a byte here, raise `PROTOCOL`.

use super::*;

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[track_caller]
fn assert_bytes(bytes: &[u8], expected: &str) {
    assert_eq!((PROTOCOL, hex(bytes)), (1, expected.replace(' ', "")));
}

const INPUT: SeatInput = SeatInput {
    buttons: 0x81,
    sticks: [1, -1, 2, -2],
    pointer: [-1, 200],
    device: 3,
    events: Some([1, 2, 3, 4, 5]),
};
const INPUT_BYTES: &str = "8101 01ff02fe 01 9003 03 01 0102030405";

#[test]
fn the_bytes_to_a_room_are_pinned() {
    let hello = Hello {
        token: Some([0xaa; 16]),
        stored_tokens: vec![[0xbb; 16]],
        resume: Some(Resume { room_id: 7, log_bytes: 300 }),
        ..hello()
    };
    let [token, stored] = ["aa", "bb"].map(|byte| byte.repeat(16));
    for (message, bytes) in [
        (ToRoom::Hello(hello), &*format!("00 01 04706f6e67 0131 00 01{token} 01{stored} 0107ac02")),
        (ToRoom::Make(setup(4, 2)), "01 04 02 03010203 09"),
        (ToRoom::Input { tick: 300, input: INPUT }, &format!("02 ac02 {INPUT_BYTES}")),
        (ToRoom::Ping { check: Some(Check { tick: 30, hash: 9 }) }, "03 01 1e 09"),
        (ToRoom::Leave, "04"),
    ] {
        assert_bytes(&encode(&message), bytes);
    }
}

#[test]
fn the_bytes_from_a_room_are_pinned() {
    let mut rig = Rig::new(3, 2);
    let first = rig.connect();
    rig.send(first, ToRoom::Hello(hello()));
    assert_bytes(&rig.room.poll(first).unwrap(), "01");
    rig.send(first, ToRoom::Make(setup(3, 2)));
    let (second, _) = rig.join(hello()).unwrap();
    rig.input(first, 1, INPUT);
    rig.ping(first);
    rig.ping(second);
    rig.room.disconnect(second);
    rig.seal_until(2);
    for bytes in [
        &format!("02 4d 01 03 02 03010203 09 01 00 {} 00", "01".repeat(16)),
        "03 01020000 00 01 a0c21e",
        "04 00 01",
        &format!("05 02 14 01 00 01 {INPUT_BYTES} 00"),
    ] {
        assert_bytes(&rig.room.poll(first).unwrap(), bytes);
    }
}

#[test]
fn the_bytes_of_each_refusal_are_pinned() {
    use Refusal::*;
    for (refusal, bytes) in [
        (Protocol(1), "00 01"),
        (OtherGame("a".into()), "01 0161"),
        (OtherVersion("b".into()), "02 0162"),
        (Full, "03"),
        (Gone, "04"),
        (Replaced, "05"),
        (Differs(30), "06 1e"),
        (Abandoned, "07"),
        (LogFull, "08"),
        (BadMessage, "09"),
        (TooLarge(256), "0a 8002"),
        (TooFast, "0b"),
        (Idle, "0c"),
        (RelayFull, "0d"),
        (AddressFull, "0e"),
        (BadName, "0f"),
        (ShutDown, "10"),
    ] {
        assert_bytes(&refusal.to_message(), &format!("00 {bytes}"));
    }
}

#[test]
fn a_hello_of_another_protocol_is_told_so_whatever_else_it_holds() {
    for message in [&[0, 0][..], &[0, 100, 255, 255, 255]] {
        let mut rig = Rig::new(1, 1);
        let client = rig.connect();
        rig.room.receive(client, message, rig.now);
        assert_eq!(rig.room.poll(client), Some(vec![0, 0, PROTOCOL as u8]));
    }
}

#[test]
fn another_game_or_version_is_refused_even_with_a_token() {
    let (mut rig, [player]) = Rig::playing(2);
    let mut join = |name: &str, version: &str| {
        let game = GameId { name: name.into(), version: version.into() };
        rig.join(Hello { game, token: Some(token_of(player)), ..hello() }).err()
    };
    assert_eq!(join("ping", "1"), Some(Refusal::OtherGame("pong".into())));
    assert_eq!(join("pong", "2"), Some(Refusal::OtherVersion("1".into())));
    assert_eq!(rig.refusal(player), None);
}

#[test]
fn a_games_name_is_passed_on_as_short_plain_text() {
    let mut rig = Rig::new(2, 2);
    let game = GameId { name: format!("a\n\x1b[2J{}", "b".repeat(999)), version: "1".into() };
    rig.join(Hello { game, ..hello() }).unwrap();
    let shown = format!("a??[2J{}", "b".repeat(194));
    assert_eq!(rig.room.take_events()[0], Event::Made { game: shown.clone(), players: 2 });
    assert_eq!(rig.join(hello()).err(), Some(Refusal::OtherGame(shown)));
}
