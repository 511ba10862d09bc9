//! The files of saved values: one for each slot, and one for all the rest. Other windows and tabs
//! write them too, so each write reads its file first.

use std::io;
use std::mem::take;

use super::store::{Storage, Writer};
use crate::save::{MAIN_FILE, MergeRules, Saved, file_of, slot_of_file};
use crate::state_hash;

/// How the warning begins that the storage has failed.
pub(super) const FAILURE: &str = "nothing will be saved while this lasts";
const DAMAGED: &str = "is damaged, or from a newer release";

/// What is still to be done to the files.
#[derive(Default)]
pub(crate) struct Changes {
    pub(super) values: Saved,
    pub(super) rules: MergeRules,
    /// The files that hold something that the game cannot read, and may soon overwrite.
    pub(super) misfits: Vec<String>,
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
        self.note_misfits(later.misfits);
    }

    pub(super) fn note_misfits(&mut self, files: Vec<String>) {
        for file in files {
            if !self.misfits.contains(&file) {
                self.misfits.push(file);
            }
        }
    }
}

pub(crate) struct SaveFile {
    storage: Box<dyn Storage>,
    unwritten: Changes,
    /// The files that the game started with, or has written. Any other holds news to the player.
    seen: Vec<String>,
    /// The last file that was set aside, so that the player hears of it once.
    last_copy: String,
    /// Whether the main file was set aside for a misfit. The game may meet that again at every tick.
    has_kept_main: bool,
    has_failed: bool,
    warnings: Vec<String>,
}

impl SaveFile {
    /// Gives the files, and the values in them.
    pub(super) fn open(storage: Box<dyn Storage>) -> (Self, Saved) {
        let (unwritten, seen, last_copy, has_kept_main, has_failed, warnings) = Default::default();
        let mut files =
            Self { storage, unwritten, seen, last_copy, has_kept_main, has_failed, warnings };
        let mut names = files.storage.list().map_err(|it| files.fail(&it)).unwrap_or_default();
        names.retain(|name| slot_of_file(name).is_some());
        names.push(MAIN_FILE.to_owned());
        let mut values = Saved::default();
        for name in names {
            match files.read(&name) {
                Ok(stored) => _ = values.overwrite(&stored),
                Err(cause) => values.note_unreadable(&name, cause),
            }
        }
        (files, values)
    }

    /// Reads a file at the start. The error is what the game is told of it.
    fn read(&mut self, name: &str) -> Result<Saved, String> {
        let bytes = self.storage.read(name).map_err(|error| {
            self.fail(&error);
            // The error itself has the user's folder in it, which a replay should not give away.
            format!("cannot be read: {}", error.kind())
        })?;
        self.seen.push(name.to_owned());
        let Some(bytes) = bytes else { return Ok(Saved::default()) };
        Saved::from_bytes(&bytes, name)
            .inspect_err(|_| self.unwritten.misfits.push(name.to_owned()))
    }

    /// Puts these changes among the values that a file holds now. Gives the name of the copy that
    /// was kept of it, if one was, and the reason.
    fn update(&self, name: &str, changes: &Saved) -> io::Result<Option<(String, &'static str)>> {
        let bytes = self.storage.read(name)?;
        let stored = bytes.as_deref().and_then(|it| Saved::from_bytes(it, name).ok());
        let is_damaged = stored.is_none() || self.unwritten.misfits.iter().any(|it| it == name);
        let mut values = stored.unwrap_or_default();
        values.merge(changes, &self.unwritten.rules);
        values.drop_deletions();
        let fault = if is_damaged || !values.take_misfits().is_empty() {
            Some(DAMAGED)
        } else {
            self.seen.iter().all(|it| it != name).then_some("was not read when the game started")
        };
        let copy = bytes.zip(fault).map(|(bytes, fault)| {
            // Named for its content, a copy never replaces another one, and is never made twice.
            let (stem, hash) = (name.strip_suffix(".json").unwrap_or(name), state_hash(&bytes));
            let copy = format!("{stem}.damaged-{hash:016x}.json");
            self.storage.write(&copy, &bytes).map(|()| (copy, fault))
        });
        let copy = copy.transpose()?;
        match (changes.is_empty(), values.is_empty()) {
            (true, _) => {}
            (false, true) => self.storage.remove(name)?,
            (false, false) => self.storage.write(name, &values.to_bytes())?,
        }
        Ok(copy)
    }

    /// Carries out the changes to one file, or else keeps them for another try.
    fn write_file(&mut self, name: String) -> io::Result<()> {
        let mut changes = self.unwritten.values.clone();
        changes.retain(&|key| file_of(key) == name);
        let mut copy = None;
        self.storage.exclusively(&mut || self.update(&name, &changes).map(|made| copy = made))?;
        if let Some((copy, fault)) = copy.filter(|(copy, _)| *copy != self.last_copy) {
            let (file, kept) = (self.storage.place(&name), self.storage.place(&copy));
            self.warnings.push(format!("{file} {fault}; it is kept as {kept}"));
            self.last_copy = copy;
        }
        self.unwritten.values.retain(&|key| file_of(key) != name);
        self.has_kept_main |= name == MAIN_FILE && self.unwritten.misfits.contains(&name);
        self.unwritten.misfits.retain(|file| *file != name);
        if !self.seen.contains(&name) {
            self.seen.push(name);
        }
        Ok(())
    }

    fn fail(&mut self, error: &io::Error) {
        if !std::mem::replace(&mut self.has_failed, true) {
            self.warnings.push(format!("{FAILURE}: {error}"));
        }
    }
}

impl Writer for SaveFile {
    fn write(&mut self, changes: Changes) -> Vec<String> {
        self.unwritten.append(changes);
        self.unwritten.misfits.retain(|file| file != MAIN_FILE || !self.has_kept_main);
        let mut names: Vec<String> = self.unwritten.values.keys().map(file_of).collect();
        // Any save may replace the main file, so it is set aside at once. A slot waits for its own.
        names.extend(self.unwritten.misfits.iter().find(|file| *file == MAIN_FILE).cloned());
        while let Some(name) = names.pop() {
            names.retain(|other| *other != name);
            _ = self.write_file(name).map_err(|error| self.fail(&error));
        }
        take(&mut self.warnings)
    }
}
