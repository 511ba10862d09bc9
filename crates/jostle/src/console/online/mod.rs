//! The console in an online match: no pause and no rewind, and word of who is there.

mod status;
mod tokens;

use std::time::Duration;

use jostle_net::{Roster, Socket, Token};

use super::store::Store;
use super::{Console, Pace};
use crate::online::{Arrival, Effect, Peer};
use crate::session::Autopilot;
use crate::{App, Key, RunError, Start};

/// The longest that a frame spends on sealed ticks, in seconds. Catching up takes many frames.
const SEALING_TIME: f64 = 0.05;

pub(super) struct Online {
    pub(super) peer: Peer,
    socket: Box<dyn Socket>,
    /// The room's address, which its tokens are stored under.
    room: String,
    /// The token that has been stored, and the roster that the player has been told of.
    token: Option<Token>,
    roster: Roster,
}

impl Online {
    pub(super) fn leave(&mut self) {
        self.peer.client.leave(&mut *self.socket);
    }
}

impl Console {
    /// Joins the room at this address, which `socket` leads to. If the room is vacant, its match
    /// begins from `start` and this player's saved data.
    pub(crate) fn online(
        app: &App,
        mut start: Start,
        autopilot: Autopilot,
        mut store: Store,
        (room, socket): (&str, Box<dyn Socket>),
        arrival: Arrival,
    ) -> Result<Self, RunError> {
        let mut app =
            tokens::with_merge_rule(app.clone()).without_keys(&[Key::F2, Key::F3, Key::F4]);
        app.reloaders.clear();
        start.saved = store.lend(&autopilot);
        let arrival = Arrival { tokens: tokens::stored(&store, room), ..arrival };
        let (mut peer, session) = Peer::new(&app, start, autopilot, arrival)?;
        store.begin(app.merge_rules, std::mem::take(&mut peer.misfits));
        let online =
            Online { peer, socket, room: room.to_owned(), token: None, roster: Roster::default() };
        Ok(Self { online: Some(online), ..Self::new(session, store) })
    }

    pub(crate) fn is_online(&self) -> bool {
        self.online.is_some()
    }

    /// Keeps the seat while there are no frames, as in a hidden tab. Call it as messages arrive.
    pub(crate) fn keep_seat(&mut self, now: f64) -> Result<(), RunError> {
        let Some(Online { peer, socket, room, token, .. }) = &mut self.online else {
            return Ok(());
        };
        peer.exchange(&mut self.session, &mut **socket, duration(now))?;
        if let Some(new) = peer.client.token().filter(|&new| token.replace(new) != Some(new)) {
            tokens::remember(&mut self.store, room, new);
        }
        Ok(())
    }

    /// Does for a match what [`frame`](Self::frame) does for a run alone.
    pub(super) fn online_frame(
        &mut self,
        due: u32,
        now: &dyn Fn() -> f64,
    ) -> Result<bool, RunError> {
        let began = now();
        self.keep_seat(began)?;
        let Self { online: Some(online), session, devices, store, overlay, screen, .. } = self
        else {
            return Ok(false);
        };
        if due == 0 {
            return Ok(true);
        }
        let Online { peer, socket, roster, .. } = online;
        peer.give(session, &mut **socket, duration(began), due, &mut || Some(devices.take()))?;
        while now() < began + SEALING_TIME && peer.seal(session)? {
            // The match plays on from its maker's saved values, which must not replace a guest's.
            if peer.is_maker {
                store.follow(&session.now.tick);
            }
        }
        peer.predict(session);
        let updated = now();
        overlay.time_update(updated - began);

        let shown = peer.shown(session);
        devices.bind(shown.game.bindings());
        devices.listen(shown.tick.listening);
        shown.draw(screen);
        overlay.time_draw(now() - updated);
        status::news(std::mem::replace(roster, peer.client.roster()), peer)
            .into_iter()
            .for_each(|news| overlay.notify(news));
        overlay.draw(screen, shown, Pace::Playing, due);
        status::draw(screen, peer, session, overlay.has_notice(), duration(began));

        let goes_on = !peer.is_over(session);
        let mut mixer = self.speaker.mixer();
        mixer.paused = peer.catching_up_from.is_some();
        mixer.follow(&shown.tick.sound, self.volume.gain());
        for effect in peer.prediction.sounds.due.drain(..) {
            match effect {
                Effect::Play(sound) => mixer.play(sound),
                Effect::Stop(sound) => mixer.stop(&sound),
            }
        }
        drop(mixer);
        self.tell_of_refused_text();
        Ok(goes_on)
    }
}

fn duration(seconds: f64) -> Duration {
    Duration::from_micros((seconds * 1e6) as u64)
}
