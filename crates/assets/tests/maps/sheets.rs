//! Sprite sheets.

use jostle_assets::*;
use jostle_collide::Rect;
use jostle_draw::{Canvas, Color, Image};
use serde_json::json;

use crate::support::*;

const RED: Color = Color::hex(0xFF0000);

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    [&(parts.concat().len() as u32 + 4).to_le_bytes()[..], &parts.concat()].concat()
}

fn chunk(kind: u16, fields: &[u16], rest: &[u8]) -> Vec<u8> {
    sized(&[&words(&[kind]), &words(fields), rest])
}

fn layer(flags: u16, kind: u16, depth: u16, blend: u16, opacity: u16) -> Vec<u8> {
    chunk(0x2004, &[flags, kind, depth, 0, 0, blend, opacity, 0, 0], &[0; 4])
}

/// A cel at `x`, 0. `kind` is 0 for raw pixels, 1 for a link, 2 for packed pixels and 3 for tiles.
fn cel(layer: u16, x: u16, kind: u16, fields: &[u16], data: &[u8]) -> Vec<u8> {
    chunk(
        0x2005,
        &[layer, x, 0],
        &[&[255][..], &words(&[kind]), &[0; 7], &words(fields), data].concat(),
    )
}

/// An Aseprite file of 2×1 px, from each frame's milliseconds and chunks.
pub(crate) fn aseprite(bits: u16, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut header = words(&[0xA5E0, frames.len() as u16, 2, 1, bits, 1]);
    header.resize(124, 0);
    let frame = |(ms, chunks): &(u16, Vec<Vec<u8>>)| {
        sized(&[&words(&[0xF1FA, chunks.len() as u16, *ms, 0, 0, 0]), &chunks.concat()])
    };
    sized(&[&header, &frames.iter().flat_map(frame).collect::<Vec<_>>()])
}

/// Three frames: white and clear, clear and red, and the first again.
pub(crate) fn hero() -> Vec<u8> {
    let tag = [&words(&[0, 2])[..], &[3], &[0; 12], &words(&[4]), b"spin"].concat();
    let keys = words(&[0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 2, 0, 1, 0, 0, 0, 1, 0, 1, 0]);
    let first = vec![
        layer(1, 0, 0, 0, 255),
        cel(0, 0, 0, &[1, 1], &[255; 4]),
        chunk(0x2018, &[1, 0, 0, 0, 0], &tag),
        chunk(0x2022, &[2, 0, 0, 0, 0, 0, 6], &[&b"Hitbox"[..], &keys].concat()),
    ];
    let second = vec![cel(0, 1, 2, &[1, 1], &zlib(&[255, 0, 0, 255]))];
    aseprite(32, &[(50, first), (100, second), (200, vec![cel(0, 0, 1, &[0], &[])])])
}

fn sheet(files: &Folder) -> SheetFile {
    SheetFile::read(&files[0].0, files).unwrap_or_else(|error| panic!("{error}"))
}

fn only_frame(bits: u16, chunks: Vec<Vec<u8>>) -> Vec<Color> {
    sheet(&folder!["s.ase" => aseprite(bits, &[(1, chunks)])]).frames()[0].pixels().into()
}

#[test]
fn an_aseprite_file_gives_frames_times_tags_and_slices() {
    let sheet = sheet(&folder!["s.aseprite" => hero()]);
    let pixels: Vec<_> = sheet.frames().iter().map(Image::pixels).collect();
    assert_eq!(
        pixels,
        [[Color::WHITE, Color::CLEAR], [Color::CLEAR, RED], [Color::WHITE, Color::CLEAR]]
    );
    assert_eq!(
        (sheet.durations_ms(), sheet.clips()[0].direction),
        (&[50, 100, 200][..], ClipDirection::PingPongReverse)
    );
    assert_eq!([0, 1, 2].map(|frame| sheet.hitbox(frame)), [0, 0, 1].map(|x| Rect::px(x, 0, 1, 1)));
}

#[test]
fn a_tag_becomes_a_clip_with_its_frame_times() {
    let sheet = sheet(&folder!["s.aseprite" => hero()]).to_sheet();
    let is_red = |ticks| {
        let mut screen = Canvas::new(2, 1);
        screen.sprite(sheet.look("spin", ticks), [0, 0].into());
        screen.image().get(1, 0) == Some(RED)
    };
    assert_eq!(
        ([11, 12, 18, 21].map(is_red), sheet.ticks("spin")),
        ([false, true, false, true], Some(27))
    );
}

#[test]
fn cels_are_composed_with_visibility_opacity_and_blend_modes() {
    let paint = |layer, rgba: [u8; 4]| cel(layer, 0, 0, &[1, 1], &rgba);
    let layers = [
        layer(1, 0, 0, 0, 255),
        layer(1, 0, 0, 1, 128),
        layer(0, 1, 0, 0, 255),
        layer(1, 0, 1, 0, 255),
        layer(65, 0, 0, 0, 255),
    ];
    let cels = [
        paint(0, [200, 200, 200, 255]),
        paint(1, [255, 0, 0, 255]),
        paint(3, [9; 4]),
        paint(4, [9; 4]),
    ];
    assert_eq!(only_frame(32, [&layers[..], &cels].concat())[0], Color::rgb(200, 100, 100));
}

