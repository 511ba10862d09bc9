//! A relay and its clients, over real sockets on loopback.

mod limits;
mod peer;
mod rooms;
mod site;

use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use jostle_net::Refusal;

use self::peer::Peer;
use crate::limits::Limits;
use crate::{Relay, Running};

/// How long a test waits for what must happen. Only a test that fails waits so long.
const PATIENCE: Duration = Duration::from_secs(20);
/// A limit of time that a test waits out.
const SHORT: Duration = Duration::from_millis(300);

fn relay() -> Relay {
    Relay::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap()
}

/// A relay that runs, and its log.
struct Rig {
    address: SocketAddr,
    log: Receiver<String>,
    running: Running,
}

impl Rig {
    fn new(relay: Relay) -> Self {
        let (lines, log) = mpsc::channel();
        let address = relay.address();
        Self { address, log, running: relay.log(move |line| drop(lines.send(line.into()))).spawn() }
    }

    /// It trusts the test as a proxy, so that peers can come from any address.
    fn limited(change: impl FnOnce(&mut Limits)) -> Self {
        let mut relay = relay().proxy(Ipv4Addr::LOCALHOST.into());
        change(&mut relay.settings.limits);
        Self::new(relay)
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    fn peer(&self, room: &str) -> Peer {
        self.peer_from("", room)
    }

    fn peer_from(&self, forwarded_for: &str, room: &str) -> Peer {
        Peer::new(self.connect(), room, forwarded_for)
    }

    /// The whole answer to a request.
    fn request(&self, request: &str) -> String {
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        String::from_utf8(read_to_end(stream)).unwrap()
    }

    fn get(&self, path: &str) -> String {
        self.request(&format!("GET {path} HTTP/1.1\r\nHost: relay\r\n\r\n"))
    }

    /// Reads the log up to a line that has these words.
    #[track_caller]
    fn expect_log(&self, words: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.log.recv_timeout(PATIENCE).ok());
        lines.find(|line| line.contains(words)).expect(words)
    }
}

/// All that arrives until the relay hangs up, which it must.
fn read_to_end(mut stream: TcpStream) -> Vec<u8> {
    let (mut bytes, start) = (Vec::new(), Instant::now());
    // A relay that hangs up on what it has not read resets the connection.
    let _ = stream.read_to_end(&mut bytes);
    assert!(start.elapsed() < PATIENCE, "the relay did not hang up");
    bytes
}
