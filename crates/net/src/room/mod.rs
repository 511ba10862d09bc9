//! A room: one match, its seats, its clock, and the log of its inputs.

mod join;
mod limits;
mod member;
mod seat;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use self::limits::Limits;
use self::member::{Member, Stage};
use self::seat::Seat;
use crate::input::SEATS;
use crate::log::{MOST_TICKS, Writer};
use crate::message::{
    CHECK_EVERY, Check, GameId, Roster, SeatState, Setup, ToClient, ToRoom, Token, encode,
};
use crate::refusal::Refusal;
use crate::time::{micros, time_of};

/// A match begins this long after its last player is ready, so that all hear of it in time.
const COUNTDOWN: Duration = Duration::from_millis(500);
/// Each client is sent the roster at least this often, so it can tell quiet from a lost connection.
const HEARTBEAT: Duration = Duration::from_secs(1);

/// Names one connection to a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClientId(u64);

/// What has happened in a room, for the relay's log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are described with their events")]
pub enum Event {
    /// The first client has made the match. The game's name is safe to print.
    Made { game: String, players: u8 },
    /// A client has a seat, counted from 0, or with none, watches.
    Joined { client: ClientId, seat: Option<usize> },
    /// Enough players are ready.
    Began,
    /// A client was turned away or dropped.
    Refused { client: ClientId, refusal: Refusal },
    /// The match has stopped for everyone.
    Ended(Refusal),
}

/// One match on a relay. Times are those of any one clock that never goes back.
///
/// Give it each connection and each message, and call [`advance`](Self::advance) when it is
/// [`due`](Self::due). After any of those, [`poll`](Self::poll) may have something for any client.
#[derive(Debug)]
pub struct Room {
    id: u64,
    limits: Limits,
    setup: Option<(GameId, Setup)>,
    members: Vec<Member>,
    connections: u64,
    seats: [Option<Seat>; SEATS],
    begins: Option<Duration>,
    log: Writer,
    /// The first hash that a player reported for each checked tick.
    hashes: Vec<Option<u64>>,
    /// When a seat last had a player.
    attended: Duration,
    next_heartbeat: Duration,
    ending: Option<Refusal>,
    events: Vec<Event>,
}

impl Room {
    /// A vacant room. `id` is random, and tells it from earlier rooms of its name.
    pub fn new(id: u64, limits: Limits) -> Self {
        Self {
            id,
            limits,
            setup: None,
            members: Vec::new(),
            connections: 0,
            seats: Default::default(),
            begins: None,
            log: Writer::default(),
            hashes: Vec::new(),
            attended: Duration::ZERO,
            next_heartbeat: Duration::ZERO,
            ending: None,
            events: Vec::new(),
        }
    }

    /// Takes a new connection. `token` is random and secret, and goes with any seat that it takes.
    pub fn connect(&mut self, token: Token, now: Duration) -> ClientId {
        self.make_way();
        self.connections += 1;
        let client = ClientId(self.connections);
        self.members.push(Member::new(client, token, now));
        client
    }

    /// Takes a message from a client. A bad one gets that client refused.
    pub fn receive(&mut self, client: ClientId, message: &[u8], now: Duration) {
        let Some(index) = self.index_of(client) else { return };
        if let Err(refusal) = self.handle(index, message, now) {
            self.refuse_member(index, refusal);
        }
    }

    /// Drops a client, who is told why by the next [`poll`](Self::poll).
    pub fn refuse(&mut self, client: ClientId, refusal: Refusal) {
        self.index_of(client).into_iter().for_each(|it| self.refuse_member(it, refusal.clone()));
    }

    /// A client's connection is gone. Once the match has begun, its seat is kept for it.
    pub fn disconnect(&mut self, client: ClientId) {
        if let Some(index) = self.index_of(client) {
            self.unseat(index);
            self.members.remove(index);
        }
    }

    /// Stops the match. Each client is sent the rest of the log, and then the reason.
    pub fn end(&mut self, reason: Refusal) {
        if self.ending.is_none() {
            self.events.push(Event::Ended(reason.clone()));
            self.ending = Some(reason);
        }
    }

    /// When [`advance`](Self::advance) next has something to do. A message may bring that forward,
    /// to no sooner than half a second after it.
    pub fn due(&self) -> Duration {
        self.next_seal().map_or(self.next_heartbeat, |seal| seal.min(self.next_heartbeat))
    }

    /// Seals the ticks that are due, and drops the clients that have been silent for too long.
    pub fn advance(&mut self, now: Duration) {
        while self.next_seal().is_some_and(|due| due <= now) {
            self.seal();
        }
        if now < self.next_heartbeat {
            return;
        }
        self.next_heartbeat = now + HEARTBEAT;
        for index in 0..self.members.len() {
            self.members[index].roster = None;
            if now > self.members[index].heard + self.limits.idle {
                self.refuse_member(index, Refusal::Idle);
            }
        }
        if self.begins.is_none() || self.members.iter().any(|it| it.seat().is_some()) {
            self.attended = now;
        } else if now > self.attended + self.limits.abandoned {
            self.end(Refusal::Abandoned);
        }
    }

    /// The next message for a client. Ask only when its connection can take one.
    pub fn poll(&mut self, client: ClientId) -> Option<Vec<u8>> {
        let (index, roster) = (self.index_of(client)?, self.roster());
        let message = self.members[index].next_message(roster, &self.log);
        let message = message.or_else(|| self.ending.clone().map(ToClient::Refused))?;
        if matches!(message, ToClient::Refused(_)) {
            self.disconnect(client);
        }
        Some(encode(&message))
    }

