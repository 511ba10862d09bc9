//! The rules of a room, with made-up time.

mod inputs;
mod limits;
mod protocol;
mod seats;

use super::*;
use crate::input::{Inputs, SeatInput};
use crate::log::Reader;
use crate::message::{Hello, PROTOCOL, Resume, Welcome};

const ROOM_ID: u64 = 77;
const SECOND: Duration = Duration::from_secs(1);

fn hello() -> Hello {
    Hello {
        protocol: PROTOCOL,
        game: GameId { name: "pong".into(), version: "1".into() },
        watches: false,
        token: None,
        stored_tokens: Vec::new(),
        resume: None,
    }
}

fn watcher() -> Hello {
    Hello { watches: true, ..hello() }
}

fn setup(seats: u8, players: u8) -> Setup {
    Setup { seats, players, start: vec![1, 2, 3], hash: 9 }
}

/// The token of a seat that is first taken by this connection.
fn token_of(client: ClientId) -> Token {
    [client.0 as u8; 16]
}

fn buttons(buttons: u32) -> SeatInput {
    SeatInput { buttons, ..SeatInput::default() }
}

/// A room and its clock.
struct Rig {
    room: Room,
    now: Duration,
    /// What a client offers if the room is vacant.
    setup: Setup,
}

impl Rig {
    fn new(seats: u8, players: u8) -> Self {
        let room = Room::new(ROOM_ID, Limits::default());
        Self { room, now: Duration::ZERO, setup: setup(seats, players) }
    }

    /// A match that has begun with `N` players, and has no tick yet.
    fn playing<const N: usize>(seats: u8) -> (Self, [ClientId; N]) {
        let mut rig = Self::new(seats, N as u8);
        let players = std::array::from_fn(|_| rig.join(hello()).unwrap().0);
        players.into_iter().for_each(|player| rig.ping(player));
        (rig, players)
    }

    fn connect(&mut self) -> ClientId {
        self.room.connect(token_of(ClientId(self.room.connections + 1)), self.now)
    }

    fn send(&mut self, client: ClientId, message: ToRoom) {
        self.room.receive(client, &encode(&message), self.now);
    }

    fn ping(&mut self, client: ClientId) {
        self.send(client, ToRoom::Ping { check: None });
    }

    fn check(&mut self, client: ClientId, tick: u32, hash: u64) {
        self.send(client, ToRoom::Ping { check: Some(Check { tick, hash }) });
    }

    fn input(&mut self, client: ClientId, tick: u32, input: SeatInput) {
        self.send(client, ToRoom::Input { tick, input });
    }

    fn next(&mut self, client: ClientId) -> Option<ToClient> {
        self.room.poll(client).map(|bytes| postcard::from_bytes(&bytes).unwrap())
    }

    fn read(&mut self, client: ClientId) -> Vec<ToClient> {
        std::iter::from_fn(|| self.next(client)).collect()
    }

    /// Reads all that a client is owed, and gives the refusal that ends it.
    fn refusal(&mut self, client: ClientId) -> Option<Refusal> {
        let Some(ToClient::Refused(refusal)) = self.read(client).pop() else { return None };
        assert!(!self.room.has(client));
        Some(refusal)
    }

    /// Reads all that a client is owed, and gives the bytes of the log in it.
    fn read_log(&mut self, client: ClientId) -> Vec<u8> {
        let piece = |it| if let ToClient::Log { bytes, .. } = it { bytes } else { Vec::new() };
        self.read(client).into_iter().flat_map(piece).collect()
    }

    fn join(&mut self, hello: Hello) -> Result<(ClientId, Welcome), Refusal> {
        let client = self.connect();
        self.send(client, ToRoom::Hello(hello));
        loop {
            match self.next(client).unwrap() {
                ToClient::Vacant => self.send(client, ToRoom::Make(self.setup.clone())),
                ToClient::Welcome(welcome) => return Ok((client, welcome)),
                ToClient::Refused(refusal) => return Err(refusal),
                other => panic!("{other:?} came before the welcome"),
            }
        }
    }

    /// The seat that a new client gets with this hello.
    fn seat_for(&mut self, hello: Hello) -> Option<u8> {
        self.join(hello).unwrap().1.seat.map(|(seat, _)| seat)
    }

    /// Lets time pass as a relay does, which wakes the room only when it is due.
    fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while self.room.due() <= end {
            self.now = self.now.max(self.room.due());
            self.room.advance(self.now);
        }
        self.now = end;
    }

    fn seal_until(&mut self, tick: u32) {
        self.wait(self.room.begins.unwrap() + time_of(tick) - self.now);
    }

    /// What a seat gave each tick so far.
    fn log_of(&self, seat: usize) -> Vec<Option<SeatInput>> {
        let mut reader = Reader::default();
        reader.bytes.clone_from(&self.room.log.bytes);
        std::iter::from_fn(|| reader.next().unwrap()).map(|it: Inputs| it[seat]).collect()
    }

    fn buttons_of(&self, seat: usize) -> Vec<u32> {
        self.log_of(seat).into_iter().map(|input| input.unwrap().buttons).collect()
    }
}
