//! What makes a tank better: a player's, or in later arenas, all malware.

use jostle::Rng;

/// How many upgrades there are to pick from.
pub(crate) const OFFERS: usize = 3;

/// In the order of `icons.png`. Reboot has only Overclock, as a power-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Upgrade {
    Overclock,
    Backup,
    LoadBalancer,
    Multithread,
    Pipeline,
    DeepScan,
    ForkBomb,
    Heuristics,
    Loopback,
    Turbo,
    Sandbox,
    BruteForce,
}

/// What the player reads of an upgrade. It has as many ranks as texts.
pub(crate) struct Card {
    pub(crate) name: &'static str,
    pub(crate) ranks: &'static [&'static str],
}

impl Upgrade {
    pub(crate) const ALL: [Self; 12] = [
        Self::Overclock,
        Self::Backup,
        Self::LoadBalancer,
        Self::Multithread,
        Self::Pipeline,
        Self::DeepScan,
        Self::ForkBomb,
        Self::Heuristics,
        Self::Loopback,
        Self::Turbo,
        Self::Sandbox,
        Self::BruteForce,
    ];

    /// What a run that starts in a later arena has picked on the way there.
    pub(crate) const HEAD_START: [Self; 14] = [
        Self::LoadBalancer,
        Self::Overclock,
        Self::Multithread,
        Self::Pipeline,
        Self::BruteForce,
        Self::Sandbox,
        Self::Loopback,
        Self::Overclock,
        Self::DeepScan,
        Self::ForkBomb,
        Self::LoadBalancer,
        Self::Heuristics,
        Self::Pipeline,
        Self::Overclock,
    ];

    pub(crate) fn card(self) -> Card {
        let (name, ranks): (_, &[_]) = match self {
            Self::Overclock => (
                "Overclock",
                &["Shots fly faster.", "One more shot in the air.", "Shots break silicon."],
            ),
            Self::Backup => ("Backup", &["One more life."; 5]),
            Self::LoadBalancer => (
                "Load balancer",
                &[
                    "Shots bounce off silicon and the edge.",
                    "Shots bounce once more.",
                    "Shots bounce three times.",
                ],
            ),
            Self::Multithread => {
                ("Multithread", &["Fire a fan of three shots.", "Fire a fan of five shots."])
            }
            Self::Pipeline => ("Pipeline", &["Reload faster.", "Reload faster still."]),
            Self::DeepScan => ("Deep scan", &["Shots go on through tanks."]),
            Self::ForkBomb => ("Fork bomb", &["What you shoot bursts into four shots."]),
            Self::Heuristics => ("Heuristics", &["Shots curve toward malware."]),
            Self::Loopback => ("Loopback", &["Fire backward too."]),
            Self::Turbo => ("Turbo", &["Drive faster.", "Drive faster still."]),
            Self::Sandbox => ("Sandbox", &["Shrug off one hit in every arena."]),
            Self::BruteForce => ("Brute force", &["Dash into malware to crush it."]),
        };
        Card { name, ranks }
    }

    /// All that it does at a rank from 1 up, in a line that fits the pause screen.
    pub(crate) fn summary(self, rank: i32) -> &'static str {
        match (self, rank) {
            (Self::Overclock, 2) => "Faster shots, and one more.",
            (Self::Overclock, 3) => "More, faster shots break silicon.",
            (Self::LoadBalancer, 1) => "Shots bounce once.",
            (Self::LoadBalancer, 2) => "Shots bounce twice.",
            (Self::Pipeline, 2) => "Reload much faster.",
            (Self::Turbo, 2) => "Drive much faster.",
            (Self::ForkBomb, _) => "Each kill bursts into four shots.",
            _ => self.card().ranks[rank as usize - 1],
        }
    }
}

/// A tank's rank in each upgrade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Loadout([u8; Upgrade::ALL.len()]);

impl Loadout {
    pub(crate) fn rank(self, upgrade: Upgrade) -> i32 {
        self.0[upgrade as usize].into()
    }

    pub(crate) fn has(self, upgrade: Upgrade) -> bool {
        self.rank(upgrade) > 0
    }

    pub(crate) fn is_full(self, upgrade: Upgrade) -> bool {
        self.rank(upgrade) as usize == upgrade.card().ranks.len()
    }

    pub(crate) fn add(&mut self, upgrade: Upgrade) {
        self.0[upgrade as usize] += u8::from(!self.is_full(upgrade));
    }

    /// Different upgrades, each with a rank left to gain.
    pub(crate) fn offers(self, rng: &mut Rng) -> [Upgrade; OFFERS] {
        let mut all = Upgrade::ALL;
        rng.shuffle(&mut all);
        let mut open = all.into_iter().filter(|&upgrade| !self.is_full(upgrade));
        std::array::from_fn(|_| open.next().unwrap_or(Upgrade::Backup))
    }
}
