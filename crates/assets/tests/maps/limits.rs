//! Each limit is refused by name, from a file far too small to hold what it claims.

use base64::Engine;
use jostle_assets::*;
use serde_json::json;

use crate::support::*;
use crate::{ldtk, pyxel, sheets, tiled};

#[track_caller]
fn assert_too_large(files: &Folder, limit: &str) {
    let error = read_any(&files[0].0, files).unwrap_err();
    assert_says(&error, &[limit]);
    assert_eq!(error.kind(), AssetErrorKind::TooLarge);
}

/// A map of two layers in each format, which claims to be this large.
fn claiming(side: u32) -> Vec<Folder> {
    let layer = tmx_layer("a", "1", "");
    let chunk = |at| {
        format!(
            "<layer><data encoding='csv'><chunk x='{at}' y='{at}' width='1' height='1'>1</chunk></data></layer>"
        )
    };
    let grid = ldtk::layer("a", "IntGrid", json!({"__cWid": side, "__cHei": side}));
    let canvas = json!({"width": side, "height": side, "tileWidth": 1, "tileHeight": 1, "layers": {"0": {}, "1": {}}});
    vec![
        folder!["m.json" => json!({"tileswide": side, "tileshigh": side, "tilewidth": 8, "tileheight": 8, "layers": [{}, {}]}).to_string()],
        folder!["m.xml" => pyxel::XML.replace(r#"wide="2" tileshigh="1""#, &format!(r#"wide="{side}" tileshigh="{side}""#))],
        folder!["m.txt" => pyxel::TEXT.replace("2\ntileshigh 1", &format!("{side}\ntileshigh {side}"))],
        folder!["m.pyxel" => zip(&folder!["docData.json" => json!({"canvas": canvas}).to_string()])],
        edited(
            tmx("", &layer.repeat(2)),
            "width='4' height='2'",
            &format!("width='{side}' height='{side}'"),
        ),
        edited(tmx("", &(chunk(0) + &chunk(side - 1))), "<map ", "<map infinite='1' "),
        ldtk::project(json!([grid, grid])),
    ]
}

#[test]
fn a_map_has_at_most_8192_cells_a_side_and_64_million_in_all() {
    for side in [8_193, 2_000_000_000] {
        claiming(side).iter().for_each(|files| assert_too_large(files, "8,192 cells a side"));
    }
    claiming(6_000).iter().for_each(|files| assert_too_large(files, "64 million cells"));
}

#[test]
fn an_image_has_at_most_16384_px_a_side_and_64_million_in_all() {
    for (size, limit) in
        [([16_385_u16, 1], "16,384 px a side"), ([9_000, 9_000], "64 million pixels")]
    {
        let mut files = tmx("", "");
        files[1].1[16..24]
            .copy_from_slice(size.map(|side| u32::from(side).to_be_bytes()).as_flattened());
        assert_too_large(&files, limit);
        let mut sprite = sheets::hero();
        sprite[8..12].copy_from_slice(size.map(u16::to_le_bytes).as_flattened());
        assert_too_large(&folder!["s.ase" => sprite], limit);
    }
    let wide = read(&edited(pyxel(&[("a", "1")], ""), "\"tileswide\": 1", "\"tileswide\": 4000"));
    assert_says(wide.render(RenderOptions::new()).unwrap_err(), &["m.json", "16,384 px a side"]);
}

#[test]
fn a_file_has_at_most_256_mib() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((256 << 20) + 1).unwrap();
    assert_says(Map::load(file.path()).unwrap_err(), &["256 MiB"]);
}

#[test]
fn at_most_1_gib_is_unpacked_in_all() {
    let mut sprite = sheets::aseprite(32, &vec![(1, Vec::new()); 5]);
    sprite[8..12].copy_from_slice([8_000_u16.to_le_bytes(); 2].as_flattened());
    assert_too_large(&folder!["s.ase" => sprite], "1 GiB");
    assert_too_large(&tmx("", &"<group/>".repeat(70_000)), "1 GiB");
}

#[test]
fn nesting_is_at_most_64_deep() {
    let nested = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    assert!(try_read(&tmx("", &nested("<group>", "</group>", 63))).is_ok());
    for depth in [65, 100_000] {
        assert_too_large(&tmx("", &nested("<group>", "</group>", depth)), "nesting 64 deep");
        assert_too_large(
            &edited(tiled::tmj(json!({}), json!(7)), "7", &nested("[", "]", depth)),
            "nesting 64 deep",
        );
        let rules = format!("[[objects]]\nat = [0, 0]\nproperties.a = {}", nested("[", "]", depth));
        assert_too_large(&pyxel(&[("a", "1")], &rules), "nesting 64 deep");
    }
}

#[test]
fn unpacking_stops_at_the_layers_size() {
    // The stream is damaged near its end, which a reader that stops in time never sees.
    let mut bomb = zlib(&vec![0; 4 << 20]);
    bomb.truncate(bomb.len() - 9);
    let data = base64::prelude::BASE64_STANDARD.encode(bomb);
    let layer = format!("<layer><data encoding='base64' compression='zlib'>{data}</data></layer>");
    assert_refused(&tmx("", &layer), &["more cells"]);
}
