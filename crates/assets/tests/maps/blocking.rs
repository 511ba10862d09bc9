//! What blocks when there is no side file.

use jostle_assets::*;
use jostle_collide::{Rect, Vec2};

use crate::support::*;

fn objects(layer: &str, objects: &[&str]) -> String {
    let object = |(at, rest): (usize, &&str)| {
        format!("<object x='{}' y='0' width='8' height='8' {rest}</object>", at * 8)
    };
    format!(
        "<objectgroup name='{layer}'>{}</objectgroup>",
        objects.iter().enumerate().map(object).collect::<String>()
    )
}

#[test]
fn a_wall_layer_blocks_only_where_nothing_is_marked() {
    assert_eq!(plan(&pyxel(&[("Walls", "1.."), ("stoneObstacle2", ".1.")], "")), "##.");
    assert_eq!(plan(&pyxel(&[("Walls", "1.."), ("Collision", ".1.")], "")), ".#.");
    assert_eq!(
        plan(&pyxel(&[("walls", "1.."), ("nonblocking", ".1."), ("collectables", "..1")], "")),
        "#.."
    );
}

#[test]
fn a_clear_tile_counts_as_empty_unless_the_layer_has_no_other() {
    assert_eq!(plan(&pyxel(&[("walls", "01.")], "")), ".#.");
    assert_eq!(plan(&pyxel(&[("walls", "00.")], "")), "##.");
}

#[test]
fn water_blocks_only_walkers_and_switches_no_rule_off() {
    let layers = [("water", "1..."), ("water_nonblocking", ".1.."), ("walls", "..1.")];
    assert_eq!(plan(&pyxel(&layers, "")), "~.#.");
    assert_eq!(plan(&pyxel(&[("water_blocking", "1."), ("solid", ".1")], "")), "~#");
    let tiles =
        format!("<tile id='1' type='DeepWater'/><tile id='2'>{}</tile>", property("water", "true"));
    assert_eq!(plan(&tmx(&tiles, &tmx_layer("walls", "123./....", ""))), "~~#./....");
}

#[test]
fn each_marking_property_blocks_on_a_tile_a_layer_or_an_object() {
    let blocking =
        ["collides", "Collision", "collidable", "SOLID", "blocked", "ge_collide", "isSolid"];
    let marks = blocking.map(|name| (name, "true", "false")).into_iter();
    for (name, blocks, open) in
        marks.chain(["passable", "walkable"].map(|name| (name, "false", "true")))
    {
        for (value, expected) in [(blocks, "#.../...."), (open, "..../....")] {
            let mark = property(name, value);
            let on_tile =
                tmx(&format!("<tile id='1'>{mark}</tile>"), &tmx_layer("a", "12../....", ""));
            let on_layer = tmx("", &tmx_layer("a", "1.../....", &mark));
            let on_object = tmx("", &objects("a", &[&format!(">{mark}"), ">"]));
            assert_eq!(
                [on_tile, on_layer, on_object].map(|files| plan(&files)),
                [expected; 3],
                "{name}={value}"
            );
        }
    }
}

#[test]
fn a_hidden_layer_still_blocks_and_a_group_passes_its_marks_on() {
    let layers =
        format!("<group name='Colliders' visible='0'>{}</group>", tmx_layer("a", ".1../....", ""));
    assert_eq!(
        (plan(&tmx("", &layers)).as_str(), pixel(&read(&tmx("", &layers)), 8, 0).a),
        (".#../....", 0)
    );
}

#[test]
fn where_only_some_objects_are_named_only_those_block() {
    assert_eq!(plan(&tmx("", &objects("Obstacles", &[">", "name='zombie'>"]))), "##../....");
    assert_eq!(
        plan(&tmx("", &objects("Obstacles", &["type='wall'>", "name='zombie'>"]))),
        "#.../...."
    );
    assert_eq!(
        plan(&tmx("", &objects("things", &[">", "name='blocker'>", "name='water flask'>"]))),
        ".#../...."
    );
}

