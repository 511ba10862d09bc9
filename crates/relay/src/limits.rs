//! What a relay allows. `docs/hosting.md` states the same numbers.

use std::time::Duration;

/// The longest name of a room, in bytes.
pub(crate) const LONGEST_NAME: usize = 128;
/// The most bytes of a request's line and headers.
pub(crate) const LONGEST_REQUEST: usize = 16 << 10;
/// The size that is asked of the system for each connection's send buffer. Beyond that buffer,
/// only one message waits for a client.
pub(crate) const SEND_BUFFER: u32 = 64 << 10;

/// How many of something there may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Most {
    pub(crate) in_all: usize,
    pub(crate) per_address: usize,
}

/// The limits that the relay's tests make smaller.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// A room counts against the address that opened it.
    pub(crate) rooms: Most,
    /// The connections that are in a room.
    pub(crate) clients: Most,
    /// Connections of any kind. There are more than `clients`, so that one too many of those can
    /// still be told why it is refused.
    pub(crate) connections: Most,
    /// How long a connection may take to send its request, and to fetch a file.
    pub(crate) request: Duration,
    pub(crate) download: Duration,
    /// How long one message may wait for a client that does not read.
    pub(crate) send: Duration,
    /// How long a client has to read its last message and hang up.
    pub(crate) close: Duration,
    pub(crate) room: jostle_net::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            rooms: Most { in_all: 200, per_address: 16 },
            clients: Most { in_all: 4096, per_address: 64 },
            connections: Most { in_all: 8192, per_address: 128 },
            request: Duration::from_secs(10),
            download: Duration::from_secs(300),
            send: Duration::from_secs(30),
            close: Duration::from_secs(2),
            room: jostle_net::Limits::default(),
        }
    }
}
