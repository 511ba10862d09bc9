//! The side file.

use jostle_assets::*;
use jostle_collide::{Fx, Rect, Vec2};

use crate::support::*;

#[test]
fn a_side_file_that_lists_what_blocks_overrules_every_name() {
    let files = pyxel(
        &[("collision", "1..."), ("rocks", ".10."), ("water", "...1")],
        "layers.rocks.role = 'obstacle'",
    );
    assert_eq!((plan(&files).as_str(), read(&files).report().rule), (".#..", BlockRule::SideFile));
    assert_says(&read(&files).warnings()[0], &["\"collision\"", "no role"]);
}

#[test]
fn a_side_file_that_lists_nothing_that_blocks_leaves_that_to_the_names() {
    let layers = [("walls", "12."), ("wall paint", "..1")];
    assert_eq!(plan(&pyxel(&layers, "start = [0, 0]")), "###");
    assert_eq!(
        plan(&pyxel(&layers, "layers.'wall paint'.role = 'decoration'\ntiles.2.blocks = []")),
        "#.."
    );
}

#[test]
fn a_listed_tile_blocks_as_listed_on_whatever_layer() {
    let rules = "layers.b.role = 'obstacle'\n[tiles]\n1-3 = {}\n2.blocks = ['walk']\n3.blocks = []\n4.blocks = ['fly']";
    assert_eq!(plan(&pyxel(&[("a", "1245...."), ("b", "....2350")], rules)), "#~?.~.#.");
}

#[test]
fn a_hitbox_flips_and_turns_with_its_cell() {
    let files = pyxel(&[("a", ".1.")], "tiles.1.hitbox = [1, 0, 2, 3]");
    let stop = |files: &Folder, y| {
        walk(&Level::new(&read(files)), Rect::px(0, y, 1, 1), [99, 0]).x.floor() + 1
    };
    assert_eq!([stop(&files, 2), stop(&files, 3)], [9, 24]);
    let mirrored = edited(files, "false", "true");
    assert_eq!([stop(&mirrored, 2), stop(&mirrored, 3)], [13, 24]);
    let turned = edited(mirrored, "\"rot\": 0", "\"rot\": 1");
    assert_eq!([stop(&turned, 4), stop(&turned, 5), stop(&turned, 7)], [24, 13, 24]);
}

#[test]
fn roles_say_where_a_layer_is_drawn() {
    let rules = "[layers]\na.role = 'overlay'\ntop.role = 'background'\ncollision.role = 'hidden'";
    let files =
        pyxel(&[("a", "1."), ("top", "2."), ("Tree Top", "3."), ("collision", ".4")], rules);
    let map = read(&files);
    assert_eq!(
        map.layers().iter().map(Layer::is_overlay).collect::<Vec<_>>(),
        [true, false, true, false]
    );
    assert_eq!((pixel(&map, 8, 0).a, plan(&files).as_str()), (0, ".#"));
}

#[test]
fn objects_come_with_their_properties() {
    let rules = "[[objects]]\nclass = 'Door'\nname = 'west'\nat = [8, 0.5]\nsize = [4, 4]\n\
                 properties = { locked = true, to = 'cellar', speed = 1.5, keys = 3 }";
    let map = read(&pyxel(&[("a", "11")], rules));
    let door = map.objects_called("door").next().unwrap();
    assert_eq!((door.name(), door.bounds()), ("west", Rect::new(8, Fx::HALF, 4, 4)));
    let values = door.properties();
    assert_eq!((values.flag("locked"), values.text("to")), (Some(true), Some("cellar")));
    assert_eq!((values.number("speed"), values.int("keys")), (Some(Fx::ratio(3, 2)), Some(3)));
}

#[test]
fn the_start_is_the_side_files_then_an_objects_then_the_free_place_nearest_the_middle() {
    let start = |rules: &str| {
        let level: Level = Level::new(&read(&pyxel(&[("walls", ".1111.1")], rules)));
        level.start_place(Vec2::px(8, 8), Movement::Walk).map(|place| place.position())
    };
    let objects = "[[objects]]\nclass = 'enemy_spawn'\nat = [44, 4]\n[[objects]]\nname = 'Spawn Point'\nat = [4, 4]";
    assert_eq!(start(&format!("start = [40, 0]\n{objects}")), Some(Vec2::px(40, 0)));
    assert_eq!(start(objects), Some(Vec2::px(0, 0)));
    assert_eq!(start(""), Some(Vec2::px(40, 0)));
    assert_eq!(start("start = [9, 0]"), Some(Vec2::px(0, 0)));
    let full: Level = Level::new(&read(&pyxel(&[("walls", "11")], "")));
    assert_eq!(full.start_place(Vec2::px(4, 4), Movement::Fly), None);
}

#[test]
fn an_unknown_key_layer_tile_or_value_is_an_error_that_names_it() {
    for (rules, parts) in [
        ("\ncolour = 1", [":2:1", "\"colour\""]),
        ("[layers.rock]", ["\"rock\"", "it has \"rocks\""]),
        ("[layers.rocks]\nroll = 'hidden'", [":2:1", "\"roll\""]),
        ("[layers.rocks]\nrole = 'wall'", [":2:8", "wall"]),
        ("[tiles.8]", ["no tile \"8\"", "0 to 7"]),
        ("[tiles.1]\nframes = [1, 99]", [":2:14", "no tile \"99\""]),
        ("[tiles.1]\nblocks = ['run']", [":2:11", "run"]),
        ("[tiles.1]\nhitbox = [0, 0, 0, 4]", [":2:10", "above 0"]),
        ("[tiles.1]\nframe_ms = 0", [":2:12", "frame_ms"]),
        ("[[objects]]\nclass = 'a'", [":1:1", "at = [x, y]"]),
        ("start = [1e9, 0]", [":1:10", "1,000,000"]),
        ("start = [1,", [":1:", "not valid TOML"]),
    ] {
        assert_refused(&pyxel(&[("rocks", "1")], rules), &["m.jostle.toml", parts[0], parts[1]]);
    }
}
