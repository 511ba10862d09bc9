//! The web shell's half in WebAssembly. The other half is the page, in this crate's `web` folder.
//!
//! The page calls `main`, which hands over the [`App`], and then the functions of [`exports`].

#![allow(unsafe_code, reason = "the page is reached through a C interface")]

mod exports;
#[cfg(feature = "online")]
mod online;
mod page;

use std::process::ExitCode;

use crate::App;

pub(crate) fn run(app: App) -> ExitCode {
    // The game may have set a hook of its own since the page set this one.
    page::show_panics();
    exports::offer(app);
    ExitCode::SUCCESS
}
