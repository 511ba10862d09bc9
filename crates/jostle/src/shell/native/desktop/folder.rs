//! A game's folder in the user's data folder.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use super::writer::Background;
use crate::App;
use crate::console::store::{Storage, Store};
use crate::shell::native::files::{read_file, write_file};
use crate::shell::native::warn;

/// The largest file of saved data that is read, in MiB.
const LARGEST: u64 = 64;

/// Opens a game's saved data.
pub(in crate::shell::native) fn store(app: &App) -> Store {
    let Some(data) = dirs::data_dir() else {
        warn("nothing will be saved: the user has no data folder");
        return Store::default();
    };
    let folder = Folder(data.join("jostle").join(file_name(&app.storage_name())));
    Store::open_with(folder, Background::start)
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
        if bytes.len() as u64 > LARGEST << 20 {
            let cause = format!("it is larger than the limit of {LARGEST} MiB");
            return Err(io::Error::other(format!("cannot write {}: {cause}", self.place(name))));
        }
        write_file(&self.0.join(name), bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        match fs::remove_file(self.0.join(name)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(io::Error::other(format!("cannot remove {}: {error}", self.place(name))))
            }
            _ => Ok(()),
        }
    }

    fn list(&self) -> io::Result<Vec<String>> {
        match fs::read_dir(&self.0) {
            Ok(all) => Ok(all.flatten().flat_map(|it| it.file_name().into_string()).collect()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => {
                Err(io::Error::other(format!("cannot read {}: {error}", self.0.display())))
            }
        }
    }

    fn exclusively(&self, action: &mut dyn FnMut() -> io::Result<()>) -> io::Result<()> {
        // If the folder cannot be made, the action fails next, with the better message. And on a
        // file system without locks, it is better to save without one than not at all.
        let _ = fs::create_dir_all(&self.0);
        let _held = File::create(self.0.join("saved.lock")).inspect(|file| _ = file.lock());
        action()
    }

    fn place(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Save;
    use crate::save::{MergeRules, Saved};

    #[test]
    fn windows_that_save_at_the_same_time_lose_nothing() {
        const SEEN: Save<u64> = Save::new("seen", 1);
        let home = tempfile::tempdir().unwrap();
        let open = || Store::open_with(Folder(home.path().join("game")), Background::start);
        let mut windows: Vec<Store> = (0..16).map(|_| open()).collect();
        for (bit, store) in windows.iter_mut().enumerate() {
            let (mut rules, mut request) = (MergeRules::default(), Saved::default());
            rules.insert(SEEN, |stored, new| stored | new);
            request.insert(SEEN, &(1 << bit));
            store.begin(rules, Vec::new());
            store.save(&request);
        }
        windows.iter_mut().for_each(Store::flush);
        windows.iter_mut().for_each(Store::close);
        assert_eq!(open().values.get(SEEN), Some(0xffff));
    }
}
