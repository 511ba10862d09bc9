//! A game's saved data: read at the start, written when it changes, and never lost.

use std::io;

use crate::save::Saved;
use crate::state_hash;

const FILE: &str = "saved.json";

/// Where a shell keeps one game's files: a folder, or the browser's storage.
pub(crate) trait Storage {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Writes whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// What to call a file in a message.
    fn place(&self, name: &str) -> String;
}

#[derive(Default)]
pub(crate) struct Store {
    /// `None` once it has failed. Then the game runs on, and nothing more is written.
    storage: Option<Box<dyn Storage>>,
    pub(crate) values: Saved,
    unwritten: bool,
    /// For the shell to take and show.
    pub(crate) warnings: Vec<String>,
}

impl Store {
    pub(crate) fn open(storage: impl Storage + 'static) -> Self {
        let mut store = Self { storage: Some(Box::new(storage)), ..Self::default() };
        if let Some(bytes) = store.attempt(|storage| storage.read(FILE)).flatten() {
            match Saved::from_bytes(&bytes) {
                Some(values) => store.values = values,
                None => {
                    store.set_aside();
                    store.unwritten = true;
                }
            }
        }
        store
    }

    /// Keeps a copy of the stored file, because some or all of it could not be read.
    pub(crate) fn set_aside(&mut self) {
        let warning = self.attempt(|storage| {
            let bytes = storage.read(FILE)?.unwrap_or_default();
            // Named for its content, a copy never replaces another one, and is never made twice.
            let name = format!("saved.damaged-{:016x}.json", state_hash(&bytes));
            storage.write(&name, &bytes)?;
            let (file, copy) = (storage.place(FILE), storage.place(&name));
            Ok(format!("{file} is damaged, or from a newer release; it is kept as {copy}"))
        });
        self.warnings.extend(warning);
    }

    /// From now on, nothing is written.
    pub(crate) fn detach(&mut self) {
        self.storage = None;
    }

    pub(crate) fn save(&mut self, requests: &Saved) {
        self.unwritten |= self.values.merge(requests);
    }

    pub(crate) fn flush(&mut self) {
        if std::mem::take(&mut self.unwritten) {
            let bytes = self.values.to_bytes();
            self.attempt(|storage| storage.write(FILE, &bytes));
        }
    }

    fn attempt<T>(&mut self, action: impl FnOnce(&dyn Storage) -> io::Result<T>) -> Option<T> {
        let result = action(self.storage.as_deref()?);
        result
            .map_err(|error| {
                self.storage = None;
                self.warnings.push(format!("nothing will be saved: {error}"));
            })
            .ok()
    }
}
