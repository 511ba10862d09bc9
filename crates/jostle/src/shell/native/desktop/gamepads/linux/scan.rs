//! Finding the devices that have been plugged in.

use std::collections::BTreeMap;
use std::os::unix::fs::DirEntryExt;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::{fs, io};

/// The thread that reads a gamepad, or `None` for any other device.
type Reader = Option<JoinHandle<()>>;

#[derive(Default)]
pub(super) struct Scan {
    /// A device that is plugged in between two scans can get the path of one that has just left.
    /// Its inode number tells them apart.
    opened: BTreeMap<(PathBuf, u64), Reader>,
}

impl Scan {
    /// Opens each device in `folder` that is new, or whose reader has ended.
    pub(super) fn open_new(
        &mut self,
        folder: &Path,
        mut open: impl FnMut(&Path) -> io::Result<Reader>,
    ) {
        let mut before = std::mem::take(&mut self.opened);
        before.retain(|_, reader| !reader.as_ref().is_some_and(JoinHandle::is_finished));
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let device = (entry.path(), entry.ino());
            // One that cannot be opened is tried again: its permissions come a moment after it.
            if let Some(reader) = before.remove(&device).or_else(|| open(&device.0).ok()) {
                self.opened.insert(device, reader);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Sender};
    use std::thread;

    use super::*;

    /// A folder with the device `event0`, whose content says what it is.
    struct Port {
        folder: tempfile::TempDir,
        scan: Scan,
        /// Each reader runs until its sender is dropped.
        cables: Vec<Sender<()>>,
    }

    impl Port {
        fn with(device: &str) -> Self {
            let folder = tempfile::tempdir().unwrap();
            let port = Self { folder, scan: Scan::default(), cables: Vec::new() };
            port.plug_in(device);
            port
        }

        fn plug_in(&self, device: &str) {
            let [draft, path] = ["draft", "event0"].map(|name| self.folder.path().join(name));
            fs::write(&draft, device).unwrap();
            fs::rename(draft, path).unwrap();
        }

        /// What the next scan tries to open.
        fn scan(&mut self) -> String {
            let mut tried = String::new();
            self.scan.open_new(self.folder.path(), |path| {
                tried = fs::read_to_string(path)?;
                let (cable, end) = mpsc::channel();
                self.cables.push(cable);
                match tried.as_str() {
                    "pad" => Ok(Some(thread::spawn(move || _ = end.recv()))),
                    "forbidden" => Err(io::ErrorKind::PermissionDenied.into()),
                    _ => Ok(None),
                }
            });
            tried
        }
    }

    #[test]
    fn a_pad_that_takes_a_path_between_two_scans_is_opened_once() {
        for former in ["pad", "mouse"] {
            let mut port = Port::with(former);
            assert_eq!([port.scan(), port.scan()], [former, ""]);
            port.plug_in("pad");
            assert_eq!([port.scan(), port.scan()], ["pad", ""]);
        }
    }

    #[test]
    fn a_pad_whose_reader_has_ended_is_opened_again() {
        let mut port = Port::with("pad");
        port.scan();
        port.cables.clear();
        while !port.scan.opened.values().flatten().all(JoinHandle::is_finished) {
            thread::yield_now();
        }
        assert_eq!([port.scan(), port.scan()], ["pad", ""]);
    }

    #[test]
    fn a_device_that_cannot_be_opened_yet_is_tried_again() {
        let mut port = Port::with("forbidden");
        assert_eq!([port.scan(), port.scan()], ["forbidden"; 2]);
    }
}
