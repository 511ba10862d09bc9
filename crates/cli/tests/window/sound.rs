//! Sound, as a PulseAudio server with made-up devices records it.

use std::f32::consts::TAU;
use std::io::Read;
use std::process::Stdio;

use crate::desktop::{Desktop, Process, eventually};

/// Starts a server with these devices. The first is the default.
pub(crate) fn server(desktop: &Desktop, devices: &[&str]) -> Process {
    let mut server = desktop.command("pulseaudio", "-n --exit-idle-time=-1 --use-pid-file=no");
    server.arg("--log-level=0");
    server.args(devices.iter().map(|name| format!("--load=module-null-sink sink_name={name}")));
    server.arg(format!(
        "--load=module-native-protocol-unix auth-anonymous=1 socket={}",
        desktop.path("sound").display()
    ));
    let server = Process::start(&mut server);
    eventually("the sound server", || pactl(desktop, "info").then_some(()));
    server
}

fn pactl(desktop: &Desktop, args: &str) -> bool {
    desktop.command("pactl", args).output().expect("these tests need pactl").status.success()
}

/// Listens to a device until the loudest sample of a quarter of a second is as wanted.
pub(crate) fn listen(desktop: &Desktop, device: &str, wanted: fn(u16) -> bool) {
    let mut parec = desktop.command("parec", "--format=s16le --channels=1 --rate=8000");
    parec.arg("--latency-msec=20").arg(format!("--device={device}.monitor"));
    let mut recorder = Process::start(parec.stdout(Stdio::piped()));
    let mut recording = recorder.0.stdout.take().unwrap();
    eventually(&format!("the right sound on the {device}"), || {
        let mut bytes = [0; 4000];
        recording.read_exact(&mut bytes).unwrap();
        let samples = bytes.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample));
        samples.map(i16::unsigned_abs).max().filter(|&peak| wanted(peak))
    });
}

/// A recording of the speakers in stereo, which goes on for as long as it is kept.
struct Tape(Process);

impl Tape {
    const RATE: usize = 48_000;

    /// Returns once samples arrive, so that nothing later is missed.
    fn start(desktop: &Desktop) -> Self {
        let mut parec = desktop.command("parec", "--format=float32le --channels=2 --rate=48000");
        parec.args(["--latency-msec=20", "--device=speakers.monitor"]);
        let mut tape = Self(Process::start(parec.stdout(Stdio::piped())));
        tape.take(1);
        tape
    }

    /// The next samples of the left side, and of the right.
    fn take(&mut self, frames: usize) -> [Vec<f32>; 2] {
        let mut bytes = vec![0; frames * 8];
        self.0.0.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
        let samples = bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample));
        [0, 1].map(|side| samples.clone().skip(side).step_by(2).collect())
    }

    /// The next quarter of a second that is not silent.
    fn next_sound(&mut self) -> [Vec<f32>; 2] {
        eventually("a sound", || {
            Some(self.take(Self::RATE / 4)).filter(|sides| peak(&sides.concat()) > 0.0)
        })
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The amplitude of one frequency, and how far the samples stray from that sine wave at most.
fn fit_sine(samples: &[f32], hertz: usize) -> (f32, f32) {
    let turn = |at: usize| (at * hertz % Tape::RATE) as f32 / Tape::RATE as f32 * TAU;
    let part = |wave: fn(f32) -> f32| {
        let sum: f32 = samples.iter().enumerate().map(|(at, it)| it * wave(turn(at))).sum();
        2.0 * sum / samples.len() as f32
    };
    let (sin, cos) = (part(f32::sin), part(f32::cos));
    let stray = |(at, sample): (usize, &f32)| sample - sin * turn(at).sin() - cos * turn(at).cos();
    (sin.hypot(cos), peak(&samples.iter().enumerate().map(stray).collect::<Vec<_>>()))
}

pub(crate) fn loud(peak: u16) -> bool {
    peak > 1000
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn sound_reaches_the_device() {
    let desktop = Desktop::new();
    let _server = server(&desktop, &["speakers"]);
    let window = desktop.open(&mut desktop.jostle("play wander --level 1"));
    listen(&desktop, "speakers", loud);
    desktop.xdotool("key m");
    listen(&desktop, "speakers", |peak| peak == 0);
    assert!(!window.close().contains("no sound"));
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_panned_effect_is_on_its_side_alone() {
    let desktop = Desktop::new();
    let _server = server(&desktop, &["speakers"]);
    let window = desktop.open(&mut desktop.options(""));
    for (key, side) in [("Right", 1), ("Left", 0)] {
        let mut tape = Tape::start(&desktop);
        desktop.xdotool(&format!("key {key}"));
        let heard = [tape.next_sound(), tape.take(Tape::RATE / 2)];
        let peaks = [0, 1].map(|side| peak(&heard[0][side]).max(peak(&heard[1][side])));
        assert!(peaks[side] > 0.2 && peaks[1 - side] == 0.0, "{key}: {peaks:?}");
    }
    window.close_with("v");
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn ogg_music_loops_in_stereo_with_no_gap_and_without_its_intro() {
    let desktop = Desktop::new();
    let _server = server(&desktop, &["speakers"]);
    let window = desktop.open(&mut desktop.options(""));
    let mut tape = Tape::start(&desktop);
    desktop.xdotool("key Up");
    tape.next_sound();
    // The loop takes 0.3 s, so each try holds two of its joins. A fault in the loop spoils every
    // try, and a busy computer that starves the sound server only some.
    eventually("two turns of the loop that are one sine wave on each side", || {
        let [left, right] = tape.take(Tape::RATE * 7 / 10);
        let fits = [fit_sine(&left, 440), fit_sine(&right, 660)];
        println!("{fits:?}");
        fits.iter().all(|(level, stray)| (level - 0.4).abs() < 0.01 && *stray < 0.02).then_some(())
    });
    window.close_with("v");
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn sound_follows_the_default_device_and_outlives_an_unplugged_one() {
    let desktop = Desktop::new();
    let _server = server(&desktop, &["speakers", "headphones"]);
    let window = desktop.open(&mut desktop.jostle("play wander"));
    listen(&desktop, "speakers", loud);
    assert!(pactl(&desktop, "set-default-sink headphones"));
    listen(&desktop, "headphones", loud);
    // Modules are numbered from 0, in the order in which they were loaded.
    assert!(pactl(&desktop, "unload-module 1"));
    listen(&desktop, "speakers", loud);
    window.close();
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn sound_comes_back_whenever_a_server_does() {
    let desktop = Desktop::new();
    let window = desktop.open(&mut desktop.jostle("play wander"));
    let warnings = || std::fs::read_to_string(desktop.path("stderr")).unwrap();
    eventually("the warning", || warnings().contains("no sound").then_some(()));
    for device in ["speakers", "headphones"] {
        let _server = server(&desktop, &[device]);
        listen(&desktop, device, loud);
    }
    assert_eq!(window.close().matches("no sound").count(), 1);
}
