//! One run of a game: where its inputs come from, and the record of them. Every shell drives one.

use jostle_draw::{Canvas, Color};

use crate::game::AnyGame;
use crate::input::Script;
use crate::{App, Input, Replay, ReplayError, RunError, RunReport, Start, Tick};

/// Who plays before the player does, and for how long the run goes on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Autopilot {
    pub(crate) keys: Script,
    /// Whether the game's bot takes over when the keys end.
    pub(crate) bot: bool,
    pub(crate) ticks: Option<u32>,
}

enum Pilot {
    Live(Autopilot),
    /// `checked` says whether each state is compared with the recorded one.
    Tape {
        replay: Box<Replay>,
        checked: bool,
    },
}

/// A game at one tick, with the music and the held buttons of that tick.
pub(crate) struct Moment {
    pub(crate) game: Box<dyn AnyGame>,
    pub(crate) tick: Tick,
}

impl Moment {
    pub(crate) fn step(&mut self, input: Input) -> Result<(), RunError> {
        let done = self.game.update(self.tick.advance(input));
        done.map_err(|error| RunError::Update { tick: self.tick.count, error })
    }

    pub(crate) fn draw(&self, screen: &mut Canvas) {
        screen.clear(Color::BLACK);
        screen.set_seat(self.tick.seat);
        self.game.draw(screen);
    }
}

impl Clone for Moment {
    fn clone(&self) -> Self {
        Self { game: self.game.duplicate(), tick: self.tick.clone() }
    }
}

pub(crate) struct Session {
    pub(crate) app: App,
    pub(crate) now: Moment,
    pilot: Pilot,
    /// Recording hashes the state at every tick, so a run that keeps no record goes without.
    recording: Option<Replay>,
    /// The recording as it was when a reload first changed the state, which no input can repeat.
    before_reload: Option<Replay>,
    /// Each warning once, and how many of them a shell has shown.
    warnings: Vec<String>,
    shown_warnings: usize,
}

impl Session {
    pub(crate) fn live(
        app: &App,
        start: &Start,
        autopilot: Autopilot,
        record: bool,
    ) -> Result<Self, RunError> {
        let game = app.begin(start)?;
        if autopilot.bot && game.bot().is_none() {
            return Err(RunError::Usage(format!("{} has no built-in player for --bot", app.name)));
        }
        let recording = record.then(|| Replay::new(app, start.clone(), game.hash()));
        let now = Moment { game, tick: Tick::starting(start).on_screen(app.size) };
        Ok(Self {
            app: app.clone(),
            now,
            pilot: Pilot::Live(autopilot),
            recording,
            before_reload: None,
            warnings: Vec::new(),
            shown_warnings: 0,
        })
    }

    /// Starts a replay. One of older rules is never checked, because its hashes are of a state
    /// that the game no longer has.
    pub(crate) fn replay(app: &App, replay: Replay, checked: bool) -> Result<Self, RunError> {
        if replay.game != app.name {
            let (recorded, playing) = (replay.game, app.name.clone());
            return Err(ReplayError::OtherGame { recorded, playing }.into());
        }
        let checked = checked && replay.rules_version >= app.rules_version;
        let start = Start { rules_version: Some(replay.rules_version), ..replay.start.clone() };
        let game = app.begin(&start).map_err(|error| match error {
            RunError::Usage(cause) => ReplayError::Damaged(cause).into(),
            other => other,
        })?;
        let now = Moment { game, tick: Tick::starting(&start).on_screen(app.size) };
        let session = Self {
            app: app.clone(),
            now,
            pilot: Pilot::Tape { replay: Box::new(replay), checked },
            recording: None,
            before_reload: None,
            warnings: Vec::new(),
            shown_warnings: 0,
        };
        session.check()?;
        Ok(session)
    }

    /// Runs one tick, unless the run is over. `player` is `None` where there is no player to ask.
    pub(crate) fn advance(&mut self, player: Option<Input>) -> Result<bool, RunError> {
        self.next_input(player).map_or(Ok(false), |input| self.step(input).map(|()| true))
    }

    /// Runs one tick with this input, and records it.
    pub(crate) fn step(&mut self, input: Input) -> Result<(), RunError> {
        // The input goes on record first, so that the record leads to a failure in this very tick.
        if let Some(recording) = &mut self.recording {
            recording.inputs.push(input);
        }
        self.now.step(input)?;
        for fault in self.now.tick.sound.faults().collect::<Vec<_>>() {
            self.warn(fault);
        }
        self.record_state();
        Ok(self.check()?)
    }

