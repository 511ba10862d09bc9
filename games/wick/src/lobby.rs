//! The choice of heroes, before a night.

use jostle::{Button, Menu, MenuEvent, Movement, Tick, Timer};

use crate::rules::SEATS;
use crate::sound::effects::{CONFIRM, CURSOR};
use crate::view::hero_menu;

/// How long those who are ready wait for the others, in ticks.
const PATIENCE: u32 = 15 * 60;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Lobby {
    players: [Option<Player>; SEATS],
    /// It runs while some are ready, and others are not.
    pub(crate) countdown: Timer,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Player {
    pub(crate) menu: Menu,
    pub(crate) is_ready: bool,
}

/// How a lobby ends.
pub(crate) enum Decision {
    Begin,
    Back,
}

impl Lobby {
    /// A lobby with the first `count` seats taken.
    pub(crate) fn new(count: usize) -> Self {
        let players = std::array::from_fn(|seat| (seat < count).then(|| Player::new(seat)));
        Self { players, countdown: Timer::default() }
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = (usize, &Player)> {
        self.players.iter().enumerate().filter_map(|(seat, player)| Some((seat, player.as_ref()?)))
    }

    pub(crate) fn update(&mut self, tick: &mut Tick) -> Option<Decision> {
        let seats = tick.seats();
        for (seat, place) in self.players.iter_mut().enumerate() {
            // On one machine, a player joins by pressing `a`.
            let joins = place.is_some() || tick.player(seat).pressed(Button::A);
            let Some(player) = place.as_mut().filter(|_| seats.is_none_or(|seats| seats[seat]))
            else {
                *place = seats.map_or(joins, |seats| seats[seat]).then(|| Player::new(seat));
                continue;
            };
            if player.update(tick, seat) == Some(MenuEvent::Back) && seats.is_none() {
                return Some(Decision::Back);
            }
        }
        let ready = self.players().filter(|(_, player)| player.is_ready).count();
        if ready == 0 {
            self.countdown = Timer::default();
        } else if ready == self.players().count() || self.countdown.tick() {
            return Some(Decision::Begin);
        } else if !self.countdown.is_running() {
            self.countdown = Timer::new(PATIENCE);
        }
        None
    }
}

impl Player {
    /// Each seat starts on another hero.
    fn new(seat: usize) -> Self {
        let mut menu = hero_menu();
        menu.select(seat % Movement::ALL.len());
        Self { menu, is_ready: false }
    }

    pub(crate) fn hero(&self) -> Movement {
        Movement::ALL[self.menu.selected()]
    }

    fn update(&mut self, tick: &mut Tick, seat: usize) -> Option<MenuEvent> {
        if self.is_ready {
            self.is_ready = !tick.player(seat).pressed(Button::B);
            return None;
        }
        let event = self.menu.read_player(tick.player(seat))?;
        match event {
            MenuEvent::Moved => tick.play(&CURSOR),
            MenuEvent::Chosen(_) => {
                self.is_ready = true;
                tick.play(&CONFIRM);
            }
            _ => {}
        }
        Some(event)
    }
}
