//! A client, with made-up hands.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use jostle_net::{Client, Failure, GameId, Join, SeatInput, Setup, Socket, SocketEvent};

/// Each player changes their buttons once in so many ticks, on average.
const TICKS_PER_PRESS: u64 = 10;

/// The messages that wait between a client and its connection.
#[derive(Default)]
pub(crate) struct Wire {
    pub(crate) to_room: Vec<Vec<u8>>,
    pub(crate) to_client: VecDeque<SocketEvent>,
}

impl Socket for Wire {
    fn open(&mut self) {
        self.to_client.push_front(SocketEvent::Opened);
    }

    fn send(&mut self, message: Vec<u8>) {
        self.to_room.push(message);
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        self.to_client.pop_front()
    }

    fn close(&mut self) {}
}

pub(crate) struct Player {
    pub(crate) wire: Wire,
    client: Client,
    /// Of a room's four, two have only keys. One moves a stick in every tick, and one a mouse.
    seat: usize,
    input: SeatInput,
    random: u64,
    ticks: u32,
}

impl Player {
    pub(crate) fn new(room: u32, seat: usize) -> Self {
        let game = GameId { name: "load".into(), version: "1".into() };
        let setup = Setup { seats: 4, players: 4, start: vec![0; 1000], hash: 0 };
        let client = Client::new(Join { game, setup, watches: false, stored_tokens: Vec::new() });
        let random = 4 * u64::from(room) + seat as u64;
        Self { wire: Wire::default(), client, seat, input: SeatInput::default(), random, ticks: 0 }
    }

    /// Takes in what has arrived, and says which ticks that were.
    pub(crate) fn receive(&mut self, now: Duration) -> Range<u32> {
        let first = self.ticks + 1;
        self.client.exchange(&mut self.wire, now);
        self.client.take_setup();
        while self.client.next_sealed().is_some() {
            self.ticks += 1;
            self.client.report(self.ticks.into());
        }
        first..self.ticks + 1
    }

    pub(crate) fn frame(&mut self, now: Duration) {
        for _ in 0..self.client.inputs_due(1, now) {
            if self.below(TICKS_PER_PRESS) == 0 {
                self.input.buttons ^= 1 << self.below(8);
            }
            match self.seat {
                2 => self.input.sticks = [self.below(256) as i8, self.below(256) as i8, 0, 0],
                3 => self.input.pointer = [self.below(320) as i16, self.below(180) as i16],
                _ => {}
            }
            self.client.give(self.input);
        }
        self.client.exchange(&mut self.wire, now);
    }

    pub(crate) fn check(&self) -> Result<(), Failure> {
        self.client.failure().cloned().map_or(Ok(()), Err)
    }

    fn below(&mut self, limit: u64) -> u64 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 33) % limit
    }
}
