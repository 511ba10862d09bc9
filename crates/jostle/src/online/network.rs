//! A made-up network, with a room at its far end and a clock that only its caller moves.

use std::collections::VecDeque;
use std::time::Duration;

use jostle_net::{ClientId, Limits, Room, Socket, SocketEvent};

use crate::Rng;

/// The network moves in steps of this length.
const STEP: Duration = Duration::from_millis(1);

pub(crate) struct Network {
    pub(crate) now: Duration,
    pub(crate) room: Room,
    pub(crate) links: Vec<Link>,
}

/// The way between one peer and the room. Like TCP, it loses nothing and keeps the order.
pub(crate) struct Link {
    /// Each packet takes `delay` each way, and up to `jitter` more.
    pub(crate) delay: Duration,
    pub(crate) jitter: Duration,
    /// Nothing arrives before this time.
    pub(crate) stalled_until: Duration,
    /// How many bytes of messages have gone up and down.
    pub(crate) bytes: [usize; 2],
    now: Duration,
    rng: Rng,
    up: VecDeque<Packet>,
    down: VecDeque<Packet>,
    /// Connections are numbered. These are the peer's, and the one that the room has.
    connection: u32,
    accepted: Option<(u32, ClientId)>,
}

struct Packet {
    arrives: Duration,
    connection: u32,
    event: SocketEvent,
}

impl Network {
    pub(crate) fn new() -> Self {
        Self { now: Duration::ZERO, room: Room::new(1, Limits::default()), links: Vec::new() }
    }

    /// Adds a link, whose times are in milliseconds.
    pub(crate) fn add_link(&mut self, delay: u64, jitter: u64, seed: u64) {
        self.links.push(Link {
            delay: Duration::from_millis(delay),
            jitter: Duration::from_millis(jitter),
            stalled_until: Duration::ZERO,
            bytes: [0, 0],
            now: self.now,
            rng: Rng::new(seed),
            up: VecDeque::new(),
            down: VecDeque::new(),
            connection: 0,
            accepted: None,
        });
    }

    pub(crate) fn run_until(&mut self, end: Duration) {
        while self.now < end {
            self.now = end.min(self.now + STEP);
            self.links.iter_mut().for_each(|link| link.deliver(&mut self.room, self.now));
            self.room.advance(self.now);
            self.links.iter_mut().for_each(|link| link.collect(&mut self.room));
        }
    }
}

impl Link {
    /// Breaks the connection, and loses all that is under way. The room is not told.
    #[cfg(test)]
    pub(crate) fn cut(&mut self) {
        self.up.clear();
        self.down.clear();
        self.connection += 1;
        let packet = self.packet(self.connection, SocketEvent::Closed("it was cut".to_owned()));
        self.down.push_back(packet);
    }

    /// Stalls only the way to the room, behind a packet of no connection.
    #[cfg(test)]
    pub(crate) fn stall_upward(&mut self, until: Duration) {
        let event = SocketEvent::Message(Vec::new());
        self.up.push_back(Packet { arrives: until, connection: u32::MAX, event });
    }

    /// Gives the room what has reached it.
    fn deliver(&mut self, room: &mut Room, now: Duration) {
        self.now = now;
        let is_open = now >= self.stalled_until;
        while let Some(packet) = self.up.pop_front_if(|it| is_open && it.arrives <= now) {
            let client = self.accepted.filter(|it| it.0 == packet.connection).map(|it| it.1);
            match (packet.event, client) {
                (SocketEvent::Opened, _) => {
                    let token = u128::from(self.rng.bits()).to_le_bytes();
                    self.accepted = Some((packet.connection, room.connect(token, now)));
                    let answer = self.packet(packet.connection, SocketEvent::Opened);
                    self.down.push_back(answer);
                }
                (SocketEvent::Message(bytes), Some(client)) => {
                    self.bytes[0] += bytes.len();
                    room.receive(client, &bytes, now);
                }
                (SocketEvent::Closed(_), Some(client)) => room.disconnect(client),
                (_, None) => {}
            }
        }
    }

    /// Takes what the room has for the peer.
    fn collect(&mut self, room: &mut Room) {
        let Some((connection, client)) = self.accepted else { return };
        while let Some(bytes) = room.poll(client) {
            self.bytes[1] += bytes.len();
            let packet = self.packet(connection, SocketEvent::Message(bytes));
            self.down.push_back(packet);
        }
    }

    fn packet(&mut self, connection: u32, event: SocketEvent) -> Packet {
        let jitter = self.jitter * self.rng.range(0..1001).cast_unsigned() / 1000;
        Packet { arrives: self.now + self.delay + jitter, connection, event }
    }

    fn send_up(&mut self, event: SocketEvent) {
        let packet = self.packet(self.connection, event);
        self.up.push_back(packet);
    }
}

impl Socket for Link {
    fn open(&mut self) {
        self.send_up(SocketEvent::Opened);
    }

    fn send(&mut self, message: Vec<u8>) {
        self.send_up(SocketEvent::Message(message));
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        let has_arrived = |it: &mut Packet| self.now >= it.arrives.max(self.stalled_until);
        let mut arrived = std::iter::from_fn(|| self.down.pop_front_if(has_arrived));
        arrived.find(|packet| packet.connection == self.connection).map(|packet| packet.event)
    }

    fn close(&mut self) {
        self.send_up(SocketEvent::Closed(String::new()));
        self.connection += 1;
    }
}
