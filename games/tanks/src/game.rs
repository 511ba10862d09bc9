//! The course of a game: from the title, through battles and the screens between them, to its end.

use std::rc::Rc;

use jostle::{
    Binding, Button, Buttons, Canvas, DebugView, Game, Input, Menu, MenuEvent, Phase, Result, Rng,
    Save, Start, Status, Tick,
};

use crate::battle::{Battle, Orders, Outcome};
use crate::layout::Layout;
use crate::rules::{REBOOT, Rules, ZERO_DAY};
use crate::team::Team;
use crate::upgrade::{OFFERS, Upgrade};
use crate::view::{self, Art, Effects};
use crate::{bot, sounds, stages};

pub(crate) const BEST: Save<u32> = Save::new("best", 1);
const MUTED: Save<bool> = Save::new("muted", 1);

/// How many ticks a level's name shows, and how many the battle goes on once it is cleared.
pub(crate) const BRIEFING: u32 = 150;
const LAP_OF_HONOUR: u32 = 120;
/// The ticks that a shutter or a banner takes to open.
pub(crate) const OPENING: u32 = 16;
/// The tally counts a kill in so many ticks, and gives way by itself after so many.
pub(crate) const COUNT_EVERY: u32 = 4;
const TALLY: u32 = 300;
/// The screens that follow a battle take no button for this many ticks, since fire may be held.
const DEAF: u32 = 30;
/// How many ticks the last explosion has to itself, before the words come up.
pub(crate) const AFTERMATH: u32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    /// One player, or two.
    Title(Menu),
    Briefing,
    Battle,
    /// The battle is won, and goes on for a moment.
    Cleared,
    /// Resume, sound, or leave.
    Paused(Menu),
    Tally,
    Upgrade(Menu, [Upgrade; OFFERS]),
    /// Play again, or leave.
    Won(Menu),
    Lost(Menu),
}

/// A game of Reboot or of Zero Day.
#[derive(Clone, Debug, Hash)]
pub struct Tanks {
    pub(crate) screen: Screen,
    /// Ticks since the screen came up.
    pub(crate) age: u32,
    /// Counted from 0.
    pub(crate) level: usize,
    pub(crate) battle: Battle,
    pub(crate) effects: Effects,
    pub(crate) best: u32,
    /// Whether this game has raised the best score.
    pub(crate) record: bool,
    pub(crate) muted: bool,
    /// The player's own level, which is then the only one.
    pub(crate) custom: Option<Layout>,
    pub(crate) art: Rc<Art>,
    rng: Rng,
}

impl Tanks {
    /// A game of Reboot.
    ///
    /// # Errors
    ///
    /// If the start has a map that is no level, or a level that the game does not have.
    pub fn reboot(start: &Start) -> Result<Self> {
        Self::new(&REBOOT, start)
    }

    /// A game of Zero Day.
    ///
    /// # Errors
    ///
    /// As for [`reboot`](Self::reboot).
    pub fn zero_day(start: &Start) -> Result<Self> {
        Self::new(&ZERO_DAY, start)
    }

    pub(crate) fn new(rules: &'static Rules, start: &Start) -> Result<Self> {
        let custom = (start.map.as_ref())
            .map(|map| map.text.parse::<Layout>().map_err(|error| format!("{}: {error}", map.name)))
            .transpose()?;
        let level = start.level.filter(|_| custom.is_none()).unwrap_or(1).wrapping_sub(1) as usize;
        let mut team = Team::new(custom.as_ref().map_or(1, |layout| layout.starts.len()));
        if rules.is_run {
            Upgrade::HEAD_START.into_iter().take(level).for_each(|upgrade| team.install(upgrade));
        }
        let mut rng = Rng::new(start.seed);
        let at_once = start.level.is_some() || custom.is_some();
        Ok(Self {
            screen: if at_once { Screen::Battle } else { Screen::Title(Menu::column(2)) },
            age: 0,
            level,
            battle: battle(rules, level, custom.as_ref(), team, &mut rng)?,
            effects: Effects::new(start.seed),
            best: start.load(BEST).unwrap_or(0),
            record: false,
            muted: start.load(MUTED).unwrap_or(false),
            custom,
            art: Rc::new(Art::load()?),
            rng,
        })
    }

