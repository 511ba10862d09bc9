//! Playing in a room from this computer, in a window or headless.

use std::time::{Duration, Instant};

use jostle_net::time_of;

use super::play::{PlayOptions, catch, finish, in_window};
use super::socket::WebSocket;
use super::{desktop, warn};
use crate::console::Console;
use crate::online::{Arrival, Peer};
use crate::session::{Autopilot, Session};
use crate::{App, RunError, RunReport, Start};

/// The longest that a headless run plays sealed ticks without a word to the relay.
const SEALING_TIME: Duration = Duration::from_millis(250);

pub(super) fn play(
    app: &App,
    start: Start,
    autopilot: Autopilot,
    room: &str,
    options: &PlayOptions,
) -> Result<RunReport, RunError> {
    let mut socket = WebSocket::new(room)?;
    let room = socket.address.to_string();
    let arrival = Arrival { players: options.players, watches: options.watch, tokens: Vec::new() };
    let played = if options.headless {
        let (mut peer, mut session) = Peer::new(app, start, autopilot, arrival)?;
        let ended = catch(|| headless(&mut peer, &mut session, &mut socket));
        peer.client.leave(&mut socket);
        finish(&session, ended, options).map(|()| peer.report(&session))
    } else {
        let (store, link) = (desktop::store(app), (room.as_str(), Box::new(socket) as _));
        let console = Console::online(app, start, autopilot, store, link, arrival)?;
        in_window(console, &mut |_| Ok(None), options)
    };
    played.map_err(|error| match error {
        RunError::Online(cause) => RunError::Online(format!("{room}: {cause}")),
        other => other,
    })
}

/// Plays at the room's pace, until the game is won or lost, or the run is over.
fn headless(
    peer: &mut Peer,
    session: &mut Session,
    socket: &mut WebSocket,
) -> Result<(), RunError> {
    let is_decided = |session: &Session| session.now.game.status().phase.is_over();
    let (epoch, mut next_frame) = (Instant::now(), Duration::ZERO);
    while !is_decided(session) && !peer.is_over(session) {
        std::thread::sleep(next_frame.saturating_sub(epoch.elapsed()));
        let now = epoch.elapsed();
        next_frame = now.max(next_frame + time_of(1));
        peer.give(session, socket, now, 1, &mut || None)?;
        while !is_decided(session) && epoch.elapsed() < now + SEALING_TIME && peer.seal(session)? {}
        peer.predict(session);
        peer.prediction.sounds.due.clear();
        session.take_warnings().iter().for_each(warn);
    }
    Ok(())
}
