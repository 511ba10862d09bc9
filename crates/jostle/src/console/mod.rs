//! A game in front of a player: all that a window and a page have in common.
//!
//! A shell passes on its events, calls [`Console::frame`] at each refresh, and shows the screen.

pub(crate) mod clock;
mod devices;
mod latch;
#[cfg(feature = "online")]
mod online;
mod overlay;
mod reload;
mod rewind;
pub(crate) mod save_file;
pub(crate) mod store;
#[cfg(test)]
mod tests;
mod typing;
mod volume;
mod window;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jostle_draw::{Canvas, Image};

use self::clock::Clock;
use self::devices::Devices;
use self::overlay::{Overlay, Pace};
pub(crate) use self::reload::Reloader;
use self::rewind::Rewind;
use self::store::Store;
#[cfg(all(feature = "desktop", not(target_family = "wasm")))]
pub(crate) use self::typing::Typing;
use self::volume::Volume;
use crate::session::{Autopilot, Moment, Session};
use crate::sound::Mixer;
use crate::{App, Input, Key, RunError, RunReport, Start};

/// Rewinding goes back this many ticks in the time of one.
const REWIND_SPEED: u32 = 2;

/// The mixer, shared with whatever asks it for samples.
#[derive(Clone, Default)]
pub(crate) struct Speaker(Arc<Mutex<Mixer>>);

impl Speaker {
    pub(crate) fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a key asks of the shell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Leave,
    FullScreen,
    Screenshot,
    SaveReplay,
}

pub(crate) struct Console {
    pub(crate) session: Session,
    pub(crate) devices: Devices,
    pub(crate) overlay: Overlay,
    pub(crate) speaker: Speaker,
    store: Store,
    screen: Canvas,
    clock: Clock,
    rewind: Rewind,
    focused: bool,
    full_screen: bool,
    frozen: bool,
    rewinding: bool,
    /// Ticks to run although the game is frozen.
    steps: u32,
    volume: Volume,
    /// In an online match, `session` has the sealed ticks, and this has the rest.
    #[cfg(feature = "online")]
    online: Option<online::Online>,
}

impl Console {
    /// Starts a game from its saved data.
    pub(crate) fn live(
        app: &App,
        mut start: Start,
        autopilot: Autopilot,
        mut store: Store,
    ) -> Result<Self, RunError> {
        start.saved = store.lend(&autopilot);
        let session = Session::live(app, &start, autopilot, true)?;
        store.begin(app.merge_rules.clone(), start.saved.take_misfits());
        Ok(Self::new(session, store))
    }

    pub(crate) fn new(session: Session, store: Store) -> Self {
        let mut devices = Devices::default();
        devices.escape = session.app.escape;
        devices.bind(session.now.game.bindings());
        let mut overlay = Overlay::default();
        overlay.stays_lit = !session.app.reloaders.is_empty();
        if session.is_unchecked() {
            overlay.notify("This replay is not checked");
        }
        Self {
            devices,
            overlay,
            speaker: Speaker::default(),
            volume: Volume::stored(&store),
            full_screen: window::starts_full_screen(&session.app, &store),
            store,
            screen: session.screen(),
            clock: Clock::default(),
            rewind: Rewind::new(&session.now),
            focused: true,
            frozen: false,
            rewinding: false,
            steps: 0,
            #[cfg(feature = "online")]
            online: None,
            session,
        }
    }

    /// A key went down or came up. The game's own bindings come before the console's.
    pub(crate) fn key(&mut self, key: Key, down: bool) -> Option<Request> {
        if down && self.is_listened_to(key) {
            self.devices.offer(key.into());
            return None;
        }
        self.devices.key(key, down);
        if self.devices.is_bound(key) || !self.session.app.has_key(key) {
            return None;
        }
        match key {
            Key::F4 => self.rewinding = down,
            _ if !down => {}
            Key::F1 => self.overlay.toggle_debug_view(),
            Key::F2 => self.frozen = !self.frozen,
            Key::F3 => (self.frozen, self.steps) = (true, self.steps + 1),
            Key::KeyM => _ = self.toggle_mute(),
            Key::Minus => self.set_volume(self.volume.lower()),
            Key::Equal => self.set_volume(self.volume.higher()),
            Key::Escape => return Some(Request::Leave),
            Key::F9 => return Some(Request::SaveReplay),
            Key::F11 => return Some(Request::FullScreen),
            Key::F12 => return Some(Request::Screenshot),
            _ => {}
        }
        None
    }

