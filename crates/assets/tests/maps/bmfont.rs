//! BMFont files, which the tests write themselves.

use jostle_assets::{AssetError, AssetErrorKind, read_bmfont, write_png};
use jostle_collide::Vec2;
use jostle_draw::{Canvas, Color, Font, Image, Pen};

use crate::support::{Folder, assert_says, folder};

/// The rows of `text` as it is drawn, set apart by spaces. A `+` is a pixel that is partly inked.
pub(crate) fn drawn(font: &Font, text: &str) -> String {
    let pen = Pen::new(Color::WHITE).font(font);
    let [width, height] = pen.measure(text).floor();
    let mut canvas = Canvas::new(width as u32, height as u32);
    canvas.text(text, Vec2::ZERO, pen);
    let sign = |pixel: &Color| match *pixel {
        Color::WHITE => '#',
        Color::CLEAR => '.',
        _ => '+',
    };
    let rows = canvas.image().pixels().chunks(width as usize);
    rows.map(|row| row.iter().map(sign).collect()).collect::<Vec<String>>().join(" ")
}

const TEXT: &str = r#"info face="A = B" size=4 charset="" unicode=1 padding=0,0,0,0
common lineHeight=4 base=3 scaleW=5 scaleH=3 pages=2 packed=0
page id=0 file="a & b.png"
page id=1 file="kanji.png"
chars count=5
char id=-1    x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
char id=32    x=9 y=9 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15
char id=76    x=0 y=0 width=2 height=3 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=84    x=2 y=0 width=3 height=3 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15
char id=29483 x=2 y=0 width=3 height=2 xoffset=1 yoffset=2 xadvance=4 page=1 chnl=15
kernings count=1
kerning first=76 second=84 amount=-2
"#;
const SAMPLE: &str = "LT L猫";
const SAMPLE_DRAWN: &str = "####...#...... #.#....#...... ###....##..### ............#.";

/// An L and a T.
fn page(ink: Color, paper: Color) -> Vec<u8> {
    let rows = [b"#.###", b"#..#.", b"##.#."];
    let paint = |x, y| if rows[y as usize][x as usize] == b'#' { ink } else { paper };
    write_png(&Image::from_fn(5, 3, paint))
}

fn with_page(description: impl AsRef<[u8]>, page: Vec<u8>) -> Folder {
    folder!["f/f.fnt" => description, "f/a & b.png" => page, "f/kanji.png" => page]
}

fn bmfont(description: impl AsRef<[u8]>) -> Result<Font, AssetError> {
    read_bmfont("f/f.fnt", with_page(description, page(Color::WHITE, Color::CLEAR)))
}

fn xml() -> String {
    let element = |line: &str| {
        let quoted = line.split(' ').map(|word| match word.split_once('=') {
            Some((key, value)) if !value.starts_with('"') => format!("{key}=\"{value}\""),
            _ => word.replace('&', "&amp;"),
        });
        format!("<{}/>\n", quoted.collect::<Vec<_>>().join(" "))
    };
    let all = |tag| TEXT.lines().filter(|line| line.starts_with(tag)).map(element).collect();
    let [common, pages, chars, kerning]: [String; 4] =
        ["common ", "page ", "char ", "kerning "].map(all);
    format!(
        "<?xml version=\"1.0\"?>\n<font>{common}<pages>{pages}</pages>\
         <chars count=\"5\">{chars}</chars><kernings>{kerning}</kernings></font>"
    )
}

fn binary() -> Vec<u8> {
    let shorts = |all: &[i16]| all.iter().flat_map(|one| one.to_le_bytes()).collect::<Vec<_>>();
    let chars = [
        [-1, -1, 0, 0, 1, 1, 0, 0, 1, 0x0f00],
        [32, 0, 9, 9, 0, 0, 0, 0, 2, 0x0f00],
        [76, 0, 0, 0, 2, 3, 0, 0, 3, 0x0f00],
        [84, 0, 2, 0, 3, 3, 0, 0, 4, 0x0f00],
        [29_483, 0, 2, 0, 3, 2, 1, 2, 4, 0x0f01],
    ];
    let blocks = [
        vec![0; 15],
        [shorts(&[4, 3, 5, 3, 2]), vec![0; 5]].concat(),
        b"a & b.png\0kanji.png\0".into(),
        shorts(chars.as_flattened()),
        shorts(&[76, 0, 84, 0, -2]),
    ];
    let mut file = b"BMF\x03".to_vec();
    for (block, kind) in blocks.iter().zip(1..) {
        file.extend([&[kind][..], &(block.len() as u32).to_le_bytes(), block].concat());
    }
    file
}

#[test]
fn a_bmfont_draws_the_same_in_each_syntax_and_as_other_tools_save_it() {
    let utf16: Vec<u8> =
        format!("\u{feff}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let odd = [
        format!("\u{feff}{}", TEXT.replace('\n', "\r\n")),
        TEXT.replace("kanji.png", "C:\\fonts\\KANJI.PNG"),
        TEXT.replace(" xadvance", " letter=\"\"\" xadvance")
            .replace(" page=", "\tletter=\"=\" page="),
        TEXT.replace("xoffset=1", "xoffset=0.75").replace(" page=0 chnl=15", ""),
    ];
    let all = [TEXT.into(), xml().into(), binary(), utf16].into_iter().chain(odd.map(Vec::from));
    for (index, description) in all.enumerate() {
        assert_eq!(drawn(&bmfont(description).unwrap(), SAMPLE), SAMPLE_DRAWN, "number {index}");
    }
}

