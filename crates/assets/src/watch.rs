//! Reading a map again whenever one of its files is saved.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::source::folder_of;
use crate::{AssetError, Disk, Files, Map, MapOptions, MapWorld};

/// When each file was last written, and its length. `None` for one that is not there.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// Watches a map or a world on the disk, with its tilesets, its templates and its side file.
///
/// It asks the file system for a few dates at each [`poll`](Self::poll). Unlike a subscription to
/// events, that also works on network drives, and for editors that save by renaming.
#[derive(Clone, Debug)]
pub struct MapWatcher {
    path: PathBuf,
    options: MapOptions,
    /// As the files were when they were read, and at the last poll.
    read: Stamps,
    polled: Stamps,
}

impl MapWatcher {
    /// A watcher for the map at `path`. It watches from its first [`read`](Self::read) on.
    pub fn new(path: impl Into<PathBuf>, options: MapOptions) -> Self {
        Self { path: path.into(), options, read: Stamps::new(), polled: Stamps::new() }
    }

    /// Reads the map now.
    pub fn read(&mut self) -> Result<Map, AssetError> {
        self.watch(|options, path, disk| options.read(path, disk), Map::warnings)
    }

    /// Reads the map again if a file has changed, and has held still since the last poll. Call it
    /// several times a second. After an error, such as a half-written file, it goes on watching.
    pub fn poll(&mut self) -> Option<Result<Map, AssetError>> {
        self.has_changed().then(|| self.read())
    }

    /// Like [`read`](Self::read), for the whole world of the file.
    pub fn read_world(&mut self) -> Result<MapWorld, AssetError> {
        self.watch(|options, path, disk| options.read_world(path, disk), MapWorld::warnings)
    }

    /// Like [`poll`](Self::poll), after [`read_world`](Self::read_world).
    pub fn poll_world(&mut self) -> Option<Result<MapWorld, AssetError>> {
        self.has_changed().then(|| self.read_world())
    }

    /// Calls `read`, and from now on watches the files that it asked for.
    fn watch<T>(
        &mut self,
        read: fn(&MapOptions, &Path, &StampingDisk) -> Result<T, AssetError>,
        warnings: fn(&T) -> &[String],
    ) -> Result<T, AssetError> {
        // A file that is lacking may turn up beside the map under a name that nobody asked for.
        let folder = Path::new(".").join(folder_of(&self.path));
        let folder = (folder.clone(), stamp(&folder));
        let disk = StampingDisk::default();
        let result = read(&self.options, &self.path, &disk);
        self.read = disk.0.into_inner();
        if !result.as_ref().is_ok_and(|read| warnings(read).is_empty()) {
            self.read.extend([folder]);
        }
        self.polled.clone_from(&self.read);
        result
    }

    fn has_changed(&mut self) -> bool {
        let mut is_still = true;
        for (path, polled) in &mut self.polled {
            is_still &= std::mem::replace(polled, stamp(path)) == *polled;
        }
        is_still && self.polled != self.read
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let about = path.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

/// Stamps each file just before it is read, so that a save during the reading is not missed.
#[derive(Default)]
struct StampingDisk(RefCell<Stamps>);

impl Files for StampingDisk {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        self.0.borrow_mut().entry(path.into()).or_insert_with(|| stamp(path));
        Disk.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Disk.list(folder)
    }
}
