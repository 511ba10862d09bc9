//! The menus: what each offers, where it lies on the screen, and what a choice leads to.

use jostle::{Button, Device, Menu, MenuEvent, Rect, Result, Tick};

use crate::game::Screen;
use crate::team::Team;
use crate::upgrade::OFFERS;
use crate::view::{WIDTH, WINDOW};
use crate::{Tanks, saved, sounds};

/// The height of a choice, in pixels. It leaves room for a finger.
const ROW: i32 = 20;

/// The cards of the upgrades that are on offer.
pub(crate) const CARDS: Menu = Menu::row(OFFERS).within(Rect::px(10, 40, 300, 126));
/// The tally has one choice, to go on, and a tap anywhere on the field makes it.
pub(crate) const ONWARD: Menu = Menu::column(1).within(WINDOW);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Choice {
    /// From the title, a game for so many players.
    Players(usize),
    /// Goes on from the furthest level that was reached, with so many players.
    Continue(usize),
    NewGame(usize),
    /// Plays the lost level again, with so many players.
    Retry(usize),
    Resume,
    Sound,
    Leave,
}

/// A column of choices, and the cursor over them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Choices {
    pub(crate) list: Vec<Choice>,
    pub(crate) menu: Menu,
}

impl Choices {
    /// A column of this width, centred below the point `[x, y]`.
    fn new(list: Vec<Choice>, [x, y]: [i32; 2], width: i32) -> Self {
        let area = Rect::px(x - width / 2, y, width, ROW * list.len() as i32);
        Self { menu: Menu::column(list.len()).within(area), list }
    }

    /// One or two choices, in the middle of the title's card.
    pub(crate) fn title(list: Vec<Choice>) -> Self {
        let top = 105 - ROW / 2 * list.len() as i32;
        Self::new(list, [WIDTH / 2, top], 140)
    }

    /// It lies in the middle, or on the left if a list of upgrades needs the rest of the screen.
    /// Online, it has no sound switch, since both players work the one menu.
    pub(crate) fn pause(lists_upgrades: bool, is_online: bool) -> Self {
        let mut list = vec![Choice::Resume, Choice::Sound, Choice::Leave];
        list.retain(|&choice| choice != Choice::Sound || !is_online);
        let x = if lists_upgrades { 59 } else { WIDTH / 2 };
        Self::new(list, [x, 52], 106)
    }

    /// After a win or a loss.
    pub(crate) fn ending(list: Vec<Choice>) -> Self {
        Self::new(list, [WIDTH / 2, 120], 160)
    }

    /// The part of the screen that the choices cover.
    pub(crate) fn area(&self) -> Rect {
        let first = self.menu.area(0);
        Rect { h: first.h * self.list.len() as i32, ..first }
    }
}

/// The title offers a game for two only while the second player has controls. Online, all play.
fn title_list(devices: [Option<Device>; 2], is_online: bool) -> &'static [Choice] {
    match (devices[1], is_online) {
        (None, _) => &[Choice::Players(1)],
        (Some(_), false) => &[Choice::Players(1), Choice::Players(2)],
        (Some(_), true) => &[Choice::Players(2)],
    }
}

pub(crate) fn title(devices: [Option<Device>; 2], is_online: bool) -> Choices {
    Choices::title(title_list(devices, is_online).to_vec())
}

impl Tanks {
    /// Follows who plays, and with what. Online, a second player joins whatever game is on.
    pub(crate) fn notice_players(&mut self, tick: &Tick) {
        let before = title_list(self.devices, self.is_online);
        self.is_online = tick.seats().is_some();
        self.devices = [0, 1].map(|seat| tick.player(seat).device());
        if let Screen::Title(choices) = &mut self.screen
            && choices.list == before
            && title_list(self.devices, self.is_online) != before
        {
            *choices = title(self.devices, self.is_online);
        }
        if tick.seats().is_some_and(|taken| taken[1]) {
            self.battle.team.take_second(self.battle.rules.is_run);
        }
    }

