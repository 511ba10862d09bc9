//! The course of a game: from the title, through battles and the screens between them, to its end.

use std::rc::Rc;

use jostle::{
    Binding, Button, Buttons, Canvas, DebugView, Device, Game, Input, Menu, Phase, Result, Rng,
    Start, Status, Tick,
};

use crate::battle::{Battle, Orders, Outcome};
use crate::layout::Layout;
use crate::menus::{CARDS, Choices, ONWARD, title};
use crate::rules::{REBOOT, Rules, ZERO_DAY};
use crate::saved::{self, BEST, OLD_MUTED, PROGRESS, Progress};
use crate::team::Team;
use crate::upgrade::{OFFERS, Upgrade};
use crate::view::{self, Art, Effects};
use crate::{bot, sounds, stages};

/// How many ticks a level's name shows, and how many the battle goes on once it is cleared.
pub(crate) const BRIEFING: u32 = 150;
const LAP_OF_HONOUR: u32 = 120;
/// The ticks that a shutter or a banner takes to open.
pub(crate) const OPENING: u32 = 16;
/// The tally counts a kill in so many ticks, and gives way by itself after so many.
pub(crate) const COUNT_EVERY: u32 = 4;
const TALLY: u32 = 300;
/// The screens that follow a battle take no button for this many ticks, while they come up.
const DEAF: u32 = 30;
/// How many ticks the last explosion has to itself, before the words come up.
pub(crate) const AFTERMATH: u32 = 70;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    /// How many play, and then whether they continue.
    Title(Choices),
    Briefing,
    Battle,
    /// The battle is won, and goes on for a moment.
    Cleared,
    Paused(Choices),
    Tally(Menu),
    Upgrade(Menu, [Upgrade; OFFERS]),
    Won(Choices),
    Lost(Choices),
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
    pub(crate) progress: Option<Progress>,
    /// The engine's sound switch, for the pause menu.
    pub(crate) muted: bool,
    old_muted: bool,
    /// What each player plays with, for the help.
    pub(crate) devices: [Option<Device>; 2],
    /// Whether each player has a screen and controls of their own.
    pub(crate) is_online: bool,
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
        let devices = [Some(Device::Keyboard); 2];
        let is_before_the_last = |it: &Progress| (1..rules.stages.len() as u32).contains(&it.0);
        let old_rules = start.recorded_before(2);
        Ok(Self {
            screen: if at_once { Screen::Battle } else { Screen::Title(title(devices, false)) },
            age: 0,
            level,
            battle: battle(rules, old_rules, level, custom.as_ref(), team, &mut rng)?,
            effects: Effects::new(start.seed),
            best: start.load(BEST).unwrap_or(0),
            record: false,
            progress: start.load(PROGRESS).filter(|it| custom.is_none() && is_before_the_last(it)),
            devices,
            is_online: false,
            muted: false,
            old_muted: start.load(OLD_MUTED).unwrap_or(false),
            custom,
            art: Rc::new(Art::load()?),
            rng,
        })
    }

    fn advance(&mut self, tick: &mut Tick) -> Result {
        self.age = self.age.saturating_add(1);
        self.notice_players(tick);
        let old_rules = self.battle.old_rules;
        let pause =
            tick.interrupted() || (0..2).any(|seat| tick.player(seat).pressed(Button::Start));
        let confirm =
            (0..1 + usize::from(self.is_online)).map(|seat| tick.player(seat)).any(|it| {
                let tapped = it.pointer_buttons().pressed(Button::A) && !old_rules;
                it.pressed(Button::A) || it.pressed(Button::Start) || tapped
            });
        match self.screen {
            Screen::Briefing if self.age >= BRIEFING => self.show(Screen::Battle),
            Screen::Briefing if confirm => self.age = self.age.max(BRIEFING - OPENING),
            Screen::Battle if pause => {
                tick.play(&sounds::PAUSE);
                let lists_upgrades = self.upgrades().count() > 0;
                self.show(Screen::Paused(Choices::pause(lists_upgrades, self.is_online)));
            }
            Screen::Battle | Screen::Cleared => self.fight(tick)?,
            Screen::Paused(_) if tick.interrupted() => {}
            Screen::Paused(_) if pause && old_rules => self.show(Screen::Battle),
            Screen::Title(_) | Screen::Paused(_) => self.work_menu(tick)?,
            Screen::Tally(_) if self.age >= TALLY || (old_rules && confirm && self.age > DEAF) => {
                self.begin(self.level + 1, self.battle.team.clone(), tick)?;
            }
            Screen::Tally(_) => {
                let kills = self.battle.kills.iter().sum();
                if self.age.is_multiple_of(COUNT_EVERY) && self.age / COUNT_EVERY <= kills {
                    tick.play(&sounds::CURSOR);
                }
                if self.age > DEAF && !old_rules {
                    self.work_menu(tick)?;
                }
            }
            Screen::Upgrade(..) if self.age > DEAF => self.work_menu(tick)?,
            Screen::Won(_) | Screen::Lost(_) => self.end(tick)?,
            Screen::Briefing | Screen::Upgrade(..) => {}
        }
        Ok(())
    }

    /// The upgrades that last for the whole run, each with its rank. A backup is only a life.
    pub(crate) fn upgrades(&self) -> impl Iterator<Item = (Upgrade, i32)> {
        let Battle { rules, team, .. } = &self.battle;
        let ranks = Upgrade::ALL.into_iter().map(|it| (it, team.players[0].loadout.rank(it)));
        ranks.filter(|&(upgrade, rank)| rules.is_run && rank > 0 && upgrade != Upgrade::Backup)
    }

    pub(crate) fn show(&mut self, screen: Screen) {
        (self.screen, self.age) = (screen, 0);
    }

    pub(crate) fn enter(&mut self, level: usize, team: Team) -> Result {
        self.record &= team.score > 0;
        let Battle { rules, old_rules, .. } = self.battle;
        self.battle = battle(rules, old_rules, level, self.custom.as_ref(), team, &mut self.rng)?;
        self.level = level;
        self.effects.clear();
        Ok(())
    }

    pub(crate) fn begin(&mut self, level: usize, team: Team, tick: &mut Tick) -> Result {
        self.enter(level, team)?;
        self.show(Screen::Briefing);
        tick.play(&sounds::BRIEFING);
        Ok(())
    }

    pub(crate) fn offers(&mut self) -> Screen {
        let offers = self.battle.team.players[0].loadout.offers(&mut self.rng);
        Screen::Upgrade(self.guard(CARDS), offers)
    }

    fn fight(&mut self, tick: &mut Tick) -> Result {
        self.battle.update([0, 1].map(|seat| self.battle.read(seat, tick.player(seat))))?;
        self.effects.update(&self.battle, tick);
        if self.battle.team.score > self.best && self.custom.is_none() {
            (self.best, self.record) = (self.battle.team.score, true);
            tick.save(BEST, &self.best);
        }

        let Battle { rules, outcome, .. } = self.battle;
        let is_last = self.custom.is_some() || self.level + 1 == rules.stages.len();
        let (screen, jingle) = match outcome {
            Some(Outcome::CoreLost(_) | Outcome::OutOfLives) => {
                (Screen::Lost(self.ending(true)), &sounds::LOST)
            }
            Some(Outcome::Cleared) if self.screen == Screen::Battle => {
                if !is_last && !self.battle.old_rules {
                    self.save_progress(tick);
                }
                (Screen::Cleared, &sounds::CLEARED)
            }
            _ if self.screen == Screen::Battle || self.age < LAP_OF_HONOUR => return Ok(()),
            _ if is_last => (Screen::Won(self.ending(false)), &sounds::WON),
            _ if rules.is_run => (self.offers(), &sounds::DROPPED),
            _ => (Screen::Tally(self.guard(ONWARD)), &sounds::DROPPED),
        };
        tick.play(jingle);
        self.show(screen);
        Ok(())
    }

    fn save_progress(&mut self, tick: &mut Tick) {
        let loadout = self.battle.team.players[0].loadout;
        let now = (self.level as u32 + 1, Upgrade::ALL.map(|it| loadout.rank(it) as u8));
        let furthest = saved::further(self.progress.unwrap_or(now), now);
        self.progress = Some(furthest);
        tick.save(PROGRESS, &furthest);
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
            self.work_menu(tick)?;
        }
        Ok(())
    }
}

