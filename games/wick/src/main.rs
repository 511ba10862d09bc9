//! Wick as a program of its own, for the desktop or the browser.

// On Windows, a release opens no console window beside its own.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    jostle_wick::app().run()
}
