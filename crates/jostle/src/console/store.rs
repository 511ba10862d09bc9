//! A game's saved data: read at the start, written when it changes, and never lost.

use std::io;

use super::save_file::{Changes, SaveFile};
use crate::save::{MAIN_FILE, MergeRules, Saved, file_of};
use crate::session::Autopilot;
use crate::{TICKS_PER_SECOND, Tick};

/// Under this name are the tokens of the seats that the player last had online.
#[cfg(feature = "online")]
pub(super) const SEATS: &str = "jostle.seats";

/// Where a shell keeps one game's files: a folder, or the browser's storage.
pub(crate) trait Storage: Send {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Writes whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// Removes a file, if there is one.
    fn remove(&self, name: &str) -> io::Result<()>;
    /// The names of all the files.
    fn list(&self) -> io::Result<Vec<String>>;
    /// What to call a file in a message.
    fn place(&self, name: &str) -> String;
    /// Runs `action` while no other program does, where the storage has locks.
    fn exclusively(&self, action: &mut dyn FnMut() -> io::Result<()>) -> io::Result<()> {
        action()
    }
}

/// What takes changes to the storage: a [`SaveFile`] at once, or a thread that owns one.
pub(crate) trait Writer {
    /// Writes these changes, and any that failed before. Gives the warnings since the last call.
    fn write(&mut self, changes: Changes) -> Vec<String>;

    /// Waits for the writes that are under way, and gives their warnings.
    fn finish(self: Box<Self>) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Default)]
pub(crate) struct Store {
    /// `None` where nothing is to be written.
    writer: Option<Box<dyn Writer>>,
    /// The values as this run knows them. Another window may have stored others since.
    pub(crate) values: Saved,
    changes: Changes,
    /// Whether the game has saved to a slot in this run.
    pub(super) has_slots: bool,
    /// For the shell to take and show.
    pub(crate) warnings: Vec<String>,
}

impl Store {
    /// Opens storage that is quick enough to be written in a frame.
    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn open(storage: impl Storage + 'static) -> Self {
        Self::open_with(storage, |file| file)
    }

    pub(crate) fn open_with<W: Writer + 'static>(
        storage: impl Storage + 'static,
        writer: fn(SaveFile) -> W,
    ) -> Self {
        let (file, values) = SaveFile::open(Box::new(storage));
        Self { writer: Some(Box::new(writer(file))), values, ..Self::default() }
    }

    /// Call it once the game is made. In the files `misfits`, it found a value of another type.
    pub(crate) fn begin(&mut self, rules: MergeRules, misfits: Vec<String>) {
        (self.changes.rules, self.changes.misfits) = (rules, misfits);
        self.flush();
    }

    /// The values for a run to start from. A bot's score is not the player's, so if it plays,
    /// nothing is written from now on.
    pub(super) fn lend(&mut self, autopilot: &Autopilot) -> Saved {
        self.writer.take_if(|_| autopilot.bot);
        #[allow(unused_mut, reason = "only online play has secrets")]
        let mut values = self.values.clone();
        // A replay holds these values, and may be passed on.
        #[cfg(feature = "online")]
        values.retain(&|key| !key.starts_with(SEATS));
        values
    }

    pub(crate) fn save(&mut self, requests: &Saved) {
        self.changes.values.merge(&self.values.overwrite(requests), &self.changes.rules);
    }

    /// Carries out what a tick asked for, and notes what it could not load.
    pub(crate) fn follow(&mut self, tick: &Tick) {
        self.changes.note_misfits(tick.saved.take_misfits());
        if !tick.saves.is_empty() {
            self.has_slots |= tick.saves.keys().any(|key| file_of(key) != MAIN_FILE);
            self.save(&tick.saves);
        }
        // A game may save at every tick. The disk need not hear of each.
        if tick.count.is_multiple_of(TICKS_PER_SECOND / 2) {
            self.flush();
        }
    }

    /// Call it after a rewind to `tick`. What was deleted since comes back, and what was saved stays.
    pub(crate) fn rewind(&mut self, tick: &Tick) {
        self.save(&tick.saved.lacking_in(&self.values));
    }

    pub(crate) fn flush(&mut self) {
        if let Some(writer) = &mut self.writer {
            self.warnings.extend(writer.write(self.changes.take()));
        }
    }

    /// Makes a last attempt at all that is unwritten, and waits for it.
    pub(crate) fn close(&mut self) {
        self.flush();
        self.warnings.extend(self.writer.take().into_iter().flat_map(Writer::finish));
    }
}
