//! A WebSocket to a room, over TCP or TLS, that never makes a frame wait.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::thread::{self, JoinHandle};

use jostle_net::{Socket, SocketEvent, printable};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message};

use crate::RunError;

/// The largest message that is taken from a relay, in bytes.
const LARGEST_MESSAGE: usize = 8 << 20;
/// What a browser escapes in a path, so that a name leads to the same room from both.
const ESCAPED: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'{').add(b'}');

type Stream = tungstenite::WebSocket<MaybeTlsStream<TcpStream>>;

pub(super) struct WebSocket {
    pub(super) address: Uri,
    state: State,
}

enum State {
    Closed,
    /// A thread looks up the host, connects and shakes hands.
    Opening(JoinHandle<Result<Stream, Error>>),
    Open(Box<Stream>),
}

impl WebSocket {
    /// A socket for a room's address, or for the link of a page, which has one as its `room`.
    pub(super) fn new(room: &str) -> Result<Self, RunError> {
        let room = room.trim();
        let in_link = room.split(['?', '&']).skip(1).find_map(|part| part.strip_prefix("room="));
        let room = in_link.map_or(room.into(), |it| percent_decode_str(it).decode_utf8_lossy());
        let address = utf8_percent_encode(&room, ESCAPED).to_string().parse().ok();
        let names_a_room =
            |it: &Uri| matches!(it.scheme_str(), Some("ws" | "wss")) && it.path() != "/";
        let address = address.filter(names_a_room).ok_or_else(|| {
            let room = printable(&room);
            RunError::Usage(format!("`{room}` is no room: write ws://HOST:PORT/NAME, or wss://"))
        })?;
        Ok(Self { address, state: State::Closed })
    }

    fn try_poll(&mut self) -> Result<Option<SocketEvent>, String> {
        match std::mem::replace(&mut self.state, State::Closed) {
            State::Opening(thread) if thread.is_finished() => {
                let stream = thread.join().map_err(|_| "TLS could not be set up")?;
                self.state = State::Open(Box::new(stream.map_err(describe)?));
                Ok(Some(SocketEvent::Opened))
            }
            State::Open(mut stream) => {
                let message = next_message(&mut stream).map_err(describe)?;
                self.state = State::Open(stream);
                Ok(message.map(SocketEvent::Message))
            }
            other => {
                self.state = other;
                Ok(None)
            }
        }
    }
}

impl Socket for WebSocket {
    fn open(&mut self) {
        let address = self.address.clone();
        self.state = State::Opening(thread::spawn(move || connect(address)));
    }

    fn send(&mut self, message: Vec<u8>) {
        if let State::Open(stream) = &mut self.state {
            // What cannot go yet is kept for the next poll, which also meets any failure.
            _ = stream.send(Message::binary(message));
        }
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        self.try_poll().unwrap_or_else(|cause| Some(SocketEvent::Closed(cause)))
    }

    fn close(&mut self) {
        if let State::Open(mut stream) = std::mem::replace(&mut self.state, State::Closed) {
            _ = stream.close(None);
        }
    }
}

fn connect(address: Uri) -> Result<Stream, Error> {
    let config = WebSocketConfig::default().max_message_size(Some(LARGEST_MESSAGE));
    // A redirect is not followed, since it would take the seat's token to another host.
    let (stream, _) = tungstenite::client::connect_with_config(address, Some(config), 0)?;
    match stream.get_ref() {
        MaybeTlsStream::Plain(tcp) => tcp.set_nonblocking(true)?,
        MaybeTlsStream::Rustls(tls) => tls.sock.set_nonblocking(true)?,
        _ => return Err(Error::Io(ErrorKind::Unsupported.into())),
    }
    Ok(stream)
}

/// The next message that has arrived, if any. It also sends what could not go before.
fn next_message(stream: &mut Stream) -> Result<Option<Vec<u8>>, Error> {
    // A relay's last words may still be waiting to be read, so only the reading tells of failure.
    _ = stream.flush();
    loop {
        match stream.read() {
            Ok(Message::Close(_)) => return Err(Error::ConnectionClosed),
            Ok(Message::Ping(_) | Message::Pong(_)) => {}
            Ok(message) => return Ok(Some(message.into_data().into())),
            Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
            Err(error) => return Err(error),
        }
    }
}

fn describe(error: Error) -> String {
    use tungstenite::error::{ProtocolError, UrlError};
    match error {
        Error::Io(error) => error.to_string(),
        Error::Url(UrlError::UnableToConnect(_)) => "nothing listens at that address".to_owned(),
        Error::Http(answer) => format!("the server answers {}, and is no relay", answer.status()),
        Error::ConnectionClosed | Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => {
            "it closed the connection".to_owned()
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(room: &str) -> Option<String> {
        WebSocket::new(room).ok().map(|socket| socket.address.to_string())
    }

    #[test]
    fn a_room_is_named_by_its_address_or_by_a_pages_link() {
        for room in [
            " wss://example.org/a\n",
            "https://example.com/game/?room=wss://example.org/a",
            "https://example.com/?seed=1&room=wss%3A%2F%2Fexample.org%2Fa&players=2",
        ] {
            assert_eq!(address(room).as_deref(), Some("wss://example.org/a"), "{room}");
        }
        assert_eq!(address("ws://[::1]:9/<é b>").as_deref(), Some("ws://[::1]:9/%3C%C3%A9%20b%3E"));
        for room in ["", "a", "host:9/a", "http://host/a", "ws://host", "ws://host/", "ws:///a"] {
            assert_eq!(address(room), None, "{room}");
        }
    }
}
