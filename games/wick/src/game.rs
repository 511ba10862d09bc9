//! The game as the engine sees it: which screen is on, and what leads from one to the next.

use jostle::{
    App, Binding, Button, Buttons, Canvas, DebugView, Device, Fx, Game, Input, Labels, Menu,
    MenuEvent, Movement, Phase, Result, Save, Start, Status, Tick, Timer,
};

use crate::bot;
use crate::lobby::{Decision, Lobby};
use crate::rules::{Checkpoint, Night, Outcome, SCREEN, SEATS};
use crate::sound::effects::{CONFIRM, CURSOR, LOST, WON};
use crate::sound::{self, CROSS_FADE, Listeners, music};
use crate::view::{self, View};

pub(crate) const BEST: Save<u32> = Save::new("best", 1);
/// The night of a player who was alone, as it stood at their last pause.
pub(crate) const SAVED: Save<Checkpoint> = Save::new("night", 1).slot(1);

// In ticks.
const FADE_IN: u32 = 20;
/// From a win or a loss until its menu opens.
pub(crate) const LAST_LOOK: u32 = 130;

/// The first is left out unless a night is saved.
const TITLE: [&str; 3] = ["Continue", "Alone", "Together"];
const ENDING: [&str; 2] = ["Another night", "Back to title"];

/// Wick, ready to run.
pub fn app() -> App {
    let [width, height] = SCREEN.floor();
    App::new("wick", Wick::new)
        .title("Wick")
        .size(width as u32, height as u32)
        .levels(10)
        .players(SEATS as u32)
        .version(env!("CARGO_PKG_VERSION"))
        .touch_buttons(Button::A | Button::Start)
        .touch_labels(&[(Button::A, "Pick"), (Button::Start, "Pause")])
        .merge_saved(BEST, u32::max)
}

/// The whole state of a game of Wick.
#[derive(Clone, Debug, Hash)]
pub struct Wick {
    pub(crate) night: Night,
    pub(crate) view: View,
    listeners: Listeners,
    screen: Screen,
    lobby: Lobby,
    /// That of this night's island.
    seed: u64,
    best: u32,
    /// Whether two players share the keyboard.
    is_together: bool,
    is_online: bool,
    /// Whether a night is saved, and whether that is the one being played.
    has_saved: bool,
    is_saved: bool,
    /// Why the saved night did not load.
    trouble: Option<String>,
    /// The engine's sound switch, for the pause menu.
    is_muted: bool,
    /// What the first player plays with, for the help.
    device: Device,
    /// The ticks since this screen came on.
    age: u32,
    fade_in: Timer,
}

#[derive(Clone, Copy, Debug, Hash)]
enum Screen {
    Title(Menu),
    Lobby,
    Playing,
    Paused(Menu),
    Over(Menu),
}

impl Wick {
    /// A game at its title screen. If `start` names a level, the fox plays from that minute.
    ///
    /// # Errors
    ///
    /// If the level is not from 1 to 10, or a picture in `assets` cannot be read.
    pub fn new(start: &Start) -> Result<Self> {
        let mut night = Night::at_minute(start.seed, start.level.unwrap_or(1).wrapping_sub(1))?;
        if start.level.is_some() {
            night.join(0, Movement::Walk)?;
        }
        let mut game = Self {
            view: View::new(&night)?,
            night,
            listeners: Listeners::default(),
            screen: Screen::Playing,
            lobby: Lobby::new(0),
            seed: start.seed,
            best: start.load(BEST).unwrap_or(0),
            is_together: false,
            is_online: false,
            has_saved: start.slots(SAVED).contains(&1),
            is_saved: false,
            trouble: None,
            is_muted: false,
            device: Device::default(),
            age: 0,
            fade_in: Timer::default(),
        };
        if start.level.is_none() {
            game.show_title();
        }
        Ok(game)
    }

    /// Puts another night in the place of this one.
    pub(crate) fn enter(&mut self, night: Night) {
        (self.view, self.night) = (self.view.of(&night), night);
        (self.is_saved, self.fade_in) = (false, Timer::new(FADE_IN));
    }

    fn show(&mut self, screen: Screen) {
        (self.screen, self.age) = (screen, 0);
    }

    fn show_title(&mut self) {
        self.is_together = false;
        self.show(Screen::Title(view::title_menu(self.title_choices().len())));
    }

