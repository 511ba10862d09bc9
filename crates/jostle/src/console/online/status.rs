//! What the screen says of a match: who is there, the ping, and why the game waits.

use std::time::Duration;

use jostle_collide::{Fx, Rect, Vec2};
use jostle_draw::{Canvas, Color, Pen};
use jostle_net::{Roster, SeatState, Wait};

use crate::console::overlay::{BAR_HEIGHT, SHADE};
use crate::online::Peer;
use crate::session::Session;

const HERE: Color = Color::hex(0x6ee08a);
const AWAY: Color = Color::hex(0xf0625a);
const FREE: Color = Color::hex(0x6b7080);
const TROUBLE: Color = Color::hex(0xffd166);
const WATCHERS: Color = Color::hex(0x8fb8ff);
/// The width of a seat's number, of the eye before the count of watchers, and of the progress bar,
/// in pixels.
const SEAT_WIDTH: i32 = 8;
const EYE_WIDTH: i32 = 9;
const PROGRESS_WIDTH: i32 = 100;
/// A screen that is so many pixels wide has room for a notice beside the roster.
const WIDE: i32 = 200;

#[cfg(target_family = "wasm")]
impl super::Console {
    /// How many more players the room waits for, if that is known.
    pub(crate) fn missing_players(&self, now: f64) -> Option<u8> {
        let peer = &self.online.as_ref()?.peer;
        let roster = Some(peer.client.roster()).filter(|&it| it != Roster::default())?;
        match peer.client.wait(super::duration(now)) {
            Some(Wait::Connecting | Wait::Reconnecting) => None,
            Some(Wait::Players) => Some(peer.players.saturating_sub(here(roster))),
            _ => Some(0),
        }
    }
}

/// How many seats have a player who is connected.
fn here(roster: Roster) -> u8 {
    roster.seats.iter().filter(|&&it| it == SeatState::Here).count() as u8
}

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

/// `has_notice` is whether the overlay has words in the bottom left corner.
pub(super) fn draw(
    screen: &mut Canvas,
    peer: &Peer,
    session: &Session,
    has_notice: bool,
    now: Duration,
) {
    let wait = peer.catching_up_from.map(|_| Wait::CatchingUp).or(peer.client.wait(now));
    if let Some(wait) = wait {
        draw_wait(screen, wait, peer, session.now.tick.count);
    }
    // While the relay is silent, the roster and the ping are out of date.
    let is_known = !matches!(wait, Some(Wait::Stalled | Wait::Reconnecting));
    let fits = !has_notice || screen.size().x.floor() >= WIDE;
    if let Some(round_trip) = peer.client.round_trip().filter(|_| is_known && fits) {
        draw_roster(screen, peer, session.app.players.into(), round_trip);
    }
}

/// A band across the middle of the screen.
fn draw_wait(screen: &mut Canvas, wait: Wait, peer: &Peer, sealed: u32) {
    let (middle, pen) = (screen.size() / 2, Pen::new(Color::WHITE).centered());
    let here = here(peer.client.roster());
    let (heading, detail, color) = match wait {
        Wait::Connecting => ("Connecting", "to the relay".to_owned(), HERE),
        Wait::Players => ("Waiting for players", format!("{here} of {}", peer.players), HERE),
        Wait::CatchingUp => ("Catching up", String::new(), HERE),
        Wait::Stalled => ("Waiting for the relay", "The connection is slow".to_owned(), TROUBLE),
        Wait::Reconnecting => ("Reconnecting", "The connection was lost".to_owned(), TROUBLE),
    };
    screen.fill_rect(Rect::new(0, middle.y - 18, screen.size().x, 36), Color::BLACK.alpha(220));
    screen.text(heading, middle - Vec2::px(0, 11), pen);
    screen.text(detail, middle + Vec2::px(0, 3), pen.color(color));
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
    let ping = format!("{} ms", ping as u32);
    let watchers = (roster.watchers > 0).then(|| format!("{} ", roster.watchers));
    let watchers_width = watchers.as_ref().map_or(Fx::ZERO, |it| pen.measure(it).x + EYE_WIDTH + 2);
    let width = watchers_width + pen.measure(&ping).x + SEAT_WIDTH * seats as i32 + 6;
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
    at.x += 2;
    if let Some(count) = watchers {
        draw_eye(screen, at);
        screen.text(count, at + Vec2::px(EYE_WIDTH, 0), WATCHERS);
    }
    screen.text(ping, at + Vec2::new(watchers_width, 0), pen);
}

fn draw_eye(screen: &mut Canvas, at: Vec2) {
    for (x, y, width, height) in [(2, 1, 3, 5), (1, 2, 5, 3), (0, 3, 7, 1)] {
        screen.fill_rect(Rect::new(at.x + x, at.y + y, width, height), WATCHERS);
    }
    screen.fill_rect(Rect::new(at.x + 3, at.y + 2, 1, 3), Color::BLACK);
}
