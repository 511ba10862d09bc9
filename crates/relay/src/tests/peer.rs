//! A real client on one connection.

use jostle_net::{Client, Failure, GameId, Inputs, Join, SeatInput, Setup, Socket, SocketEvent};
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

use super::*;

pub(super) struct Peer {
    pub(super) client: Client,
    pub(super) link: Link,
    /// The ticks that it has been sent.
    pub(super) sealed: Vec<Inputs>,
    start: Instant,
}

pub(super) struct Link {
    pub(super) socket: WebSocket<TcpStream>,
    next: Option<SocketEvent>,
}

impl Socket for Link {
    fn open(&mut self) {}

    fn send(&mut self, message: Vec<u8>) {
        // If the relay has hung up, the next read says so.
        let _ = self.socket.send(Message::binary(message));
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        self.next.take()
    }

    fn close(&mut self) {
        let _ = self.socket.close(None);
    }
}

/// A match of two seats, which begins with its first player.
pub(super) fn join(start: Vec<u8>) -> Join {
    Join {
        game: GameId { name: "pong".into(), version: "1".into() },
        setup: Setup { seats: 2, players: 1, start, hash: 0 },
        watches: false,
        stored_tokens: Vec::new(),
    }
}

impl Peer {
    /// It has a WebSocket, and has said nothing yet.
    pub(super) fn new(stream: TcpStream, room: &str, forwarded_for: &str) -> Self {
        let address = format!("ws://relay/{room}").parse().unwrap();
        let request =
            ClientRequestBuilder::new(address).with_header("X-Forwarded-For", forwarded_for);
        let (socket, _) = tungstenite::client(request, stream).unwrap();
        let link = Link { socket, next: Some(SocketEvent::Opened) };
        Self {
            client: Client::new(join(Vec::new())),
            link,
            sealed: Vec::new(),
            start: Instant::now(),
        }
    }

    /// The largest setup is more than the system buffers for a client that does not read.
    pub(super) fn with_largest_setup(self) -> Self {
        Self { client: Client::new(join(vec![7; (2 << 20) - 100])), ..self }
    }

    /// Plays, with these buttons down, until `done` or until the relay refuses it.
    #[track_caller]
    pub(super) fn play(
        &mut self,
        buttons: u32,
        done: impl Fn(&Self) -> bool,
    ) -> Result<(), Refusal> {
        let give_up = Instant::now() + PATIENCE;
        loop {
            let now = self.start.elapsed();
            self.client.exchange(&mut self.link, now);
            self.client.take_setup();
            for _ in 0..self.client.inputs_due(0, now) {
                self.client.give(SeatInput { buttons, ..SeatInput::default() });
            }
            self.client.exchange(&mut self.link, now);
            self.sealed.extend(std::iter::from_fn(|| self.client.next_sealed()));
            match self.client.failure() {
                Some(Failure::Refused(refusal)) => return Err(refusal.clone()),
                Some(failure) => panic!("{failure}"),
                None if done(self) => return Ok(()),
                None => assert!(Instant::now() < give_up, "it did not happen"),
            }
            if let Message::Binary(message) = self.link.socket.read().unwrap() {
                self.link.next = Some(SocketEvent::Message(message.into()));
            }
        }
    }

    #[track_caller]
    pub(super) fn seated(mut self) -> Result<Self, Refusal> {
        self.play(0, |peer| peer.client.seat().is_some()).map(|()| self)
    }

    /// Shows that it is still served: a button that it presses now comes back in a sealed tick.
    #[track_caller]
    pub(super) fn press(&mut self, buttons: u32) {
        let has_come_back = |peer: &Self| {
            let own = || peer.sealed.last()?[peer.client.seat()?];
            own().is_some_and(|input| input.buttons == buttons)
        };
        self.play(buttons, has_come_back).unwrap();
    }

    /// Says nothing more, and checks the last message before the relay closes the WebSocket.
    #[track_caller]
    pub(super) fn expect_refusal(mut self, refusal: Refusal) {
        let mut last = Vec::new();
        while let Message::Binary(bytes) = self.link.socket.read().unwrap() {
            last = bytes.into();
        }
        assert_eq!(last, refusal.to_message(), "{refusal}");
    }

    pub(super) fn leave(mut self) {
        self.client.leave(&mut self.link);
        read_to_end(self.link.socket.into_inner());
    }
}
