//! The protocol of online play. The input steers a room and three clients, and forges and damages
//! their messages both ways. Clients whose messages were left alone must agree on every tick.

#![no_main]

use std::collections::VecDeque;
use std::time::Duration;

use jostle_net::*;

/// A client's end of its connection.
#[derive(Default)]
struct Wire {
    wants_to_open: bool,
    is_open: bool,
    to_room: VecDeque<Vec<u8>>,
    to_client: VecDeque<SocketEvent>,
}

impl Socket for Wire {
    fn open(&mut self) {
        self.wants_to_open = true;
    }

    fn send(&mut self, message: Vec<u8>) {
        self.to_room.push_back(message);
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        self.to_client.pop_front()
    }

    fn close(&mut self) {
        (self.wants_to_open, self.is_open) = (false, false);
        self.to_client.clear();
    }
}

struct Peer {
    client: Client,
    wire: Wire,
    id: Option<ClientId>,
    is_honest: bool,
    sealed: Vec<Inputs>,
}

impl Peer {
    fn new() -> Self {
        let game = GameId { name: "pong".into(), version: "1".into() };
        let setup = Setup { seats: 2, players: 1, start: vec![1], hash: 2 };
        let client = Client::new(Join { game, setup, watches: false, stored_tokens: Vec::new() });
        Self { client, wire: Wire::default(), id: None, is_honest: true, sealed: Vec::new() }
    }

    /// Does all that a game does in a frame.
    fn frame(&mut self, buttons: u8, now: Duration) {
        let client = &mut self.client;
        client.exchange(&mut self.wire, now);
        client.take_setup();
        while let Some(inputs) = client.next_sealed() {
            self.sealed.push(inputs);
            client.report(0);
        }
        let due = client.inputs_due(1, now);
        assert!(due <= 64, "a relay cannot make a frame long");
        for _ in 0..due {
            client.give(SeatInput { buttons: buttons.into(), ..SeatInput::default() });
        }
        client.predict(client.shown_tick());
        let _ = (client.wait(now), client.round_trip());
        assert!(!client.failure().is_some_and(|it| it.to_string().contains(char::is_control)));
        assert!(!self.is_honest || client.failure() != Some(&Failure::NoRelay));
    }

    /// Carries what waits on the connection, both ways.
    fn carry(&mut self, room: &mut Room, token: Token, now: Duration) {
        let wire = &mut self.wire;
        for message in wire.to_room.drain(..) {
            self.id.inspect(|&id| room.receive(id, &message, now));
        }
        self.id.take_if(|_| !wire.is_open).inspect(|&id| room.disconnect(id));
        if std::mem::take(&mut wire.wants_to_open) {
            (self.id, wire.is_open) = (Some(room.connect(token, now)), true);
            wire.to_client.push_back(SocketEvent::Opened);
        }
        let messages = std::iter::from_fn(|| room.poll(self.id?));
        wire.to_client.extend(messages.map(SocketEvent::Message));
    }

    fn drop_connection(&mut self) {
        if self.wire.is_open {
            self.wire = Wire::default();
            self.wire.to_client.push_back(SocketEvent::Closed("dropped".into()));
        }
    }
}

/// Changes one byte of a message, which the first of `bytes` picks, for all the rest.
fn damage(message: &mut Vec<u8>, bytes: &[u8]) {
    if let ([place, rest @ ..], 1..) = (bytes, message.len()) {
        let place = usize::from(*place) % message.len();
        message.splice(place..=place, rest.iter().copied());
    }
}

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let mut script = script;
    let limits = Limits { watchers: 1, log_bytes: 4000, ..Limits::default() };
    let (mut room, mut now) = (Room::new(1, limits), Duration::ZERO);
    let mut peers = [Peer::new(), Peer::new(), Peer::new()];
    let mut connections = 0_u128;
    while let Some(&[step, value]) = script.split_off(..2) {
        let peer = &mut peers[usize::from(step >> 4) % 3];
        if let forgery @ 0..4 = step & 15 {
            let bytes = script.split_off(..usize::from(value)).unwrap_or_default();
            peer.is_honest = false;
            match (forgery, peer.wire.to_room.back_mut(), peer.wire.to_client.back_mut()) {
                (0, Some(message), _) | (1, _, Some(SocketEvent::Message(message))) => {
                    damage(message, bytes);
                }
                (0 | 2, ..) => peer.wire.send(bytes.into()),
                _ => peer.wire.to_client.push_back(SocketEvent::Message(bytes.into())),
            }
            continue;
        }
        connections += 1;
        match step & 15 {
            4 => peer.drop_connection(),
            5 => peer.client.leave(&mut peer.wire),
            6 | 7 => {
                now += Duration::from_millis(u64::from(value).pow(2) / 4);
                room.advance(now);
            }
            8 | 9 => peer.frame(value, now),
            10 | 11 => peer.carry(&mut room, connections.to_le_bytes(), now),
            _ => {
                peer.frame(value, now);
                peer.carry(&mut room, connections.to_le_bytes(), now);
            }
        }
    }
    let honest = || peers.iter().filter(|peer| peer.is_honest).map(|peer| &peer.sealed);
    if let Some(longest) = honest().max_by_key(|sealed| sealed.len()) {
        assert!(honest().all(|sealed| longest.starts_with(sealed)));
    }
});