    fn show_lobby(&mut self) {
        self.lobby = Lobby::new(if self.is_together { 2 } else { 1 });
        self.show(Screen::Lobby);
    }

    fn title_choices(&self) -> &'static [&'static str] {
        &TITLE[usize::from(!self.has_saved)..]
    }

    fn pause_choices(&self) -> [&'static str; 3] {
        let sound = if self.is_muted { "Sound: off" } else { "Sound: on" };
        ["Resume", sound, if self.is_alone() { "Save and leave" } else { "Back to title" }]
    }

    /// A room has no title screen to go back to.
    fn ending_choices(&self) -> &'static [&'static str] {
        &ENDING[..ENDING.len() - usize::from(self.is_online)]
    }

    fn is_alone(&self) -> bool {
        !self.is_online && self.night.party().all(|(seat, _)| seat == 0)
    }

    fn play(&mut self, tick: &mut Tick) -> Result {
        // While the cards are up, `start` picks one.
        let asks = (0..SEATS).any(|seat| tick.player(seat).pressed(Button::Start));
        if !self.is_online && (tick.interrupted() || asks && !self.night.is_waiting()) {
            self.pause(tick);
            return Ok(());
        }
        self.night.update(tick)?;
        // On one machine, a friend joins at any time by pressing `a`.
        for seat in
            (0..SEATS).filter(|&seat| !self.is_online && tick.player(seat).pressed(Button::A))
        {
            if self.night.heroes[seat].is_none() {
                self.night.join(seat, Movement::ALL[seat % Movement::ALL.len()])?;
            }
        }
        view::place_cards(&mut self.night, self.is_online);
        self.view.react(&self.night, self.is_online);
        self.listeners.listen(tick, &self.night, self.view.views());
        // Saved as it rises, a record outlasts any way of leaving the game.
        if self.night.score() > self.best {
            self.best = self.night.score();
            tick.save(BEST, &self.best);
        }
        if let Some(outcome) = self.night.outcome {
            self.finish(outcome, tick);
        }
        Ok(())
    }

    /// A lost focus pauses too, so a night outlasts a tab that is closed.
    fn pause(&mut self, tick: &mut Tick) {
        if self.is_alone() {
            tick.save(SAVED, &self.night.checkpoint());
            (self.has_saved, self.is_saved) = (true, true);
        }
        self.show(Screen::Paused(view::dialog_menu(self.pause_choices().len())));
        tick.play(&CURSOR);
    }

    fn finish(&mut self, outcome: Outcome, tick: &mut Tick) {
        if self.is_saved {
            tick.delete(SAVED);
            self.has_saved = false;
        }
        self.show(Screen::Over(view::dialog_menu(self.ending_choices().len()).guarded()));
        tick.play(if outcome == Outcome::Dawn { &WON } else { &LOST });
    }

    fn resume_saved(&mut self, tick: &Tick) -> Result {
        let saved = tick.try_load(SAVED)?.ok_or("no night is saved")?;
        self.enter(Night::resume(&saved)?);
        self.is_saved = true;
        self.show(Screen::Paused(view::dialog_menu(self.pause_choices().len())));
        Ok(())
    }

    fn next_island(&mut self) -> Result {
        self.seed = self.seed.wrapping_add(1);
        self.enter(Night::new(self.seed)?);
        Ok(())
    }

    fn choose(&mut self, choice: usize, tick: &mut Tick) -> Result {
        match (self.screen, choice) {
            (Screen::Title(_), 0) if self.has_saved => {
                self.trouble = self.resume_saved(tick).err().map(|error| error.to_string());
            }
            (Screen::Title(_), _) => {
                // On a phone, a second player has nothing to play with until a gamepad is pressed.
                self.is_together =
                    choice + 1 == self.title_choices().len() && tick.player(1).device().is_some();
                self.show_lobby();
            }
            (Screen::Paused(_), 0) => self.show(Screen::Playing),
            (Screen::Paused(_), 1) => tick.set_muted(!tick.is_muted()),
            (Screen::Over(_), 0) => {
                self.next_island()?;
                self.show_lobby();
            }
            _ => {
                self.next_island()?;
                self.show_title();
            }
        }
        Ok(())
    }

    fn pick_heroes(&mut self, tick: &mut Tick) -> Result {
        match self.lobby.update(tick) {
            None => {}
            Some(Decision::Back) => self.show_title(),
            Some(Decision::Begin) => {
                for (seat, player) in self.lobby.players() {
                    self.night.join(seat, player.hero())?;
                }
                (self.trouble, self.fade_in) = (None, Timer::new(FADE_IN));
                self.show(Screen::Playing);
            }
        }
        Ok(())
    }
}

