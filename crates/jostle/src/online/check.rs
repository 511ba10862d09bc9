//! The check that a game plays online, for its own tests.

use std::time::Duration;

use jostle_net::{Socket, time_of};

use super::network::Network;
use super::{Arrival, Peer};
use crate::determinism::difference;
use crate::session::{Autopilot, Session};
use crate::{App, Button, Buttons, Input, Result, Rng, RunReport, Start};

/// Each link's delay one way, in milliseconds: one for each seat, and the watcher's.
const DELAYS: [u64; 5] = [50, 10, 80, 30, 20];
const JITTER: u64 = 15;
/// A link stalls about once in so many ticks, for up to so many milliseconds.
const STALL_EVERY: u32 = 300;
const LONGEST_STALL: i32 = 400;
/// A player who is no bot changes their buttons about once in so many ticks.
const CHANGE_EVERY: u32 = 12;

/// Checks that a game can be played online. Call it in a test.
///
/// It plays a match of `ticks` ticks over a made-up network, with delay, jitter and stalls, as fast
/// as it can. Each of the game's [seats](App::players) has a program of its own, which is played by
/// the game's [`bot`](crate::Game::bot), or else by random buttons. A watcher plays the same inputs
/// with no rollback. The report is the watcher's, at the last tick.
///
/// ```
/// # use jostle::*;
/// #[derive(Clone, Hash)]
/// struct Race([u32; 2]);
///
/// impl Game for Race {
///     fn update(&mut self, tick: &mut Tick) -> Result {
///         for (seat, steps) in self.0.iter_mut().enumerate() {
///             *steps += u32::from(tick.player(seat).pressed(Button::A));
///         }
///         Ok(())
///     }
///     fn draw(&self, _: &mut Canvas) {}
/// }
///
/// let app = App::new("race", |_| Ok(Race([0, 0]))).players(2);
/// check_online(&app, &Start::new(1), 600)?;
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
///
/// It names the first tick at which two programs' states differ. Or the game failed.
#[track_caller]
pub fn check_online(app: &App, start: &Start, ticks: u32) -> Result<RunReport> {
    let (mut network, mut rng) = (Network::new(), Rng::new(start.seed));
    let bot = app.begin(start)?.bot().is_some();
    let (mut programs, mut hashes) = (Vec::new(), Hashes::default());
    for index in 0..=app.players {
        let autopilot = Autopilot { bot, ticks: Some(ticks), ..Autopilot::default() };
        let watches = index == app.players;
        let arrival = Arrival { players: Some(app.players), watches, ..Arrival::default() };
        let (peer, session) = Peer::new(app, start.clone(), autopilot, arrival)?;
        hashes.compare(&session)?;
        programs.push(Program { peer, session, buttons: Buttons::NONE });
        network.add_link(DELAYS[usize::from(index)], JITTER, rng.bits());
    }

    for frame in 1.. {
        let now = time_of(frame);
        network.run_until(now);
        for (program, link) in programs.iter_mut().zip(&mut network.links) {
            if rng.chance(1, STALL_EVERY) {
                link.stalled_until =
                    now + Duration::from_millis(rng.range(0..LONGEST_STALL) as u64);
            }
            program.frame(link, now, &mut rng, &mut hashes)?;
        }
        if programs.iter().all(|it| it.peer.is_over(&it.session)) {
            break;
        }
    }
    Ok(programs[usize::from(app.players)].session.report())
}

/// The hash at the start and after each sealed tick, as the first program to get there had it.
#[derive(Default)]
struct Hashes(Vec<u64>);

impl Hashes {
    fn compare(&mut self, session: &Session) -> Result<(), String> {
        let (tick, hash) = (session.now.tick.count, session.now.game.hash());
        match self.0.get(tick as usize) {
            Some(&first) if first != hash => return Err(difference(tick, "two peers")),
            Some(_) => {}
            None => self.0.push(hash),
        }
        Ok(())
    }
}

/// A player or the watcher.
struct Program {
    peer: Peer,
    session: Session,
    buttons: Buttons,
}

impl Program {
    fn frame(
        &mut self,
        link: &mut dyn Socket,
        now: Duration,
        rng: &mut Rng,
        hashes: &mut Hashes,
    ) -> Result {
        let Self { peer, session, buttons } = self;
        if rng.chance(1, CHANGE_EVERY) {
            let (button, _) = Button::NAMED[rng.range(0..Button::NAMED.len() as i32) as usize];
            *buttons = Buttons::toward(rng.direction()) | button;
        }
        peer.give(session, link, now, 1, &mut || Some(Input::from(*buttons)))?;
        while peer.seal(session)? {
            hashes.compare(session)?;
        }
        peer.predict(session);
        peer.prediction.sounds.due.clear();
        Ok(())
    }
}
