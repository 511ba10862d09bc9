//! Reboot, as a program or a page of its own.

fn main() -> std::process::ExitCode {
    jostle_tanks::reboot().run()
}
