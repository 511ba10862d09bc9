//! Where files come from: the disk, or bytes built into the program.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::limits;

/// A way to get a file and its neighbours.
///
/// [`Disk`] is one. So is a list of `(path, bytes)` pairs, such as [`include_files!`] makes, which
/// works in a browser too:
///
/// ```
/// # use jostle_assets::Map;
/// # const ROOM: &[u8] = br#"{"tileswide":2,"tileshigh":1,"tilewidth":8,"tileheight":8,
/// #     "layers":[]}"#;
/// let map = Map::read("room.json", &[("room.json", ROOM)])?;
/// # Ok::<(), jostle_assets::AssetError>(())
/// ```
///
/// [`include_files!`]: crate::include_files
pub trait Files {
    /// The whole content of the file at `path`.
    ///
    /// A [`NotFound`](io::ErrorKind::NotFound) error may carry advice, which the user is shown.
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>>;

    /// The names of the files and folders directly in `folder`, in any order.
    ///
    /// This lets a reader find a tileset that has moved, or whose name is in another letter case.
    fn list(&self, folder: &Path) -> Vec<String> {
        let _ = folder;
        Vec::new()
    }
}

/// Builds files into the program, as [`Files`] that work from any folder and in a browser.
///
/// The folder is found as [`include_bytes!`] finds a file: from the source file that names it.
///
/// ```
/// # use jostle_assets::include_files;
/// const FILES: &[(&str, &[u8])] = include_files!("../..", ["Cargo.toml", "src/lib.rs"]);
/// assert_eq!(FILES[1].0, "src/lib.rs");
/// ```
#[macro_export]
macro_rules! include_files {
    ($folder:expr, [$($name:literal),* $(,)?]) => {
        &[$(($name, ::core::include_bytes!(::core::concat!($folder, "/", $name)) as &[u8])),*]
            as &[(&str, &[u8])]
    };
}

/// The computer's own file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        // A map may name any path, and a pipe or a device would never end.
        let about = fs::metadata(path)?;
        if about.is_dir() {
            Err(io::Error::new(io::ErrorKind::IsADirectory, "this is a folder, not a file"))
        } else if !about.is_file() {
            Err(io::Error::other("this is not an ordinary file"))
        } else if about.len() > limits::FILE_BYTES {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            fs::read(path).map(Cow::Owned)
        }
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

impl<Name: AsRef<Path>, Bytes: AsRef<[u8]>> Files for [(Name, Bytes)] {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        let path = tidy(path);
        let file = self.iter().find(|(name, _)| tidy(name.as_ref()) == path);
        let unlisted = || io::Error::new(io::ErrorKind::NotFound, "add it to the list of files");
        file.map(|(_, bytes)| bytes.as_ref().into()).ok_or_else(unlisted)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let folder = tidy(folder);
        let name_in_folder = |(name, _): &(Name, Bytes)| {
            Some(tidy(name.as_ref()).strip_prefix(&folder).ok()?.iter().next()?.to_str()?.into())
        };
        self.iter().filter_map(name_in_folder).collect()
    }
}

impl<Name: AsRef<Path>, Bytes: AsRef<[u8]>, const N: usize> Files for [(Name, Bytes); N] {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        self.as_slice().read(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.as_slice().list(folder)
    }
}

impl<Name: AsRef<Path>, Bytes: AsRef<[u8]>> Files for Vec<(Name, Bytes)> {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        self.as_slice().read(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.as_slice().list(folder)
    }
}

impl<T: Files + ?Sized> Files for &T {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        (**self).read(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        (**self).list(folder)
    }
}

/// Removes `.` and, where it can, `..` from a path, without asking the file system.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}

/// The folder that a file lies in.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// A name, to compare without regard to case. `str::to_lowercase` would add kilobytes to a browser
/// build, for its rule about a Greek word's last letter.
pub(crate) fn lowercase(name: &str) -> String {
    name.chars().flat_map(char::to_lowercase).collect()
}
