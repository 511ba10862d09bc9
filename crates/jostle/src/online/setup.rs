//! The [`Start`] of a match, on its way from the player who makes the room to all the others.

use jostle_net::{GameId, printable};

use crate::{App, RunError, Start};

/// What all in a room must have in common.
pub(super) fn game_id(app: &App) -> GameId {
    let version = format!("{} rules {}", app.version, app.rules_version);
    GameId { name: app.storage_name(), version: version.trim_start().to_owned() }
}

/// A start as JSON. It leaves out the options, which name this machine's files, and what the
/// engine has saved for itself.
pub(super) fn write(start: &Start) -> Vec<u8> {
    let mut shared = Start { options: Default::default(), ..start.clone() };
    shared.saved.retain(&|key| !key.starts_with("jostle."));
    serde_json::to_vec(&shared).expect("numbers and text can always be written")
}

/// Reads a stranger's start. Its options are those of `own`, so it can name no file to read.
pub(super) fn read(bytes: &[u8], own: &Start) -> Result<Start, RunError> {
    let mut start: Start = serde_json::from_slice(bytes).map_err(unfit)?;
    start.options.clone_from(&own.options);
    start.map.iter_mut().for_each(|map| map.name = printable(&map.name));
    Ok(start)
}

/// The error for a room whose start this game cannot use. The cause may quote a stranger's text.
pub(super) fn unfit(cause: impl ToString) -> RunError {
    RunError::Online(format!("cannot start the room's match: {}", printable(&cause.to_string())))
}
