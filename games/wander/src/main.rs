//! Wander as a program of its own, for the desktop or the browser.

fn main() -> std::process::ExitCode {
    jostle_wander::app().run()
}
