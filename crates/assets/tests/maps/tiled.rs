//! Tiled maps.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use jostle_assets::*;
use jostle_collide::{Fx, Rect, Vec2};
use jostle_draw::{Color, Image};
use serde_json::{Value, json};

use crate::support::*;

const GIDS: [u32; 8] = [2, 0, 3 | 1 << 31, 4 | 1 << 30, 5 | 1 << 29, 6 | 1 << 28, 0, 8];

/// A JSON map of 4×2 cells, with an external tileset that has `more` in it.
pub(crate) fn tmj(more: Value, layers: Value) -> Folder {
    let tilesets = json!([{"firstgid": 1, "source": "art/set.tsj"}]);
    let map = json!({"width": 4, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": tilesets, "layers": layers});
    let mut set = json!({"name": "set", "image": "set.png", "tilewidth": 8, "tileheight": 8});
    set.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    folder!["m.tmj" => format!("{map:#}"), "art/set.tsj" => set.to_string(), "art/set.png" => tileset()]
}

fn packed(gids: &[u32]) -> [(&'static str, String); 4] {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let all =
        [("zlib", zlib(&bytes)), ("gzip", gzip.finish().unwrap()), ("zstd", zstd), ("", bytes)];
    all.map(|(compression, bytes)| (compression, BASE64_STANDARD.encode(bytes)))
}

fn every_encoding(gids: &[u32]) -> Vec<Folder> {
    let xml = |how: &str, data: String| {
        tmx("", &format!("<layer><data {how}>\n {data}\n</data></layer>"))
    };
    let mut all = vec![
        xml("encoding='csv'", gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",\n")),
        xml(
            "",
            gids.iter().map(|gid| format!("<tile gid='{gid}'/>").replace(" gid='0'", "")).collect(),
        ),
        tmj(json!({}), json!([{"type": "tilelayer", "data": gids}])),
    ];
    for (compression, data) in packed(gids) {
        let layer = json!({"type": "tilelayer", "encoding": "base64", "compression": compression, "data": data});
        all.push(tmj(json!({}), json!([layer])));
        all.push(xml(&format!("encoding='base64' compression='{compression}'"), data));
    }
    all
}

#[test]
fn every_encoding_gives_the_same_cells_with_all_four_flag_bits() {
    for files in every_encoding(&GIDS) {
        let map = read(&files);
        let seen =
            [(1, 2), (9, 2), (17, 2), (25, 2), (1, 10), (9, 10)].map(|(x, y)| pixel(&map, x, y));
        assert_eq!(
            seen,
            [ink(1, 1, 2), Color::CLEAR, ink(2, 6, 2), ink(3, 1, 5), ink(4, 2, 1), ink(5, 1, 2)]
        );
    }
}

#[test]
fn a_layer_with_more_or_fewer_cells_than_its_size_is_corrupt() {
    every_encoding(&[1; 7]).iter().for_each(|files| assert_refused(files, &["fewer cells", "4×2"]));
    every_encoding(&[1; 9]).iter().for_each(|files| assert_refused(files, &["more cells", "4×2"]));
}

#[test]
fn an_infinite_map_covers_its_tiles_and_keeps_their_coordinates() {
    let chunk = |x, y, gids| format!("<chunk x='{x}' y='{y}' width='2' height='1'>{gids}</chunk>");
    let layer = format!(
        "<layer name='walls'><data encoding='csv'>{}{}</data></layer>",
        chunk(-2, -1, "2,0"),
        chunk(0, 0, "0,3")
    );
    let files = edited(tmx("", &layer), "<map ", "<map infinite='1' ");
    let map = read(&files);
    assert_eq!(
        (map.bounds(), pixel(&map, 128 + 8, 128)),
        (Rect::px(-128, -128, 256, 256), ink(2, 0, 0))
    );
    assert_eq!(walk(&Level::new(&map), Rect::px(0, -8, 4, 4), [-99, 0]), Vec2::px(-8, -8));
}

#[test]
fn groups_pass_on_offset_opacity_and_tint() {
    let layer =
        tmx_layer("a", "7.../....", "").replace("<layer", "<layer offsetx='2' opacity='0.5'");
    let map = read(&tmx(
        "",
        &format!(
            "<group offsetx='1' offsety='4' opacity='0.5' tintcolor='#800000'>{layer}</group>"
        ),
    ));
    assert_eq!([pixel(&map, 2, 4), pixel(&map, 3, 4)], [Color::CLEAR, Color::rgba(105, 0, 0, 63)]);
}

#[test]
fn a_tileset_has_margin_spacing_a_colour_key_and_an_offset() {
    let more = json!({"margin": 1, "spacing": 2, "transparentcolor": "#0b0100", "tileoffset": {"x": 3, "y": -1}});
    let mut files = tmj(more, json!([{"type": "tilelayer", "data": [0, 0, 0, 0, 2, 0, 0, 0]}]));
    files[2].1 = write_png(&Image::from_fn(20, 10, |x, y| Color::rgb(x as u8, y as u8, 0)));
    assert_eq!(
        [pixel(&read(&files), 3, 7), pixel(&read(&files), 4, 8)],
        [Color::CLEAR, Color::rgb(12, 2, 0)]
    );
}

#[test]
fn a_collection_has_gaps_and_its_large_tiles_grow_up_from_their_cells() {
    let tiles = json!([{"id": 5, "image": "set.png", "x": 8, "y": 0, "width": 16, "height": 16}]);
    let map = read(&tmj(
        json!({"image": null, "tiles": tiles}),
        json!([{"type": "tilelayer", "data": [0, 0, 0, 2, 6, 0, 0, 0]}]),
    ));
    assert_eq!([pixel(&map, 0, 0), pixel(&map, 15, 15)], [ink(1, 0, 0), ink(6, 7, 7)]);
    assert_says(&map.warnings()[0], &["tile 1,", "beyond the tileset"]);
}

#[test]
fn an_image_layer_lies_at_its_offset_and_may_repeat() {
    let map = read(&tmx(
        "",
        "<imagelayer offsetx='20' offsety='2' repeatx='1'><image source='art/set.png'/></imagelayer>",
    ));
    assert_eq!(
        [pixel(&map, 0, 1), pixel(&map, 0, 2), pixel(&map, 29, 3)],
        [Color::CLEAR, ink(1, 4, 0), ink(1, 1, 1)]
    );
}

#[test]
fn an_animated_tile_starts_on_its_first_frame() {
    let tile = "<tile id='1'><animation><frame tileid='4' duration='50'/><frame tileid='1' duration='0'/></animation></tile>";
    assert_eq!(pixel(&read(&tmx(tile, &tmx_layer("a", "1.../....", ""))), 0, 0), ink(4, 0, 0));
}

#[test]
fn a_tile_object_is_anchored_bottom_left_and_turns_about_that_corner() {
    let map = read(&tmx(
        "",
        "<objectgroup><object gid='2' x='0' y='8'/><object gid='3' x='16' y='0' rotation='90'/></objectgroup>",
    ));
    assert_eq!(
        map.objects().iter().map(Object::bounds).collect::<Vec<_>>(),
        [Rect::px(0, 0, 8, 8), Rect::px(16, 0, 8, 8)]
    );
    assert_eq!([pixel(&map, 1, 0), pixel(&map, 23, 1)], [ink(1, 1, 0), ink(2, 1, 0)]);
    assert_eq!(map.render(RenderOptions::new().objects(false)).unwrap(), Image::new(32, 16));
}

#[test]
fn an_object_takes_what_it_does_not_say_from_its_template_and_its_tile() {
    let object =
        json!({"id": 9, "template": "t/chest.tx", "x": 8, "y": 16, "properties": {"gold": 5}});
    let tile = json!({"id": 2, "class": "Chest", "properties": [{"name": "heavy", "type": "bool", "value": true}]});
    let template = "<template><tileset firstgid='11' source='../art/set.tsj'/><object name='big' gid='13' width='16' height='8'>
        <properties><property name='gold' type='int' value='1'/><property name='note'>a &amp;\nb</property>
        <property name='lock' type='class'><properties><property name='odds' type='float' value='0.25'/></properties></property>
        </properties></object></template>";
    let files =
        tmj(json!({"tiles": [tile]}), json!([{"type": "objectgroup", "objects": [object]}]));
    let map = read(&[files, folder!["t/chest.tx" => template]].concat());
    let chest = map.objects_called("chest").next().unwrap();
    assert_eq!(
        (chest.id(), chest.name(), chest.tile(), chest.position()),
        ("9", "big", Some(2), Vec2::px(8, 8))
    );
    let values = chest.properties();
    assert_eq!(
        (values.int("gold"), values.flag("heavy"), values.text("note")),
        (Some(5), Some(true), Some("a &\nb"))
    );
    assert!(
        matches!(values.get("lock"), Some(Property::Table(lock)) if lock.number("odds") == Some(Fx::ratio(1, 4)))
    );
}

#[test]
fn old_json_keeps_tiles_and_their_properties_in_objects() {
    let shapes = json!({"objectgroup": {"objects": [{"x": 0, "y": 0, "width": 8, "height": 8, "ellipse": true}]}});
    let more = json!({"tileproperties": {"1": {"collides": "true"}}, "tiles": {"2": shapes}});
    assert_eq!(
        plan(&tmj(more, json!([{"type": "tilelayer", "data": [2, 3, 4, 0, 0, 0, 0, 0]}]))),
        "##../...."
    );
}

#[test]
fn another_orientation_gets_a_message_that_says_so() {
    assert_refused(
        &edited(tmx("", ""), "orthogonal", "isometric"),
        &["m.tmx:2:", "isometric", "orthogonal"],
    );
}

#[test]
fn a_missing_picture_is_a_warning_and_a_missing_tileset_file_an_error() {
    let mut files = tmj(json!({}), json!([{"type": "tilelayer", "data": GIDS}]));
    files.pop();
    assert_says(&read(&files).warnings()[0], &["set.png", "missing"]);
    assert_eq!(pixel(&read(&files), 0, 0).a, 255);
    files.pop();
    assert_refused(&files, &["m.tmj:", "art/set.tsj"]);
}

#[test]
fn files_that_refer_to_each_other_in_a_circle_get_an_error() {
    let map = tmx("", "<objectgroup><object template='a.tx'/></objectgroup>");
    let template = |next| format!("<template><object template='{next}'/></template>");
    assert_refused(
        &[map, folder!["a.tx" => template("b.tx"), "b.tx" => template("./A.tx")]].concat(),
        &["b.tx:1:", "circle"],
    );
    let mut files = tmj(json!({"source": "../art/set.tsj"}), json!([]));
    assert_refused(&files, &["set.tsj:1:", "circle"]);
    files = edited(files, "art/set.tsj", "m.tmj");
    assert_refused(&files, &["m.tmj:", "circle"]);
}

#[test]
fn a_layer_of_an_unknown_type_is_left_out_with_a_warning() {
    let map = read(&tmj(json!({"transparentcolor": ""}), json!([{"type": "soundlayer"}])));
    assert_says(&map.warnings()[0], &["\"soundlayer\"", "left out"]);
}

#[test]
fn a_map_has_the_name_of_its_file_wherever_that_lies() {
    let tmx = r#"<map width="1" height="1" tilewidth="8" tileheight="8"/>"#;
    let map = jostle_assets::Map::read("maps/cove.tmx", [("maps/cove.tmx", tmx)]).unwrap();
    assert_eq!(map.name(), "cove");
}
