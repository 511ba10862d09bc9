//! Pictures and clips, as each editor shows them.

use std::fs;

use jostle_assets::*;
use jostle_collide::Rect;
use jostle_draw::{Animator, Canvas, Color, Image};
use serde_json::json;

use crate::support::*;

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);
const BLUE: Color = Color::rgb(0, 0, 255);
const YELLOW: Color = Color::rgb(255, 255, 0);

#[test]
fn each_map_looks_as_its_editor_shows_it() {
    for name in [
        "picture-not-png/map.tmx",
        "aseprite-blend-on-translucent/map.tmx",
        "aseprite-group-compose/map.tmx",
        "ldtk-tile-pivot/map.ldtk",
        "half-pixel-object/map.tmx",
        "old-animation-properties/map.tmx",
    ] {
        let right = data(name).with_file_name("right.png");
        let (ours, right) =
            (picture(&case(name)), read_png(name, &fs::read(right).unwrap()).unwrap());
        assert_eq!((ours.width(), ours.height()), (right.width(), right.height()), "{name}");
        let channels = |c: &Color| if c.a == 0 { [0; 4] } else { [c.r, c.g, c.b, c.a] };
        for (at, (a, b)) in ours.pixels().iter().zip(right.pixels()).enumerate() {
            let is_near = channels(a).iter().zip(channels(b)).all(|(a, b)| a.abs_diff(b) <= 4);
            assert!(is_near, "{name}: pixel {at} is {a:?}, not {b:?}");
        }
    }
}

fn with_picture(bytes: &[u8]) -> Folder {
    let mut files = tmx("", "<imagelayer><image source='p'/></imagelayer>");
    files.push(("p".into(), bytes.into()));
    files
}

#[test]
fn jpeg_bmp_and_gif_are_told_by_their_content() {
    let bytes = |name| fs::read(data("other-pictures").join(name)).unwrap();
    let seen = |name| {
        let map = read(&with_picture(&bytes(name)));
        [(0, 0), (2, 0), (0, 1)].map(|(x, y)| pixel(&map, x, y))
    };
    assert_eq!(["rgb.bmp", "palette.bmp", "plain.gif"].map(seen), [[RED, BLUE, YELLOW]; 3]);
    assert_eq!(seen("clear.gif"), [Color::CLEAR, BLUE, YELLOW]);
    assert_eq!(seen("grey.jpg"), [Color::rgb(100, 100, 100); 3]);
    for (name, format) in [("rgb.bmp", "BMP"), ("plain.gif", "GIF"), ("grey.jpg", "JPEG")] {
        let whole = bytes(name);
        assert_refused(&with_picture(&whole[..20]), &["p: ", format, "cut off or corrupt"]);
        for at in 0..whole.len() {
            for byte in [0, 0x7F, 0xFF] {
                let mut damaged = whole.clone();
                damaged[at] = byte;
                let error = try_read(&with_picture(&damaged)).err();
                assert!(error.is_none_or(|error| error.file().ends_with("p")), "{name} at {at}");
            }
        }
    }
}

#[test]
fn a_file_that_is_no_picture_gets_a_warning_and_the_map_opens() {
    let report = case("bad-picture-is-fatal").report();
    assert_eq!(report.blocked_tiles, 4);
    assert_says(&report.warnings[0], &["tiles.png", "Git LFS pointer"]);
    let mut files = pyxel(&[("walls", "1.")], "");
    files[1].1 = b"<html>Not found</html>".into();
    assert_eq!(plan(&files), "#.");
    assert_says(&read(&files).warnings()[0], &["m.png", "is not a PNG"]);
    files[0].1 = fs::read(data("bad-picture-is-fatal/tiles.png")).unwrap();
    assert_refused(&files, &["m.json", "Git LFS pointer"]);
}

#[test]
fn a_long_path_is_cut_at_its_start() {
    assert_says(&case("warning-cuts-file-name").warnings()[0], &["\"…", "/meadow_tiles.png\""]);
    let tileset = format!("<tileset firstgid='9' source='{}last.tsx'/>", "é/".repeat(60));
    assert_refused(&tmx("", &tileset), &["/last.tsx\""]);
}

/// The frame that shows in the middle of each 100 ms.
fn played(sheet: &SheetFile, clip: &'static str, count: usize) -> Vec<usize> {
    let (sheet, mut animator) = (sheet.to_sheet(), Animator::new());
    animator.play(clip);
    let frames = std::iter::repeat_with(|| {
        animator.tick(&sheet);
        animator.frame(&sheet)
    });
    frames.skip(2).step_by(6).take(count).collect()
}

/// An export with frames of these names, and one tag.
fn export(names: &[&str], tag: serde_json::Value) -> SheetFile {
    let frame = |name: &&str| json!({"filename": name, "frame": {"x": 0, "y": 0, "w": 8, "h": 8}});
    let frames: Vec<_> = names.iter().map(frame).collect();
    let json = json!({"frames": frames, "meta": {"frameTags": [tag]}}).to_string();
    SheetFile::read("s.json", folder!["s.json" => json, "s.png" => tileset()]).unwrap()
}

#[test]
fn a_tags_repeat_count_holds() {
    let sheet = SheetFile::load(data("aseprite-details/repeat-once.aseprite")).unwrap();
    assert_eq!(played(&sheet, "die", 6), [0, 1, 2, 2, 2, 2]);
    let with = |direction: &str, repeat: &str| {
        let tag =
            json!({"name": "a", "from": 0, "to": 2, "direction": direction, "repeat": repeat});
        played(&export(&["", "", ""], tag), "a", 8)
    };
    assert_eq!(with("reverse", "2"), [2, 1, 0, 2, 1, 0, 0, 0]);
    assert_eq!(with("pingpong", "2"), [0, 1, 2, 1, 0, 0, 0, 0]);
    assert_eq!(with("pingpong", "0"), [0, 1, 2, 1, 0, 1, 2, 1]);
}

