//! One program's part in a match, as a player or a watcher.

use std::time::Duration;

use jostle_net::{Client, Join, SeatInput, Setup, Socket, Token, Wait};

use super::prediction::Prediction;
use super::{seat_input, setup};
use crate::report::OnlineReport;
use crate::session::{Autopilot, Moment, Session};
use crate::{App, Input, RunError, RunReport, Start};

/// A watcher predicts nothing. It keeps up to so many ticks in hand, to play on evenly with.
const WATCHERS_BUFFER: u32 = 6;

/// How a program comes to a room.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrival {
    /// How many seats must be taken for play to start, if this program makes the room.
    pub(crate) players: Option<u8>,
    pub(crate) watches: bool,
    /// The tokens of the seats that earlier runs had in this room.
    pub(crate) tokens: Vec<Token>,
}

/// In each frame, call [`give`](Self::give), then [`seal`](Self::seal) for as long as it has ticks
/// and the frame has time, and then [`predict`](Self::predict).
pub(crate) struct Peer {
    pub(crate) client: Client,
    pub(crate) prediction: Prediction,
    /// How many seats must be taken for play to start.
    pub(crate) players: u8,
    /// Whether the match began from this program's start, and so from its saved values.
    pub(crate) is_maker: bool,
    /// The tick from which the log is being played as fast as it can be, while it is.
    pub(crate) catching_up_from: Option<u32>,
    /// The files of this program's saved data in which the game found a value of another type.
    pub(crate) misfits: Vec<String>,
    own_start: Start,
    watches: bool,
    autopilot: Autopilot,
    /// How many inputs the player has given, and the last of them, with its tick.
    given: u32,
    last: (u32, SeatInput),
    /// How many more ticks may be sealed in this frame.
    allowance: u32,
}

impl Peer {
    /// A peer that connects in its first frame, and the session that shows until it is in the room.
    pub(crate) fn new(
        app: &App,
        own_start: Start,
        autopilot: Autopilot,
        Arrival { players, watches, tokens }: Arrival,
    ) -> Result<(Self, Session), RunError> {
        let (seats, players) = (app.players, players.unwrap_or(app.players.min(2)));
        if !(1..=seats).contains(&players) {
            let choice =
                if seats == 1 { "1 player".into() } else { format!("1 to {seats} players") };
            return Err(RunError::Usage(format!("{} takes {choice}, not {players}", app.name)));
        }
        let start = setup::write(&own_start);
        let offered = setup::read(&start, &own_start)?;
        let session = Session::live(app, &offered, autopilot.clone(), true)?;
        let setup = Setup { seats, players, start, hash: session.now.game.hash() };
        let join = Join { game: setup::game_id(app), setup, watches, stored_tokens: tokens };
        let peer = Self {
            client: Client::new(join),
            prediction: Prediction::default(),
            players,
            is_maker: false,
            catching_up_from: None,
            misfits: offered.saved.take_misfits(),
            own_start,
            watches,
            autopilot,
            given: 0,
            last: Default::default(),
            allowance: 0,
        };
        Ok((peer, session))
    }

    /// Takes in what has arrived, and sends what is due. While there are no frames, this alone
    /// keeps the seat.
    pub(crate) fn exchange(
        &mut self,
        session: &mut Session,
        socket: &mut dyn Socket,
        now: Duration,
    ) -> Result<(), RunError> {
        self.client.exchange(socket, now);
        if let Some(setup) = self.client.take_setup() {
            self.begin(session, &setup).inspect_err(|_| self.client.leave(socket))?;
            self.client.exchange(socket, now);
        }
        Ok(())
    }