    fn advance(&mut self, tick: &mut Tick) -> Result {
        self.age = self.age.saturating_add(1);
        let pause =
            tick.interrupted() || (0..2).any(|seat| tick.player(seat).pressed(Button::Start));
        let confirm = tick.pressed(Button::A) || tick.pressed(Button::Start);
        match self.screen {
            Screen::Title(_) => {
                if let Some(choice) = self.choose(tick) {
                    self.begin(0, Team::new(choice + 1), tick)?;
                }
            }
            Screen::Briefing if self.age >= BRIEFING => self.show(Screen::Battle),
            Screen::Briefing if confirm => self.age = self.age.max(BRIEFING - OPENING),
            Screen::Battle if pause => {
                tick.play(&sounds::PAUSE);
                self.show(Screen::Paused(Menu::column(3)));
            }
            Screen::Battle | Screen::Cleared => self.fight(tick)?,
            Screen::Paused(_) if tick.interrupted() => {}
            Screen::Paused(_) if pause => self.show(Screen::Battle),
            Screen::Paused(_) => match self.choose(tick) {
                Some(0) => self.show(Screen::Battle),
                Some(1) => {
                    self.muted = !self.muted;
                    tick.save(MUTED, &self.muted);
                }
                Some(_) => self.leave(tick),
                None => {}
            },
            Screen::Tally if self.age >= TALLY || (confirm && self.age > DEAF) => {
                self.begin(self.level + 1, self.battle.team.clone(), tick)?;
            }
            Screen::Tally
                if self.age.is_multiple_of(COUNT_EVERY)
                    && self.age / COUNT_EVERY <= self.battle.kills.iter().sum() =>
            {
                tick.play(&sounds::CURSOR)
            }
            Screen::Upgrade(_, offers) if self.age > DEAF => {
                if let Some(choice) = self.choose(tick) {
                    let mut team = self.battle.team.clone();
                    team.install(offers[choice]);
                    self.begin(self.level + 1, team, tick)?;
                }
            }
            Screen::Won(_) | Screen::Lost(_) => self.end(tick)?,
            Screen::Briefing | Screen::Tally | Screen::Upgrade(..) => {}
        }
        Ok(())
    }

    fn show(&mut self, screen: Screen) {
        (self.screen, self.age) = (screen, 0);
    }

    /// Works the screen's menu, and gives the choice once one is made.
    fn choose(&mut self, tick: &mut Tick) -> Option<usize> {
        use Screen::{Lost, Paused, Title, Upgrade, Won};
        let (Title(menu) | Paused(menu) | Upgrade(menu, _) | Won(menu) | Lost(menu)) =
            &mut self.screen
        else {
            return None;
        };
        // Either player may work it: the second, while they hold anything that a menu reads.
        let second = tick.player(1);
        let seat = usize::from(second.axes() != [0, 0] || second.held(Button::A));
        match menu.update(tick.player(seat))? {
            MenuEvent::Chosen(choice) => {
                tick.play(&sounds::CHOOSE);
                return Some(choice);
            }
            MenuEvent::Moved => tick.play(&sounds::CURSOR),
            _ => {}
        }
        None
    }

    fn begin(&mut self, level: usize, team: Team, tick: &mut Tick) -> Result {
        self.record &= team.score > 0;
        self.battle = battle(self.battle.rules, level, self.custom.as_ref(), team, &mut self.rng)?;
        self.level = level;
        self.effects.clear();
        self.show(Screen::Briefing);
        tick.play(&sounds::BRIEFING);
        Ok(())
    }

    /// A level of the player's own has no title screen to go back to.
    fn leave(&mut self, tick: &mut Tick) {
        match self.custom {
            Some(_) => tick.quit(),
            None => self.show(Screen::Title(Menu::column(2))),
        }
    }

    fn fight(&mut self, tick: &mut Tick) -> Result {
        self.battle.update([0, 1].map(|seat| self.battle.read(seat, tick.player(seat))))?;
        self.effects.update(&self.battle, tick);
        if self.battle.team.score > self.best && self.custom.is_none() {
            (self.best, self.record) = (self.battle.team.score, true);
            tick.save(BEST, &self.best);
        }

        let Battle { rules, team, outcome, .. } = &self.battle;
        let is_last = self.custom.is_some() || self.level + 1 == rules.stages.len();
        let (screen, jingle) = match outcome {
            Some(Outcome::CoreLost | Outcome::OutOfLives) => {
                (Screen::Lost(Menu::column(2)), &sounds::LOST)
            }
            Some(Outcome::Cleared) if self.screen == Screen::Battle => {
                (Screen::Cleared, &sounds::CLEARED)
            }
            _ if self.screen == Screen::Battle || self.age < LAP_OF_HONOUR => return Ok(()),
            _ if is_last => (Screen::Won(Menu::column(2)), &sounds::WON),
            _ if rules.is_run => {
                let offers = team.players[0].loadout.offers(&mut self.rng);
                (Screen::Upgrade(Menu::row(OFFERS), offers), &sounds::DROPPED)
            }
            _ => (Screen::Tally, &sounds::DROPPED),
        };
        tick.play(jingle);
        self.show(screen);
        Ok(())
    }

