//! A fox gathers gems on an island, and keeps clear of the slimes.

// On Windows, a release opens no console window beside its own.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod assets;
mod game;
mod hero;
mod slime;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use jostle::*;

use crate::assets::Assets;
use crate::game::Adventure;

fn main() -> Result<ExitCode> {
    let assets = Assets::read()?;
    let new_game = move |start: &Start| Adventure::new(&assets, &assets.island, start.seed);
    let mut app = App::new(env!("CARGO_PKG_NAME"), new_game)
        // The id keeps the saved data apart from that of other games with this name.
        .id("{id}")
        .version(env!("CARGO_PKG_VERSION"))
        .touch_buttons(Button::A);
    if cfg!(debug_assertions) {
        let island = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/island.tmx");
        app = app.watch_map(island, Adventure::reload);
    }
    Ok(app.run())
}
