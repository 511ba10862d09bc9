//! How a game stands, and the JSON that a headless run prints of it.

use std::fmt;

use jostle_collide::Rect;
use serde_json::Value;

/// Which part of a game is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    const fn name(self) -> &'static str {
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
    extras: Vec<(&'static str, i64)>,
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

/// How a run ended. It prints as one line of JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The game's name.
    pub game: String,
    /// How many ticks ran.
    pub tick: u32,
    /// The [`state_hash`](crate::state_hash) of the game.
    pub hash: u64,
    /// What the game says of itself.
    pub status: Status,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, tick, hash, status } = self;
        let Status { phase, level, score, lives, player, extras } = status;
        let (game, state) = (Value::from(game.as_str()), phase.name());
        write!(f, r#"{{"game": {game}, "tick": {tick}, "hash": "{hash:016x}", "#)?;
        write!(f, r#""state": "{state}", "level": {level}, "score": {score}, "lives": {lives}"#)?;
        match player {
            Some(Rect { x, y, w, h }) => {
                write!(f, r#", "player": {{"box": [{x}, {y}, {w}, {h}]}}"#)?;
            }
            None => write!(f, r#", "player": null"#)?,
        }
        for &(key, value) in extras {
            write!(f, ", {}: {value}", Value::from(key))?;
        }
        write!(f, "}}")
    }
}

#[cfg(test)]
mod tests {
    use jostle_collide::Fx;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_report_is_json_with_exact_positions() {
        let hitbox = Rect::new(Fx::from_raw(-1), 192, 16, 16);
        let status = Status::new(Phase::Won).level(2).score(400).lives(3).player(hitbox);
        let report = Report {
            game: "a \"b\"".into(),
            tick: 600,
            hash: 0xab,
            status: status.with("gems", 5),
        };
        let expected = json!({
            "game": "a \"b\"", "tick": 600, "hash": "00000000000000ab", "state": "won", "level": 2,
            "score": 400, "lives": 3, "player": {"box": [-0.00390625, 192, 16, 16]}, "gems": 5,
        });
        assert_eq!(serde_json::from_str::<Value>(&report.to_string()).unwrap(), expected);
    }
}