#[test]
fn a_point_or_a_rectangle_with_no_size_never_blocks() {
    let layer = "<objectgroup name='collision'><object x='4' y='4'><point/></object>
                 <object x='9' y='0' height='8'/></objectgroup>";
    assert_eq!(read(&tmx("", layer)).report().blocked_objects, 0);
}

/// Where a 1 px box stops, going right along this row of pixels.
fn stop(files: &Folder, y: i32) -> i32 {
    let level: Level = Level::new(&read(files));
    let impact = level.world.cast(Rect::px(0, y, 1, 1), Vec2::px(99, 0), Movement::WALL);
    impact.unwrap().unwrap().position.x.round() + 1
}

#[test]
fn an_object_blocks_with_its_own_shape() {
    let one = |object: &str| {
        tmx("", &format!("<objectgroup name='walls'><object {object}</object></objectgroup>"))
    };
    assert_eq!(stop(&one("x='10' y='0'><polyline points='0,0 0,16'/>"), 4), 10);
    assert_eq!(stop(&one("x='10' y='0' width='8' height='2' rotation='90'>"), 4), 8);
    assert_eq!(stop(&one("x='10' y='0' width='16' height='8'><ellipse/>"), 4), 10);
    assert_eq!(stop(&one("x='10' y='0' width='16' height='8'><ellipse/>"), 8), 32);
    assert_eq!(stop(&one("x='10' y='0' width='10' height='8'><capsule/>"), 4), 10);
    let slope = walk(
        &Level::new(&read(&one("x='8' y='0'><polygon points='0,0 8,8 8,0'/>"))),
        Rect::px(0, 4, 1, 1),
        [12, 0],
    );
    assert!(slope.y > 4.into(), "it slides down the slope, to {slope:?}");
}

#[test]
fn a_polygon_that_crosses_itself_blocks_along_its_outline_with_a_warning() {
    let files = tmx(
        "",
        "<objectgroup name='walls'><object x='8'><polygon points='0,0 8,16 8,0 0,16 0,8'/></object></objectgroup>",
    );
    assert_eq!(stop(&files, 4), 8);
    assert_says(&read(&files).warnings()[0], &["8, 0", "crosses itself"]);
}

#[test]
fn a_tiles_shapes_flip_with_its_cell_and_stretch_with_its_object() {
    let tile =
        "<tile id='1'><objectgroup><object x='1' y='0' width='2' height='3'/></objectgroup></tile>";
    let in_cell = |gid: u32| {
        tmx(tile, &format!("<layer><data encoding='csv'>0,{gid},0,0,0,0,0,0</data></layer>"))
    };
    assert_eq!([stop(&in_cell(2), 2), stop(&in_cell(2), 3)], [9, 32]);
    assert_eq!([stop(&in_cell(2 | 3 << 30), 2), stop(&in_cell(2 | 3 << 30), 5)], [32, 13]);
    assert_eq!([stop(&in_cell(2 | 1 << 29), 0), stop(&in_cell(2 | 1 << 29), 1)], [32, 8]);
    let object = tmx(
        tile,
        "<objectgroup><object gid='2' x='8' y='16' width='16' height='16'/></objectgroup>",
    );
    assert_eq!([stop(&object, 5), stop(&object, 6)], [10, 32]);
}

#[test]
fn the_maps_edge_blocks_everyone_however_long_it_is() {
    let map = read(&edited(pyxel(&[("a", "1")], ""), "\"tileswide\": 1", "\"tileswide\": 8192"));
    let mut level: Level = Level::new(&map);
    for (movement, x) in Movement::ALL.into_iter().zip([0, 32_760, 65_520]) {
        let body = level.world.add_body(movement.body(Rect::px(x, 0, 4, 4))).unwrap();
        let end = level.world.move_body(body, Vec2::px(100, 100)).unwrap().position;
        assert_eq!(end, Vec2::px((x + 100).min(65_532), 4));
    }
}
