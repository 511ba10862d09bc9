//! What names and properties mean: for walls, for the start and for overlays.

use jostle_assets::*;
use jostle_collide::{Rect, Vec2};

use crate::support::*;

fn with_side_file(mut files: Folder, side_file: &str) -> Folder {
    files.push(("m.jostle.toml".into(), side_file.into()));
    files
}

/// A layer of objects of 8×8 px in a row, each with these attributes.
fn row(layer: &str, objects: &[&str]) -> String {
    let object = |(at, rest)| format!("<object x='{}' width='8' height='8' {rest}/>", at * 8);
    let objects: String = objects.iter().enumerate().map(object).collect();
    format!("<objectgroup name='{layer}'>{objects}</objectgroup>")
}

fn start(map: &Map) -> [i32; 2] {
    map.report().start.unwrap().floor()
}

#[test]
fn every_object_of_a_marked_layer_blocks() {
    assert_eq!(stops_at(&case("walls-layer-one-named"), [8, 30]), 54);
    let walls = |objects| plan(&tmx("", &row("Walls", objects)));
    assert_eq!(walls(&["name='breakWall1'", "name='bed'", "", "name='player'"]), "###./....");
    assert_eq!(walls(&["name='wall'", "name='wall'", "", "name='zombie'"]), "###./....");
}

#[test]
fn a_layer_of_boundaries_blocks_and_the_side_file_can_say_otherwise() {
    assert_eq!(stops_at(&case("blocking-words"), [8, 30]), 54);
    for layer in ["ObjectsOnCollide", "Boundary", "collidables", "barriers"] {
        assert_eq!(plan(&tmx("", &row(layer, &[""]))), "#.../....", "{layer}");
    }
    for layer in ["camera boundaries", "no collide"] {
        assert_eq!(plan(&tmx("", &row(layer, &[""]))), "..../....", "{layer}");
    }
    let files = tmx("", &(row("bound&quot;aries boundaries", &["", ""]) + &row("walls", &[""])));
    let overrule = read(&files).report().guesses[0].overrule.clone();
    assert_eq!([plan(&files), plan(&with_side_file(files, &overrule))], ["##../....", "#.../...."]);
}

#[test]
fn an_object_with_a_class_of_its_own_does_not_block_by_its_name() {
    assert_eq!(stops_at(&case("trigger-name-blocks"), [8, 19]), 118);
    let objects = ["name='wall' type='event'", "name='wall'", "name='event' type='wall'"];
    assert_eq!(plan(&tmx("", &row("things", &objects))), ".##./....");
}

#[test]
fn a_marked_side_of_a_tile_blocks_and_the_others_do_not() {
    assert_eq!(stops_at(&case("one-sided-tiles"), [8, 19]), 54);
    let sides = [("left", [-6, 0]), ("right", [6, 0]), ("up", [0, -6]), ("down", [0, 6])];
    for (marked, _) in sides {
        let tile =
            format!("<tile id='1'>{}</tile>", property(&format!("ge_collide_{marked}"), "true"));
        let files = tmx(&tile, &tmx_layer("a", "..../.1../....", ""));
        let level = Level::new(&read(&edited(files, "height='2'", "height='3'")));
        for (side, by) in sides {
            let went = walk(&level, Rect::px(11, 11, 2, 2), by) - Vec2::px(11, 11);
            assert_eq!(
                went,
                Vec2::from(by) / if side == marked { 2 } else { 1 },
                "{marked}, {side}"
            );
        }
    }
}

#[test]
fn a_class_has_the_defaults_of_the_nearest_project() {
    assert_eq!(stops_at(&case("tiled-class-defaults"), [8, 19]), 54);
    let project = |solid: bool| {
        format!(
            r#"{{"propertyTypes": [{{"name": "Rock", "type": "class", "useAs": ["tile", "object", "property"],
            "members": [{{"name": "solid", "type": "bool", "value": {solid}}}]}}]}}"#
        )
    };
    let objects = format!(
        "<objectgroup><object type='Rock' x='8' width='8' height='8'/>
        <object type='Rock' x='16' width='8' height='8'>{}</object>
        <object><properties><property name='on' type='class' propertytype='Rock'/></properties></object>
        </objectgroup><layer class='Rock'><data encoding='csv'>2,0,0,3,0,0,0,0</data></layer>",
        property("solid", "false")
    );
    let mut files = tmx("<tile id='1' type='Rock'/>", &objects);
    files.iter_mut().for_each(|(name, _)| *name = format!("game/maps/{name}"));
    files.extend(
        folder!["far.tiled-project" => project(false), "game/a.tiled-project" => project(true)],
    );
    assert_eq!(plan(&files), "##../....");
    let map = read(&files);
    let Some(Property::Table(on)) = map.objects()[2].properties().get("on") else { panic!() };
    assert_eq!(on.flag("solid"), Some(true));

    files.last_mut().unwrap().1.truncate(30);
    assert_says(
        &read(&files).warnings()[0],
        &["no default values", "a.tiled-project:1:", "cut off"],
    );
}

#[test]
fn a_creatures_spawn_is_not_the_start() {
    assert_eq!(start(&case("start-on-monster-spawn")), [72, 56]);
    let on = |layer, object| start(&read(&tmx("", &row(layer, &[object]))));
    assert_eq!([on("a", "type='spawn'"), on("a", "type='spawn' name='hero'")], [[4, 4]; 2]);
    assert_eq!([on("a", "name='spawn' type='bat'"), on("Enemies", "name='spawn'")], [[16, 8]; 2]);
}

