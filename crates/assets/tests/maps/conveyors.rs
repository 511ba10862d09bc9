//! Tiles, layers and objects that have a drift.

use jostle_assets::*;
use jostle_collide::{Events, Fx, Groups, Rect, Vec2};
use jostle_draw::Flip;

use crate::support::*;

/// How far a step takes a body that stands still in the middle of each cell of the top row.
fn drifts(level: &Level) -> [[i32; 2]; 4] {
    [0, 8, 16, 24].map(|x| {
        let (mut world, from) = (level.world.clone(), Rect::px(x + 3, 3, 2, 2));
        let body = world.add_body(Movement::Swim.body(from)).unwrap();
        world.step(&mut Events::new()).unwrap();
        ((world.position(body).unwrap() - from.position()) * 2).floor()
    })
}

fn level(files: &Folder) -> Level {
    Level::new(&read(files))
}

const STILL: [i32; 2] = [0, 0];

#[test]
fn a_tiles_drift_is_read_as_people_write_it() {
    let axes = "<properties><property name='driftX' type='float' value='0.5'/><property name='drift_y' type='int' value='-1'/></properties>";
    let class = "<properties><property name='drift' type='class'><properties><property name='x' type='float' value='0.5'/>
        <property name='y' type='int' value='-1'/></properties></property></properties>";
    let texts = [
        property("drift", "0.5,-1"),
        property("Drift", " [.5, -1.0] "),
        property("data", "hp: 3&#10;drift = 0.5 -1"),
    ];
    for said in texts.iter().map(String::as_str).chain([axes, class]) {
        let files =
            tmx(&format!("<tile id='1'>{said}</tile>"), &tmx_layer("floor", "21../....", ""));
        assert_eq!(drifts(&level(&files)), [STILL, [1, -2], STILL, STILL], "{said}");
    }
    for bad in ["fast", "1", "1,2,3", "999,0"] {
        let map = read(&tmx(
            &format!("<tile id='1'>{}</tile>", property("drift", bad)),
            &tmx_layer("floor", "1.../....", ""),
        ));
        assert_says(&map.warnings()[0], &["drift of tile 1", "[0.5, 0]"]);
    }
}

#[test]
fn a_tiles_drift_turns_with_its_cell_and_follows_changes() {
    let mut level =
        level(&pyxel(&[("floor", "1112/2222"), ("walls", "..../...3")], "tiles.1.drift = [1, 0]"));
    level.set_cell("floor", [1, 0], MapCell::new(1).with_flip(Flip::NONE.turn(1))).unwrap();
    level.set_cell("floor", [2, 0], 2).unwrap();
    level.set_cell("floor", [3, 0], MapCell::new(1).with_flip(Flip::NONE.flip_x())).unwrap();
    assert_eq!(drifts(&level), [[2, 0], [0, 2], STILL, [-2, 0]]);
    assert_eq!(plan_of(&level), "..../...#", "a drift lists nothing as blocking");
    assert_eq!(level.map().report().layers[0].drifting, 3);
}

#[test]
fn a_stream_blocks_walkers_and_carries_swimmers_but_not_over_a_bridge() {
    let layers = tmx_layer("water", "111./....", &property("drift", "0,1"))
        + &tmx_layer("bridge", ".2../....", "");
    let level = level(&tmx("", &layers));
    assert_eq!(
        (plan_of(&level), drifts(&level)),
        ("~.~./....".into(), [[0, 2], STILL, [0, 2], STILL])
    );
}

#[test]
fn an_object_with_a_drift_carries_the_riders_and_stays_where_it_is() {
    let belt = format!(
        "<objectgroup><object x='8' width='16' height='8'>{}</object></objectgroup>",
        property("drift", "-1,0")
    );
    let mut level =
        level(&tmx("", &(tmx_layer("floor", "11../....", &property("drift", "0,1")) + &belt)));
    (0..20).for_each(|_| level.world.step(&mut Events::new()).unwrap());
    let carried = [[0, 2], [-2, 0], [-2, 0], STILL];
    assert_eq!((drifts(&level), plan_of(&level)), (carried, "..../....".into()));
    assert_eq!(walk(&level, Rect::px(18, 2, 2, 2), [3, 0]).x, Fx::px(20));
    for groups in [Groups::NONE, Groups::bit(5)] {
        level.set_carries(groups).unwrap();
        assert_eq!(drifts(&level), [STILL; 4]);
        assert_eq!(walk(&level, Rect::px(0, 2, 2, 2), [26, 0]), Vec2::px(26, 2));
    }
    level.set_carries(Groups::DEFAULT).unwrap();
    assert_eq!(drifts(&level), carried);
    level.remove_object(0).unwrap();
    assert_eq!(drifts(&level), [[0, 2], [0, 2], STILL, STILL]);
}

#[test]
fn a_drift_is_in_the_hash_but_not_under_the_first_rules() {
    let with = |side| hash(&read(&pyxel(&[("floor", "1")], side)));
    assert!(
        with("") != with("tiles.1.drift = [1, 0]")
            && with("") != with("layers.floor.drift = [1, 0]")
    );
    let files = tmx("", &tmx_layer("floor", "1111/....", &property("drift", "1,0")));
    let old = MapOptions::new().rules_version(1).read("m.tmx", &files).unwrap();
    assert_eq!(drifts(&Level::new(&old)), [STILL; 4]);
    assert_refused(
        &pyxel(&[("floor", "1")], "tiles.1.drift = [900, 0]"),
        &["m.jostle.toml:1:", "256 px"],
    );
}
