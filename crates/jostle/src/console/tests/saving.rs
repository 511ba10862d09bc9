//! Saved data, with storage that fails and with other windows.

use super::*;

#[test]
fn a_saved_value_reaches_the_next_run_and_its_replay() {
    let files = Files::default();
    let mut rig = Rig::new(&app(), &files);
    rig.hold(Key::ArrowRight, 7);
    rig.console.close();

    let session = Rig::new(&app(), &files).console.session;
    let replay = crate::Replay::from_bytes(&session.record().unwrap().to_bytes()).unwrap();
    assert_eq!(Playback::new(&app(), replay).unwrap().finish().unwrap().status.lives, 7);
}

#[test]
fn data_that_the_release_saved_is_read_and_none_of_it_is_lost() {
    let files = Files::holding(include_bytes!("../../../tests/data/saved-by-wander.json"));
    let mut rig = Rig::new(&app(), &files);
    assert_eq!(rig.console.session.report().status.lives, 1325);
    rig.hold(Key::ArrowRight, 1326);
    rig.console.close();
    assert!(files.contain(br#"{"jostle_save":1,"values":{"best@1":1326,"muted@1":true}}"#));
    assert!(rig.console.take_warnings().is_empty());
}

#[test]
fn the_bot_saves_nothing() {
    let (files, bot) = (Files::default(), Autopilot { bot: true, ..Autopilot::default() });
    let console = Console::live(&app(), Start::default(), bot, Store::open(files.clone())).unwrap();
    let mut rig = Rig { console, time: 0.0 };
    rig.wait(60);
    assert_eq!(rig.place(), (60, 60));
    assert!(files.files.lock().unwrap().is_empty());
}

#[test]
fn saved_data_that_cannot_be_read_is_set_aside() {
    for bytes in [
        &br#"{"jostle_save":1,"values":{"best@1":4"#[..],
        br#"{"jostle_save":2,"values":{}}"#,
        br#"{"jostle_save":1,"values":{"best@1":"four"}}"#,
    ] {
        let files = Files::holding(bytes);
        let mut rig = Rig::new(&app(), &files);
        rig.hold(Key::ArrowRight, 60);
        assert!(files.contain(bytes));
        assert!(files.contain(br#"{"jostle_save":1,"values":{"best@1":60}}"#));
        assert!(rig.console.take_warnings().concat().contains("kept as saved.damaged-"));
    }
}

fn best_in(files: &Files) -> Option<i32> {
    Store::open(files.clone()).values.get(BEST)
}

#[test]
fn a_window_writes_only_the_values_that_it_changed() {
    let files = Files::holding(br#"{"jostle_save":1,"values":{"best@1":5}}"#);
    let [mut playing, mut stale] = [(); 2].map(|()| Rig::new(&app(), &files));
    playing.hold(Key::ArrowRight, 60);
    stale.hold(Key::KeyM, 60);
    stale.console.close();
    assert_eq!(best_in(&files), Some(60));
    assert!(Rig::new(&app(), &files).console.is_muted());
}

#[test]
fn a_game_says_how_the_values_of_two_windows_are_merged() {
    for (app, kept) in [(app(), [30, 60, 120]), (app().merge_saved(BEST, i32::max), [90, 90, 120])]
    {
        let files = Files::default();
        let [mut ahead, mut behind] = [(); 2].map(|()| Rig::new(&app, &files));
        ahead.hold(Key::ArrowRight, 90);
        behind.console.key(Key::ArrowRight, true);
        let stored = [30, 30, 60].map(|ticks| {
            behind.wait(ticks);
            best_in(&files).unwrap()
        });
        assert_eq!(stored, kept);
    }
}

#[test]
fn a_merge_rule_also_sees_a_value_that_was_replaced_before_it_could_be_written() {
    for write_fails in [false, true] {
        let files = Files::default();
        let mut store = Store::open(files.clone());
        store.begin(app().merge_saved(BEST, i32::max).merge_rules, Vec::new());
        files.read_only.store(true, SeqCst);
        for score in [900, 0] {
            let mut request = crate::save::Saved::default();
            request.insert(BEST, &score);
            store.save(&request);
            if write_fails {
                store.flush();
            }
        }
        files.read_only.store(false, SeqCst);
        store.close();
        assert_eq!(best_in(&files), Some(900));
    }
}

#[test]
fn what_turns_unreadable_during_a_run_is_set_aside_too() {
    for bytes in [&b"{cut of"[..], br#"{"jostle_save":1,"values":{"best@1":"four"}}"#] {
        let files = Files::default();
        let mut rig = Rig::new(&app().merge_saved(BEST, i32::max), &files);
        files.write("saved.json", bytes).unwrap();
        rig.hold(Key::ArrowRight, 60);
        assert!(files.contain(bytes));
        assert_eq!((best_in(&files), rig.console.take_warnings().len()), (Some(60), 1));
    }
}

#[test]
fn a_failed_write_warns_once_and_is_tried_again_later_and_at_the_end() {
    let files = Files::default();
    let mut rig = Rig::new(&app(), &files);
    files.read_only.store(true, SeqCst);
    rig.hold(Key::ArrowRight, 210);
    files.read_only.store(false, SeqCst);
    assert_eq!(best_in(&files), None);
    rig.wait(30);
    assert_eq!(best_in(&files), Some(210));

    files.read_only.store(true, SeqCst);
    rig.hold(Key::ArrowRight, 60);
    files.read_only.store(false, SeqCst);
    rig.console.close();
    assert_eq!(best_in(&files), Some(270));
    let warning = "nothing will be saved while this lasts: permission denied";
    assert_eq!(rig.console.take_warnings(), [warning]);
}

#[test]
fn a_file_that_the_game_never_got_to_read_is_not_lost_under_its_first_save() {
    let bytes = br#"{"jostle_save":1,"values":{"best@1":900}}"#;
    let files = Files::holding(bytes);
    files.unreadable.store(true, SeqCst);
    let mut rig = Rig::new(&app(), &files);
    files.unreadable.store(false, SeqCst);
    rig.wait(60);
    assert_eq!(best_in(&files), Some(900));
    rig.hold(Key::ArrowRight, 30);
    assert!(files.contain(bytes));
    assert_eq!(best_in(&files), Some(30));
}

#[test]
fn an_id_gives_a_game_its_own_storage() {
    assert_eq!([app(), app().id("7f")].map(|app| app.storage_name()), ["walk", "walk-7f"]);
}
