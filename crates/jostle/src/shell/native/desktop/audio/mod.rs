//! Sound that goes on when its device is unplugged or replaced, or comes only later.
//!
//! macOS and Linux's sound servers move a stream to a new default device by themselves. Windows
//! reports a failure, and a stream with no device or server left just stalls. After either, the
//! default device is opened anew.

#[cfg(any(windows, target_os = "macos"))]
mod cpal;
#[cfg(target_os = "linux")]
mod linux;

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

#[cfg(any(windows, target_os = "macos"))]
use self::cpal::opener;
#[cfg(target_os = "linux")]
use self::linux::opener;
use crate::Result;
use crate::console::Speaker;
use crate::shell::native::warn;

/// How often the stream is looked at. It is long enough for a Bluetooth device to wake up.
const CHECK_EVERY: Duration = Duration::from_secs(2);

/// Sound plays for as long as this is kept.
pub(super) struct Audio {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Audio {
    /// Opening a device can take many frames, so a thread does it. Only the first attempt is
    /// waited for, so that a game's first sound is heard.
    pub(super) fn start(speaker: Speaker) -> Self {
        let ((stop, stopped), (tried, first_attempt)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::spawn(move || {
            let (mut open, mut output) = (opener(), Output::default());
            let mut check = || {
                output.check(|health| open(speaker.clone(), health)).into_iter().for_each(warn);
            };
            check();
            let _ = tried.send(());
            while stopped.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
                check();
            }
        });
        let _ = first_attempt.recv();
        Self { stop, thread: Some(thread) }
    }
}

impl Drop for Audio {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// An open device, which plays until it is dropped.
type Stream = Box<dyn Any>;

/// What a stream's callbacks have seen.
#[derive(Default)]
struct Health {
    took_samples: AtomicBool,
    failed: AtomicBool,
}

impl Health {
    fn note_samples(&self) {
        self.took_samples.store(true, Ordering::Relaxed);
    }

    #[cfg(any(windows, target_os = "macos", test))]
    fn note_failure(&self) {
        self.failed.store(true, Ordering::Relaxed);
    }

    /// Whether the stream has taken samples since the last call, and has never failed.
    fn is_playing(&self) -> bool {
        self.took_samples.swap(false, Ordering::Relaxed) && !self.failed.load(Ordering::Relaxed)
    }
}

#[derive(Default)]
struct Output {
    stream: Option<(Stream, Arc<Health>)>,
    has_warned: bool,
}

impl Output {
    /// Opens a stream, unless there is one that plays. Gives a warning for the first failure.
    fn check(&mut self, open: impl FnOnce(Arc<Health>) -> Result<Stream>) -> Option<String> {
        if self.stream.as_ref().is_some_and(|(_, health)| health.is_playing()) {
            return None;
        }
        // A device may take only one stream at a time, so the old one goes first.
        self.stream = None;
        let health = Arc::<Health>::default();
        let error =
            open(health.clone()).map(|stream| self.stream = Some((stream, health))).err()?;
        let is_first = !std::mem::replace(&mut self.has_warned, true);
        is_first.then(|| format!("there will be no sound while this lasts: {error}"))
    }
}

/// Copies stereo frames to a device with any number of channels. Its first two are the front ones.
#[cfg(any(windows, target_os = "macos", test))]
fn spread(frames: &[crate::sound::Frame], out: &mut [f32], channels: usize) {
    out.fill(0.0);
    for (samples, &[left, right]) in out.chunks_mut(channels).zip(frames) {
        match samples {
            [first, second, ..] => (*first, *second) = (left, right),
            mono => mono.fill((left + right) / 2.0),
        }
    }
}

#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
fn opener() -> impl FnMut(Speaker, Arc<Health>) -> Result<Stream> {
    |_, _| Err("this system's devices are not supported".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A made-up computer, with one device at most.
    #[derive(Default)]
    struct Computer {
        output: Output,
        /// Each stream holds a clone of its entry, for as long as it is open.
        streams: Vec<Arc<Health>>,
    }

    impl Computer {
        /// Makes one check, and tells what came of it.
        fn check(&mut self, device: Option<&str>) -> String {
            let mut opened = String::new();
            let warning = self.output.check(|health| {
                assert!(self.streams.iter().all(|old| Arc::strong_count(old) == 1));
                opened = format!("open {}", device.ok_or("no device")?);
                self.streams.push(health.clone());
                Ok(Box::new(health))
            });
            warning.unwrap_or(opened)
        }

        fn stream(&self) -> &Health {
            self.streams.last().unwrap()
        }
    }

    #[test]
    fn stereo_reaches_a_device_with_any_number_of_channels() {
        let spread_over = |channels| {
            let mut out = vec![9.0; 2 * channels];
            spread(&[[1.0, 0.5], [0.0, -1.0]], &mut out, channels);
            out
        };
        assert_eq!(spread_over(1), [0.75, -0.5]);
        assert_eq!(spread_over(2), [1.0, 0.5, 0.0, -1.0]);
        assert_eq!(spread_over(4), [1.0, 0.5, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0]);
    }

    #[test]
    fn a_stream_that_plays_is_left_alone_and_one_that_stalls_is_replaced() {
        let mut computer = Computer::default();
        assert_eq!(computer.check(Some("headphones")), "open headphones");
        computer.stream().note_samples();
        assert_eq!(computer.check(Some("headphones")), "");
        assert_eq!(computer.check(Some("speakers")), "open speakers");
    }

    #[test]
    fn a_stream_that_fails_is_replaced_although_it_takes_samples() {
        let mut computer = Computer::default();
        computer.check(Some("speakers"));
        computer.stream().note_failure();
        computer.stream().note_samples();
        assert_eq!(computer.check(Some("headphones")), "open headphones");
        computer.stream().note_samples();
        assert_eq!(computer.check(Some("headphones")), "");
    }

    #[test]
    fn with_no_device_it_warns_once_and_waits_for_one() {
        let mut computer = Computer::default();
        let devices = [None, None, Some("headset"), None, Some("headset")];
        let warning = "there will be no sound while this lasts: no device";
        let expected = [warning, "", "open headset", "", "open headset"];
        assert_eq!(devices.map(|device| computer.check(device)), expected);
    }
}
