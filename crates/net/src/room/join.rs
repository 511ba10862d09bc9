//! How a client gets into a room, and which seat it gets.

use super::member::Stage;
use super::seat::Seat;
use super::{Event, Room};
use crate::input::SEATS;
use crate::message::{Hello, Setup, ToClient, Token, Welcome};
use crate::refusal::{Refusal, printable};

impl Room {
    /// Makes way for a new connection. To refuse that one instead would let silent connections keep
    /// a player from coming back.
    pub(super) fn make_way(&mut self) {
        let mut joining = (0..self.members.len()).filter(|&index| self.members[index].is_joining());
        if joining.clone().count() >= self.limits.joining as usize
            && let Some(first) = joining.next()
        {
            self.refuse_member(first, Refusal::Idle);
        }
    }

    /// Answers the hello of the member at `index`, who may have sent a setup since.
    pub(super) fn greet(
        &mut self,
        index: usize,
        hello: Hello,
        offer: Option<Setup>,
    ) -> Result<(), Refusal> {
        if hello.resume.is_some_and(|resume| resume.room_id != self.id) {
            return Err(Refusal::Gone);
        }
        // Of two who were told that the room is vacant, the first to answer makes the match.
        if let (None, Some(setup)) = (&self.setup, offer) {
            if !(1..=setup.seats).contains(&setup.players) || usize::from(setup.seats) > SEATS {
                return Err(Refusal::BadMessage);
            }
            self.events
                .push(Event::Made { game: printable(&hello.game.name), players: setup.players });
            self.setup = Some((hello.game.clone(), setup));
        }
        let Some((game, setup)) = &self.setup else {
            let member = &mut self.members[index];
            (member.stage, member.answer) = (Stage::Asked(hello), Some(ToClient::Vacant));
            return Ok(());
        };
        if game.name != hello.game.name {
            return Err(Refusal::OtherGame(printable(&game.name)));
        }
        if game.version != hello.game.version {
            return Err(Refusal::OtherVersion(printable(&game.version)));
        }
        let log_bytes = hello.resume.map_or(0, |resume| resume.log_bytes as usize);
        if log_bytes > self.log.bytes.len() {
            return Err(Refusal::BadMessage);
        }
        let (seats, setup) = (setup.seats.into(), hello.resume.is_none().then(|| setup.clone()));
        let seat = self.choose_seat(&hello, seats);
        if seat.is_none() && self.roster().watchers >= self.limits.watchers {
            return Err(Refusal::Full);
        }
        self.welcome(index, seat, setup);
        self.members[index].log_bytes = log_bytes;
        Ok(())
    }

    /// The client's own seat, or else the first of `seats` that is free.
    fn choose_seat(&self, hello: &Hello, seats: usize) -> Option<usize> {
        let has = |seat: usize, tokens: &[Token]| {
            self.seats[seat].as_ref().is_some_and(|taken| tokens.contains(&taken.token))
        };
        let seats = || (0..seats).filter(|_| !hello.watches);
        let is_away = |seat| self.member_in(seat).is_none();
        (seats().find(|&seat| has(seat, hello.token.as_slice())))
            .or_else(|| seats().find(|&seat| is_away(seat) && has(seat, &hello.stored_tokens)))
            .or_else(|| seats().find(|&seat| self.seats[seat].is_none()))
    }

    fn welcome(&mut self, index: usize, seat: Option<usize>, setup: Option<Setup>) {
        if let Some(earlier) = seat.and_then(|seat| self.member_in(seat)) {
            self.refuse_member(earlier, Refusal::Replaced);
        }
        let member = &mut self.members[index];
        let mut welcome = Welcome { room_id: self.id, setup, seat: None, inputs: 0 };
        if let Some(seat) = seat {
            let taken = self.seats[seat].get_or_insert(Seat::new(member.token, self.log.ticks));
            (welcome.seat, welcome.inputs) = (Some((seat as u8, taken.token)), taken.inputs);
        }
        (member.stage, member.answer) = (Stage::Welcome(seat), Some(ToClient::Welcome(welcome)));
        self.events.push(Event::Joined { client: member.id, seat });
    }
}