    /// Starts a frame for which the display's pace asks for `due` ticks, and sends the player's
    /// inputs. `devices` gives `None` where there is no player to ask.
    pub(crate) fn give(
        &mut self,
        session: &mut Session,
        socket: &mut dyn Socket,
        now: Duration,
        due: u32,
        devices: &mut dyn FnMut() -> Option<Input>,
    ) -> Result<(), RunError> {
        self.exchange(session, socket, now)?;
        let inputs = self.client.inputs_due(due, now);
        if self.given + inputs == 0 {
            // What is pressed while waiting to play is not meant for the game.
            devices();
        }
        for _ in 0..inputs {
            let Some(input) = self.next_input(session, devices()) else {
                self.autopilot.ticks = Some(self.last.0);
                break;
            };
            (self.given, self.last) = (self.given + 1, (self.client.give(input), input));
            self.prediction.sounds.wait(self.client.delivered());
        }
        self.exchange(session, socket, now)?;

        if self.client.wait(now) == Some(Wait::CatchingUp) {
            self.catching_up_from.get_or_insert(session.now.tick.count);
        }
        let keeps_buffer = self.client.seat().is_none() && self.catching_up_from.is_none();
        let surplus = self.client.backlog().saturating_sub(WATCHERS_BUFFER);
        self.allowance = if keeps_buffer { due.max(surplus) } else { u32::MAX };
        Ok(())
    }

    /// Runs the next sealed tick, and says whether there was one.
    ///
    /// A match that has failed says so once all its ticks have run, so that its record is whole.
    pub(crate) fn seal(&mut self, session: &mut Session) -> Result<bool, RunError> {
        if self.allowance == 0 || self.is_over(session) {
            return Ok(false);
        }
        let Some(inputs) = self.client.next_sealed() else {
            self.catching_up_from.take_if(|_| self.client.backlog() == 0);
            let failure = self.client.failure().map(|it| RunError::Online(it.to_string()));
            return failure.map_or(Ok(false), Err);
        };
        self.allowance -= 1;
        session.step(seat_input::to_input(inputs))?;
        session.record().iter().for_each(|record| self.client.report(record.hash));
        self.prediction.seal(&session.now, inputs);
        if self.catching_up_from.is_some() {
            self.prediction.sounds.due.clear();
        }
        Ok(true)
    }

    /// Ends a frame, by running ahead to the tick that the player should see.
    pub(crate) fn predict(&mut self, session: &Session) {
        if self.catching_up_from.is_none() {
            self.prediction.run(&session.now, &self.client);
        }
    }

    /// What the player sees.
    pub(crate) fn shown<'a>(&'a self, session: &'a Session) -> &'a Moment {
        self.prediction.moment.as_ref().unwrap_or(&session.now)
    }

    /// Whether the game has quit, or the last tick that was asked for is sealed.
    pub(crate) fn is_over(&self, session: &Session) -> bool {
        let tick = &session.now.tick;
        tick.quit || self.autopilot.ticks.is_some_and(|last| tick.count >= last)
    }

    /// How the match stands at its last sealed tick.
    pub(crate) fn report(&self, session: &Session) -> RunReport {
        let online =
            OnlineReport { seat: self.client.seat(), rollbacks: self.prediction.rollbacks };
        RunReport { online: Some(online), ..session.report() }
    }

    /// Starts the game from the room's setup.
    fn begin(&mut self, session: &mut Session, setup: &Setup) -> Result<(), RunError> {
        self.is_maker = setup.start == setup::write(&self.own_start);
        let start = setup::read(&setup.start, &self.own_start)?;
        if session.record().is_none_or(|record| record.start != start) {
            let begun = Session::live(&session.app, &start, Autopilot::default(), true);
            *session = begun.map_err(setup::unfit)?;
        }
        if session.now.game.hash() != setup.hash {
            return Err(setup::unfit(
                "the games differ before the first tick: they are different builds, have different \
                 maps, or are not deterministic",
            ));
        }
        (self.players, session.now.tick.seat) = (setup.players, self.client.seat());
        if self.client.seat().is_none() && !self.watches {
            session.warn("the room's seats are full, so this program only watches".to_owned());
        }
        Ok(())
    }

    /// The keys come first, then the bot, and then the player. `None` once there is none of them,
    /// and no tick to wait for.
    fn next_input(&self, session: &Session, player: Option<Input>) -> Option<SeatInput> {
        let (Autopilot { keys, bot, ticks }, pointer) = (&self.autopilot, self.last.1.pointer);
        let by_bot = || {
            let input = bot.then(|| self.shown(session).game.bot().unwrap_or_default())?;
            Some(seat_input::from_bot(&input, self.client.seat()?))
        };
        (keys.at(self.given, pointer).as_ref().map(seat_input::from_devices))
            .or_else(by_bot)
            .or(player.as_ref().map(seat_input::from_devices))
            .or(ticks.map(|_| SeatInput { pointer, ..SeatInput::default() }))
    }
}
