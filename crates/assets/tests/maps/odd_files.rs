//! Files as people save them, and as they break.

use jostle_assets::*;
use jostle_draw::Image;
use serde_json::json;

use crate::support::*;
use crate::{ldtk, pyxel, sheets, tiled};

/// One of each text format.
fn text_formats() -> Vec<Folder> {
    let stamps = json!({"gridTiles": [ldtk::tile(7, 8, 1)]});
    vec![
        pyxel(
            &[("walls", "1."), ("b", ".2")],
            "tileset = 'm.png'\n[tiles.2]\nhitbox = [0, 0, 8, 8]\n",
        ),
        folder!["m.xml" => pyxel::XML, "m.png" => tileset()],
        folder!["m.txt" => pyxel::TEXT, "m.png" => tileset()],
        tmx("", &tmx_layer("walls", "12../..34", "")),
        tiled::tmj(
            json!({}),
            json!([{"type": "tilelayer", "name": "walls", "data": [2, 0, 0, 0, 0, 0, 0, 8]}]),
        ),
        ldtk::project(json!([ldtk::layer("walls", "Tiles", stamps)])),
        sheets::export(&format!("[{0}, {0}, {0}]", sheets::trimmed_frame(1))),
    ]
}

fn outcome(files: &Folder) -> (u64, Vec<Image>, usize) {
    match read_any(&files[0].0, files).unwrap_or_else(|error| panic!("{error}")) {
        Asset::Map(map) => {
            (hash(&Level::<()>::new(&map)), vec![picture(&map)], map.warnings().len())
        }
        Asset::Sheet(sheet) => {
            (hash(&sheet.durations_ms()), sheet.frames().into(), sheet.warnings().len())
        }
    }
}

/// Checks that each format gives the same result when each of its text files is saved by `save`.
#[track_caller]
fn assert_same<Bytes: Into<Vec<u8>>>(save: impl Fn(&str) -> Bytes) {
    for files in text_formats() {
        let resave = |(name, bytes): &(String, Vec<u8>)| {
            (
                name.clone(),
                std::str::from_utf8(bytes).map_or(bytes.clone(), |text| save(text).into()),
            )
        };
        assert_eq!(outcome(&files.iter().map(resave).collect()), outcome(&files), "{}", files[0].0);
    }
}

#[test]
fn a_byte_order_mark_utf16_and_crlf_change_nothing() {
    assert_same(|text| format!("\u{FEFF}{text}"));
    assert_same(|text| text.replace('\n', "\r\n"));
    for mark in ["\u{FEFF}", ""] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_same(|text| {
                format!("{mark}{text}").encode_utf16().flat_map(order).collect::<Vec<_>>()
            });
        }
    }
}

#[test]
fn a_whole_number_may_be_written_with_a_fraction() {
    assert_same(|text| text.replace('8', "8.0").replace("UTF-8.0", "UTF-8"));
}

#[test]
fn unknown_keys_and_another_order_of_keys_change_nothing() {
    fn reversed(value: &serde_json::Value) -> String {
        let join = |parts: Vec<String>| parts.join(",");
        match value {
            serde_json::Value::Object(map) => {
                let entries =
                    map.iter().rev().map(|(key, value)| format!("\"{key}\":{}", reversed(value)));
                format!(r#"{{"extra":[{{"]":"}}\""}}],{}}}"#, join(entries.collect()))
            }
            serde_json::Value::Array(items) => {
                format!("[{}]", join(items.iter().map(reversed).collect()))
            }
            other => other.to_string(),
        }
    }
    assert_same(|text| match serde_json::from_str(text) {
        Ok(json) => reversed(&json),
        Err(_) => (text
            .replace("<layer ", "<!-- note --><extra a='>'><layer/></extra><layer extra='1' "))
        .replace("tileswide 2\ntileshigh 1", "version 3\ntileshigh 1\ntileswide 2"),
    });
}

#[test]
fn a_path_may_have_backslashes_or_another_letter_case() {
    let in_json = |text: &str| text.starts_with('{');
    assert_same(|text| {
        text.replace("art/set", if in_json(text) { r"art\\set" } else { r"art\set" })
    });
    assert_same(|text| text.replace("art/set", "Art/SET").replace("m.png", "M.Png"));
}

#[test]
fn names_need_not_be_ascii() {
    let files = tmx("", &tmx_layer("Wände &amp; 壁 walls", "1.../....", ""));
    let mut files = edited(files, "art/set.png", "ÄRT/地図.png");
    (files[0].0, files[1].0) = ("île.tmx".into(), "ärt/地図.png".into());
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("ärt")).unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let map = Map::load(folder.path().join("île.tmx")).unwrap();
    assert_eq!(
        (map.layers()[0].name(), pixel(&map, 0, 0), map.warnings().len()),
        ("Wände & 壁 walls", ink(1, 0, 0), 0)
    );
}

