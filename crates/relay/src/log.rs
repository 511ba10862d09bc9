//! The relay's log. It is written on a thread of its own, so a slow terminal holds up no tick.

use std::cell::Cell;
use std::fmt::Display;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

/// The most lines that wait to be written. Further ones are counted and left out.
const LONGEST_QUEUE: usize = 1024;
/// How long a relay that ends waits for its last lines to be written.
const LAST_LINES: Duration = Duration::from_secs(1);

/// The default is quiet.
#[derive(Debug, Default)]
pub(crate) struct Log {
    /// The way to the thread, and a channel that closes when the thread is done.
    writer: Option<(SyncSender<String>, Receiver<()>)>,
    left_out: Cell<u64>,
}

impl Log {
    pub(crate) fn new(mut write: impl FnMut(&str) + Send + 'static) -> Self {
        let (lines, queue) = mpsc::sync_channel::<String>(LONGEST_QUEUE);
        let (working, done) = mpsc::channel();
        thread::spawn(move || {
            queue.iter().for_each(|line| write(&line));
            drop(working);
        });
        Self { writer: Some((lines, done)), left_out: Cell::new(0) }
    }

    pub(crate) fn line(&self, line: impl Display) {
        let Some((lines, _)) = &self.writer else { return };
        let left_out = self.left_out.get();
        if left_out > 0 && lines.try_send(format!("{left_out} lines were left out")).is_ok() {
            self.left_out.set(0);
        }
        if lines.try_send(line.to_string()).is_err() {
            self.left_out.update(|count| count + 1);
        }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        if let Some((lines, done)) = self.writer.take() {
            drop(lines);
            let _ = done.recv_timeout(LAST_LINES);
        }
    }
}
