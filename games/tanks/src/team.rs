//! What the players carry from level to level.

use crate::upgrade::{Loadout, Upgrade};

const LIVES: u32 = 3;
/// Each time the score passes a multiple of this, every player gains a life.
const POINTS_PER_LIFE: u32 = 10_000;

#[derive(Clone, Debug, Hash)]
pub(crate) struct Team {
    pub(crate) score: u32,
    pub(crate) players: Vec<Player>,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Player {
    /// The tank in play counts as one.
    pub(crate) lives: u32,
    pub(crate) loadout: Loadout,
}

impl Team {
    pub(crate) fn new(players: usize) -> Self {
        let player = Player { lives: LIVES, loadout: Loadout::default() };
        Self { score: 0, players: vec![player; players] }
    }

    /// Adds a second player, if there is none. In a run, they get the upgrades of the first.
    pub(crate) fn take_second(&mut self, is_run: bool) {
        let loadout = if is_run { self.players[0].loadout } else { Loadout::default() };
        self.players.resize(2, Player { lives: LIVES, loadout });
    }

    /// Adds to the score, and says whether that earned a life.
    pub(crate) fn earn(&mut self, points: u32) -> bool {
        let lives = (self.score + points) / POINTS_PER_LIFE - self.score / POINTS_PER_LIFE;
        self.score += points;
        self.players.iter_mut().for_each(|player| player.lives += lives);
        lives > 0
    }

    /// The score that earns the next life, which also brings back a player who is out.
    pub(crate) fn next_life(&self) -> u32 {
        (self.score / POINTS_PER_LIFE + 1) * POINTS_PER_LIFE
    }

    pub(crate) fn install(&mut self, upgrade: Upgrade) {
        for player in &mut self.players {
            player.loadout.add(upgrade);
            player.lives += u32::from(upgrade == Upgrade::Backup);
        }
    }

    pub(crate) fn is_out(&self) -> bool {
        self.players.iter().all(|player| player.lives == 0)
    }
}