#[test]
fn a_tileset_that_is_not_at_its_path_is_looked_for_beside_the_map() {
    let mut files = tmx("", &tmx_layer("a", "1.../....", ""));
    files[1].0 = "set.png".into();
    assert_eq!(pixel(&read(&files), 0, 0), ink(1, 0, 0));
    assert_says(&read(&files).warnings()[0], &["art/set.png", "not at that path"]);
}

fn every_format() -> Vec<Folder> {
    let document = pyxel::document(json!({"0": {"tileRefs": {"0": {"index": 1}}}}), json!({}));
    [text_formats(), vec![document, folder!["s.ase" => sheets::hero()]]].concat()
}

#[test]
fn a_file_cut_off_anywhere_is_an_error_that_names_it() {
    // A text export cut between two layers is a whole one with fewer layers.
    for mut files in every_format().into_iter().filter(|files| files[0].0 != "m.txt") {
        while files[0].1.pop().is_some() {
            assert_refused(&files, &[&files[0].0]);
        }
    }
    let cut = |mut files: Folder, index: usize, length| {
        files[index].1.truncate(length);
        files
    };
    assert_refused(&cut(pyxel(&[("a", "1")], ""), 0, 40), &["m.json:4:", "cut off"]);
    assert_refused(&cut(tmx("", ""), 0, 60), &["m.tmx:2:", "cut off"]);
    assert_refused(&cut(tmx("", ""), 1, 60), &["set.png", "cut off at byte 60"]);
}

#[test]
fn no_one_damaged_byte_gives_a_panic() {
    let mut refused = 0;
    for files in every_format() {
        for (at, byte) in
            (0..files[0].1.len()).flat_map(|at| [b'0', b'-', b'"', 0xFF].map(|byte| (at, byte)))
        {
            let mut files = files.clone();
            files[0].1[at] = byte;
            match read_any(&files[0].0, &files) {
                Ok(Asset::Map(map)) => {
                    drop((map.report(), map.render(RenderOptions::new().hitboxes(true))))
                }
                Ok(Asset::Sheet(sheet)) => drop(sheet.to_sheet()),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 1000);
}

#[test]
fn a_missing_empty_or_wrong_kind_of_file_says_which_it_is() {
    assert_says(Map::load("no/such/map.json").unwrap_err(), &["map.json", "no such file"]);
    assert_says(Map::load(env!("CARGO_MANIFEST_DIR")).unwrap_err(), &["folder"]);
    assert_refused(&folder!["m.json" => " \n"], &["m.json", "empty"]);
    for wrong in ["{\"name\": 1}", "[1, 2]", "<html/>", "hello", "start = [1, 2]", "[tiles.1]"] {
        assert_refused(&folder!["m.json" => wrong], &["m.json", "not a map"]);
    }
    assert_refused(&folder!["s.tsx" => "<tileset/>"], &["Tiled tileset"]);
    assert_says(try_read(&folder!["m.png" => tileset()]).unwrap_err(), &["m.png", "not a map"]);
}

#[test]
fn a_file_that_a_list_lacks_is_to_be_added_to_it() {
    let tmx = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="set.tsx"/></map>"#;
    let read = |name| Map::read(name, [("a.tmx", tmx)]).unwrap_err();
    assert_says(read("a.tmx"), &["set.tsx", "add it to the list of files"]);
    assert_says(read("b.tmx"), &["b.tmx", "add it to the list of files"]);
    assert!(Map::load("no/such/map.json").unwrap_err().to_string().ends_with("no such file"));
}

#[test]
fn a_png_may_have_a_colour_key_or_a_checksum_with_a_half_of_zero() {
    let read = |bytes| read_png("a.png", bytes).unwrap();
    let keyed = read(&include_bytes!("../data/odd-png/colour-key.png")[..]);
    assert_eq!([keyed.width(), keyed.height()], [16, 16]);
    assert!(keyed.pixels().iter().all(|pixel| pixel.a == 0), "every pixel has the key's colour");
    let plain = read(include_bytes!("../data/odd-png/adler-zero.png"));
    assert_eq!([plain.width(), plain.height()], [9, 9]);
    assert_eq!(plain.get(0, 0), Some(jostle_draw::Color::WHITE));
}
