//! The console, driven as a shell drives it.

mod input;
#[cfg(feature = "online")]
mod online;
mod saving;
mod slots;
mod sound;
mod window;

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::clock::TICK;
use super::store::Storage;
use super::*;
use crate::{Button, Game, Playback, Save, Sound, Tick, Wave};

const BEST: Save<i32> = Save::new("best", 1);

/// Walks along a line, saves its best, and hums.
#[derive(Clone, Hash)]
struct Walk {
    x: i32,
    best: i32,
}

impl Game for Walk {
    fn update(&mut self, tick: &mut Tick) -> crate::Result {
        self.x += i32::from(tick.held(Button::Right));
        if self.x > self.best {
            self.best = self.x;
            tick.save(BEST, &self.best);
        }
        tick.music(&Sound::tone(Wave::Square, 440, 1000));
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}

    fn bot(&self) -> Option<crate::Input> {
        Some(Button::Right.into())
    }

    fn status(&self) -> crate::Status {
        crate::Status::default().score(self.x as u32).lives(self.best as u32)
    }
}

fn app() -> App {
    App::new("walk", |start| Ok(Walk { x: 0, best: start.load(BEST).unwrap_or(0) })).size(8, 8)
}

#[derive(Clone, Default)]
struct Files {
    files: Arc<Mutex<BTreeMap<String, Vec<u8>>>>,
    read_only: Arc<AtomicBool>,
    unreadable: Arc<AtomicBool>,
}

impl Files {
    fn holding(bytes: &[u8]) -> Self {
        let files = Self::default();
        files.write("saved.json", bytes).unwrap();
        files
    }

    fn contain(&self, bytes: &[u8]) -> bool {
        self.files.lock().unwrap().values().any(|file| file == bytes)
    }
}

impl Storage for Files {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        if self.unreadable.load(SeqCst) {
            return Err(io::ErrorKind::ResourceBusy.into());
        }
        Ok(self.files.lock().unwrap().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.read_only.load(SeqCst) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        self.files.lock().unwrap().insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        if self.read_only.load(SeqCst) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        self.files.lock().unwrap().remove(name);
        Ok(())
    }

    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.files.lock().unwrap().keys().cloned().collect())
    }

    fn place(&self, name: &str) -> String {
        name.to_owned()
    }
}

struct Rig {
    console: Console,
    time: f64,
}

impl Rig {
    fn new(app: &App, files: &Files) -> Self {
        let store = Store::open(files.clone());
        let console = Console::live(app, Start::default(), Autopilot::default(), store).unwrap();
        Self { console, time: 0.0 }
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.time += TICK;
            assert!(self.console.frame(self.time, &|| 0.0).unwrap());
        }
    }

    fn hold(&mut self, key: Key, frames: u32) {
        self.console.key(key, true);
        self.wait(frames);
        self.console.key(key, false);
    }

    /// The tick, and how far the walker has come.
    fn place(&self) -> (u32, u32) {
        let report = self.console.session.report();
        (report.tick, report.status.score)
    }

    fn is_heard(&self) -> bool {
        let mut samples = [[0.0; 2]; 512];
        self.console.speaker.mixer().render(&mut samples);
        samples.iter().any(|&sample| sample != [0.0; 2])
    }
}

#[test]
fn f2_freezes_and_f3_steps() {
    let mut rig = Rig::new(&app(), &Files::default());
    rig.wait(10);
    rig.hold(Key::F2, 10);
    assert!(rig.console.is_idle());
    rig.hold(Key::F3, 10);
    assert_eq!(rig.place(), (11, 0));
    rig.hold(Key::F2, 10);
    assert_eq!(rig.place(), (21, 0));
}

#[test]
fn rewind_reaches_any_tick_and_the_replay_holds_the_new_course() {
    let mut rig = Rig::new(&app(), &Files::default());
    rig.hold(Key::ArrowRight, 5000);
    rig.hold(Key::F4, 2400);
    assert_eq!(rig.place(), (200, 200));
    rig.wait(7);
    assert_eq!(rig.place(), (207, 200));

    let replay = rig.console.session.record().unwrap().clone();
    assert_eq!(
        Playback::new(&app(), replay).unwrap().finish().unwrap(),
        rig.console.session.report()
    );
    rig.hold(Key::F4, 200);
    assert_eq!(rig.place(), (0, 0));
}

