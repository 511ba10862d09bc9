//! `jostle play --host`: a relay of the player's own, and what their friends must type or open.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use jostle::cli::PlayOptions;
use jostle_relay::{Relay, Running, room_name};

use crate::failure::Outcome;

#[derive(clap::Args)]
pub(crate) struct Hosting {
    /// Play online with no server: run a relay here, and print how a friend joins
    #[arg(long, conflicts_with = "room")]
    pub(crate) host: bool,
    /// The relay's port [default: any that is free]
    #[arg(long, value_name = "N", requires = "host")]
    port: Option<u16>,
    /// Listen on this address alone [default: all of this computer's IPv4 addresses]
    #[arg(long, value_name = "ADDRESS", requires = "host")]
    bind: Option<IpAddr>,
    /// Serve the game's web build too, for friends who join in a browser
    #[arg(long, value_name = "FOLDER", requires = "host")]
    site: Option<PathBuf>,
}

impl Hosting {
    /// With `--host`, starts the relay and points `options` at a new room on it.
    pub(crate) fn start(self, game: &str, options: &mut PlayOptions) -> Outcome<Option<Running>> {
        if !self.host {
            return Ok(None);
        }
        let bind = self.bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into());
        let mut relay = Relay::bind(SocketAddr::new(bind, self.port.unwrap_or(0)))?;
        if let Some(folder) = &self.site {
            relay = relay.site(folder)?;
        }
        let (port, name) = (relay.address().port(), room_name());
        let mut invitation = "A friend joins with one of these:\n".to_owned();
        for ip in addresses(bind)? {
            let host = SocketAddr::new(ip, port);
            let room = format!("ws://{host}/{name}");
            let place = if ip.is_loopback() { "    # on this computer" } else { "" };
            invitation += &format!("  jostle play {game} --room {room}{place}\n");
            if self.site.is_some() {
                invitation += &format!("  http://{host}/?room={room}{place}\n");
            }
            options.room = Some(room);
        }
        // Standard output is for the JSON of a headless run.
        let _ = io::stderr().write_all(invitation.as_bytes());
        Ok(Some(relay.spawn()))
    }
}

/// The addresses at which a relay that is bound to `bind` is reached. Loopback comes last.
fn addresses(bind: IpAddr) -> io::Result<Vec<IpAddr>> {
    if !bind.is_unspecified() {
        return Ok(vec![bind]);
    }
    let mut all: Vec<_> = if_addrs::get_if_addrs()?.iter().map(if_addrs::Interface::ip).collect();
    all.retain(|ip| ip.is_ipv4() == bind.is_ipv4());
    all.sort_by_key(IpAddr::is_loopback);
    Ok(all)
}
