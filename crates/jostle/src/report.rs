//! The JSON that a headless run prints.

use std::fmt;

use jostle_collide::Rect;

use crate::Status;

/// How a run ended. It prints as one line of JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunReport {
    /// The game's name.
    pub game: String,
    /// How many ticks ran.
    pub tick: u32,
    /// The [`state_hash`](crate::state_hash) of the game.
    pub hash: u64,
    /// What the game says of itself.
    pub status: Status,
    #[cfg(feature = "online")]
    pub(crate) online: Option<OnlineReport>,
}

/// What an online match adds to a report.
#[cfg(feature = "online")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OnlineReport {
    /// It is counted from 0, and printed from 1. A watcher has none.
    pub(crate) seat: Option<usize>,
    pub(crate) rollbacks: u32,
}

impl RunReport {
    pub(crate) fn new(game: &str, tick: u32, hash: u64, status: Status) -> Self {
        Self {
            game: game.to_owned(),
            tick,
            hash,
            status,
            #[cfg(feature = "online")]
            online: None,
        }
    }
}

impl fmt::Display for RunReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, tick, hash, status, .. } = self;
        let Status { phase, level, score, lives, player, extras } = status;
        let (game, state) = (json_string(game), phase.name());
        write!(f, r#"{{"game": {game}, "tick": {tick}, "hash": "{hash:016x}", "#)?;
        write!(f, r#""state": "{state}", "level": {level}, "score": {score}, "lives": {lives}"#)?;
        match player {
            Some(Rect { x, y, w, h }) => {
                write!(f, r#", "player": {{"box": [{x}, {y}, {w}, {h}]}}"#)?;
            }
            None => write!(f, r#", "player": null"#)?,
        }
        for &(key, value) in extras {
            write!(f, ", {}: {value}", json_string(key))?;
        }
        #[cfg(feature = "online")]
        if let Some(OnlineReport { seat, rollbacks }) = self.online {
            let seat = seat.map_or("null".to_owned(), |seat| (seat + 1).to_string());
            write!(f, r#", "seat": {seat}, "rollbacks": {rollbacks}"#)?;
        }
        write!(f, "}}")
    }
}

/// Text in quotes, with its escapes.
pub(crate) fn json_string(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use jostle_collide::Fx;
    use serde_json::{Value, json};

    use super::*;
    use crate::Phase;

    #[test]
    fn a_report_is_json_with_exact_positions() {
        let hitbox = Rect::new(Fx::from_raw(-1), 192, 16, 16);
        let status = Status::new(Phase::Won).level(2).score(400).lives(3).player(hitbox);
        let report = RunReport::new("a \"b\"", 600, 0xab, status.with("gems", 5));
        let expected = json!({
            "game": "a \"b\"", "tick": 600, "hash": "00000000000000ab", "state": "won", "level": 2,
            "score": 400, "lives": 3, "player": {"box": [-0.00390625, 192, 16, 16]}, "gems": 5,
        });
        assert_eq!(serde_json::from_str::<Value>(&report.to_string()).unwrap(), expected);
    }
}
