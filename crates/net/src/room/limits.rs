//! What a room allows.

use std::time::Duration;

/// What a room allows. A client that goes past a limit is dropped, and the others play on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The largest message before a client is welcome, in bytes. It may hold a match's setup.
    pub setup_bytes: u32,
    /// The largest message after that.
    pub message_bytes: u32,
    /// How many messages a client may send in a second, and how many seconds' worth at once.
    pub messages_per_second: u32,
    /// See [`messages_per_second`](Self::messages_per_second).
    pub burst: Duration,
    /// The match ends when its log has so many bytes.
    pub log_bytes: u32,
    /// How long a client may be silent.
    pub idle: Duration,
    /// How long a match goes on with nobody in a seat.
    pub abandoned: Duration,
    /// How many may watch.
    pub watchers: u32,
    /// How many may be connected and not yet welcome. One more drops the one that came first.
    pub joining: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            setup_bytes: 2 << 20,
            message_bytes: 256,
            messages_per_second: 120,
            burst: Duration::from_secs(5),
            log_bytes: 32 << 20,
            idle: Duration::from_secs(30),
            abandoned: Duration::from_secs(60),
            watchers: 16,
            joining: 32,
        }
    }
}