    /// Whether the room still has this client. If not, close its connection.
    pub fn has(&self, client: ClientId) -> bool {
        self.index_of(client).is_some()
    }

    /// Whether nobody is in the room and nobody can come back to it, so that it can be forgotten.
    pub fn is_over(&self) -> bool {
        self.members.is_empty() && (self.ending.is_some() || self.seats.iter().all(Option::is_none))
    }

    /// How many ticks are sealed.
    pub fn ticks(&self) -> u32 {
        self.log.ticks
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn index_of(&self, client: ClientId) -> Option<usize> {
        self.members.iter().position(|member| member.id == client)
    }

    fn member_in(&self, seat: usize) -> Option<usize> {
        self.members.iter().position(|member| member.seat() == Some(seat))
    }

    fn roster(&self) -> Roster {
        let seats = std::array::from_fn(|seat| match (&self.seats[seat], self.member_in(seat)) {
            (None, _) => SeatState::Free,
            (_, None) => SeatState::Away,
            _ => SeatState::Here,
        });
        let watchers = self.members.iter().filter(|it| it.is_welcome() && it.seat().is_none());
        Roster { seats, watchers: watchers.count() as u32, begins: self.begins.map(micros) }
    }

    fn handle(&mut self, index: usize, message: &[u8], now: Duration) -> Result<(), Refusal> {
        let member = &mut self.members[index];
        member.hear(message.len(), &self.limits, now)?;
        let seat = member.seat().and_then(|seat| self.seats[seat].as_mut());
        match (ToRoom::decode(message)?, &member.stage, seat) {
            (_, Stage::Refused, _) => Ok(()),
            (ToRoom::Hello(hello), Stage::Connected, _) => self.greet(index, hello, None),
            (ToRoom::Make(setup), Stage::Asked(hello), _) => {
                let hello = hello.clone();
                self.greet(index, hello, Some(setup))
            }
            // An input names no seat, so nobody can send another's.
            (ToRoom::Input { tick, input }, _, Some(seat)) => {
                seat.push(tick, input, self.log.ticks)
            }
            (ToRoom::Ping { check }, Stage::Welcome(_), seat) => {
                let inputs = seat.map_or(0, |seat| seat.inputs);
                member.pong = Some(ToClient::Pong { at: micros(now), inputs });
                member.is_ready = true;
                self.begin_if_ready(now);
                check.map_or(Ok(()), |check| self.compare(index, check))
            }
            (ToRoom::Leave, ..) => {
                member.seat().into_iter().for_each(|seat| self.seats[seat] = None);
                self.members.remove(index);
                Ok(())
            }
            _ => Err(Refusal::BadMessage),
        }
    }

    fn refuse_member(&mut self, index: usize, refusal: Refusal) {
        self.unseat(index);
        let member = &mut self.members[index];
        if !matches!(std::mem::replace(&mut member.stage, Stage::Refused), Stage::Refused) {
            member.answer = Some(ToClient::Refused(refusal.clone()));
            self.events.push(Event::Refused { client: member.id, refusal });
        }
    }

    /// Frees the seat of a member who goes before the match begins, since it would hold all up.
    fn unseat(&mut self, index: usize) {
        if let (Some(seat), None) = (self.members[index].seat(), self.begins) {
            self.seats[seat] = None;
        }
    }

    fn begin_if_ready(&mut self, now: Duration) {
        let ready = || self.members.iter().filter(|it| it.is_ready).filter_map(Member::seat);
        let players = self.setup.as_ref().map_or(SEATS, |(_, setup)| setup.players.into());
        if self.begins.is_none() && ready().count() >= players {
            ready().for_each(|seat| self.seats[seat].iter_mut().for_each(Seat::begin));
            (self.begins, self.attended) = (Some(now + COUNTDOWN), now);
            self.events.push(Event::Began);
        }
    }

    fn next_seal(&self) -> Option<Duration> {
        Some(self.begins.filter(|_| self.ending.is_none())? + time_of(self.log.ticks + 1))
    }

    fn seal(&mut self) {
        let tick = self.log.ticks + 1;
        let inputs = std::array::from_fn(|seat| {
            let is_connected = self.member_in(seat).is_some();
            self.seats[seat].as_mut()?.take(tick, is_connected)
        });
        self.log.push(inputs);
        if tick == MOST_TICKS || self.log.bytes.len() >= self.limits.log_bytes as usize {
            self.end(Refusal::LogFull);
        }
    }

    /// Compares a member's state with the players'. Only one who played that tick can stop the match.
    fn compare(&mut self, index: usize, Check { tick, hash }: Check) -> Result<(), Refusal> {
        if tick > self.log.ticks || !tick.is_multiple_of(CHECK_EVERY) {
            return Err(Refusal::BadMessage);
        }
        let seat = self.members[index].seat().and_then(|seat| self.seats[seat].as_ref());
        let played = seat.is_some_and(|seat| seat.since < tick);
        self.hashes.resize((self.log.ticks / CHECK_EVERY) as usize + 1, None);
        match &mut self.hashes[(tick / CHECK_EVERY) as usize] {
            first @ None => *first = played.then_some(hash),
            Some(first) if *first == hash => {}
            Some(_) if played => self.end(Refusal::Differs(tick)),
            Some(_) => return Err(Refusal::Differs(tick)),
        }
        Ok(())
    }
}