    /// After a loss the battle goes on behind the words, with nobody at the controls.
    fn end(&mut self, tick: &mut Tick) -> Result {
        let is_lost = matches!(self.screen, Screen::Lost(_));
        if is_lost && self.age < AFTERMATH {
            self.battle.update([Orders::default(); 2])?;
            self.effects.update(&self.battle, tick);
        } else if self.age > DEAF {
            self.effects.drift();
            if !is_lost {
                self.effects.celebrate();
            }
            let level = if is_lost && !self.battle.rules.is_run { self.level } else { 0 };
            match self.choose(tick) {
                Some(0) => self.begin(level, Team::new(self.battle.team.players.len()), tick)?,
                Some(_) => self.leave(tick),
                None => {}
            }
        }
        Ok(())
    }
}

fn battle(
    rules: &'static Rules,
    level: usize,
    custom: Option<&Layout>,
    team: Team,
    rng: &mut Rng,
) -> Result<Battle> {
    let (stage, layout) = match (custom, rules.stages.get(level)) {
        (Some(layout), _) => (&stages::CUSTOM, layout.clone()),
        (None, Some(stage)) => (stage, stage.layout.parse()?),
        (None, None) => return Err(format!("the levels are 1 to {}", rules.stages.len()).into()),
    };
    Battle::new(rules, stage, layout, team, rng.bits())
}

impl Game for Tanks {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.advance(tick)?;
        tick.set_volume(if self.muted { 0 } else { 100 });
        match self.screen {
            Screen::Title(_) | Screen::Upgrade(..) | Screen::Tally => {
                tick.music(&sounds::IDLE_THEME)
            }
            Screen::Battle if self.battle.stage.boss > 0 => tick.music(&sounds::BOSS_THEME),
            Screen::Battle => tick.music(&self.battle.rules.music),
            _ => tick.stop_music(),
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Canvas) {
        view::draw(self, screen);
    }

    fn status(&self) -> Status {
        let phase = match self.screen {
            Screen::Title(_) => return Status::new(Phase::Title),
            Screen::Paused(_) => Phase::Paused,
            Screen::Won(_) => Phase::Won,
            Screen::Lost(_) => Phase::Lost,
            _ => Phase::Playing,
        };
        Status::new(phase)
            .level(self.level as u32 + 1)
            .score(self.battle.team.score)
            .lives(self.battle.team.players[0].lives)
            .player(self.battle.player(0).map(|tank| tank.hitbox))
            .with("enemies", self.battle.enemies_left() as u32)
    }

    fn bot(&self) -> Option<Input> {
        // A menu wants presses, so the button comes up in between.
        let tap = |button| Buttons::NONE.with(button, self.age % 20 == 19).into();
        Some(match self.screen {
            Screen::Battle | Screen::Cleared => {
                [0, 1].map(|seat| bot::play(&self.battle, seat)).into()
            }
            Screen::Upgrade(menu, offers) if menu.selected() != bot::pick(&offers) => {
                tap(Button::Right)
            }
            Screen::Title(_) | Screen::Upgrade(..) => tap(Button::A),
            _ => Input::default(),
        })
    }

    fn debug(&self, view: &mut DebugView) {
        if !matches!(self.screen, Screen::Title(_) | Screen::Upgrade(..)) {
            view.screen().set_camera(&self.effects.camera);
            view.world(&self.battle.field.world);
            view.events(&self.battle.events);
        }
    }

    fn bindings(&self) -> &[Binding] {
        let at_title = matches!(self.screen, Screen::Title(_));
        if self.battle.team.players.len() == 2 && !at_title {
            Binding::TWO_PLAYERS
        } else {
            Binding::ONE_PLAYER
        }
    }
}
