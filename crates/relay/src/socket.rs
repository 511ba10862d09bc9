//! Carries messages between one WebSocket and its room.

use futures_util::{SinkExt, StreamExt};
use jostle_net::Refusal;
use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::io::{Join, ReadHalf, Take, WriteHalf};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::limits::Limits;
use crate::rooms::Guest;

/// The buffer is cleared before each read, and most messages have a few bytes, so it is small.
const READ_BUFFER: usize = 1 << 10;
/// The bytes that a client may send beyond one setup: its hello, and the frames' headers.
const SPARE_BYTES: u64 = 64 << 10;

/// A room counts messages, and never sees pings or empty fragments. So `Take` counts the bytes:
/// a client starts with enough for a setup, and each message earns those of one more.
type Socket<S> = WebSocketStream<Join<Take<ReadHalf<S>>, WriteHalf<S>>>;

/// Serves a client until it or its room is done. One that got into no room is only told why.
pub(crate) async fn serve<S: AsyncRead + AsyncWrite>(
    stream: S,
    guest: Result<Guest, Refusal>,
    limits: &Limits,
) {
    let largest = Some(limits.room.setup_bytes as usize);
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_write_buffer_size(most_bytes(limits) as usize)
        .max_frame_size(largest)
        .max_message_size(largest);
    let (reader, writer) = io::split(stream);
    let stream = io::join(reader.take(most_bytes(limits)), writer);
    let mut socket = Socket::from_raw_socket(stream, Role::Server, Some(config)).await;
    let last_message = match guest {
        Ok(guest) => carry(&mut socket, guest, limits).await,
        Err(refusal) => Some(refusal.to_message()),
    };
    // Whatever goes wrong now, the connection ends.
    let _ = timeout(limits.close, close(socket, last_message, limits)).await;
}

fn most_bytes(limits: &Limits) -> u64 {
    u64::from(limits.room.setup_bytes) + SPARE_BYTES
}

/// Passes messages both ways. It may end with a refusal that is still to be sent.
async fn carry<S: AsyncRead + AsyncWrite>(
    socket: &mut Socket<S>,
    guest: Guest,
    limits: &Limits,
) -> Option<Vec<u8>> {
    let refusal = loop {
        tokio::select! {
            message = guest.next_message() => {
                // If the client has hung up, this fails, but its last messages are still to be read.
                if timeout(limits.send, socket.send(Message::binary(message?))).await.is_err() {
                    break Refusal::Idle;
                }
            }
            message = socket.next() => {
                let bytes = socket.get_mut().reader_mut();
                match message? {
                    Ok(Message::Binary(message)) => {
                        let earned = bytes.limit() + 2 * u64::from(limits.room.message_bytes);
                        bytes.set_limit(earned.min(most_bytes(limits)));
                        guest.receive(&message);
                    }
                    Ok(Message::Ping(_) | Message::Pong(_)) => {}
                    Ok(Message::Close(_)) => return None,
                    Ok(_) | Err(Error::Utf8(_)) => break Refusal::BadMessage,
                    Err(Error::Capacity(_)) => break Refusal::TooLarge(limits.room.setup_bytes),
                    // To the WebSocket the stream has ended, so only the log hears why.
                    Err(_) if bytes.limit() == 0 => break Refusal::TooFast,
                    Err(_) => return None,
                }
            }
        }
    };
    guest.refuse(refusal.clone());
    Some(refusal.to_message())
}

async fn close<S: AsyncRead + AsyncWrite>(
    mut socket: Socket<S>,
    last_message: Option<Vec<u8>>,
    limits: &Limits,
) -> Result<(), Error> {
    if let Some(message) = last_message {
        socket.send(Message::binary(message)).await?;
    }
    SinkExt::close(&mut socket).await?;
    // To hang up with bytes unread would reset the connection, and the client could lose the
    // message that says why.
    let stream = socket.get_mut();
    stream.shutdown().await?;
    stream.reader_mut().set_limit(2 * most_bytes(limits));
    io::copy(stream, &mut io::sink()).await?;
    Ok(())
}
