//! Past a limit, one client is told why and dropped, and the others play on.

use tungstenite::Message;

use super::*;
use crate::limits::Most;

/// Lets one of a room's two players do something wrong.
#[track_caller]
fn is_refused_for(refusal: Refusal, wrong: impl FnOnce(&mut tungstenite::WebSocket<TcpStream>)) {
    let rig = Rig::limited(|limits| limits.room.setup_bytes = 1000);
    let [mut good, mut bad] = [(); 2].map(|()| rig.peer("room").seated().unwrap());
    wrong(&mut bad.link.socket);
    bad.expect_refusal(refusal.clone());
    rig.expect_log(&format!("`room`: 127.0.0.1 is refused: {refusal}"));
    good.press(1);
}

#[test]
fn text_and_damaged_messages_are_refused() {
    for message in [Message::text("hello"), Message::binary(vec![99])] {
        is_refused_for(Refusal::BadMessage, |socket| socket.send(message).unwrap());
    }
}

#[test]
fn a_message_that_is_too_large_is_refused() {
    for (bytes, limit) in [(257, 256), (50_000, 1000)] {
        let message = Message::binary(vec![0; bytes]);
        is_refused_for(Refusal::TooLarge(limit), |socket| socket.send(message).unwrap());
    }
}

#[test]
fn a_huge_frame_is_refused_by_its_header() {
    let header = [0x82, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    is_refused_for(Refusal::TooLarge(1000), |socket| socket.get_mut().write_all(&header).unwrap());
}

#[test]
fn a_flood_of_messages_is_refused() {
    let ping = Message::binary(vec![3, 0]);
    is_refused_for(Refusal::TooFast, |socket| {
        (0..2000).for_each(|_| socket.write(ping.clone()).unwrap());
        socket.flush().unwrap();
    });
}

#[test]
fn a_flood_of_frames_that_make_no_message_is_cut_off() {
    let [ping, first_fragment, fragment] = [0x89, 0x02, 0x00].map(|kind| [kind, 0x80, 0, 0, 0, 0]);
    for (first, rest) in [(ping, ping), (first_fragment, fragment)] {
        let flood = [&first[..], &rest.repeat(12_000)].concat();
        let rig = Rig::limited(|limits| limits.room.setup_bytes = 1000);
        let [mut good, bad] = [(); 2].map(|()| rig.peer("room").seated().unwrap());
        let mut stream = bad.link.socket.into_inner();
        // The relay may hang up before all is written.
        let _ = stream.write_all(&flood);
        read_to_end(stream);
        rig.expect_log(&format!("is refused: {}", Refusal::TooFast));
        good.press(1);
    }
}

#[test]
fn a_client_that_says_nothing_is_dropped() {
    let rig = Rig::limited(|limits| limits.room.idle = SHORT);
    rig.peer("room").expect_refusal(Refusal::Idle);
    rig.expect_log("closed");
}

#[test]
fn a_client_that_reads_nothing_is_dropped() {
    let rig = Rig::limited(|limits| limits.send = 10 * SHORT);
    let mut good = rig.peer("room").with_largest_setup().seated().unwrap();
    let mut deaf = rig.peer_from("192.0.2.1", "room");
    deaf.play(0, |_| true).unwrap();
    rig.expect_log("192.0.2.1 is refused: the connection was silent for too long");
    good.press(1);
}

#[test]
fn rooms_are_limited_in_all_and_for_each_address() {
    let rig = Rig::limited(|limits| limits.rooms = Most { in_all: 2, per_address: 1 });
    let first = rig.peer_from("192.0.2.1", "a").seated().unwrap();
    rig.peer_from("192.0.2.1", "b").expect_refusal(Refusal::AddressFull);
    let mut second = rig.peer_from("192.0.2.2", "b").seated().unwrap();
    rig.peer_from("192.0.2.3", "c").expect_refusal(Refusal::RelayFull);
    rig.expect_log("192.0.2.3 is refused: the relay is full");
    let _joins_an_open_room = rig.peer_from("192.0.2.1", "b").seated().unwrap();
    first.leave();
    rig.expect_log("`a`: closed");
    assert!(rig.peer_from("192.0.2.1", "c").seated().is_ok());
    second.press(1);
}

#[test]
fn clients_are_limited_in_all_and_for_each_address() {
    let rig = Rig::limited(|limits| limits.clients = Most { in_all: 2, per_address: 1 });
    let mut first = rig.peer_from("192.0.2.1", "a").seated().unwrap();
    rig.peer_from("192.0.2.1", "a").expect_refusal(Refusal::AddressFull);
    let second = rig.peer_from("192.0.2.2", "a").seated().unwrap();
    rig.peer_from("192.0.2.3", "a").expect_refusal(Refusal::RelayFull);
    second.leave();
    assert!(rig.peer_from("192.0.2.2", "a").seated().is_ok());
    first.press(1);
}

#[test]
fn connections_are_limited_in_all_and_for_each_address() {
    for (in_all, per_address, why) in [(2, 9, Refusal::RelayFull), (9, 2, Refusal::AddressFull)] {
        let mut relay = relay();
        relay.settings.limits.connections = Most { in_all, per_address };
        let rig = Rig::new(relay);
        let (mut player, _silent) = (rig.peer("room").seated().unwrap(), rig.connect());
        assert_eq!(rig.get("/health"), "");
        rig.expect_log(&format!("127.0.0.1 is refused: {why}"));
        player.press(1);
    }
}

#[test]
fn a_proxy_may_have_more_connections_than_one_address() {
    let rig = Rig::limited(|limits| limits.connections.per_address = 1);
    let _silent = rig.connect();
    assert!(rig.get("/health").starts_with("HTTP/1.1 200"));
}

#[test]
fn only_a_proxy_names_a_client_and_only_at_the_end_of_the_header() {
    let elsewhere = Rig::new(relay().proxy([192, 0, 2, 9].into()));
    let trusting = Rig::limited(|_| {});
    for (rig, header, address) in [
        (&elsewhere, "192.0.2.1", "127.0.0.1"),
        (&trusting, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (&trusting, "192.0.2.1, nonsense", "127.0.0.1"),
    ] {
        let _peer = rig.peer_from(header, &crate::room_name());
        assert!(rig.expect_log("opened by").ends_with(address));
    }
}

#[test]
fn an_ipv6_network_counts_as_one_address() {
    let rig = Rig::limited(|limits| limits.clients.per_address = 1);
    let different = ["2001:db8::1", "2001:db8:0:1::1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"];
    let _peers = different.map(|address| rig.peer_from(address, address).seated().unwrap());
    for same in ["2001:db8::ffff:2", "192.0.2.1"] {
        rig.peer_from(same, "room").expect_refusal(Refusal::AddressFull);
    }
}
