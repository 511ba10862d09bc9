//! A recorded run, and its file.

use std::num::NonZeroU32;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::input::{PLAYERS, PlayerDevices, row};
use crate::{App, Device, Input, Start};

/// The newest version of the file that this release reads and writes.
const FORMAT: u32 = 2;

/// A recorded run: its [`Start`], each tick's [`Input`], and hashes of the state along the way.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub(crate) game: String,
    pub(crate) version: String,
    pub(crate) rules_version: NonZeroU32,
    pub(crate) start: Start,
    pub(crate) inputs: Vec<Input>,
    /// The low byte of the state's hash, at the start and after each tick.
    /// A tick that failed has an input and no check.
    pub(crate) checks: Vec<u8>,
    /// The whole hash behind the last check.
    pub(crate) hash: u64,
}

/// Why a replay cannot be played. It does not know its file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The file is cut off, altered, or no replay.
    #[error("not a replay, or a damaged one: {0}")]
    Damaged(String),
    /// A later release wrote the file, in this format.
    #[error("the replay has format {0}, and this release reads up to {FORMAT}: update to play it")]
    Newer(u32),
    /// The replay is of another game.
    #[error("the replay is of the game `{recorded}`, not of `{playing}`")]
    #[non_exhaustive]
    OtherGame {
        /// The game that made it.
        recorded: String,
        /// The game that was asked to play it.
        playing: String,
    },
    /// The game went another way than when it was recorded.
    #[error("the state differs from the recorded one at tick {tick}: {cause}")]
    #[non_exhaustive]
    Differs {
        /// How many ticks had run. It is 0 if the game started otherwise.
        tick: u32,
        /// What the likely cause is.
        cause: String,
    },
}

#[derive(Deserialize)]
struct Header {
    jostle_replay: u32,
}

/// The file is this, as JSON.
#[derive(Serialize, Deserialize)]
struct File {
    jostle_replay: u32,
    game: String,
    version: String,
    /// It is left out where it is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules_version: Option<NonZeroU32>,
    start: Start,
    /// Each is a [`row`]: a count of ticks, and their input.
    inputs: Vec<Vec<i32>>,
    /// Each is a place in `inputs`, and the devices that the inputs name from there on. The
    /// last two players are left out while they have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    devices: Vec<(usize, Option<Vec<Option<Device>>>)>,
    /// The ticks, counted from 0, before which the player worked the sound switch.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    mute_toggles: Vec<usize>,
    /// Likewise for the full screen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    full_screen_toggles: Vec<usize>,
    /// In base 64.
    checks: String,
    hash: String,
}

impl Replay {
    /// A recording of no ticks, of a game whose state has this hash.
    pub(crate) fn new(app: &App, start: Start, hash: u64) -> Self {
        let (game, version, rules_version) =
            (app.name.clone(), app.version.clone(), app.rules_version);
        Self {
            game,
            version,
            rules_version,
            start,
            inputs: Vec::new(),
            checks: vec![hash as u8],
            hash,
        }
    }

    /// The name of the game that made it.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// What the game started from.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The input of each tick.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// Reads a replay file.
    ///
    /// # Errors
    ///
    /// If it is damaged, or in a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let Header { jostle_replay: format } = serde_json::from_slice(bytes).map_err(damaged)?;
        if format > FORMAT {
            return Err(ReplayError::Newer(format));
        }
        let file: File = serde_json::from_slice(bytes).map_err(damaged)?;
        let checks =
            BASE64_STANDARD.decode(&file.checks).map_err(|e| damaged(format!("`checks`: {e}")))?;
        let hash =
            u64::from_str_radix(&file.hash, 16).map_err(|e| damaged(format!("`hash`: {e}")))?;