    /// Whether a key is taken as typing or as a bare press. The engine's function keys never are.
    pub(crate) fn is_listened_to(&self, key: Key) -> bool {
        let is_own =
            matches!(key, Key::F1 | Key::F2 | Key::F3 | Key::F4 | Key::F9 | Key::F11 | Key::F12);
        let works = is_own && self.session.app.has_key(key) && !self.devices.is_bound(key);
        self.devices.listening.takes_keys() && !works
    }

    /// Says whether the sound is off now.
    pub(crate) fn toggle_mute(&mut self) -> bool {
        self.set_volume(self.volume.muted(!self.is_muted()));
        self.is_muted()
    }

    /// Whether the sound is off. A key or the game can change that in any frame.
    pub(crate) fn is_muted(&self) -> bool {
        self.volume.is_muted()
    }

    /// Losing the focus releases all keys, and unless online, pauses until it is back.
    pub(crate) fn focus(&mut self, focused: bool) {
        if self.focused && !focused {
            self.devices.interrupt();
            self.rewinding = false;
            self.store.flush();
        }
        self.focused = focused;
        self.update_mixer();
    }

    /// Whether frames would all be alike until the next event, so that a shell can sleep.
    pub(crate) fn is_idle(&self) -> bool {
        matches!(self.pace(), Pace::Away | Pace::Frozen) && !self.overlay.has_notice()
    }

    /// Runs the ticks that are due for a frame at `at`, and draws. `false` once the run is over.
    ///
    /// Times are in seconds, and `now` reads the shell's clock.
    pub(crate) fn frame(&mut self, at: f64, now: &dyn Fn() -> f64) -> Result<bool, RunError> {
        let pace = self.pace();
        let due = self.clock.ticks(at);
        #[cfg(feature = "online")]
        if self.is_online() {
            return self.online_frame(due, now);
        }
        let ticks = match pace {
            Pace::Playing => due,
            Pace::Frozen => std::mem::take(&mut self.steps),
            Pace::Rewinding | Pace::Away => 0,
        };
        for _ in 0..ticks {
            let began = now();
            if !self.tick()? {
                return Ok(false);
            }
            self.overlay.time_update(now() - began);
            self.overlay.draw_world(&mut self.screen, &self.session.now);
        }
        if pace == Pace::Rewinding && due > 0 {
            self.rewind.back(&mut self.session, due * REWIND_SPEED);
            self.store.rewind(&self.session.now.tick);
            self.speaker.mixer().rewind();
            self.follow_game();
        }
        self.tell_of_refused_text();
        self.update_mixer();

        if due > 0 || pace != Pace::Playing {
            let began = now();
            self.session.draw(&mut self.screen);
            self.overlay.time_draw(now() - began);
            self.overlay.draw(&mut self.screen, &self.session.now, pace, due);
        }
        if self.is_idle() {
            self.clock = Clock::default();
        }
        Ok(true)
    }

    /// The last frame.
    pub(crate) fn screen(&self) -> &Image {
        self.screen.image()
    }