#[test]
fn a_bmfonts_ink_may_be_white_on_black_or_one_channel() {
    let packed = |channel| TEXT.replace("packed=0", "packed=1").replace("chnl=15", channel);
    for (description, ink, paper) in [
        (TEXT.into(), Color::WHITE, Color::BLACK),
        (packed("chnl=1"), Color::rgba(0, 0, 255, 0), Color::rgba(255, 255, 0, 255)),
        (packed("chnl=2"), Color::rgba(0, 255, 0, 0), Color::rgba(255, 0, 255, 255)),
        (packed("chnl=4"), Color::rgba(255, 0, 0, 0), Color::rgba(0, 255, 255, 255)),
        (packed("chnl=8"), Color::BLACK, Color::WHITE.alpha(0)),
    ] {
        let font = read_bmfont("f/f.fnt", with_page(description, page(ink, paper))).unwrap();
        assert_eq!(drawn(&font, SAMPLE), SAMPLE_DRAWN, "{ink:?}");
    }
}

#[test]
fn a_fallback_from_a_file_stands_on_the_baseline_and_keeps_its_kerning() {
    let blocks = Font::grid(&Image::filled(1, 5, Color::WHITE), 1, 5, "I").unwrap();
    let font = blocks.fallback(&bmfont(TEXT).unwrap());
    assert_eq!(drawn(&font, "ILT"), "#..... #..... #####. ##.#.. ####.. ......");
}

#[test]
fn a_damaged_bmfont_is_named_with_its_place() {
    let says =
        |from, to, parts: &[&str]| assert_says(bmfont(TEXT.replace(from, to)).unwrap_err(), parts);
    says("x=2 y=0 width=3 height=3", "x=3 y=0 width=3 height=3", &["f.fnt:9:1", "\"T\"", "5×3 px"]);
    says("page=1", "page=7", &["f.fnt:10:1", "\"猫\" is on page 7"]);
    says("xadvance=3", "xadvance=1e9", &["f.fnt:8:", "\"xadvance\" must be a number from"]);
    says(
        "kanji.png",
        "lost.png",
        &["f.fnt:4:1", "\"lost.png\" is not at that path", "list of files"],
    );
    says("lineHeight=4", "lineHeight=0", &["f.fnt:2:", "\"lineHeight\""]);
    says("common", "other", &["f.fnt:13:1", "no \"common\""]);
    says("count=5", "count=95", &["f.fnt:13:1", "cut off", "5 of 95"]);
    assert_says(bmfont(&binary()[..90]).unwrap_err(), &["f.fnt", "cut off", "byte 69"]);
    assert_says(bmfont("").unwrap_err(), &["f.fnt", "empty"]);
    assert_says(bmfont("<map/>").unwrap_err(), &["f.fnt", "not a BMFont"]);
    assert_says(bmfont("common lineHeight=1 base=1").unwrap_err(), &["f.fnt", "no characters"]);
    assert_says(bmfont("OTTO").unwrap_err(), &["f.fnt", "`read_truetype`"]);
    let targa = read_bmfont("f/f.fnt", with_page(TEXT, vec![0, 0, 3, 0]));
    assert_says(targa.unwrap_err(), &["f.fnt:3:1", "a & b.png", "save it as a PNG"]);
}

#[test]
fn a_font_of_too_many_characters_is_refused() {
    let mut file = binary();
    file.extend([4].into_iter().chain(2_000_000_u32.to_le_bytes()).chain(vec![0; 2_000_000]));
    let error = bmfont(file).unwrap_err();
    assert_eq!(error.kind(), AssetErrorKind::TooLarge);
    assert_says(error, &["f.fnt", "100,000 characters"]);
}

/// Reads `file` with each byte changed in turn. It must give a font that can be drawn, or an error that names it.
pub(crate) fn assert_survives_damage(
    name: &str,
    file: &[u8],
    read: impl Fn(Vec<u8>) -> Result<Font, AssetError>,
) {
    for (at, byte) in (0..file.len()).flat_map(|at| [0, b'"', 0x7f, 0xff].map(|byte| (at, byte))) {
        match read([&file[..at], &[byte], &file[at + 1..]].concat()) {
            Ok(font) => {
                let both = font.fallback(Font::builtin());
                let pen = Pen::new(Color::WHITE).font(&both).scale(255).wrap(9);
                Canvas::new(8, 8).text("LT +/猫", Vec2::ZERO, pen);
            }
            Err(error) => assert!(error.file().ends_with(name), "{error}"),
        }
    }
}

#[test]
fn a_bmfont_with_any_one_byte_changed_is_drawn_or_named_in_an_error() {
    for file in [TEXT.into(), xml().into(), binary()] {
        assert_survives_damage("f.fnt", &file, bmfont);
    }
}
