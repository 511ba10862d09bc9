//! A game's folder in the user's data folder.

use std::path::PathBuf;
use std::{fs, io};

use crate::console::store::{Storage, Store};
use crate::shell::native::files::{read_file, write_file};
use crate::shell::native::warn;

/// The largest file of saved data that is read, in MiB.
const LARGEST: u64 = 64;

/// Opens a game's saved data.
pub(in crate::shell::native) fn store(game: &str) -> Store {
    let Some(data) = dirs::data_dir() else {
        warn("nothing will be saved: the user has no data folder");
        return Store::default();
    };
    Store::open(Folder(data.join("jostle").join(file_name(game))))
}

/// A game's name, with nothing in it that a path would take for more than a name.
pub(super) fn file_name(game: &str) -> String {
    game.replace(|sign: char| !sign.is_alphanumeric() && sign != '-', "_")
}

struct Folder(PathBuf);

impl Storage for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match read_file(&self.0.join(name), LARGEST) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        // If the folder cannot be made, the write fails next, with the better message.
        let _ = fs::create_dir_all(&self.0);
        write_file(&self.0.join(name), bytes)
    }

    fn place(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }
}
