//! The game as the engine sees it: which screen is on, and what leads from one to the next.

use jostle::{
    App, Button, Buttons, Canvas, DebugView, Device, Game, Input, Map, Menu, MenuEvent, Movement,
    Phase, Result, Rng, Save, Start, Status, Tick, Timer,
};

use crate::art::Art;
use crate::bot::Bot;
use crate::hud::{self, Hint};
use crate::palette::{CORAL, CREAM, GOLD, INK};
use crate::screens::{self, CARDS, Dialog};
use crate::stage::Stage;
use crate::{islands, sounds};

pub(crate) const BEST: Save<u32> = Save::new("best", 1);
pub(crate) const PROGRESS: Save<Progress> = Save::new("progress", 1);
/// The sound switch that 0.1.0 had of its own. It is handed to the engine's once, and cleared.
pub(crate) const OLD_MUTED: Save<bool> = Save::new("muted", 1);

/// The furthest island that was reached, the score on arriving, and the seed that made it. Of two,
/// the greater is kept.
pub(crate) type Progress = (u32, u32, u64);

/// Raise it with each change to the rules or the state, and keep the old rules behind
/// `Start::recorded_before`, so that older replays still end as they did.
const RULES_VERSION: u32 = 2;

// In ticks.
const FADE_IN: u32 = 20;
/// From a win or a loss until its menu opens.
pub(crate) const LAST_LOOK: u32 = 70;

/// Wander, ready to run.
pub fn app() -> App {
    App::new("wander", Wander::new)
        .title("Wander")
        .levels(u32::MAX)
        .version(env!("CARGO_PKG_VERSION"))
        .rules_version(RULES_VERSION)
        .touch_buttons(Button::A | Button::Select | Button::Start)
        .touch_labels(&[(Button::A, "Dash"), (Button::Select, "Switch"), (Button::Start, "Pause")])
        .merge_saved(BEST, u32::max)
        .merge_saved(PROGRESS, Progress::max)
}

/// The whole state of a game of Wander.
#[derive(Clone, Debug, Hash)]
pub struct Wander {
    pub(crate) stage: Stage,
    screen: Screen,
    drawn_island: Map,
    seed: u64,
    level: u32,
    /// The score of the islands before this one.
    banked: u32,
    best: u32,
    progress: Option<Progress>,
    /// The engine's sound switch, for the pause menu.
    pub(crate) muted: bool,
    old_muted: bool,
    /// What the player plays with, for the help.
    device: Device,
    /// Whether this is a replay from before version 2 of the rules.
    pub(crate) old_rules: bool,
    fade_in: Timer,
    bot: Bot,
}

#[derive(Clone, Copy, Debug, Hash)]
enum Screen {
    /// A hero is picked.
    Title(Menu),
    /// That hero continues from the furthest island, or begins anew.
    Voyage(Movement, Menu),
    Playing,
    Paused(Menu),
    Over {
        won: bool,
        wait: Timer,
        menu: Menu,
    },
}

impl Wander {
    /// A game at its title screen, or in the level that `start` names.
    ///
    /// # Errors
    ///
    /// Only if the files in `assets` were changed into something that cannot be read.
    pub fn new(start: &Start) -> Result<Self> {
        let drawn_island = islands::island()?;
        let art = Art::load()?.into();
        let mut game = Self {
            stage: Stage::new(&art, &drawn_island, Movement::Walk, Rng::new(start.seed))?,
            screen: Screen::Title(CARDS),
            drawn_island,
            seed: start.seed,
            level: 1,
            banked: 0,
            best: start.load(BEST).unwrap_or(0),
            progress: start.load(PROGRESS).filter(|&(level, ..)| level > 1),
            muted: false,
            old_muted: start.load(OLD_MUTED).unwrap_or(false),
            device: Device::default(),
            old_rules: start.recorded_before(2),
            fade_in: Timer::default(),
            bot: Bot::default(),
        };
        if let Some(level) = start.level {
            game.enter(level, Movement::Walk)?;
        }
        Ok(game)
    }

    fn score(&self) -> u32 {
        self.banked.saturating_add(self.stage.score)
    }

