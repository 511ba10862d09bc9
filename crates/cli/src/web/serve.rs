//! A relay for trying a game: on loopback, and with the game's files alone.

use std::net::Ipv4Addr;

use jostle_relay::Relay;

use super::File;
use crate::failure::{Failure, Outcome};
use crate::output::write_file;

const USUAL_PORT: u16 = 8000;

/// Serves until the process is told to end.
pub(super) fn serve(files: &[File], port: Option<u16>) -> Outcome {
    let bind = |port| Relay::bind((Ipv4Addr::LOCALHOST, port).into());
    let relay = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
    // The output folder may hold other files, so the site is a copy.
    let site = tempfile::tempdir().map_err(|error| {
        Failure::new(format_args!("cannot make a folder for the files to serve: {error}"))
    })?;
    for (name, bytes) in files {
        write_file(&site.path().join(name), bytes)?;
    }
    crate::relay::serve(relay.site(site.path())?, "http")
}