    /// The game as it is now, with any hitboxes that show, and without the console's own words.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn screenshot(&mut self) -> Image {
        let mut screen = self.session.screen();
        let shown = self.shown().clone();
        shown.draw(&mut screen);
        self.overlay.draw_world(&mut screen, &shown);
        screen.into_image()
    }

    /// How the run stands.
    pub(crate) fn report(&self) -> RunReport {
        #[cfg(feature = "online")]
        if let Some(online) = &self.online {
            return online.peer.report(&self.session);
        }
        self.session.report()
    }

    /// Writes what is still unsaved, and leaves any room. Call it before the console goes.
    pub(crate) fn close(&mut self) {
        #[cfg(feature = "online")]
        self.online.iter_mut().for_each(online::Online::leave);
        self.store.close();
    }

    /// Becomes the console of another run, with the same speaker and window, and any volume that
    /// was chosen.
    pub(crate) fn hand_over(&mut self, mut next: Self) {
        next.devices.follow(&self.devices);
        let volume = self.volume.or(next.volume);
        let Self { focused, full_screen, .. } = *self;
        *self = Self { speaker: self.speaker.clone(), volume, focused, full_screen, ..next };
        self.volume.remember(&mut self.store);
    }

    /// What went wrong since the last call, without stopping the game.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings = std::mem::take(&mut self.store.warnings);
        // A player who has just saved does not look at standard error.
        if self.store.has_slots && warnings.iter().any(|it| it.starts_with(save_file::FAILURE)) {
            self.overlay.notify("Saving failed");
        }
        warnings.extend_from_slice(self.session.take_warnings());
        warnings
    }

    /// The moment that the player sees and hears.
    fn shown(&self) -> &Moment {
        #[cfg(feature = "online")]
        if let Some(online) = &self.online {
            return online.peer.shown(&self.session);
        }
        &self.session.now
    }

    fn pace(&self) -> Pace {
        match self {
            // A match goes on, whatever one of its players does.
            #[cfg(feature = "online")]
            Self { online: Some(_), .. } => Pace::Playing,
            Self { focused: false, .. } => Pace::Away,
            Self { rewinding: true, .. } => Pace::Rewinding,
            Self { frozen: true, .. } => Pace::Frozen,
            _ => Pace::Playing,
        }
    }

    /// Gives the devices the game's bindings and requests. Nobody types into a replay.
    fn follow_game(&mut self) {
        let now = &self.session.now;
        self.devices.bind(now.game.bindings());
        if !self.session.is_replay() {
            self.devices.listen(now.tick.listening);
            self.devices.typing.iter_mut().for_each(|it| it.told.clone_from(&now.tick.composition));
        }
    }

    fn tick(&mut self) -> Result<bool, RunError> {
        self.devices.bind(self.session.now.game.bindings());
        let toggles_mute = self.is_muted() != self.session.now.tick.muted;
        let toggles_full_screen = self.full_screen != self.session.now.tick.is_full_screen();
        let input = Input { toggles_mute, toggles_full_screen, ..self.devices.take() };
        if !self.session.advance(Some(input))? {
            return Ok(false);
        }
        self.follow_game();
        // What a recorded player chose does not change the window of the one who watches.
        if !self.session.is_replay() {
            self.set_full_screen(self.session.now.tick.is_full_screen());
        }
        let now = &self.session.now;
        // What a recorded player chose does not silence the one who watches.
        if now.tick.muted != self.is_muted() && !self.session.is_replay() {
            self.volume = self.volume.muted(now.tick.muted);
            self.volume.remember(&mut self.store);
        }
        if self.session.app.has_key(Key::F4) {
            self.rewind.remember(now);
        }
        self.speaker.mixer().trigger(&now.tick.sound);
        self.store.follow(&now.tick);
        Ok(true)
    }

    fn tell_of_refused_text(&mut self) {
        if self.devices.typing.as_mut().is_some_and(|it| std::mem::take(&mut it.refused)) {
            self.overlay.notify("That text is too long");
        }
    }

    fn set_volume(&mut self, volume: Volume) {
        self.volume = volume;
        self.overlay.notify(volume.to_string());
        volume.remember(&mut self.store);
        // While the game is paused, no tick will do this.
        self.store.flush();
    }

    fn update_mixer(&self) {
        let mut mixer = self.speaker.mixer();
        mixer.paused = self.pace() != Pace::Playing;
        mixer.follow(&self.shown().tick.sound, self.volume.gain());
    }
}
