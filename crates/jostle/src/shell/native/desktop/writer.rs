//! A thread that writes saved data, because a disk can take many frames to flush a file.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::console::save_file::{Changes, SaveFile};
use crate::console::store::Writer;

pub(super) struct Background {
    changes: Sender<Changes>,
    warnings: Receiver<String>,
}

impl Background {
    pub(super) fn start(mut file: SaveFile) -> Self {
        let ((changes, queue), (warn, warnings)) = (mpsc::channel::<Changes>(), mpsc::channel());
        thread::spawn(move || {
            while let Ok(mut changes) = queue.recv() {
                // All that came during a slow write goes into the next one.
                queue.try_iter().for_each(|later| changes.append(later));
                file.write(changes).into_iter().for_each(|warning| _ = warn.send(warning));
            }
        });
        Self { changes, warnings }
    }
}

impl Writer for Background {
    fn write(&mut self, changes: Changes) -> Vec<String> {
        // The thread is gone only if the game's merge rule panicked, and that has been printed.
        let _ = self.changes.send(changes);
        self.warnings.try_iter().collect()
    }

    fn finish(self: Box<Self>) -> Vec<String> {
        // The thread ends when its queue is closed and empty, and the warnings end with it.
        drop(self.changes);
        self.warnings.iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use std::io;
    use std::time::Duration;

    use super::*;
    use crate::Save;
    use crate::console::store::{Storage, Store};
    use crate::save::Saved;

    /// A disk on which each write waits to be let through.
    struct Stalled {
        gate: Receiver<()>,
        written: Sender<Vec<u8>>,
    }

    impl Storage for Stalled {
        fn read(&self, _: &str) -> io::Result<Option<Vec<u8>>> {
            Ok(None)
        }

        fn write(&self, _: &str, bytes: &[u8]) -> io::Result<()> {
            // The limit is only there to end a test that has failed.
            let _ = self.gate.recv_timeout(Duration::from_secs(20));
            self.written.send(bytes.to_vec()).map_err(io::Error::other)
        }

        fn remove(&self, _: &str) -> io::Result<()> {
            Ok(())
        }

        fn list(&self) -> io::Result<Vec<String>> {
            Ok(Vec::new())
        }

        fn place(&self, name: &str) -> String {
            name.to_owned()
        }
    }

    #[test]
    fn a_frame_does_not_wait_for_the_disk_and_the_end_does() {
        const BEST: Save<u32> = Save::new("best", 1);
        let ((open, gate), (written, files)) = (mpsc::channel(), mpsc::channel());
        let mut store = Store::open_with(Stalled { gate, written }, Background::start);
        for best in [1, 2, 3] {
            let mut request = Saved::default();
            request.insert(BEST, &best);
            store.save(&request);
            store.flush();
        }
        assert!(files.try_recv().is_err());
        drop(open);
        store.close();
        let last = files.try_iter().last().unwrap();
        assert_eq!(Saved::from_bytes(&last, "saved.json").unwrap().get(BEST), Some(3));
    }
}