impl Game for Wick {
    fn update(&mut self, tick: &mut Tick) -> Result {
        (self.is_online, self.device) = (tick.seats().is_some(), tick.device());
        self.age = self.age.saturating_add(1);
        self.fade_in.tick();
        let event = match &mut self.screen {
            Screen::Title(_) if self.is_online => {
                self.show_lobby();
                None
            }
            Screen::Lobby => self.pick_heroes(tick).map(|()| None)?,
            Screen::Playing => self.play(tick).map(|()| None)?,
            Screen::Over(_) if self.age < LAST_LOOK => None,
            Screen::Title(menu) | Screen::Paused(menu) | Screen::Over(menu) => menu.read(tick),
        };
        match (event, self.screen) {
            (Some(MenuEvent::Moved), _) => tick.play(&CURSOR),
            (Some(MenuEvent::Back), Screen::Paused(_)) => self.show(Screen::Playing),
            (Some(MenuEvent::Chosen(choice)), _) => {
                tick.play(&CONFIRM);
                self.choose(choice, tick)?;
            }
            _ => {}
        }
        self.view.tick(&self.night, self.is_online);
        self.is_muted = tick.is_muted();
        match self.screen {
            Screen::Playing => tick.fade_to_music(sound::theme(&self.night), CROSS_FADE),
            Screen::Over(_) => tick.fade_out_music(CROSS_FADE / 4),
            _ => tick.fade_to_music(&music::DUSK, CROSS_FADE),
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        let scene = self.view.scene(&self.night, screen.seat());
        // A touch screen needs no help: its buttons say what they do.
        let labels =
            (self.device != Device::Touch).then(|| Labels::new(self.device, self.bindings()));
        match &self.screen {
            Screen::Title(menu) => {
                scene.draw_title(screen, menu, self.title_choices(), self.best);
                match &self.trouble {
                    Some(trouble) => scene.draw_trouble(screen, trouble),
                    None => scene.draw_controls(screen, labels),
                }
            }
            Screen::Lobby => scene.draw_lobby(screen, &self.lobby, self.is_together),
            Screen::Playing => {
                scene.draw_world(screen);
                scene.draw_hud(screen);
                scene.draw_offers(screen);
            }
            Screen::Paused(menu) => {
                scene.draw_world(screen);
                scene.draw_hud(screen);
                scene.draw_pause(screen, menu, &self.pause_choices());
                scene.draw_controls(screen, labels);
            }
            Screen::Over(menu) => {
                scene.draw_world(screen);
                let menu = Some(menu).filter(|_| self.age >= LAST_LOOK);
                scene.draw_ending(screen, menu, self.ending_choices(), self.best);
            }
        }
        scene.draw_fade(screen, Fx::ONE - self.fade_in.progress());
    }

    fn status(&self) -> Status {
        self.night.status(match self.screen {
            Screen::Title(_) | Screen::Lobby => Phase::Title,
            Screen::Playing => Phase::Playing,
            Screen::Paused(_) => Phase::Paused,
            Screen::Over(_) if self.night.outcome == Some(Outcome::Dawn) => Phase::Won,
            Screen::Over(_) => Phase::Lost,
        })
    }

    fn bindings(&self) -> &[Binding] {
        if self.is_together { Binding::TWO_PLAYERS } else { Binding::ONE_PLAYER }
    }

    fn debug(&self, view: &mut DebugView) {
        view.world(&self.night.world);
    }

    fn bot(&self) -> Option<Input> {
        let taps = Buttons::NONE.with(Button::A, self.age % 60 >= 54);
        Some(match self.screen {
            Screen::Playing => bot::play(&self.night),
            // A paused game is the watcher's to resume.
            Screen::Paused(_) => Input::default(),
            Screen::Title(menu) if self.has_saved && menu.selected() == 0 => Button::Right.into(),
            Screen::Lobby => self
                .lobby
                .players()
                .fold(Input::default(), |input, (seat, _)| input.with_pad(seat, taps)),
            _ => (1..SEATS).fold(taps.into(), |input: Input, seat| input.with_pad(seat, taps)),
        })
    }
}
