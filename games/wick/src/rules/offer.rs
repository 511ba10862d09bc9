//! The choice of one upgrade from three.
//!
//! On one screen the night waits for it. Online it cannot, so the hero who chooses stands still
//! and takes no harm, for a short while.

use jostle::{Menu, MenuEvent, Result, Tick, Timer};

use super::{CueKind, Hero, Lantern, Night, Perk, SEATS, SECOND, Upgrade};

const CARDS: usize = 3;
/// Online, the selected card is taken after this many ticks.
const PATIENCE: u32 = 8 * SECOND;
const KINDLED_FLAME: i32 = Lantern::FULL / 5;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Offer {
    pub(crate) cards: [Upgrade; CARDS],
    pub(crate) menu: Menu,
    /// It runs down only online.
    pub(crate) patience: Timer,
    /// The ticks for which it has been up.
    pub(crate) age: u32,
}

impl Offer {
    /// The card that is seldom a mistake: a weapon, or else what makes weapons better.
    pub(crate) fn safe_choice(&self) -> usize {
        let order = |&card: &usize| match self.cards[card] {
            Upgrade::Weapon(_) => 0,
            Upgrade::Perk(Perk::Might | Perk::Haste) => 1,
            Upgrade::Perk(_) => 2,
            Upgrade::Kindle => 3,
        };
        (0..CARDS).min_by_key(order).unwrap_or(0)
    }
}

impl Night {
    /// Whether the night stands still for a choice.
    pub(crate) fn is_waiting(&self) -> bool {
        !self.is_online && self.party().any(|(_, hero)| hero.offer.is_some())
    }

    /// Takes a card of a seat's offer, if there is such a card.
    pub(crate) fn choose(&mut self, seat: usize, card: usize) -> Result {
        let Some(hero) = &mut self.heroes[seat] else { return Ok(()) };
        let Some(upgrade) = hero.offer.and_then(|it| it.cards.get(card).copied()) else {
            return Ok(());
        };
        hero.take(upgrade);
        self.cues.push(CueKind::CardTaken(hero.seat).at(hero.at));
        if upgrade == Upgrade::Kindle {
            hero.heal(&mut self.cues);
            self.lantern.kindle(KINDLED_FLAME);
        }
        // Online, the crowd has closed in meanwhile.
        if self.is_online { self.make_room(seat) } else { Ok(()) }
    }

    /// Lets each player who has an offer move its cursor, and choose.
    pub(super) fn read_offers(&mut self, tick: &Tick) -> Result {
        let is_alone = !self.is_online && self.party().count() == 1;
        for seat in 0..SEATS {
            let Some(Hero { offer: Some(offer), at, .. }) = &mut self.heroes[seat] else {
                continue;
            };
            let event = match is_alone {
                true => offer.menu.read(tick),
                false => offer.menu.read_player(tick.player(seat)),
            };
            offer.age = offer.age.wrapping_add(1);
            let selected = offer.menu.selected();
            match event {
                Some(MenuEvent::Chosen(card)) => self.choose(seat, card)?,
                _ if self.is_online && offer.patience.tick() => self.choose(seat, selected)?,
                Some(MenuEvent::Moved) => self.cues.push(CueKind::CardMoved(seat as u8).at(*at)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Makes an offer to each hero who stands, and is owed an upgrade.
    pub(super) fn make_offers(&mut self) {
        for seat in 0..SEATS {
            let Some(mut hero) = self.heroes[seat].take() else { continue };
            if hero.upgrades < self.upgrades && hero.offer.is_none() && !hero.is_down() {
                hero.offer = Some(self.deal(&hero));
            }
            self.heroes[seat] = Some(hero);
        }
    }

    /// Chooses for a new hero, as often as the party has chosen so far.
    pub(super) fn catch_up(&mut self, hero: &mut Hero) {
        while hero.upgrades < self.upgrades {
            let offer = self.deal(hero);
            hero.take(offer.cards[offer.safe_choice()]);
        }
    }

    fn deal(&mut self, hero: &Hero) -> Offer {
        let is_allowed = |card: &Upgrade| match (*card, self.only_weapon) {
            (Upgrade::Weapon(weapon), Some(only)) => weapon == only,
            _ => true,
        };
        let mut deck: Vec<_> = hero.gear.wanted().filter(is_allowed).collect();
        self.rng.shuffle(&mut deck);
        Offer {
            cards: std::array::from_fn(|card| deck.get(card).copied().unwrap_or(Upgrade::Kindle)),
            menu: Menu::row(CARDS).guarded(),
            patience: Timer::new(PATIENCE),
            age: 0,
        }
    }
}

impl Hero {
    fn take(&mut self, upgrade: Upgrade) {
        self.gear.add(upgrade);
        self.hearts += u32::from(upgrade == Upgrade::Perk(Perk::Heart));
        (self.offer, self.upgrades) = (None, self.upgrades + 1);
    }
}
