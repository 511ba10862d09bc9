//! What the game can ask of the page. `web/game.js` has the other side of each function.

use std::cell::RefCell;
use std::io;

use jostle_draw::Image;

use crate::console::store::Storage;

mod imports {
    // SAFETY: the page only reads the bytes that it is pointed to, and only during the call.
    #[link(wasm_import_module = "jostle")]
    unsafe extern "C" {
        pub(super) safe fn now() -> f64;
        pub(super) safe fn present(pixels: *const u8, width: u32, height: u32);
        pub(super) safe fn icon(pixels: *const u8, width: u32, height: u32);
        pub(super) safe fn reply(bytes: *const u8, length: usize);
        pub(super) safe fn warn(text: *const u8, length: usize);
        pub(super) safe fn fail(text: *const u8, length: usize);
        /// 1 with the value in the inbox, 0 if there is none, and -1 if storage is blocked.
        pub(super) safe fn load(key: *const u8, length: usize) -> i32;
        /// 0, or -1 if storage is blocked or full.
        pub(super) safe fn store(
            key: *const u8,
            length: usize,
            value: *const u8,
            size: usize,
        ) -> i32;
        /// 0, or -1 if storage is blocked.
        pub(super) safe fn remove(key: *const u8, length: usize) -> i32;
        /// 0 with the rest of each key that has this prefix in the inbox, one a line, or else -1.
        pub(super) safe fn list(prefix: *const u8, length: usize) -> i32;
    }
}

thread_local! {
    /// Where the page puts the bytes that go with a call or an answer.
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for the page to write so many bytes.
#[unsafe(no_mangle)]
extern "C" fn jostle_inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

/// The bytes that the page last sent.
pub(super) fn received() -> Vec<u8> {
    INBOX.take()
}

/// Seconds since the page opened.
pub(super) fn now() -> f64 {
    imports::now() / 1000.0
}

pub(super) fn present(frame: &Image) {
    imports::present(frame.bytes().as_ptr(), frame.width(), frame.height());
}

pub(super) fn set_icon(icon: &Image) {
    imports::icon(icon.bytes().as_ptr(), icon.width(), icon.height());
}

/// Gives the answer to the call that is under way.
pub(super) fn reply(bytes: &[u8]) {
    imports::reply(bytes.as_ptr(), bytes.len());
}

pub(super) fn warn(message: &str) {
    imports::warn(message.as_ptr(), message.len());
}

/// Makes the call that is under way throw, with this message.
pub(super) fn fail(message: &str) {
    imports::fail(message.as_ptr(), message.len());
}

/// A page has no standard error, so a panic's message goes to [`fail`].
pub(super) fn show_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}

/// A game's part of the browser's `localStorage`.
pub(super) struct LocalStorage {
    pub(super) game: String,
}

impl Storage for LocalStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let key = self.place(name);
        match imports::load(key.as_ptr(), key.len()) {
            1 => Ok(Some(received())),
            0 => Ok(None),
            _ => Err(blocked()),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let key = self.place(name);
        match imports::store(key.as_ptr(), key.len(), bytes.as_ptr(), bytes.len()) {
            0 => Ok(()),
            _ => Err(io::Error::other("the browser's storage is blocked or full")),
        }
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        let key = self.place(name);
        if imports::remove(key.as_ptr(), key.len()) == 0 { Ok(()) } else { Err(blocked()) }
    }

    fn list(&self) -> io::Result<Vec<String>> {
        let prefix = self.place("");
        match imports::list(prefix.as_ptr(), prefix.len()) {
            0 => {
                Ok(str::from_utf8(&received()).unwrap_or("").split('\n').map(Into::into).collect())
            }
            _ => Err(blocked()),
        }
    }

    fn place(&self, name: &str) -> String {
        format!("jostle/{}/{name}", self.game)
    }
}

fn blocked() -> io::Error {
    io::Error::other("the browser's storage is blocked")
}
