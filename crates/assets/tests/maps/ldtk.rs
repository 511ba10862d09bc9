//! LDtk projects.

use jostle_assets::*;
use jostle_collide::{Rect, Vec2};
use jostle_draw::Color;
use serde_json::{Value, json};

use crate::support::*;

/// A layer of 8 px cells over a level of 30×8 px, with `more` laid over it.
pub(crate) fn layer(name: &str, kind: &str, more: Value) -> Value {
    let mut layer = json!({"__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 1, "__gridSize": 8,
        "__tilesetDefUid": 1, "layerDefUid": 2, "gridTiles": [], "autoLayerTiles": [], "intGridCsv": []});
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    layer
}

pub(crate) fn tile(id: u32, x: i32, flip: u8) -> Value {
    json!({"px": [x, 0], "src": [id % 4 * 8, id / 4 * 8], "t": id, "f": flip})
}

pub(crate) fn level(name: &str, layers: Value) -> Value {
    json!({"identifier": name, "pxWid": 30, "pxHei": 8, "layerInstances": layers})
}

pub(crate) fn with_levels(levels: Value, worlds: Value) -> Folder {
    let values = json!([{"value": 1, "identifier": "wall", "color": "#ff0000"}, {"value": 2, "identifier": "water"}, {"value": 3, "identifier": null}]);
    let set = json!({"uid": 1, "identifier": "set", "relPath": "art/set.png", "pxWid": 32, "pxHei": 16, "tileGridSize": 8,
        "enumTags": [{"enumValueId": "Solid", "tileIds": [7]}]});
    let defs =
        json!({"tilesets": [set], "layers": [{"uid": 2, "intGridValues": values}], "entities": []});
    let project = json!({"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": defs, "levels": levels, "worlds": worlds});
    folder!["m.ldtk" => format!("{project:#}"), "art/set.png" => tileset()]
}

/// A project of one level with these layers, the top one first.
pub(crate) fn project(layers: Value) -> Folder {
    with_levels(json!([level("One", layers)]), json!([]))
}

#[test]
fn layers_are_listed_top_first_and_tiles_stack_or_lie_off_the_grid() {
    let top = layer("top", "Tiles", json!({"gridTiles": [tile(3, 0, 1)], "__pxTotalOffsetX": 4}));
    let low = layer(
        "low",
        "AutoLayer",
        json!({"autoLayerTiles": [tile(1, 0, 0), tile(2, 0, 2), tile(4, 19, 0)]}),
    );
    let map = read(&project(json!([top, low])));
    assert_eq!(
        [0, 4, 18, 19].map(|x| pixel(&map, x, 0)),
        [ink(2, 0, 7), ink(3, 7, 0), Color::CLEAR, ink(4, 0, 0)]
    );
    let report = map.report();
    assert_eq!((report.size, picture(&map).width(), report.layers[0].filled), ([4, 1], 30, 2));
}

#[test]
fn an_int_grid_blocks_by_its_values_on_its_own_grid_and_never_by_its_tiles() {
    let grid = |name| {
        project(json!([layer(
            name,
            "IntGrid",
            json!({"intGridCsv": [1, 2, 3, 0], "autoLayerTiles": [tile(7, 24, 0)]})
        )]))
    };
    assert_eq!([plan(&grid("Terrain")), plan(&grid("Collisions"))], ["#~..", "#~#."]);
    let fine = json!({"__gridSize": 4, "__cWid": 8, "__cHei": 2, "intGridCsv": [0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0]});
    let map = read(&project(json!([layer("a", "IntGrid", fine)])));
    assert_eq!((map.report().blocked_tiles, map.tile_size()), (2, Vec2::px(16, 16)));
    assert_eq!(walk(&Level::new(&map), Rect::px(0, 0, 2, 2), [99, 0]), Vec2::px(10, 0));
    assert_eq!(pixel(&map, 12, 0), Color::hex(0xFF0000), "with no tiles at all, values show");
}

#[test]
fn a_stack_blocks_if_any_of_its_tiles_does() {
    let stack = json!({"gridTiles": [tile(7, 8, 0), tile(1, 8, 0), tile(1, 16, 0)]});
    assert_eq!(plan(&project(json!([layer("a", "Tiles", stack)]))), ".#..");
}

#[test]
fn entities_are_objects_with_their_fields() {
    let field = |name, value: Value| json!({"__identifier": name, "__value": value});
    let fields = [
        field("hp", json!(3)),
        field("goal", json!({"cx": 2, "cy": 0})),
        field("key", json!({"entityIid": "k"})),
        field("none", json!(null)),
    ];
    let door = json!({"__identifier": "Door", "iid": "d", "px": [12, 8], "__pivot": [0.5, 1], "width": 8, "height": 8,
        "__tile": {"tilesetUid": 1, "x": 16, "y": 0, "w": 8, "h": 8}, "fieldInstances": fields});
    let map = read(&project(json!([layer("e", "Entities", json!({"entityInstances": [door]}))])));
    let door = map.objects_called("door").next().unwrap();
    assert_eq!(
        (door.id(), door.bounds(), pixel(&map, 9, 1)),
        ("d", Rect::px(8, 0, 8, 8), ink(2, 1, 1))
    );
    let values = door.properties();
    assert_eq!(
        (values.int("hp"), values.point("goal"), values.text("key")),
        (Some(3), Some(Vec2::px(20, 4)), Some("k"))
    );
}

#[test]
fn levels_are_counted_through_every_world_and_may_be_files_of_their_own() {
    let mut external = level("Two", json!(null));
    external["externalRelPath"] = "m/Two.ldtkl".into();
    let mut files = with_levels(
        json!([]),
        json!([{"levels": [level("One", json!([]))]}, {"levels": [external]}]),
    );
    let two = level("Two", json!([layer("a", "Tiles", json!({"gridTiles": [tile(5, 0, 0)]}))]));
    files.extend(folder!["m/Two.ldtkl" => two.to_string()]);
    let read = |files: &Folder, number| MapOptions::new().level(number).read("m.ldtk", files);
    assert_eq!(pixel(&read(&files, 2).unwrap(), 0, 0), ink(5, 0, 0));
    assert_eq!(read(&files, 2).unwrap().name(), "Two");
    assert_says(read(&files, 3).unwrap_err(), &["no level 3", "\"One\", \"Two\""]);
    assert_says(read(&edited(files, "m/Two.ldtkl", "m.ldtk"), 2).unwrap_err(), &["circle"]);
}

#[test]
fn a_tilesets_picture_may_be_null_or_an_aseprite_file() {
    let files = project(json!([layer("a", "Tiles", json!({"gridTiles": [tile(0, 0, 0)]}))]));
    assert_says(
        &read(&edited(files.clone(), "\"art/set.png\"", "null")).warnings()[0],
        &["\"set\"", "no picture"],
    );
    let files = [
        edited(files, "set.png", "set.aseprite"),
        folder!["art/set.aseprite" => crate::sheets::hero()],
    ]
    .concat();
    assert_eq!(pixel(&read(&files), 0, 0), Color::WHITE);
}