    fn enter(&mut self, level: u32, hero: Movement) -> Result {
        let map = islands::for_level(&self.drawn_island, self.seed, level)?;
        self.stage = Stage::new(&self.stage.art, &map, hero, Rng::new(self.seed))?;
        if level == 1 {
            self.stage.hints.show(Hint::Welcome);
        }
        (self.level, self.screen) = (level, Screen::Playing);
        Ok(())
    }

    /// Enters a level from a menu, with the score that earlier islands have earned.
    fn travel(&mut self, level: u32, hero: Movement, banked: u32) -> Result {
        self.enter(level, hero)?;
        (self.banked, self.fade_in) = (banked, Timer::new(FADE_IN));
        Ok(())
    }

    fn go_to_title(&mut self) -> Result {
        self.travel(1, Movement::Walk, 0)?;
        self.screen = Screen::Title(CARDS);
        Ok(())
    }

    fn play(&mut self, tick: &mut Tick) {
        if tick.pressed(Button::Start) || tick.interrupted() {
            self.screen = Screen::Paused(Dialog::menu(4));
            return tick.play(&sounds::CURSOR);
        }
        self.stage.update(tick, !self.old_rules);
        let (alive, complete) = (self.stage.hero.hearts > 0, self.stage.gems.is_empty());
        let won = alive && complete;
        if !alive || complete {
            self.finish(won, tick);
        }
        // Saved as it rises, a record outlasts any way of leaving the game.
        if self.score() > self.best {
            self.best = self.score();
            tick.save(BEST, &self.best);
        }
    }

    fn finish(&mut self, won: bool, tick: &mut Tick) {
        self.stage.finish(won);
        let menu = if self.old_rules { Dialog::menu(2) } else { Dialog::menu(2).guarded() };
        self.screen = Screen::Over { won, wait: Timer::new(LAST_LOOK), menu };
        tick.play(if won { &sounds::WON } else { &sounds::LOST });
        let reached = (self.level.saturating_add(1), self.score(), self.seed);
        if won && !self.old_rules && Some(reached) > self.progress {
            self.progress = Some(reached);
            tick.save(PROGRESS, &reached);
        }
    }

    fn choose(&mut self, choice: usize, tick: &mut Tick) -> Result {
        let (level, hero) = (self.level, self.stage.hero.kind);
        match (self.screen, choice) {
            (Screen::Title(_), _) if self.progress.is_some() => {
                self.screen = Screen::Voyage(Movement::ALL[choice], Dialog::menu(3));
            }
            (Screen::Title(_), _) => self.travel(1, Movement::ALL[choice], 0)?,
            (Screen::Voyage(hero, _), 0) => {
                let (level, score, seed) = self.progress.unwrap_or((1, 0, self.seed));
                self.seed = seed;
                self.travel(level, hero, score)?;
            }
            (Screen::Voyage(hero, _), 1) => self.travel(1, hero, 0)?,
            (Screen::Voyage(..), _) => self.screen = Screen::Title(CARDS),
            (Screen::Paused(_), 0) => self.screen = Screen::Playing,
            (Screen::Over { won: true, .. }, 0) => {
                self.travel(level.saturating_add(1), hero, self.score())?;
            }
            (Screen::Paused(_), 1) | (Screen::Over { .. }, 0) => {
                self.travel(level, hero, self.banked)?;
            }
            (Screen::Paused(_), 2) => tick.set_muted(!tick.is_muted()),
            _ => self.go_to_title()?,
        }
        Ok(())
    }

    fn draw_dialog(&self, screen: &mut Canvas) {
        let (level, score, best) = (self.level, self.score(), self.best);
        match &self.screen {
            Screen::Voyage(_, menu) => {
                let (level, score, _) = self.progress.unwrap_or_default();
                let line = format_args!("Island {level}  ·  Score {score}");
                let labels = &["Continue", "New game", "Back"];
                let top = Dialog { heading: "Welcome back", color: GOLD, line, labels }
                    .draw(screen, menu);
                screens::cast(screen, &self.stage, "idle", top);
            }
            Screen::Paused(menu) => {
                let sound = if self.muted { "Sound: off" } else { "Sound: on" };
                let labels = &["Resume", "Restart island", sound, "Back to title"];
                let line = format_args!("Island {level}");
                Dialog { heading: "Paused", color: CREAM, line, labels }.draw(screen, menu);
                screens::controls(screen, self.device);
            }
            Screen::Over { won, wait, menu } => {
                let (heading, color, onward, mood) = match won {
                    true => ("All gems found!", GOLD, "Next island", "cheer"),
                    false => ("Out of hearts", CORAL, "Try again", "hurt"),
                };
                if wait.is_running() {
                    return screens::banner(screen, heading, color);
                }
                let line = format_args!("Score {score}  ·  Best {best}");
                let labels = &[onward, "Back to title"];
                let top = Dialog { heading, color, line, labels }.draw(screen, menu);
                screens::cast(screen, &self.stage, mood, top);
            }
            _ => {}
        }
    }
}

