//! Reboot, as a program or a page of its own.

// On Windows, a release opens no console window beside its own.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    jostle_tanks::reboot().run()
}
