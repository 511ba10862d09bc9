//! A client's connection: joining, the messages both ways, and coming back after a drop.

use std::time::Duration;

use super::clock::RoomClock;
use super::inputs::OwnInputs;
use super::{Client, Failure};
use crate::input::SEATS;
use crate::message::{Hello, PROTOCOL, Resume, Roster, ToClient, ToRoom, Welcome, encode};
use crate::refusal::{Refusal, printable};

/// A connection that has brought nothing for this long is taken to be lost.
const SILENCE: Duration = Duration::from_secs(8);
/// A client that has lost its connection tries again this often, and for this long.
const RETRY_EVERY: Duration = Duration::from_millis(250);
const RETRY_FOR: Duration = Duration::from_secs(15);
/// The longest log that a client takes.
const LONGEST_LOG: usize = 256 << 20;

/// A WebSocket to one room, which can be opened again and again. None of its calls waits.
pub trait Socket {
    /// Starts a new connection. It is not called while there is one.
    fn open(&mut self);
    /// Sends a binary message, once the connection is open.
    fn send(&mut self, message: Vec<u8>);
    /// The next thing that has happened to the connection.
    fn poll(&mut self) -> Option<SocketEvent>;
    /// Ends any connection, of which nothing more is then heard.
    fn close(&mut self);
}

/// What happens to a [`Socket`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketEvent {
    /// It is open.
    Opened,
    /// A binary message has arrived.
    Message(Vec<u8>),
    /// It has closed or could not open, for this reason.
    Closed(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    /// It is to be opened at this time.
    Closed(Duration),
    /// It is opening, or waits for its welcome.
    Joining,
    Welcome,
}

impl Client {
    /// Takes in what has arrived, and sends what is due. Call it at every frame. While there are no
    /// frames, call it as messages arrive, to keep the seat.
    pub fn exchange(&mut self, socket: &mut dyn Socket, now: Duration) {
        if self.failure.is_none()
            && let Err(failure) = self.try_exchange(socket, now)
        {
            socket.close();
            self.failure = Some(failure);
        }
    }

    /// Gives up the seat, and closes the connection.
    pub fn leave(&mut self, socket: &mut dyn Socket) {
        if self.link == Link::Welcome && self.failure.is_none() {
            socket.send(encode(&ToRoom::Leave));
        }
        socket.close();
        self.link = Link::Closed(Duration::MAX);
    }

    fn try_exchange(&mut self, socket: &mut dyn Socket, now: Duration) -> Result<(), Failure> {
        if matches!(self.link, Link::Closed(due) if due <= now) {
            socket.open();
            (self.link, self.heard) = (Link::Joining, now);
        }
        while let Some(event) = socket.poll() {
            self.heard = now;
            match event {
                SocketEvent::Opened => socket.send(encode(&ToRoom::Hello(self.hello()))),
                SocketEvent::Closed(cause) => self.lose(socket, &cause, now)?,
                SocketEvent::Message(bytes) => {
                    let message = postcard::from_bytes(&bytes).map_err(|_| Failure::NoRelay)?;
                    self.handle(socket, message, now)?;
                }
            }
        }
        if !matches!(self.link, Link::Closed(_)) && now > self.heard + SILENCE {
            self.lose(socket, "it does not answer", now)?;
        }
        if self.link == Link::Welcome && self.is_ready {
            while let Some(input) = self.own.next_message() {
                socket.send(encode(&input));
            }
            if self.clock.ping(now) {
                socket.send(encode(&ToRoom::Ping { check: self.check.take() }));
            }
        }
        Ok(())
    }

    fn hello(&self) -> Hello {
        // Until the match begins, the room may have been made anew, so a client joins afresh.
        let room_id = self.room_id.filter(|_| self.roster.begins.is_some());
        let log_bytes = self.log.bytes.len() as u32;
        Hello {
            protocol: PROTOCOL,
            game: self.join.game.clone(),
            watches: self.join.watches || (room_id.is_some() && self.seat.is_none()),
            token: self.token(),
            stored_tokens: self.join.stored_tokens.clone(),
            resume: room_id.map(|room_id| Resume { room_id, log_bytes }),
        }
    }

    fn handle(
        &mut self,
        socket: &mut dyn Socket,
        message: ToClient,
        now: Duration,
    ) -> Result<(), Failure> {
        match (message, self.link) {
            (ToClient::Refused(Refusal::Idle), _) => self.lose(socket, "it was idle", now)?,
            (ToClient::Refused(refusal), _) => return Err(Failure::Refused(refusal)),
            (ToClient::Vacant, Link::Joining) => {
                socket.send(encode(&ToRoom::Make(self.join.setup.clone())));
            }
            (ToClient::Welcome(welcome), Link::Joining) => self.enter(welcome)?,
            (ToClient::Roster(roster), Link::Welcome) => self.roster = roster,
            (ToClient::Pong { at, inputs }, Link::Welcome) => {
                self.clock.pong(Duration::from_micros(at), now);
                self.own.confirm(inputs);
            }
            (ToClient::Log { sealed, bytes }, Link::Welcome)
                if self.log.bytes.len() < LONGEST_LOG =>
            {
                self.log.bytes.extend(bytes);
                (self.sealed, self.last_sealed_at) = (sealed, now);
            }
            _ => return Err(Failure::NoRelay),
        }
        Ok(())
    }

    fn enter(&mut self, Welcome { room_id, setup, seat, inputs }: Welcome) -> Result<(), Failure> {
        let is_new = self.hello().resume.is_none();
        if setup.is_some() != is_new || seat.is_some_and(|(seat, _)| usize::from(seat) >= SEATS) {
            return Err(Failure::NoRelay);
        }
        if is_new {
            (self.setup, self.is_ready) = (setup, false);
            (self.own, self.roster) = (OwnInputs::default(), Roster::default());
        }
        self.own.resume(inputs);
        // A new connection may take another way through the network.
        self.clock = RoomClock::default();
        (self.link, self.lost_at, self.room_id, self.seat) =
            (Link::Welcome, None, Some(room_id), seat);
        Ok(())
    }

    fn lose(&mut self, socket: &mut dyn Socket, cause: &str, now: Duration) -> Result<(), Failure> {
        socket.close();
        self.link = Link::Closed(now + RETRY_EVERY);
        if self.room_id.is_none() {
            Err(Failure::Unreachable(printable(cause)))
        } else if now > *self.lost_at.get_or_insert(now) + RETRY_FOR {
            Err(Failure::Lost(printable(cause)))
        } else {
            Ok(())
        }
    }
}
