//! How a game stands.

use jostle_collide::Rect;
use serde::{Deserialize, Serialize};

/// Which part of a game is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Phase {
    /// The title screen.
    Title,
    /// The game is under way.
    #[default]
    Playing,
    /// The game waits for the player.
    Paused,
    /// The game is over, and won.
    Won,
    /// The game is over, and lost.
    Lost,
}

impl Phase {
    /// Whether the game is won or lost.
    pub const fn is_over(self) -> bool {
        matches!(self, Self::Won | Self::Lost)
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Playing => "playing",
            Self::Paused => "paused",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// How a game stands, for scripts and tests: `Status::new(Phase::Playing).score(400).player(rect)`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Which part of the game is on. It is `state` in the JSON.
    pub phase: Phase,
    /// The level, counted from 1.
    pub level: u32,
    /// The score.
    pub score: u32,
    /// Lives or hearts left.
    pub lives: u32,
    /// The first player's hitbox, in pixels of the map.
    pub player: Option<Rect>,
    pub(crate) extras: Vec<(&'static str, i64)>,
}

impl Status {
    /// A game in its first level, with no score, lives or player.
    pub const fn new(phase: Phase) -> Self {
        Self { phase, level: 1, score: 0, lives: 0, player: None, extras: Vec::new() }
    }

    /// Sets the level, counted from 1.
    #[must_use]
    pub fn level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    /// Sets the score.
    #[must_use]
    pub fn score(self, score: u32) -> Self {
        Self { score, ..self }
    }

    /// Sets the lives or hearts left.
    #[must_use]
    pub fn lives(self, lives: u32) -> Self {
        Self { lives, ..self }
    }

    /// Sets the first player's hitbox.
    #[must_use]
    pub fn player(self, hitbox: impl Into<Option<Rect>>) -> Self {
        Self { player: hitbox.into(), ..self }
    }

    /// Adds a number of the game's own to the JSON, under a key that it does not have yet.
    #[must_use]
    pub fn with(mut self, key: &'static str, value: impl Into<i64>) -> Self {
        self.extras.push((key, value.into()));
        self
    }
}

impl Default for Status {
    fn default() -> Self {
        Self::new(Phase::Playing)
    }
}