#[test]
fn a_release_can_do_without_debug_keys() {
    let mut rig = Rig::new(&app().without_debug_keys(), &Files::default());
    [Key::F2, Key::F3, Key::F4].into_iter().for_each(|key| rig.hold(key, 10));
    assert_eq!(rig.place(), (30, 0));
}

#[test]
fn losing_the_focus_pauses_silences_and_releases() {
    let mut rig = Rig::new(&app(), &Files::default());
    rig.console.key(Key::ArrowRight, true);
    rig.wait(10);
    assert!(rig.is_heard());
    rig.console.focus(false);
    rig.wait(100);
    assert!(rig.console.is_idle() && !rig.is_heard());
    rig.console.focus(true);
    rig.wait(10);
    assert_eq!(rig.place(), (20, 10));
}

#[test]
fn the_screen_tells_of_a_replay_that_is_not_checked() {
    let replay = Rig::new(&app(), &Files::default()).console.session.record().unwrap().clone();
    let tells = |app: App| {
        let playback = Playback::new(&app, replay.clone()).unwrap();
        Console::new(playback.session, Store::default()).overlay.has_notice()
    };
    assert_eq!([app(), app().rules_version(2)].map(tells), [false, true]);
}

#[test]
fn a_reload_works_while_paused_and_neither_rewind_nor_the_replay_crosses_it() {
    let mut saves = vec![Some(Ok(100)), None, Some(Err("half a file"))];
    let reload = move |walk: &mut Walk| Some(saves.pop()??.map(|x| walk.x = x).map_err(Into::into));
    let mut rig = Rig::new(&app().hot_reload(reload), &Files::default());
    rig.hold(Key::ArrowRight, 40);
    rig.console.focus(false);
    assert_eq!([rig.console.reload(), rig.console.reload()], [true, false]);
    assert_eq!(
        (rig.console.overlay.alert.as_deref(), rig.place()),
        (Some("half a file"), (40, 40))
    );
    assert!(rig.console.reload() && rig.console.overlay.alert.is_none());

    rig.console.focus(true);
    rig.hold(Key::ArrowRight, 50);
    rig.hold(Key::F4, 100);
    assert_eq!(rig.place(), (40, 100));
    let replay = rig.console.session.record().unwrap().clone();
    assert_eq!(Playback::new(&app(), replay).unwrap().finish().unwrap().status.score, 40);
}

#[test]
fn each_watched_map_is_entered_when_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, columns: u32| {
        let sizes = r#""tileshigh": 1, "tilewidth": 1, "tileheight": 1"#;
        let json = format!(r#"{{"tileswide": {columns}, {sizes}, "layers": []}}"#);
        std::fs::write(folder.path().join(name), json).unwrap();
        folder.path().join(name)
    };
    let enter = |walk: &mut Walk, map: &crate::Map| {
        walk.x += map.bounds().w.floor();
        Ok(())
    };
    let [a, b] = [save("a.json", 1), save("b.json", 1)];
    let app = app().watch_map(a, enter).watch_map(b, enter);
    let mut rig = Rig::new(&app, &Files::default());
    let mut reloads = || (0..8).filter(|_| rig.console.reload()).count();
    assert_eq!(reloads(), 0);
    save("a.json", 20);
    save("b.json", 300);
    assert_eq!(reloads(), 2);
    assert_eq!(rig.place(), (0, 320));
}

#[test]
fn the_debug_view_has_the_camera_that_draw_set_before_it_drew_the_score() {
    use crate::{Camera, Color, DebugView, Rect, Vec2};

    #[derive(Clone, Hash)]
    struct Far;

    impl Game for Far {
        fn update(&mut self, _: &mut Tick) -> crate::Result {
            Ok(())
        }

        fn draw(&self, screen: &mut Canvas) {
            screen.set_camera(&Camera::new(Rect::px(500, 500, 0, 0)));
            screen.reset_camera();
        }

        fn debug(&self, view: &mut DebugView) {
            view.screen().point(Vec2::px(500, 500), Color::WHITE);
        }
    }

    let mut rig = Rig::new(&App::new("far", |_| Ok(Far)), &Files::default());
    rig.hold(Key::F1, 2);
    assert_eq!(rig.console.screen().get(160, 90), Some(Color::WHITE));
}
