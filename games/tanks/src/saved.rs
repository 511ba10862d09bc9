//! What the games keep between runs.

use jostle::Save;

use crate::team::Team;
use crate::upgrade::Upgrade;

pub(crate) const BEST: Save<u32> = Save::new("best", 1);
pub(crate) const PROGRESS: Save<Progress> = Save::new("progress", 1);
/// The sound switch that 0.1.0 had of its own. It is handed to the engine's once, and cleared.
pub(crate) const OLD_MUTED: Save<bool> = Save::new("muted", 1);

/// The furthest level that was cleared, counted from 1, and the rank that the run then had in each
/// of `Upgrade::ALL`.
pub(crate) type Progress = (u32, [u8; Upgrade::ALL.len()]);

/// The progress that got further, or the newer if both got as far.
pub(crate) fn further(older: Progress, newer: Progress) -> Progress {
    if older.0 > newer.0 { older } else { newer }
}

/// A fresh team that has these ranks.
pub(crate) fn team_with(ranks: [u8; Upgrade::ALL.len()], players: usize) -> Team {
    let mut team = Team::new(players);
    for (upgrade, rank) in Upgrade::ALL.into_iter().zip(ranks) {
        upgrade.card().ranks.iter().take(rank.into()).for_each(|_| team.install(upgrade));
    }
    team
}
