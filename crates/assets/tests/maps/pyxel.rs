//! The four kinds of Pyxel Edit file.

use jostle_assets::*;
use jostle_draw::Color;
use serde_json::{Value, json};

use crate::support::*;

pub(crate) const XML: &str = r#"<tilemap tileswide="2" tileshigh="1" tilewidth="8" tileheight="8">
  <layer number="3" name="layer 0"><tile x="0" y="0" tile="1" rot="0" flipX="false"/><tile x="1" y="0" tile="2"/></layer>
  <layer number="1" name="layer 1"><tile x="0" y="0" tile="-1"/><tile x="1" y="0" tile="3"/></layer>
</tilemap>"#;
pub(crate) const TEXT: &str =
    "tileswide 2\ntileshigh 1\ntilewidth 8\ntileheight 8\n\nlayer 0\n1,2,\n\nlayer 1\n-1,3,\n";

/// A document of 20×8 px, so its last cell is cut short. Layer N is painted in the colour N.
pub(crate) fn document(layers: Value, animations: Value) -> Folder {
    let canvas =
        json!({"width": 20, "height": 8, "tileWidth": 8, "tileHeight": 8, "layers": layers});
    let mut entries = folder![
        "docData.json" => json!({"canvas": canvas, "animations": animations}).to_string(),
        "tile0.png" => plain_png(8, 8, Color::CLEAR),
        "tile1.png" => plain_png(8, 8, Color::WHITE),
    ];
    for (number, _) in
        layers.as_object().unwrap().iter().filter(|(_, l)| l["type"] != "group_layer")
    {
        let color = Color::rgb(number.parse().unwrap(), 100, 200);
        entries.push((format!("layer{number}.png"), plain_png(20, 8, color)));
    }
    folder!["m.pyxel" => zip(&entries)]
}

#[test]
fn the_three_exports_give_one_map_each_in_its_own_layer_order() {
    let json = read(&pyxel(&[("layer 0", "12"), ("layer 1", ".3")], ""));
    assert_eq!([pixel(&json, 2, 5), pixel(&json, 10, 5)], [ink(1, 2, 5), ink(3, 2, 5)]);
    for text in [XML, &XML.replace(" tile=", " index="), TEXT] {
        let other = read(&folder!["m.dat" => text, "m.png" => tileset()]);
        assert_eq!(
            (jostle_collide::state_hash(&other), picture(&other)),
            (jostle_collide::state_hash(&json), picture(&json))
        );
    }
}

