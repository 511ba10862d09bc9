//! Reading a map again when it is saved.

use std::fs;

use jostle_assets::*;
use jostle_draw::Color;

use crate::support::*;

#[test]
fn saving_any_of_a_maps_files_reads_it_again_and_an_error_does_not_end_the_watch() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    save("m.json", pyxel_json(&[("walls", "1.")]).as_bytes());
    save("m.png", &tileset());
    let mut watcher = MapWatcher::new(folder.path().join("m.json"), MapOptions::new());
    watcher.read().unwrap();
    assert!(watcher.poll().is_none());

    let mut after_saving = |name, bytes: &[u8]| {
        save(name, bytes);
        assert!(watcher.poll().is_none(), "{name} may still be growing");
        let result = watcher.poll().expect("it has held still");
        assert!(watcher.poll().is_none(), "one save is read once");
        result
    };
    let plan = |map: Result<Map, _>| plan_of(&Level::new(&map.unwrap()));
    assert_says(after_saving("m.json", b"{\"tileswide\"").unwrap_err(), &["m.json:1:", "cut off"]);
    assert_eq!(plan(after_saving("m.json", pyxel_json(&[("walls", ".11")]).as_bytes())), ".##");
    assert_eq!(plan(after_saving("m.jostle.toml", b"tiles.1.blocks = ['walk']")), ".~~");
    let white = after_saving("m.png", &plain_png(32, 16, Color::WHITE)).unwrap();
    assert_eq!(pixel(&white, 8, 0), Color::WHITE);
}
