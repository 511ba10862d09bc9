//! Playing in a room from a page. `web/online.js` has the other side of each function.

use jostle_net::{Socket, SocketEvent};

use super::exports::{app, start, with_console};
use super::page;
use crate::console::Console;
use crate::online::Arrival;

mod imports {
    // SAFETY: the page only reads the bytes that it is pointed to, and only during the call.
    #[link(wasm_import_module = "jostle")]
    unsafe extern "C" {
        pub(super) safe fn socket_open();
        pub(super) safe fn socket_send(message: *const u8, length: usize);
        /// 1 if it has opened, 2 with a message in the inbox, 3 with why it has closed, or else 0.
        pub(super) safe fn socket_poll() -> u32;
        pub(super) safe fn socket_close();
    }
}

/// The page's WebSocket to the room that it has joined.
struct WebSocket;

impl Socket for WebSocket {
    fn open(&mut self) {
        imports::socket_open();
    }

    fn send(&mut self, message: Vec<u8>) {
        imports::socket_send(message.as_ptr(), message.len());
    }

    fn poll(&mut self) -> Option<SocketEvent> {
        match imports::socket_poll() {
            1 => Some(SocketEvent::Opened),
            2 => Some(SocketEvent::Message(page::received())),
            3 => Some(SocketEvent::Closed(received_text())),
            _ => None,
        }
    }

    fn close(&mut self) {
        imports::socket_close();
    }
}

fn received_text() -> String {
    String::from_utf8(page::received()).unwrap_or_default()
}

/// How many players the game takes.
#[unsafe(no_mangle)]
extern "C" fn jostle_seats() -> u32 {
    app().map_or(0, |app| app.players.into())
}

/// Like `jostle_start`, in the room whose address is in the inbox. A `players` of -1 is none.
#[unsafe(no_mangle)]
extern "C" fn jostle_join(
    seed: u64,
    level: u32,
    bot: bool,
    debug: bool,
    players: i32,
    watches: bool,
) {
    let room = received_text();
    let arrival = Arrival { players: players.try_into().ok(), watches, tokens: Vec::new() };
    start(seed, level, bot, debug, |app, start, autopilot, store| {
        Console::online(app, start, autopilot, store, (&room, Box::new(WebSocket)), arrival)
    });
}

/// Exchanges messages with the relay. Returns how many more players the room waits for, or -1 while
/// that is not known.
#[unsafe(no_mangle)]
extern "C" fn jostle_keep_seat() -> i32 {
    with_console(|console| {
        console.keep_seat(page::now()).unwrap_or_else(|error| page::fail(&error.to_string()));
        console.missing_players(page::now()).map_or(-1, i32::from)
    })
}

/// Ends the run, and gives up any seat. A page that is reloaded or closed does not call it, so the
/// token that it has stored can get the seat back.
#[unsafe(no_mangle)]
extern "C" fn jostle_close() {
    with_console(Console::close);
}
