//! What a hero can gain, and what it has gained.

use super::Weapon;

/// How many different weapons a hero can hold.
const HANDS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Perk {
    Boots,
    Heart,
    Magnet,
    Might,
    Haste,
    Oil,
}

impl Perk {
    pub(crate) const ALL: [Self; 6] =
        [Self::Boots, Self::Heart, Self::Magnet, Self::Might, Self::Haste, Self::Oil];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Upgrade {
    Weapon(Weapon),
    Perk(Perk),
    /// Flame for the lantern and a heart for the hero, when little else is left to gain.
    Kindle,
}

impl Upgrade {
    /// Those that have ranks.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Weapon::ALL.map(Self::Weapon).into_iter().chain(Perk::ALL.map(Self::Perk))
    }

    pub(crate) fn top_rank(self) -> u32 {
        match self {
            Self::Weapon(_) => 5,
            Self::Perk(_) => 3,
            Self::Kindle => 0,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.words().0
    }

    /// What it does, in a few words.
    pub(crate) fn blurb(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Weapon(Weapon::Feather) => ("Feather", "Pierces a whole line of them"),
            Self::Weapon(Weapon::Shard) => ("Shard", "Bounces from wall to wall"),
            Self::Weapon(Weapon::Blade) => ("Blade", "Swings all round you"),
            Self::Weapon(Weapon::Boulder) => ("Boulder", "Ploughs through the crowd"),
            Self::Weapon(Weapon::Crate) => ("Crate", "Walls a gap, then bursts"),
            Self::Weapon(Weapon::Wave) => ("Wave", "Carries them off, into water"),
            Self::Weapon(Weapon::Bomb) => ("Bomb", "Flies over walls, and bursts"),
            Self::Weapon(Weapon::Bell) => ("Bell", "Flings them at walls and water"),
            Self::Perk(Perk::Boots) => ("Boots", "Walk faster"),
            Self::Perk(Perk::Heart) => ("Heart", "One heart more"),
            Self::Perk(Perk::Magnet) => ("Magnet", "Draw embers from further off"),
            Self::Perk(Perk::Might) => ("Might", "All weapons hit harder"),
            Self::Perk(Perk::Haste) => ("Haste", "All weapons fire sooner"),
            Self::Perk(Perk::Oil) => ("Oil", "Your embers give more flame"),
            Self::Kindle => ("Kindle", "Some flame, and a heart back"),
        }
    }
}

/// A hero's rank in each weapon and each perk. At 0, the hero does not have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Gear {
    weapons: [u8; Weapon::ALL.len()],
    perks: [u8; Perk::ALL.len()],
}

impl Gear {
    pub(crate) fn rank(&self, upgrade: Upgrade) -> u32 {
        match upgrade {
            Upgrade::Weapon(weapon) => self.weapons[weapon as usize].into(),
            Upgrade::Perk(perk) => self.perks[perk as usize].into(),
            Upgrade::Kindle => 0,
        }
    }

    /// The weapons and then the perks that it has, with their ranks.
    pub(crate) fn owned(&self) -> impl Iterator<Item = (Upgrade, u32)> {
        Upgrade::all().map(|it| (it, self.rank(it))).filter(|&(_, rank)| rank > 0)
    }

    pub(super) fn add(&mut self, upgrade: Upgrade) {
        match upgrade {
            Upgrade::Weapon(weapon) => self.weapons[weapon as usize] += 1,
            Upgrade::Perk(perk) => self.perks[perk as usize] += 1,
            Upgrade::Kindle => {}
        }
    }

    /// All that it has room for.
    pub(super) fn wanted(&self) -> impl Iterator<Item = Upgrade> {
        let has_a_free_hand = self.weapons.iter().filter(|&&rank| rank > 0).count() < HANDS;
        Upgrade::all().filter(move |&it| match (it, self.rank(it)) {
            (Upgrade::Weapon(_), 0) => has_a_free_hand,
            (_, rank) => rank < it.top_rank(),
        })
    }
}
