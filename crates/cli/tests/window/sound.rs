//! Sound, as a PulseAudio server with made-up devices records it.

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
