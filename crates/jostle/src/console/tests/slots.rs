//! Slots in their files, in a replay, and under rewind.

use super::*;
use crate::{Replay, SaveError};

const PLACE: Save<i32> = Save::new("place", 1);
const FILE: &str = "slot-2-place.json";

/// Walks along a line. Z saves slot 2, X loads it, and C deletes it.
#[derive(Clone, Default, Hash)]
struct Hike {
    x: i32,
    slots: Vec<u32>,
    error: Option<SaveError>,
}

impl Game for Hike {
    fn update(&mut self, tick: &mut Tick) -> crate::Result {
        self.x += i32::from(tick.held(Button::Right));
        if tick.pressed(Button::A) {
            tick.save(PLACE.slot(2), &self.x);
        } else if tick.pressed(Button::B) {
            let loaded = tick.try_load(PLACE.slot(2));
            self.error = loaded.clone().err();
            self.x = loaded.ok().flatten().unwrap_or(self.x);
        } else if tick.pressed(Button::X) {
            tick.delete(PLACE.slot(2));
        }
        self.slots = tick.slots(PLACE);
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn hike() -> App {
    App::new("hike", |_| Ok(Hike::default())).size(8, 8)
}

impl Rig {
    /// Presses each key for one tick, and then waits for the files to be written.
    fn tap(&mut self, keys: &[Key]) -> &Hike {
        for &key in keys {
            self.hold(key, 1);
            self.wait(1);
        }
        self.wait(30);
        (&*self.console.session.now.game as &dyn std::any::Any).downcast_ref().unwrap()
    }

    fn assert_that_the_replay_plays(&self) {
        let replay =
            Replay::from_bytes(&self.console.session.record().unwrap().to_bytes()).unwrap();
        let end = Playback::new(&hike(), replay).unwrap().finish().unwrap();
        assert_eq!(end, self.console.session.report());
    }
}

impl Files {
    fn with(name: &str, bytes: &[u8]) -> Self {
        let files = Self::default();
        files.write(name, bytes).unwrap();
        files
    }

    fn text(&self, name: &str) -> Option<String> {
        self.read(name).unwrap().map(|bytes| String::from_utf8(bytes).unwrap())
    }
}

fn holding(x: i32) -> String {
    format!(r#"{{"jostle_save":1,"values":{{"place@1":{x}}}}}"#)
}

#[test]
fn a_slot_is_a_file_that_the_next_run_loads_and_deletes_and_its_replay_plays() {
    let files = Files::default();
    Rig::new(&hike(), &files).tap(&[Key::ArrowRight, Key::KeyZ]);
    assert_eq!((files.list().unwrap(), files.text(FILE)), (vec![FILE.into()], Some(holding(1))));

    let mut rig = Rig::new(&hike(), &files);
    assert_eq!(rig.tap(&[Key::KeyX]).x, 1);
    assert_eq!(rig.tap(&[Key::ArrowRight, Key::KeyZ, Key::ArrowRight, Key::KeyX]).x, 2);
    assert!(rig.tap(&[Key::KeyC]).slots.is_empty() && files.list().unwrap().is_empty());
    rig.assert_that_the_replay_plays();
    assert!(rig.console.take_warnings().is_empty());
}

#[test]
fn a_slots_file_can_be_copied_to_another_number() {
    let files = Files::with("slot-11-place.json", holding(5).as_bytes());
    assert_eq!(Rig::new(&hike(), &files).tap(&[Key::KeyZ]).slots, [2, 11]);
    assert_eq!(Store::open(files).values.get(PLACE.slot(11)), Some(5));
}

#[test]
fn of_a_save_and_a_delete_between_two_writes_the_later_counts() {
    let older = br#"{"jostle_save":1,"values":{"place@0":9}}"#;
    for (keys, left) in [([Key::KeyZ, Key::KeyC], None), ([Key::KeyC, Key::KeyZ], Some(holding(0)))]
    {
        let files = Files::with(FILE, older);
        Rig::new(&hike(), &files).tap(&keys);
        assert_eq!(files.text(FILE), left);
    }
}

#[test]
fn a_damaged_slot_is_listed_names_itself_in_every_run_and_is_kept_when_it_is_replaced() {
    for (bytes, cause) in [
        (
            &b"{\"jostle_save\":1,"[..],
            "slot-2-place.json is damaged: EOF while parsing a value at line 1 column 17",
        ),
        (b"", "slot-2-place.json is damaged: EOF while parsing a value at line 1 column 0"),
        (
            br#"{"jostle_save":2,"values":{}}"#,
            "slot-2-place.json is from a newer release: update the game",
        ),
        (
            br#"{"jostle_save":1,"values":{"plaice@1":4}}"#,
            "slot-2-place.json is damaged: `plaice@1` does not belong in it",
        ),
        (br#"{"jostle_save":1,"values":{"place@1":"four"}}"#, "expected i32, and found text"),
    ] {
        for (key, slots) in [(Key::KeyZ, &[2][..]), (Key::KeyC, &[])] {
            let files = Files::with(FILE, bytes);
            let [_, mut rig] = [(); 2].map(|()| {
                let mut rig = Rig::new(&hike(), &files);
                let Hike { error, slots, .. } = rig.tap(&[Key::KeyX]).clone();
                let expected = format!("slot 2 of `place` cannot be loaded: {cause}");
                assert_eq!((error.unwrap().to_string(), slots), (expected, vec![2]));
                assert_eq!(files.list().unwrap(), [FILE]);
                rig
            });
            let hike = rig.tap(&[key, Key::KeyX]);
            assert_eq!((&hike.error, &hike.slots[..]), (&None, slots));
            assert!(files.contain(bytes));
            assert!(rig.console.take_warnings().concat().contains("as slot-2-place.damaged-"));
            rig.assert_that_the_replay_plays();
        }
    }
}

#[test]
fn a_damaged_main_file_is_an_error_until_the_value_is_saved_and_spares_the_slots() {
    let files = Files::with(FILE, holding(5).as_bytes());
    files.write("saved.json", b"[").unwrap();
    for _ in 0..2 {
        let mut rig = Rig::new(&hike(), &files);
        assert_eq!(rig.tap(&[Key::KeyX]).x, 5);
        let start = rig.console.session.record().unwrap().start().clone();
        let error = start.try_load(BEST).unwrap_err().to_string();
        assert!(error.starts_with("the save `best` cannot be loaded: saved.json is damaged: "));
        assert_eq!(start.saved(BEST, &1).try_load(BEST), Ok(Some(1)));
    }
}

#[test]
fn a_slot_that_another_window_has_filled_meanwhile_is_kept() {
    let files = Files::default();
    let [mut first, mut second] = [(); 2].map(|()| Rig::new(&hike(), &files));
    first.tap(&[Key::ArrowRight, Key::KeyZ]);
    second.tap(&[Key::KeyZ]);
    assert_eq!(files.text(FILE), Some(holding(0)));
    assert!(files.contain(holding(1).as_bytes()));
}

#[test]
fn rewind_takes_back_a_delete_and_never_loses_a_save() {
    let files = Files::with(FILE, holding(5).as_bytes());
    let mut rig = Rig::new(&hike(), &files);
    rig.tap(&[Key::KeyC]);
    assert_eq!(files.text(FILE), None);
    rig.hold(Key::F4, 40);
    assert_eq!((rig.tap(&[Key::KeyX]).x, files.text(FILE)), (5, Some(holding(5))));

    rig.tap(&[Key::ArrowRight, Key::KeyZ]);
    rig.hold(Key::F4, 25);
    assert_eq!((rig.tap(&[Key::KeyX]).x, files.text(FILE)), (5, Some(holding(6))));
    rig.assert_that_the_replay_plays();
}

#[test]
fn the_player_is_told_when_a_slot_cannot_be_written_and_it_is_tried_again() {
    let files = Files::default();
    let mut rig = Rig::new(&hike(), &files);
    files.read_only.store(true, SeqCst);
    rig.tap(&[Key::KeyZ]);
    assert!(rig.console.take_warnings().len() == 1 && rig.console.overlay.has_notice());
    files.read_only.store(false, SeqCst);
    rig.tap(&[]);
    assert_eq!(files.text(FILE), Some(holding(0)));
}

#[test]
fn a_value_that_fails_to_load_at_every_tick_is_set_aside_once() {
    #[derive(Clone, Hash)]
    struct Stubborn(i32);

    impl Game for Stubborn {
        fn update(&mut self, tick: &mut Tick) -> crate::Result {
            self.0 += i32::from(tick.try_load(PLACE).is_err());
            tick.save(BEST, &self.0);
            Ok(())
        }

        fn draw(&self, _: &mut Canvas) {}
    }

    let files = Files::holding(br#"{"jostle_save":1,"values":{"place@1":"four"}}"#);
    let mut rig = Rig::new(&App::new("stubborn", |_| Ok(Stubborn(0))), &files);
    rig.wait(120);
    assert!(files.contain(br#"{"jostle_save":1,"values":{"best@1":120,"place@1":"four"}}"#));
    assert_eq!((files.list().unwrap().len(), rig.console.take_warnings().len()), (2, 1));
}
