//! The file of saved values. Other windows and tabs write it too, so each write reads it first.

use std::io;
use std::mem::take;

use super::store::{Storage, Writer};
use crate::save::{MergeRules, Saved};
use crate::state_hash;

const FILE: &str = "saved.json";

/// What is still to be done to the file.
#[derive(Default)]
pub(crate) struct Changes {
    pub(super) values: Saved,
    pub(super) rules: MergeRules,
    /// Whether the file holds something that the game cannot read, and may soon overwrite.
    pub(super) misfit: bool,
}

impl Changes {
    /// Moves the work out, and keeps the rules.
    pub(super) fn take(&mut self) -> Self {
        let rules = self.rules.clone();
        std::mem::replace(self, Self { rules, ..Self::default() })
    }

    pub(crate) fn append(&mut self, later: Self) {
        self.values.merge(&later.values, &later.rules);
        self.rules = later.rules;
        self.misfit |= later.misfit;
    }
}

pub(crate) struct SaveFile {
    storage: Box<dyn Storage>,
    unwritten: Changes,
    /// Whether the game started without the stored values, because the read failed.
    unseen: bool,
    has_failed: bool,
    warnings: Vec<String>,
}

impl SaveFile {
    /// Gives the file, and the values in it.
    pub(super) fn open(storage: Box<dyn Storage>) -> (Self, Saved) {
        let read = storage.read(FILE);
        let (unwritten, unseen) = (Changes::default(), read.is_err());
        let mut file = Self { storage, unwritten, unseen, has_failed: false, warnings: Vec::new() };
        let bytes = read.map_err(|error| file.fail(&error)).ok().flatten();
        let values = bytes.as_deref().and_then(Saved::from_bytes);
        file.unwritten.misfit = bytes.is_some() && values.is_none();
        (file, values.unwrap_or_default())
    }

    /// Puts the unwritten values among those that are stored now.
    fn update(&self, warnings: &mut Vec<String>) -> io::Result<()> {
        let bytes = self.storage.read(FILE)?;
        let stored = bytes.as_deref().and_then(Saved::from_bytes);
        let is_damaged = stored.is_none() || self.unwritten.misfit;
        let mut values = stored.unwrap_or_default();
        values.merge(&self.unwritten.values, &self.unwritten.rules);
        let fault = if is_damaged || values.has_misfit() {
            Some("is damaged, or from a newer release")
        } else {
            self.unseen.then_some("could not be read when the game started")
        };
        let warning = bytes.zip(fault).map(|(bytes, fault)| self.set_aside(&bytes, fault));
        let warning = warning.transpose()?;
        self.storage.write(FILE, &values.to_bytes())?;
        warnings.extend(warning);
        Ok(())
    }

    /// Keeps a copy of the stored file, and gives the warning that says so.
    fn set_aside(&self, bytes: &[u8], fault: &str) -> io::Result<String> {
        // Named for its content, a copy never replaces another one, and is never made twice.
        let name = format!("saved.damaged-{:016x}.json", state_hash(&bytes));
        self.storage.write(&name, bytes)?;
        let (file, copy) = (self.storage.place(FILE), self.storage.place(&name));
        Ok(format!("{file} {fault}; it is kept as {copy}"))
    }

    fn fail(&mut self, error: &io::Error) {
        if !std::mem::replace(&mut self.has_failed, true) {
            self.warnings.push(format!("nothing will be saved while this lasts: {error}"));
        }
    }
}

impl Writer for SaveFile {
    fn write(&mut self, changes: Changes) -> Vec<String> {
        self.unwritten.append(changes);
        if !self.unwritten.values.is_empty() || self.unwritten.misfit {
            let mut warnings = Vec::new();
            match self.storage.exclusively(&mut || self.update(&mut warnings)) {
                Ok(()) => (self.unwritten, self.unseen) = (Changes::default(), false),
                Err(error) => self.fail(&error),
            }
            self.warnings.append(&mut warnings);
        }
        take(&mut self.warnings)
    }
}
