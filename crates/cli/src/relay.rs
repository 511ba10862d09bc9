//! `jostle relay`: the server of online play.

use std::io::{self, Write};
use std::net::IpAddr;
use std::num::NonZero;
use std::path::PathBuf;

use jostle_relay::Relay;

use crate::failure::Outcome;
use crate::output::print_line;

/// Run the server that games meet on for online play
#[derive(clap::Args)]
#[command(after_help = "Example: jostle relay --port 8000 --bind 0.0.0.0 --site target/web")]
pub(crate) struct Args {
    /// The port to listen on, or 0 for any that is free
    #[arg(long, value_name = "N")]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other computers in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// Serve the files in this folder too, such as those of `jostle web`
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Trust the proxy at this address to name each client in X-Forwarded-For
    #[arg(long, value_name = "ADDRESS")]
    proxy: Vec<IpAddr>,
    /// The most rooms at once [default: 200]
    #[arg(long, value_name = "N")]
    rooms: Option<NonZero<usize>>,
}

pub(crate) fn run(args: Args) -> Outcome {
    let mut relay = Relay::bind((args.bind, args.port).into())?;
    relay = args.proxy.into_iter().fold(relay, Relay::proxy);
    if let Some(rooms) = args.rooms {
        relay = relay.rooms(rooms.get());
    }
    match args.site {
        Some(folder) => serve(relay.site(folder)?, "http"),
        None => serve(relay, "ws"),
    }
}

/// Prints the relay's address, and runs it until the process is told to end.
pub(crate) fn serve(relay: Relay, scheme: &str) -> Outcome {
    print_line(format_args!("{scheme}://{}/", relay.address()))?;
    // A log that nobody reads any more is no reason to end the matches.
    Ok(relay.log(|line| drop(writeln!(io::stderr(), "{line}"))).run()?)
}