fn battle(
    rules: &'static Rules,
    old_rules: bool,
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
    Battle::new(rules, old_rules, stage, layout, team, rng.bits())
}

impl Game for Tanks {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if std::mem::take(&mut self.old_muted) {
            tick.set_muted(true);
            tick.save(OLD_MUTED, &false);
        }
        self.advance(tick)?;
        self.muted = tick.is_muted();
        match self.screen {
            Screen::Title(_) | Screen::Upgrade(..) | Screen::Tally(_) => {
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
        // A menu wants presses, so the button comes up in between. Online, the second seat works
        // the menus only while the first is empty.
        let seat = usize::from(self.is_online && self.devices[0].is_none());
        let tap = |button| {
            Input::default().with_pad(seat, Buttons::NONE.with(button, self.age % 20 == 19))
        };
        Some(match self.screen {
            Screen::Battle | Screen::Cleared => {
                [0, 1].map(|seat| bot::play(&self.battle, seat)).into()
            }
            Screen::Upgrade(menu, offers) if menu.selected() != bot::pick(&offers) => {
                tap(Button::Right)
            }
            Screen::Upgrade(menu, _) if menu.is_ready() => tap(Button::A),
            Screen::Title(_) => tap(Button::A),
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
        if self.battle.team.players.len() == 2 && !at_title && !self.is_online {
            Binding::TWO_PLAYERS
        } else {
            Binding::ONE_PLAYER
        }
    }
}