impl Game for Wander {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if std::mem::take(&mut self.old_muted) {
            tick.set_muted(true);
            tick.save(OLD_MUTED, &false);
        }
        self.fade_in.tick();
        self.device = tick.device();
        let old_rules = self.old_rules;
        let read = |menu: &mut Menu, tick: &Tick| match old_rules {
            true => menu.update(tick.player(0)),
            false => menu.read(tick),
        };
        let event = match &mut self.screen {
            Screen::Playing => {
                self.play(tick);
                None
            }
            Screen::Title(menu) | Screen::Voyage(_, menu) => {
                self.stage.idle(tick);
                read(menu, tick)
            }
            Screen::Paused(menu) => read(menu, tick),
            Screen::Over { wait, menu, .. } => {
                self.stage.idle(tick);
                wait.tick();
                if wait.is_running() { None } else { read(menu, tick) }
            }
        };
        match (event, self.screen) {
            (Some(MenuEvent::Moved), _) => tick.play(&sounds::CURSOR),
            (Some(MenuEvent::Back), Screen::Paused(_)) => self.screen = Screen::Playing,
            (Some(MenuEvent::Back), Screen::Voyage(..)) => self.screen = Screen::Title(CARDS),
            (Some(MenuEvent::Chosen(choice)), _) => {
                tick.play(&sounds::CONFIRM);
                self.choose(choice, tick)?;
            }
            _ => {}
        }
        self.muted = tick.is_muted();
        match self.screen {
            Screen::Over { .. } => tick.stop_music(),
            _ => tick.music(&sounds::TUNE),
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        let stage = &self.stage;
        if let Screen::Title(menu) = &self.screen {
            screens::backdrop(screen, stage);
            screens::title(screen, stage, menu, self.best, self.device);
        } else if let Screen::Voyage(..) = self.screen {
            screens::backdrop(screen, stage);
            self.draw_dialog(screen);
        } else {
            stage.draw(screen, &stage.camera, stage.hero.hearts > 0);
            if matches!(self.screen, Screen::Playing) {
                hud::draw_compass(screen, stage);
                stage.hints.draw(screen);
            }
            self.draw_dialog(screen);
            hud::draw_counters(screen, stage, self.score());
        }
        screen.fade(INK.alpha((255 * self.fade_in.left() / FADE_IN) as u8));
    }

    fn status(&self) -> Status {
        let phase = match self.screen {
            Screen::Title(_) | Screen::Voyage(..) => Phase::Title,
            Screen::Playing => Phase::Playing,
            Screen::Paused(_) => Phase::Paused,
            Screen::Over { won: true, .. } => Phase::Won,
            Screen::Over { won: false, .. } => Phase::Lost,
        };
        Status::new(phase)
            .level(self.level)
            .score(self.score())
            .lives(self.stage.hero.hearts)
            .player(self.stage.hero_hitbox())
            .with("gems", self.stage.gems_found)
            .with("gems_left", self.stage.gems.len() as u32)
    }

    fn debug(&self, view: &mut DebugView) {
        view.world(&self.stage.level.world);
        view.events(&self.stage.events);
    }

    fn bot(&self) -> Option<Input> {
        let buttons = match self.screen {
            Screen::Playing => self.bot.play(&self.stage),
            // A paused game is the watcher's to resume.
            Screen::Paused(_) => Buttons::NONE,
            _ => Buttons::NONE.with(Button::A, self.stage.ticks % 60 == 59),
        };
        Some(buttons.into())
    }
}
