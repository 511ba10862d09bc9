//! Gamepads on Linux, straight from the kernel's event devices.

mod mapping;
mod scan;

use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use evdev::Device;

use self::mapping::{Description, Mapping};
use self::scan::Scan;
use super::Change;
use crate::Pad;

const DEVICES: &str = "/dev/input";
/// How often to look for a gamepad that has been plugged in.
const SCAN_EVERY: Duration = Duration::from_secs(1);
/// The most changes that wait while the window sleeps. The kernel then keeps the latest state.
const BACKLOG: usize = 256;

pub(super) struct Source(Receiver<Change>);

impl Source {
    /// Opening a device can take a while, so threads do that, and the reading.
    pub(super) fn new() -> Self {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        thread::spawn(move || {
            let (mut scan, mut id) = (Scan::default(), 0);
            loop {
                scan.open_new(Path::new(DEVICES), |path| {
                    id += 1;
                    open(path, id, sender.clone())
                });
                thread::sleep(SCAN_EVERY);
            }
        });
        Self(receiver)
    }

    pub(super) fn poll(&mut self) -> Option<Change> {
        self.0.try_recv().ok()
    }
}

/// Starts a thread that reads the device, if it is a gamepad.
fn open(path: &Path, id: usize, sender: SyncSender<Change>) -> io::Result<Option<JoinHandle<()>>> {
    let device = Device::open(path)?;
    let axes = device.get_absinfo().into_iter().flatten();
    let description = Description {
        vendor: device.input_id().vendor(),
        driver: driver(path).unwrap_or_default(),
        keys: device.supported_keys().into_iter().flatten().collect(),
        axes: axes.map(|(axis, info)| (axis, [info.minimum(), info.maximum()])).collect(),
    };
    let mapping = Mapping::of(description);
    Ok(mapping.map(|mapping| thread::spawn(move || read(device, &mapping, id, &sender))))
}

/// The name of the kernel's driver for an event device.
fn driver(path: &Path) -> Option<String> {
    let link = Path::new("/sys/class/input").join(path.file_name()?).join("device/device/driver");
    Some(fs::read_link(link).ok()?.file_name()?.to_str()?.to_owned())
}

fn read(mut device: Device, mapping: &Mapping, id: usize, sender: &SyncSender<Change>) {
    let mut pad = Pad::default();
    while let Ok(events) = device.fetch_events() {
        for event in events {
            let before = pad;
            mapping.apply(event.destructure(), &mut pad);
            if pad != before && sender.send((id, Some(pad))).is_err() {
                return;
            }
        }
    }
    let _ = sender.send((id, None));
}