#[test]
fn a_tile_is_mirrored_first_and_then_turned_clockwise() {
    // Where the tile's pixel (1, 0) ends up.
    let plain = [(1, 0), (7, 1), (6, 7), (0, 6)].map(|at| (false, at));
    let mirrored = [(6, 0), (7, 6), (1, 7), (0, 1)].map(|at| (true, at));
    for (rot, (flip, (x, y))) in
        plain.into_iter().enumerate().chain(mirrored.into_iter().enumerate())
    {
        let xml =
            XML.replace(r#"rot="0" flipX="false""#, &format!(r#"rot="{rot}" flipX="{flip}""#));
        let map = read(&folder!["m.xml" => xml, "m.png" => tileset()]);
        assert_eq!(pixel(&map, x, y), ink(1, 1, 0), "rot {rot}, flipX {flip}");
    }
}

#[test]
fn the_tileset_is_the_given_one_then_the_side_files_then_the_namesake_then_the_likely_one() {
    let shade = |n| plain_png(33, 17, Color::rgb(n, 0, 0));
    let mut files = folder![
        "maps/m.json" => pyxel_json(&[("a", "5")]),
        "images/any.png" => shade(6),
        "maps/hero.png" => shade(5),
        "maps/my_tiles.png" => shade(4),
        "maps/M.PNG" => shade(3),
        "side.png" => shade(2),
        "maps/m.jostle.toml" => "tileset = '../side.png'",
    ];
    let given = [files.clone(), folder!["given.png" => shade(1)]].concat();
    assert_eq!(
        pixel(&MapOptions::new().tileset("given.png").read("maps/m.json", &given).unwrap(), 0, 0).r,
        1
    );
    for (expected, remove) in [(2, 2), (3, 1), (4, 1), (5, 1), (6, 0)] {
        assert_eq!(pixel(&read(&files), 0, 0).r, expected);
        files.truncate(files.len() - remove);
    }
}

#[test]
fn a_picture_of_the_map_is_not_taken_for_its_tileset() {
    let shot = plain_png(16, 8, Color::WHITE);
    let files =
        folder!["m.json" => pyxel_json(&[("a", "11")]), "m.png" => shot, "art.png" => tileset()];
    assert_eq!(pixel(&read(&files), 1, 2), ink(1, 1, 2));
}

#[test]
fn with_no_likely_tileset_the_warning_lists_those_seen_and_tiles_get_stand_ins() {
    let map = read(
        &folder!["m.json" => pyxel_json(&[("a", "17.")]), "a.png" => tileset(), "b.png" => tileset()],
    );
    assert_says(&map.warnings()[0], &["a.png", "b.png", "--tileset"]);
    let cell = |column: u32| picture(&map).crop(column * 8, 0, 8, 8);
    assert!(cell(0) != cell(1) && cell(0).pixels().contains(&Color::WHITE));
    assert_eq!(pixel(&map, 20, 4), Color::CLEAR);
}

#[test]
fn a_named_tileset_that_is_missing_is_an_error() {
    let files = pyxel(&[("a", "1")], "\ntileset = 'gone.png'");
    assert_refused(&files, &["m.jostle.toml:2:11", "gone.png"]);
    let error = MapOptions::new().tileset("lost.png").read("m.json", &files).unwrap_err();
    assert_eq!((error.kind(), error.file().to_str()), (AssetErrorKind::Missing, Some("lost.png")));
}

#[test]
fn tiles_may_be_one_png_each() {
    let [black, white] = [Color::BLACK, Color::WHITE].map(|color| plain_png(8, 8, color));
    let map = read(
        &folder!["m.json" => pyxel_json(&[("a", "20")]), "tiles/0.png" => black, "tiles/2.png" => white],
    );
    assert_eq!([pixel(&map, 0, 0), pixel(&map, 8, 0)], [Color::WHITE, Color::BLACK]);
}

#[test]
fn a_tile_beyond_the_tileset_is_a_warning_that_says_where() {
    assert_says(
        &read(&pyxel(&[("a", "11/19")], "")).warnings()[0],
        &["tile 9", "column 1, row 1", "\"a\""],
    );
}

#[test]
fn a_text_layer_of_the_wrong_size_is_corrupt() {
    assert_refused(
        &folder!["m.txt" => TEXT.replace("1,2,", "1,2,3,")],
        &["m.txt:7:5", "more cells"],
    );
    assert_refused(&folder!["m.txt" => TEXT.replace("1,2,", "1,")], &["m.txt:9:1", "fewer cells"]);
}

#[test]
fn a_value_out_of_range_is_an_error_at_its_place() {
    assert_refused(
        &folder!["m.xml" => XML.replace(r#"x="1""#, r#"x="2""#)],
        &["m.xml:2:", "\"x\"", "0 to 1"],
    );
    assert_refused(
        &folder!["m.xml" => XML.replace(r#"tilewidth="8""#, r#"tilewidth="0""#)],
        &["m.xml:1:", "tilewidth"],
    );
}

#[test]
fn a_document_is_drawn_from_its_layers_and_blocks_by_its_tile_refs() {
    let refs = json!({"0": {"index": 0}, "1": {"index": 1, "rot": 1}});
    let files = document(
        json!({"10": {"name": "walls", "tileRefs": refs}, "2": {"name": "art"}}),
        json!({}),
    );
    let map = read(&files);
    assert_eq!(map.layers().iter().map(Layer::name).collect::<Vec<_>>(), ["walls", "art"]);
    assert_eq!((picture(&map).width(), pixel(&map, 19, 0).r), (20, 2));
    assert_eq!((map.report().size, map.report().blocked_tiles), ([3, 1], 1));
}

#[test]
fn a_documents_groups_hide_their_children_and_layers_blend() {
    let layers = json!({
        "0": {"type": "group_layer", "hidden": true, "parentIndex": -1},
        "1": {"parentIndex": 0},
        "2": {"blendMode": "multiply", "alpha": 128},
        "3": {},
    });
    assert_eq!(pixel(&read(&document(layers, json!({}))), 0, 0), Color::rgb(1, 69, 178));
}

#[test]
fn groups_inside_each_other_are_an_error() {
    let layers = json!({"0": {"type": "group_layer", "parentIndex": 0}, "1": {"parentIndex": 0}});
    assert_refused(&document(layers, json!({})), &["docData.json:1:", "circle"]);
}
