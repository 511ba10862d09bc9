//! The game as the engine sees it: which screen is on, and what leads from one to the next.

use jostle::{
    App, Button, Buttons, Canvas, DebugView, Game, Input, Map, Menu, MenuEvent, Movement, Phase,
    Result, Rng, Save, Start, Status, Tick, Timer,
};

use crate::art::Art;
use crate::bot::Bot;
use crate::hud::{self, Hint};
use crate::palette::{CORAL, CREAM, GOLD, INK};
use crate::screens::{self, Dialog};
use crate::stage::Stage;
use crate::{islands, sounds};

pub(crate) const BEST: Save<u32> = Save::new("best", 1);
pub(crate) const MUTED: Save<bool> = Save::new("muted", 1);

/// Raise it with each change to the rules or the state, and keep the old rules behind
/// `Start::recorded_before`, so that older replays still end as they did.
const RULES_VERSION: u32 = 1;

// In ticks.
const FADE_IN: u32 = 20;
/// From a win or a loss until its menu opens, so that a late dash picks nothing.
pub(crate) const LAST_LOOK: u32 = 70;

/// Wander, ready to run.
pub fn app() -> App {
    App::new("wander", Wander::new)
        .title("Wander")
        .levels(u32::MAX)
        .version(env!("CARGO_PKG_VERSION"))
        .rules_version(RULES_VERSION)
        .touch_buttons(Button::A | Button::Select | Button::Start)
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
    muted: bool,
    fade_in: Timer,
    bot: Bot,
}

#[derive(Clone, Copy, Debug, Hash)]
enum Screen {
    Title(Menu),
    Playing,
    Paused(Menu),
    Over { won: bool, wait: Timer, menu: Menu },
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
            screen: Screen::Title(Menu::row(Movement::ALL.len())),
            drawn_island,
            seed: start.seed,
            level: 1,
            banked: 0,
            best: start.load(BEST).unwrap_or(0),
            muted: start.load(MUTED).unwrap_or(false),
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
        self.screen = Screen::Title(Menu::row(Movement::ALL.len()));
        Ok(())
    }

    fn play(&mut self, tick: &mut Tick) {
        if tick.pressed(Button::Start) || tick.interrupted() {
            self.screen = Screen::Paused(Menu::column(4));
            return tick.play(&sounds::CURSOR);
        }
        self.stage.update(tick);
        let (alive, complete) = (self.stage.hero.hearts > 0, self.stage.gems.is_empty());
        let won = alive && complete;
        if alive && !complete {
            return;
        }
        self.stage.finish(won);
        self.screen = Screen::Over { won, wait: Timer::new(LAST_LOOK), menu: Menu::column(2) };
        tick.play(if won { &sounds::WON } else { &sounds::LOST });
        if self.score() > self.best {
            self.best = self.score();
            tick.save(BEST, &self.best);
        }
    }

    fn choose(&mut self, choice: usize, tick: &mut Tick) -> Result {
        let (level, hero) = (self.level, self.stage.hero.kind);
        match (self.screen, choice) {
            (Screen::Title(_), _) => self.travel(1, Movement::ALL[choice], 0)?,
            (Screen::Paused(_), 0) => self.screen = Screen::Playing,
            (Screen::Over { won: true, .. }, 0) => {
                self.travel(level.saturating_add(1), hero, self.score())?;
            }
            (Screen::Paused(_), 1) | (Screen::Over { .. }, 0) => {
                self.travel(level, hero, self.banked)?;
            }
            (Screen::Paused(_), 2) => {
                self.muted = !self.muted;
                tick.save(MUTED, &self.muted);
            }
            _ => self.go_to_title()?,
        }
        Ok(())
    }

    fn draw_dialog(&self, screen: &mut Canvas) {
        let (level, score, best) = (self.level, self.score(), self.best);
        match &self.screen {
            Screen::Paused(menu) => {
                let sound = if self.muted { "Sound: off" } else { "Sound: on" };
                let labels = &["Resume", "Restart island", sound, "Back to title"];
                let line = format_args!("Island {level}");
                Dialog { heading: "Paused", color: CREAM, line, labels }.draw(screen, menu);
                screens::controls(screen);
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
        self.fade_in.tick();
        let player = tick.player(0);
        let event = match &mut self.screen {
            Screen::Playing => {
                self.play(tick);
                None
            }
            Screen::Title(menu) => {
                self.stage.idle(tick);
                menu.update(player)
            }
            Screen::Paused(menu) => menu.update(player),
            Screen::Over { wait, menu, .. } => {
                self.stage.idle(tick);
                wait.tick();
                if wait.is_running() { None } else { menu.update(player) }
            }
        };
        match (event, self.screen) {
            (Some(MenuEvent::Moved), _) => tick.play(&sounds::CURSOR),
            (Some(MenuEvent::Back), Screen::Paused(_)) => self.screen = Screen::Playing,
            (Some(MenuEvent::Chosen(choice)), _) => {
                tick.play(&sounds::CONFIRM);
                self.choose(choice, tick)?;
            }
            _ => {}
        }
        tick.set_volume(if self.muted { 0 } else { 100 });
        match self.screen {
            Screen::Over { .. } => tick.stop_music(),
            _ => tick.music(&sounds::TUNE),
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        let stage = &self.stage;
        if let Screen::Title(menu) = self.screen {
            screens::title(screen, stage, menu.selected(), self.best);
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
            Screen::Title(_) => Phase::Title,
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
