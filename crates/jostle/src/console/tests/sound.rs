//! The one sound switch, and sounds under rewind.

use super::*;

/// Hums, works the switch with `a`, and counts the ticks in which it saw the sound off.
#[derive(Clone, Default, Hash)]
struct Options {
    shows_off: bool,
    silent_ticks: u32,
}

impl Game for Options {
    fn update(&mut self, tick: &mut Tick) -> crate::Result {
        if tick.pressed(Button::A) {
            tick.set_muted(!tick.is_muted());
        }
        self.shows_off = tick.is_muted();
        self.silent_ticks += u32::from(self.shows_off);
        tick.music(&Sound::tone(Wave::Square, 440, 1000));
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> crate::Status {
        crate::Status::default().score(self.silent_ticks).lives(self.shows_off.into())
    }
}

fn options() -> App {
    App::new("options", |_| Ok(Options::default())).size(8, 8)
}

/// Presses a key, and says whether the sound is then off. The speaker, the shell and the game agree.
fn is_off_after(rig: &mut Rig, key: Key) -> bool {
    rig.hold(key, 2);
    rig.wait(2);
    let is_off = !rig.is_heard();
    let shows_off = rig.console.session.report().status.lives == 1;
    assert_eq!([rig.console.is_muted(), shows_off], [is_off; 2]);
    is_off
}

#[test]
fn the_key_and_the_game_work_one_switch_which_the_next_run_remembers() {
    for (key, other) in [(Key::KeyM, Key::KeyZ), (Key::KeyZ, Key::KeyM)] {
        let files = Files::default();
        let mut first = Rig::new(&options(), &files);
        assert!(is_off_after(&mut first, key));
        first.console.close();
        let mut second = Rig::new(&options(), &files);
        assert!(is_off_after(&mut second, Key::ArrowUp));
        assert!(!is_off_after(&mut second, other));
        second.console.close();
        assert!(!is_off_after(&mut Rig::new(&options(), &files), Key::ArrowUp));
    }
}

#[test]
fn on_a_new_device_the_music_goes_on_and_the_switch_holds() {
    let mut rig = Rig::new(&options(), &Files::default());
    assert!(is_off_after(&mut rig, Key::KeyM));
    rig.console.speaker.mixer().set_rate(44_100);
    rig.console.speaker.mixer().play(Sound::tone(Wave::Square, 220, 10));
    assert!(!rig.is_heard());
    assert!(!is_off_after(&mut rig, Key::KeyM));
    rig.console.speaker.mixer().set_rate(48_000);
    assert!(!is_off_after(&mut rig, Key::ArrowUp));
}

#[test]
fn a_volume_of_nothing_is_the_switch_turned_off() {
    let mut rig = Rig::new(&options(), &Files::default());
    assert_eq!((0..12).position(|_| is_off_after(&mut rig, Key::Minus)), Some(9));
    assert!(is_off_after(&mut rig, Key::Minus));
    assert!(!is_off_after(&mut rig, Key::KeyM));
    assert!(is_off_after(&mut rig, Key::KeyM));
    assert!(!is_off_after(&mut rig, Key::Equal));
}

#[test]
fn a_replay_holds_the_switch_and_does_not_silence_the_one_who_watches() {
    let mut rig = Rig::new(&options(), &Files::default());
    let keys = [Key::KeyM, Key::KeyZ, Key::KeyM, Key::F4, Key::KeyM, Key::KeyZ];
    assert_eq!(keys.map(|key| is_off_after(&mut rig, key)), [true, false, true, true, false, true]);
    let bytes = rig.console.session.record().unwrap().to_bytes();
    let playback = Playback::new(&options(), crate::Replay::from_bytes(&bytes).unwrap()).unwrap();
    let console = Console::new(playback.session, Store::default());
    let mut viewer = Rig { console, time: 0.0 };
    viewer.wait(rig.place().0);
    assert_eq!(viewer.console.session.report(), rig.console.session.report());
    assert!(viewer.is_heard());
}

#[test]
fn the_next_game_in_a_window_takes_the_players_choice_or_else_its_own() {
    let files = Files::default();
    let mut menu = Rig::new(&options(), &Files::default());
    assert!(is_off_after(&mut menu, Key::KeyM));
    menu.console.hand_over(Rig::new(&options(), &files).console);
    assert!(is_off_after(&mut menu, Key::ArrowUp));
    menu.console.close();

    let mut menu = Rig::new(&options(), &Files::default());
    menu.console.hand_over(Rig::new(&options(), &files).console);
    assert!(is_off_after(&mut menu, Key::ArrowUp));
}

/// Lights a fire with `a`, which first hisses once and then crackles until `b`.
#[derive(Clone, Default, Hash)]
struct Fire(bool);

impl Game for Fire {
    fn update(&mut self, tick: &mut Tick) -> crate::Result {
        self.0 = (self.0 || tick.pressed(Button::A)) && !tick.pressed(Button::B);
        if tick.pressed(Button::A) {
            tick.play(&Sound::tone(Wave::Noise, 900, 60_000).pan(-100));
        }
        if self.0 {
            tick.keep_playing(&Sound::tone(Wave::Noise, 200, 100).pan(100));
        }
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn after_a_rewind_the_loops_are_those_of_that_tick_and_undone_effects_are_gone() {
    let app = App::new("fire", |_| Ok(Fire::default())).size(8, 8);
    let mut rig = Rig::new(&app, &Files::default());
    let mut sides_after = |key, frames| {
        rig.hold(key, frames);
        rig.wait(10);
        let mut frames = [[0.0; 2]; 1000];
        rig.console.speaker.mixer().render(&mut frames);
        [0, 1].map(|side| frames[500..].iter().any(|frame| frame[side] != 0.0))
    };
    assert_eq!(sides_after(Key::ArrowUp, 10), [false, false]);
    assert_eq!(sides_after(Key::KeyZ, 10), [true, true]);
    assert_eq!(sides_after(Key::KeyX, 1), [true, false]);
    assert_eq!(sides_after(Key::F4, 10), [false, true]);
    assert_eq!(sides_after(Key::F4, 15), [false, false]);
}