#[test]
fn grey_and_indexed_pixels_and_tilemaps_are_read() {
    let base = layer(1, 0, 0, 0, 255);
    assert_eq!(
        only_frame(16, vec![base.clone(), cel(0, 0, 0, &[1, 1], &[7, 255])])[0],
        Color::rgb(7, 7, 7)
    );
    let palette = chunk(0x0004, &[1, 0x0200], &[9, 9, 9, 255, 0, 0]);
    assert_eq!(
        only_frame(8, vec![palette, base, cel(0, 0, 0, &[2, 1], &[0, 1])]),
        [Color::CLEAR, RED]
    );

    let tiles = zlib(&[[0; 4], [0; 4], [255; 4], [255, 0, 0, 255]].concat());
    let head = [0, 0, 2, 0, 2, 0, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, tiles.len() as u16, 0];
    let masks = [1, 1, 32, 0xFFFF, 0x1FFF, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0];
    let mirrored = cel(0, 0, 3, &masks, &zlib(&[1, 0, 0, 0x80]));
    assert_eq!(
        only_frame(32, vec![chunk(0x2023, &head, &tiles), layer(1, 2, 0, 0, 255), mirrored]),
        [RED, Color::WHITE]
    );
}

#[test]
fn a_cel_of_no_layer_or_linked_to_itself_is_an_error() {
    let file = |cel| folder!["s.ase" => aseprite(32, &[(1, vec![layer(1, 0, 0, 0, 255), cel])])];
    assert_refused(&file(cel(1, 0, 0, &[1, 1], &[0; 4])), &["s.ase", "byte 172"]);
    assert_refused(&file(cel(0, 0, 1, &[0], &[])), &["frame 0", "circle"]);
}

pub(crate) fn export(frames: &str) -> Folder {
    let tags = ["forward", "reverse", "pingpong", "pingpong_reverse"]
        .map(|way| json!({"name": way, "from": 0, "to": 2, "direction": way}));
    let meta = json!({"image": "C:\\art\\atlas.png", "frameTags": tags});
    folder!["s.json" => format!(r#"{{"frames": {frames}, "meta": {meta}}}"#), "atlas.png" => tileset()]
}

pub(crate) fn trimmed_frame(tile: u32) -> String {
    let packed = json!({"x": tile * 8, "y": 0, "w": 8, "h": 8});
    json!({"frame": packed, "spriteSourceSize": {"x": 2, "y": 1}, "sourceSize": {"w": 12, "h": 10}, "duration": tile}).to_string()
}

#[test]
fn an_export_keeps_the_order_of_its_keys_and_undoes_trimming() {
    let [a, b, c] = [3, 1, 2].map(trimmed_frame);
    for frames in
        [format!(r#"{{"s 9": {a}, "s 10": {b}, "s 1": {c}}}"#), format!("[{a}, {b}, {c}]")]
    {
        let sheet = sheet(&export(&frames));
        assert_eq!((sheet.durations_ms(), sheet.size().floor()), (&[3, 1, 2][..], [12, 10]));
        assert_eq!(
            [1, 2].map(|x| sheet.frames()[0].get(x, 1).unwrap()),
            [Color::CLEAR, ink(3, 0, 0)]
        );
        let orders: Vec<Vec<_>> = sheet.clips().iter().map(|tag| tag.frames().collect()).collect();
        assert_eq!(orders, [&[0, 1, 2][..], &[2, 1, 0], &[0, 1, 2, 1], &[2, 1, 0, 1]]);
    }
}

#[test]
fn a_tag_past_the_last_frame_is_cut_short_with_a_warning() {
    let sheet = sheet(&export(&format!("[{}]", trimmed_frame(1))));
    assert_says(sheet.warnings().join("\n"), &["\"forward\"", "past the last frame"]);
    assert_eq!(sheet.to_sheet().ticks("reverse"), Some(1));
}

#[test]
fn a_png_is_cut_into_a_grid() {
    let files = [("s.png", tileset())];
    let sheet = SheetFile::read_grid("s.png", &files, [8, 8]).unwrap();
    assert_eq!((sheet.frames().len(), sheet.frames()[5].get(1, 2)), (8, Some(ink(5, 1, 2))));
    assert_says(SheetFile::read_grid("s.png", &files, [8, 0]).unwrap_err(), &["s.png", "8×0"]);
}

#[test]
fn a_pyxel_animation_runs_over_cells_of_the_canvas() {
    let walk = json!({"name": "walk", "baseTile": 1, "length": 2, "frameDuration": 200, "frameDurationMultipliers": [50, 200]});
    let sheet = sheet(&crate::pyxel::document(json!({"4": {}}), json!({"0": walk})));
    assert_eq!(
        (sheet.clips()[0].from, sheet.clips()[0].to, sheet.durations_ms()),
        (1, 2, &[100, 100, 400][..])
    );
    assert_eq!([3, 4].map(|x| sheet.frames()[2].get(x, 0).unwrap().a), [255, 0]);
}