    /// Notes something that does not stop the game, unless it has been noted before.
    pub(crate) fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// What went wrong since the last call, without stopping the game.
    pub(crate) fn take_warnings(&mut self) -> &[String] {
        &self.warnings[std::mem::replace(&mut self.shown_warnings, self.warnings.len())..]
    }

    /// Goes back to an earlier moment of this run, and forgets what came after it.
    pub(crate) fn return_to(&mut self, moment: Moment) {
        self.now = moment;
        if let Some(recording) = &mut self.recording {
            recording.inputs.truncate(self.now.tick.count as usize);
            recording.checks.truncate(self.now.tick.count as usize);
        }
        self.record_state();
    }

    /// Call it when a reload may have changed the game.
    pub(crate) fn note_reload(&mut self) {
        let hash = self.now.game.hash();
        if self.before_reload.is_none() {
            self.before_reload = self.recording.as_ref().filter(|r| r.hash != hash).cloned();
        }
    }

    /// The replay that is being played or recorded, as far as it can be played again.
    pub(crate) fn record(&self) -> Option<&Replay> {
        self.before_reload.as_ref().or(self.whole_record())
    }

    /// The record with every input so far, past any reload.
    pub(crate) fn whole_record(&self) -> Option<&Replay> {
        match &self.pilot {
            Pilot::Tape { replay, .. } => Some(replay),
            Pilot::Live(_) => self.recording.as_ref(),
        }
    }

    /// Whether the inputs come from a replay.
    pub(crate) fn is_replay(&self) -> bool {
        matches!(self.pilot, Pilot::Tape { .. })
    }

    /// Whether a replay is being played without its hash checks.
    pub(crate) fn is_unchecked(&self) -> bool {
        matches!(self.pilot, Pilot::Tape { checked: false, .. })
    }

    /// A canvas of the game's size.
    pub(crate) fn screen(&self) -> Canvas {
        Canvas::new(self.app.size[0], self.app.size[1])
    }

    pub(crate) fn draw(&self, screen: &mut Canvas) {
        self.now.draw(screen);
    }

    pub(crate) fn report(&self) -> RunReport {
        let Moment { game, tick } = &self.now;
        RunReport::new(&self.app.name, tick.count, game.hash(), game.status())
    }

    fn next_input(&self, player: Option<Input>) -> Option<Input> {
        let Moment { game, tick } = &self.now;
        let Autopilot { keys, bot, ticks } = match &self.pilot {
            Pilot::Tape { replay, .. } => return replay.inputs.get(tick.count as usize).copied(),
            Pilot::Live(autopilot) => autopilot,
        };
        let ended = player.is_none() && game.status().phase.is_over();
        if ended || tick.quit || tick.count >= ticks.unwrap_or(u32::MAX) {
            return None;
        }
        let mut idle = Input::default();
        idle.pointer.at = tick.input.pointer.at;
        let input = (keys.at(tick.count, idle.pointer.at))
            .or_else(|| bot.then(|| game.bot().unwrap_or_default()))
            .or(player)
            .or(ticks.map(|_| idle))?;
        // The switches are the player's, whoever is at the controls.
        let player = player.unwrap_or_default();
        Some(Input {
            toggles_mute: input.toggles_mute || player.toggles_mute,
            toggles_full_screen: input.toggles_full_screen || player.toggles_full_screen,
            ..input
        })
    }

    fn record_state(&mut self) {
        if let Some(recording) = &mut self.recording {
            recording.hash = self.now.game.hash();
            recording.checks.push(recording.hash as u8);
        }
    }

    /// Compares the state with the replay that is being played, if one is and it is checked.
    fn check(&self) -> Result<(), ReplayError> {
        let Pilot::Tape { replay, checked: true } = &self.pilot else { return Ok(()) };
        let tick = self.now.tick.count;
        if replay.matches(tick as usize, self.now.game.hash()) {
            return Ok(());
        }
        let (recorded, ours) = (replay.rules_version, self.app.rules_version);
        let cause = if recorded > ours {
            format!(
                "it has version {recorded} of the rules, and this game has {ours}: update the game"
            )
        } else if replay.version == self.app.version {
            "the file or the game has changed since, or the game is not deterministic".to_owned()
        } else {
            format!("version `{}` recorded it, and this is `{}`", replay.version, self.app.version)
        };
        Err(ReplayError::Differs { tick, cause })
    }
}
