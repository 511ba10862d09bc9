//! Nights that are set up to be measured, for the tests and for `examples/balance.rs`.

use jostle::{Movement, Result, Start};

use crate::Wick;
use crate::rules::{Island, Night, SEATS, SECOND, Weapon};

impl Wick {
    /// A night that has begun, for the first four of these heroes. With `only`, they start with
    /// that weapon and find no other.
    ///
    /// # Errors
    ///
    /// If the level of `start` is not from 1 to 10.
    pub fn trial(start: &Start, heroes: &[Movement], only: Option<Weapon>) -> Result<Self> {
        let level = start.level.unwrap_or(1);
        let mut game = Self::new(&start.clone().level(level))?;
        let mut night = Night::at_minute(start.seed, level - 1)?;
        night.only_weapon = only;
        for (seat, &kind) in heroes.iter().enumerate().take(SEATS) {
            night.join(seat, kind)?;
        }
        game.enter(night);
        Ok(game)
    }

    /// How far the night has come.
    pub fn seconds(&self) -> u32 {
        self.night.ticks / SECOND
    }

    /// The most creatures that were alive at once.
    pub fn most_creatures(&self) -> u32 {
        self.night.most_creatures
    }

    /// How many creatures overlap a wall, a rock or a tree, or reach out of the map.
    ///
    /// It compares their boxes with the island's cells, and so does not rest on the solver's word.
    pub fn creatures_in_walls(&self) -> usize {
        let Night { island, creatures, .. } = &self.night;
        let is_wall =
            |cell| island.ground(cell).is_solid() || !Island::BOUNDS.contains(Island::center(cell));
        creatures.iter().filter(|it| Island::cells_under(it.hitbox()).any(is_wall)).count()
    }
}