    /// A menu that follows a battle opens while fire may still be tapped.
    pub(crate) fn guard(&self, menu: Menu) -> Menu {
        if self.battle.old_rules { menu } else { menu.guarded() }
    }

    /// Works the screen's menu, and does what is chosen.
    pub(crate) fn work_menu(&mut self, tick: &mut Tick) -> Result {
        use Screen::{Lost, Paused, Tally, Title, Upgrade, Won};
        let menu = match &mut self.screen {
            Title(choices) | Paused(choices) | Won(choices) | Lost(choices) => &mut choices.menu,
            Tally(menu) | Upgrade(menu, _) => menu,
            _ => return Ok(()),
        };
        let event = if self.battle.old_rules {
            // There was no pointer and no way back, and the second player took over by holding.
            let second = tick.player(1);
            let seat = usize::from(second.axes() != [0, 0] || second.held(Button::A));
            menu.update(tick.player(seat)).filter(|&event| event != MenuEvent::Back)
        } else {
            menu.read(tick)
        };
        match (event, &self.screen) {
            (Some(MenuEvent::Moved), _) => tick.play(&sounds::CURSOR),
            (Some(MenuEvent::Back), Paused(_)) => self.show(Screen::Battle),
            (Some(MenuEvent::Back), Title(_)) => {
                self.screen = Title(title(self.devices, self.is_online))
            }
            (Some(MenuEvent::Chosen(place)), screen) => {
                tick.play(&sounds::CHOOSE);
                if let Title(choices) | Paused(choices) | Won(choices) | Lost(choices) = screen {
                    return self.act(choices.list[place], tick);
                }
                let mut team = self.battle.team.clone();
                if let Upgrade(_, offers) = screen {
                    team.install(offers[place]);
                }
                self.begin(self.level + 1, team, tick)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn act(&mut self, choice: Choice, tick: &mut Tick) -> Result {
        match (choice, self.progress) {
            (Choice::Players(players), Some(_)) => {
                let list = vec![Choice::Continue(players), Choice::NewGame(players)];
                self.screen = Screen::Title(Choices::title(list));
            }
            (Choice::Continue(players), Some((cleared, ranks))) if self.battle.rules.is_run => {
                // The run goes on where it was saved, which is before that arena's upgrade.
                self.enter(cleared as usize - 1, saved::team_with(ranks, players))?;
                let offers = self.offers();
                self.show(offers);
            }
            (Choice::Continue(players), Some((cleared, _))) => {
                self.begin(cleared as usize, Team::new(players), tick)?;
            }
            (
                Choice::Players(players) | Choice::Continue(players) | Choice::NewGame(players),
                _,
            ) => {
                self.begin(0, Team::new(players), tick)?;
            }
            (Choice::Retry(players), _) => self.begin(self.level, Team::new(players), tick)?,
            (Choice::Resume, _) => self.show(Screen::Battle),
            (Choice::Sound, _) => tick.set_muted(!tick.is_muted()),
            // A level of the player's own has no title screen to go back to.
            (Choice::Leave, _) if self.custom.is_some() => tick.quit(),
            (Choice::Leave, _) => self.show(Screen::Title(title(self.devices, self.is_online))),
        }
        Ok(())
    }

    /// What can follow a win or a loss.
    pub(crate) fn ending(&self, is_lost: bool) -> Choices {
        let players = self.battle.team.players.len();
        let mut choices = Choices::ending(match (is_lost, self.battle.rules.is_run) {
            (true, false) => vec![Choice::Retry(players), Choice::Leave],
            (true, true) if self.progress.is_some() => {
                vec![Choice::Continue(players), Choice::NewGame(players), Choice::Leave]
            }
            _ => vec![Choice::NewGame(players), Choice::Leave],
        });
        choices.menu = self.guard(choices.menu);
        choices
    }
}