#[test]
fn tags_follow_their_frames_when_an_export_leaves_some_out() {
    let ends = |sheet: SheetFile| Vec::from_iter(sheet.clips().iter().map(|c| [c.from, c.to]));
    let sheet = SheetFile::load(data("aseprite-details/ignore-empty.json")).unwrap();
    assert_eq!(ends(sheet), [[0, 0], [1, 2]]);
    let tag = |from: u32, to: u32| json!({"name": "a", "from": from, "to": to});
    assert_eq!(ends(export(&["s 2.ase", "s 3.ase"], tag(2, 3))), [[0, 1]]);
    assert_eq!(ends(export(&["s1", "s2", "s3"], tag(1, 2))), [[1, 2]]);
    assert_says(&export(&["s 0", "s 2"], tag(1, 1)).warnings()[0], &["no frame of the tag \"a\""]);
}

#[test]
fn inner_padding_is_no_part_of_a_frames_picture() {
    let sheet = SheetFile::load(data("aseprite-details/inner-padding.json")).unwrap();
    assert!(sheet.frames() == [Image::filled(16, 16, RED)]);
}

#[test]
fn a_palette_may_have_more_than_256_colours() {
    assert_eq!(pixel(&case("aseprite-details/palette-257.tmx"), 0, 0), RED);
}

#[test]
fn an_entity_fills_its_box_as_its_mode_says() {
    let line = |mode: &str| {
        let image = picture(&case(&format!("ldtk-entity-modes/entity-{mode}.ldtk")));
        assert_eq!(image.get(8, 16), Some(Color::CLEAR), "{mode}");
        let sign = |x| match image.get(x, 8).unwrap() {
            BLUE => 'b',
            YELLOW => 'y',
            _ => '.',
        };
        (0..64).step_by(4).map(sign).collect::<String>()
    };
    assert_eq!(line("repeat"), "bbbbyyyybbbbyyyy");
    assert_eq!(line("nineslice"), "bbybybybybybybyy");
    assert_eq!(line("cover"), "bbbb............");
    assert_eq!(line("fullsizecropped"), "yyyy............");
}

#[test]
fn a_tile_object_keeps_its_shape_where_its_tileset_says_so() {
    let map = case("tiled-details/fillmode.tmx");
    assert_eq!([23, 24, 39, 40].map(|x| pixel(&map, x, 8).a), [0, 255, 255, 0]);
    assert_eq!((map.objects()[0].bounds(), stops_at(&map, [0, 0])), (Rect::px(24, 0, 16, 16), 14));
}

/// The expected columns are those of Tiled 1.8's `tmxrasterizer`.
#[test]
fn a_tile_object_between_two_pixels_is_drawn_as_tiled_draws_it() {
    let columns = |gid: u32, width: u32| {
        let object = format!(
            "<objectgroup><object gid='{gid}' x='2.5' y='4' width='{width}' height='4'/></objectgroup>"
        );
        let mut files = edited(tmx("", &object), "='8'><image", "='4'><image");
        files = edited(files, "name='set' tilewidth='8'", "name='set' tilewidth='4'");
        files[1].1 = write_png(&Image::from_fn(4, 4, |x, _| Color::rgb(b'0' + x as u8, 0, 0)));
        let image = picture(&read(&files));
        let sign = |x| image.get(x, 1).filter(|c| c.a > 0).map_or('.', |c| char::from(c.r));
        (0..12).map(sign).collect::<String>()
    };
    assert_eq!([columns(1, 4), columns(1, 8)], ["...0123.....", "...00112233."]);
    assert_eq!([4, 8].map(|width| columns(1 | 1 << 31, width)), ["...2100.....", "...32211000."]);
}

#[test]
fn a_template_passes_on_its_opacity_and_a_group_keeps_its_blend_mode() {
    assert_eq!(pixel(&case("tiled-details/template-opacity.tmx"), 8, 8), RED.alpha(128));
    assert_eq!(pixel(&case("tiled-details/group-mode.tmx"), 8, 8), GREEN);
}

#[test]
fn an_animation_stops_at_a_frame_of_no_duration() {
    let level: Level = Level::new(&case("tiled-details/zero-duration.tmx"));
    let seen = [0, 5, 6, 13, u32::MAX].map(|ticks| {
        let mut screen = Canvas::new(8, 8);
        level.draw(&mut screen, ticks);
        screen.image().get(0, 0).unwrap()
    });
    assert_eq!(seen, [RED, RED, GREEN, GREEN, GREEN]);
}

#[test]
fn tileds_own_tileset_is_skipped_and_its_other_files_are_known() {
    let map = case("tiled-details/automap-tileset.tmx");
    assert_eq!((pixel(&map, 0, 0), map.warnings().len()), (RED, 0));
    assert_says(Map::load(data("tiled-details/a.world")).unwrap_err(), &["a Tiled world"]);
    let project = Map::load(data("tiled-class-defaults/game.tiled-project"));
    assert_says(project.unwrap_err(), &["a Tiled project"]);
}

#[test]
fn a_tileset_whose_picture_was_widened_gets_a_warning() {
    assert_says(&case("tiled-details/widened.tmx").warnings()[0], &["had 2 columns and now has 3"]);
}