#[test]
fn a_layer_called_start_marks_the_start() {
    assert_eq!(start(&case("start-tile-layer")), [24, 88]);
    assert_eq!(start(&read(&tmx("", &row("PlayerStart", &[""])))), [4, 4]);
}

#[test]
fn with_no_start_the_hero_takes_the_largest_open_area() {
    let (map, ring) = (case("start-in-pocket"), Rect::px(64, 48, 48, 48));
    let level: Level = Level::new(&map);
    assert!(!level.start_place(Vec2::px(10, 10), Movement::Walk).unwrap().overlaps(ring));
    let report = map.report();
    assert!(!Rect::centered(report.start.unwrap(), Vec2::px(1, 1)).overlaps(ring));
    assert_eq!(report.warnings, [""; 0]);
    assert_says(&report.guesses[0].overrule, &["start = ["]);

    // The sea round this island is larger than the island.
    let shore = "......./.22222./.2...2./.2...2./.2...2./.22222./.......";
    let island = pyxel(&[("floor", &["1111111"; 7].join("/")), ("walls", shore)], "");
    assert_eq!(start(&read(&island)), [28, 28]);

    // The void beside this room is larger than the room, and is no floor.
    let room = pyxel(&[("floor", ".....111....."), ("walls", "....2...2....")], "");
    assert_eq!(start(&read(&room)), [52, 4]);
}

#[test]
fn a_foreground_is_an_overlay_unless_it_blocks_or_is_a_floor() {
    assert!(case("foreground-not-overlay").layer("Foreground").unwrap().is_overlay());
    let is_over =
        |name, rules| read(&pyxel(&[("a", "11"), (name, "2.")], rules)).layers()[1].is_overlay();
    assert!(is_over("ForeGround 2", ""));
    assert!(!is_over("foreground collision", "") && !is_over("foreground floor", ""));
    assert!(!is_over("foreground", "[tiles.2]"));
    assert!(!read(&pyxel(&[("foreground", "11")], "")).layers()[0].is_overlay());
}

#[test]
fn top_beside_a_floors_word_is_no_overlay() {
    assert!(!case("floor-taken-for-overlay").layer("Terrain Top").unwrap().is_overlay());
    let is_over = |name| read(&pyxel(&[("a", "11"), (name, "2.")], "")).layers()[1].is_overlay();
    assert_eq!(
        ["floorTop", "top_ground", "tree top", "above ground"].map(is_over),
        [false, false, true, true]
    );
}

#[test]
fn the_line_of_a_guess_about_an_overlay_overrules_it() {
    for name in ["Foreground", "Terrain Top", "top"] {
        let map = |rules: &str| read(&pyxel(&[("a", "11"), (name, "2.")], rules));
        let overruled = map(&map("start = [0, 0]").report().guesses[0].overrule);
        assert_ne!(map("").layers()[1].is_overlay(), overruled.layers()[1].is_overlay(), "{name}");
        assert!(overruled.report().guesses.iter().all(|guess| !guess.claim.contains(name)));
    }
}

#[test]
fn only_what_a_player_is_meant_to_reach_is_warned_of() {
    let is_warned = |object: &str| {
        let rules = format!("start = [0, 0]\n[[objects]]\nat = [36, 4]\n{object}");
        !read(&pyxel(&[("walls", "..1..")], &rules)).report().warnings.is_empty()
    };
    for goal in ["class = 'NPC'", "name = 'cellarDoor2'", "class = 'coins'"] {
        assert!(is_warned(goal), "{goal}");
    }
    for other in ["class = 'event'\nname = 'open door'", "name = 'Play Music'", "name = 'cloud'"] {
        assert!(!is_warned(other), "{other}");
    }
}

#[test]
fn the_side_files_words_are_read_in_any_letter_case() {
    let rules = "Start = [0, 0]\n[LAYERS.ROCKS]\nRole = 'Obstacle'\n[Tiles.2]\nBlocks = ['WALK']
                 [[Objects]]\nClass = 'Chest'\nAT = [0, 0]\nProperties = { Gold = 3 }";
    let files = pyxel(&[("rocks", ".1."), ("a", "..2")], rules);
    assert_eq!(plan(&files), ".#~");
    assert_eq!(read(&files).objects()[0].properties().int("Gold"), Some(3));
    assert_eq!(plan(&pyxel(&[("a", "1."), ("A", ".1")], "layers.A.role = 'obstacle'")), ".#");
}

#[test]
fn the_first_rules_still_give_what_they_gave() {
    let old =
        |name| MapOptions::new().rules_version(1).read(data(name).join("map.tmx"), Disk).unwrap();
    for (name, y, x) in [
        ("walls-layer-one-named", 30, 118),
        ("water-under-land", 19, 38),
        ("blocking-words", 30, 118),
        ("trigger-name-blocks", 19, 54),
        ("one-sided-tiles", 19, 118),
        ("tiled-class-defaults", 19, 118),
    ] {
        assert_eq!(stops_at(&old(name), [8, y]), x, "{name}");
        assert_ne!(hash(&old(name)), hash(&case(name)), "{name}");
    }
    let starts = ["start-in-pocket", "start-tile-layer"].map(|name| start(&old(name)));
    assert_eq!(starts, [[88, 72], [72, 56]]);
    assert_eq!(hash(&old("water-only-summary")), hash(&case("water-only-summary")));
}
