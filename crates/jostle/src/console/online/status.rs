//! What the screen says of a match: who is there, the ping, and why the game waits.

use std::time::Duration;

use jostle_collide::{Rect, Vec2};
use jostle_draw::{Canvas, Color, Pen};
use jostle_net::{Roster, SeatState, Wait};

use crate::console::overlay::{BAR_HEIGHT, SHADE};
use crate::online::Peer;
use crate::session::Session;

const HERE: Color = Color::hex(0x6ee08a);
const AWAY: Color = Color::hex(0xf0625a);
const FREE: Color = Color::hex(0x6b7080);
/// The width of a seat's number, and of the progress bar, in pixels.
const SEAT_WIDTH: i32 = 8;
const PROGRESS_WIDTH: i32 = 100;

/// A few words on how the roster has changed since `before`, if it has.
pub(super) fn news(before: Roster, peer: &Peer) -> Option<String> {
    let (now, own) = (peer.client.roster(), peer.client.seat());
    if before == Roster::default() && now != before {
        return Some(own.map_or("You watch".to_owned(), |it| format!("You are player {}", it + 1)));
    }
    let seat = (0..now.seats.len()).find(|&seat| now.seats[seat] != before.seats[seat])?;
    let change = match now.seats[seat] {
        SeatState::Free => "has left",
        SeatState::Here => "is here",
        SeatState::Away => "has dropped",
    };
    Some(format!("Player {} {change}", seat + 1))
}

pub(super) fn draw(screen: &mut Canvas, peer: &Peer, session: &Session, now: Duration) {
    let wait = peer.catching_up_from.map(|_| Wait::CatchingUp).or(peer.client.wait(now));
    if let Some(wait) = wait {
        draw_wait(screen, wait, peer, session.now.tick.count);
    }
    if let Some(round_trip) = peer.client.round_trip() {
        draw_roster(screen, peer, session.app.players.into(), round_trip);
    }
}

/// A band across the middle of the screen.
fn draw_wait(screen: &mut Canvas, wait: Wait, peer: &Peer, sealed: u32) {
    let (middle, pen) = (screen.size() / 2, Pen::new(Color::WHITE).centered());
    let here = peer.client.roster().seats.iter().filter(|&&it| it == SeatState::Here).count();
    let (heading, detail) = match wait {
        Wait::Connecting => ("Connecting", "to the relay".to_owned()),
        Wait::Players => ("Waiting for players", format!("{here} of {}", peer.players)),
        Wait::CatchingUp => ("Catching up", String::new()),
        Wait::Stalled => ("Waiting for the relay", "The connection is slow".to_owned()),
        Wait::Reconnecting => ("Reconnecting", "Your seat is kept".to_owned()),
    };
    screen.fill_rect(Rect::new(0, middle.y - 18, screen.size().x, 36), Color::BLACK.alpha(220));
    screen.text(heading, middle - Vec2::px(0, 11), pen);
    screen.text(detail, middle + Vec2::px(0, 3), pen.color(HERE));
    if let Some(from) = peer.catching_up_from {
        let done = u64::from(sealed - from);
        let filled =
            done * PROGRESS_WIDTH as u64 / (done + u64::from(peer.client.backlog())).max(1);
        let bar = |width: i32| Rect::new(middle.x - PROGRESS_WIDTH / 2, middle.y + 4, width, 5);
        screen.fill_rect(bar(PROGRESS_WIDTH), FREE);
        screen.fill_rect(bar(filled as i32), HERE);
    }
}

/// In the bottom right corner: each seat's number, the player's own on a patch, the count of
/// watchers, and the ping.
fn draw_roster(screen: &mut Canvas, peer: &Peer, seats: usize, round_trip: Duration) {
    let (roster, pen, ping) =
        (peer.client.roster(), Pen::new(Color::WHITE), round_trip.as_millis());
    let words = match roster.watchers {
        0 => format!("{} ms", ping as u32),
        watchers => format!("+{watchers} {} ms", ping as u32),
    };
    let width = pen.measure(&words).x + SEAT_WIDTH * seats as i32 + 6;
    let mut at = screen.size() - Vec2::new(width, BAR_HEIGHT);
    screen.fill_rect(Rect::new(at.x, at.y, width, BAR_HEIGHT), SHADE);
    at += Vec2::px(2, 2);
    for (seat, state) in roster.seats.iter().take(seats).enumerate() {
        let mut color = match state {
            SeatState::Free => FREE,
            SeatState::Here => HERE,
            SeatState::Away => AWAY,
        };
        if peer.client.seat() == Some(seat) {
            screen.fill_rect(Rect::new(at.x - 1, at.y - 1, SEAT_WIDTH - 1, BAR_HEIGHT - 2), color);
            color = Color::BLACK;
        }
        screen.text(seat + 1, at, color);
        at.x += SEAT_WIDTH;
    }
    screen.text(words, at + Vec2::px(2, 0), pen);
}