        // There are no more ticks than checks, so memory grows in step with the file.
        let mut inputs = Vec::new();
        let (mut changes, mut devices) = (file.devices.iter().peekable(), None);
        for (index, run) in file.inputs.iter().enumerate() {
            if let Some((_, named)) = changes.next_if(|change| change.0 == index) {
                devices = named.as_deref().map(read_devices).transpose()?;
            }
            let (ticks, input) = row::read(run, format)
                .filter(|(ticks, _)| *ticks <= checks.len() - inputs.len())
                .ok_or_else(|| damaged(format!("`inputs[{index}]` is out of range")))?;
            inputs.resize(inputs.len() + ticks, Input { devices, ..input });
        }
        if let Some((place, _)) = changes.next() {
            return Err(damaged(format!("in `devices`, {place} is out of order or out of range")));
        }
        for &tick in &file.mute_toggles {
            input_at(&mut inputs, tick, "mute_toggles")?.toggles_mute = true;
        }
        for &tick in &file.full_screen_toggles {
            input_at(&mut inputs, tick, "full_screen_toggles")?.toggles_full_screen = true;
        }
        if checks.is_empty() || checks.len() > inputs.len() + 1 {
            let (ticks, checks) = (inputs.len(), checks.len());
            return Err(damaged(format!("it has {ticks} ticks and {checks} checks")));
        }
        let File { game, version, start, .. } = file;
        let rules_version = file.rules_version.unwrap_or(NonZeroU32::MIN);
        Ok(Self { game, version, rules_version, start, inputs, checks, hash })
    }

    /// Writes a replay file, in the oldest format that can hold it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let runs = || self.inputs.chunk_by(Input::eq);
        let mut last = None;
        let devices = (runs().map(|run| run[0].devices).enumerate())
            .filter(|&(_, devices)| devices != std::mem::replace(&mut last, devices))
            .map(|(place, devices)| (place, devices.map(write_devices)));
        let ticks_where = |holds: fn(&Input) -> bool| {
            (0..self.inputs.len()).filter(|&tick| holds(&self.inputs[tick])).collect()
        };
        let inputs: Vec<_> = runs().map(row::write).collect();
        let devices: Vec<_> = devices.collect();
        let fits_format_1 = inputs.iter().all(|it| it.len() <= row::LONGEST_IN_FORMAT_1)
            && devices.iter().flat_map(|(_, named)| named).all(|named| named.len() < PLAYERS);
        let file = File {
            jostle_replay: if fits_format_1 { 1 } else { FORMAT },
            game: self.game.clone(),
            version: self.version.clone(),
            rules_version: (self.rules_version > NonZeroU32::MIN).then_some(self.rules_version),
            start: self.start.clone(),
            inputs,
            devices,
            mute_toggles: ticks_where(|input| input.toggles_mute),
            full_screen_toggles: ticks_where(|input| input.toggles_full_screen),
            checks: BASE64_STANDARD.encode(&self.checks),
            hash: format!("{:016x}", self.hash),
        };
        let mut bytes = serde_json::to_vec(&file).expect("numbers and text can always be written");
        bytes.push(b'\n');
        bytes
    }

    /// Whether a state with this hash, after so many ticks, is the recorded one.
    pub(crate) fn matches(&self, ticks: usize, hash: u64) -> bool {
        let check = self.checks.get(ticks).is_none_or(|&check| check == hash as u8);
        check && (ticks + 1 != self.checks.len() || hash == self.hash)
    }

    /// A name for its file, which differs from run to run.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn file_name(&self) -> String {
        format!("{}-{:08x}.replay", self.game, crate::state_hash(&(&self.checks, self.hash)) as u32)
    }
}

fn damaged(cause: impl ToString) -> ReplayError {
    ReplayError::Damaged(cause.to_string())
}

/// The input of a tick that the file's `key` names.
fn input_at<'a>(
    inputs: &'a mut [Input],
    tick: usize,
    key: &str,
) -> Result<&'a mut Input, ReplayError> {
    inputs.get_mut(tick).ok_or_else(|| damaged(format!("`{key}` has {tick}, past the last tick")))
}

fn write_devices(devices: PlayerDevices) -> Vec<Option<Device>> {
    devices[..if devices[2..] == [None; 2] { 2 } else { PLAYERS }].to_vec()
}

fn read_devices(named: &[Option<Device>]) -> Result<PlayerDevices, ReplayError> {
    match *named {
        [one, two] => Ok([one, two, None, None]),
        [one, two, three, four] => Ok([one, two, three, four]),
        _ => Err(damaged(format!("`devices` has a list of {}, not of 2 or 4", named.len()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Script;

    #[test]
    fn the_devices_survive_the_file_and_a_keyboard_adds_nothing_to_it() {
        let write = |keys: &str| -> crate::Result<String> {
            let mut replay = Replay::from_bytes(include_bytes!("../tests/data/race-1.replay"))?;
            replay.inputs =
                keys.parse::<Script>()?.inputs([0, 0]).chain([Input::default()]).collect();
            replay.checks = vec![0; replay.inputs.len() + 1];
            assert_eq!(Replay::from_bytes(&replay.to_bytes())?, replay);
            Ok(String::from_utf8(replay.to_bytes())?)
        };
        assert!(!write("a:2 up:1").unwrap().contains("devices"));
        let text = write("a:2 touch:3 up:1 gamepad:1").unwrap();
        let changes = r#""devices":[[1,["touch",null]],[3,["gamepad","gamepad"]],[4,null]]"#;
        assert!(text.contains(changes), "{text}");
        let error = Replay::from_bytes(text.replace("[4,null]", "[2,null]").as_bytes());
        assert_eq!(error, Err(damaged("in `devices`, 2 is out of order or out of range")));
        assert!(text.starts_with(r#"{"jostle_replay":1,"#));
        let text = write("p4_gamepad:1").unwrap();
        assert!(text.starts_with(r#"{"jostle_replay":2,"#));
        assert!(text.contains(r#"[0,["keyboard","keyboard",null,"gamepad"]]"#), "{text}");
        let error = Replay::from_bytes(text.replace(",null,\"gamepad", ",\"gamepad").as_bytes());
        assert_eq!(error, Err(damaged("`devices` has a list of 3, not of 2 or 4")));
    }
}
