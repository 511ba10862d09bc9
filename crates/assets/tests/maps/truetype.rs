//! TrueType files, which the tests write themselves.

use jostle_assets::{AssetError, read_truetype};
use jostle_draw::Font;

use crate::bmfont::{assert_survives_damage, drawn};
use crate::support::assert_says;

/// A character, its advance, and its contours. Lengths are hundredths of a pixel at a size of 6, and y grows up.
type Glyph = (char, i32, Vec<Contour>);
type Contour = [[i32; 2]; 4];

const SLASH: Contour = [[20, 0], [230, 400], [270, 400], [60, 0]];

fn block(x: i32, y: i32, w: i32, h: i32) -> Contour {
    [[x, y], [x, y + h], [x + w, y + h], [x + w, y]]
}

/// A pixel font whose rows lie this far off the grid, as do the columns of its `+`. That has
/// contours that overlap, and `猫` has a hole.
fn blocks(off: i32) -> Vec<u8> {
    let block = |x, y, w, h| block(x, y - off, w, h);
    truetype([
        ('+', 400, vec![block(off, 100, 300, 100), block(100 + off, 0, 100, 300)]),
        ('/', 400, vec![SLASH]),
        ('猫', 500, vec![block(100, -100, 300, 300), block(300, 0, -100, 100)]),
    ])
}

/// A font with a space and these glyphs. It has 1,000 units to the em, so a pixel is no whole number of them.
fn truetype(own: [Glyph; 3]) -> Vec<u8> {
    let glyphs = [&[('\0', 100, vec![]), (' ', 200, vec![])], &own[..]].concat();
    let words = |all: &[i32]| all.iter().flat_map(|&one| (one as u16).to_be_bytes()).collect();
    let units = |length: i32| length * 10 / 6;
    let (mut glyf, mut loca, mut hmtx, mut groups) = (vec![], vec![0], vec![], vec![]);
    for ((character, advance, contours), id) in glyphs.iter().zip(0..) {
        let points: Vec<_> = contours.concat().iter().map(|point| point.map(units)).collect();
        let left = points.iter().map(|point| point[0]).min().unwrap_or(0);
        if !points.is_empty() {
            glyf.extend([contours.len() as i32, left, -200, 900, 900]);
            glyf.extend((1..=contours.len() as i32).map(|count| 4 * count - 1).chain([0]));
            glyf.extend(vec![0x0101; points.len() / 2]);
            for axis in [0, 1] {
                let steps = points
                    .iter()
                    .scan(0, |at, to| Some(to[axis] - std::mem::replace(at, to[axis])));
                glyf.extend(steps);
            }
        }
        loca.push(glyf.len() as i32);
        hmtx.extend([units(*advance), left]);
        groups.extend([0, *character as i32, 0, *character as i32, 0, id]);
    }
    let tables: [(&[u8; 4], Vec<i32>); 7] = [
        (b"cmap", [vec![0, 1, 3, 10, 0, 12, 12, 0, 0, 76, 0, 0, 0, 5], groups].concat()),
        (b"glyf", glyf),
        (b"head", [vec![1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1_000], vec![0; 17]].concat()),
        (b"hhea", [vec![1, 0, units(400), units(-100)], vec![0; 13], vec![5]].concat()),
        (b"hmtx", hmtx),
        (b"loca", loca),
        (b"maxp", [vec![1, 0, 5, 8, 2], vec![0; 11]].concat()),
    ];
    let (mut file, mut content): (Vec<u8>, Vec<u8>) = (words(&[1, 0, 7, 64, 2, 48]), Vec::new());
    for (tag, table) in tables {
        let (offset, length) = (12 + 7 * 16 + content.len() as i32, 2 * table.len() as i32);
        file.extend([tag.to_vec(), words(&[0, 0, 0, offset, 0, length])].concat());
        content.extend(words(&table));
    }
    [file, content].concat()
}

fn sized(file: &[u8], size: u32) -> Result<Font, AssetError> {
    read_truetype("f.ttf", [("f.ttf", file)], size)
}

#[test]
fn a_pixel_font_comes_out_as_it_was_drawn_at_its_size_and_at_twice_that() {
    let [once, twice] = [6, 12].map(|size| drawn(&sized(&blocks(0), size).unwrap(), "+ 猫"));
    assert_eq!(once, "........... .#......... ###....###. .#.....#.#. .......###.");
    let wide = |row: &str| row.chars().flat_map(|sign| [sign; 2]).collect::<String>();
    let doubled: Vec<_> = once.split(' ').flat_map(|row| [wide(row), wide(row)]).collect();
    assert_eq!(twice, doubled.join(" "));
}

#[test]
fn a_pixel_font_that_lies_between_the_pixels_is_moved_onto_them() {
    let picture = |off| drawn(&sized(&blocks(off), 6).unwrap(), "+ 猫");
    for off in [-20, 30] {
        assert_eq!(picture(off), picture(0), "{off}");
    }
    assert_eq!(picture(50).matches('#').count(), picture(0).matches('#').count());
}

#[test]
fn the_stems_of_any_other_font_have_one_width_wherever_they_stand() {
    let stems = vec![block(35, 0, 130, 400), block(385, 0, 130, 400)];
    let file = truetype([('/', 400, vec![SLASH]), ('1', 400, vec![SLASH]), ('n', 600, stems)]);
    let picture = drawn(&sized(&file, 6).unwrap(), "n");
    let row = picture.split(' ').nth(2).unwrap();
    assert_eq!(row.split('.').filter(|stem| !stem.is_empty()).collect::<Vec<_>>(), ["#", "#"]);
}

#[test]
fn at_any_size_a_glyph_has_no_shades_and_a_thin_stroke_has_no_gap() {
    for size in 6..40 {
        let picture = drawn(&sized(&blocks(0), size).unwrap(), "/");
        assert!(!picture.contains('+'), "{size}: {picture}");
        let inked: Vec<bool> = picture.split(' ').map(|row| row.contains('#')).collect();
        let longest = inked.split(|row| !row).map(<[bool]>::len).max().unwrap();
        assert!(longest as u32 >= size * 4 / 6, "{size}: {picture}");
    }
}

#[test]
fn a_damaged_truetype_font_is_named() {
    let file = blocks(0);
    for length in 4..file.len() {
        assert_says(sized(&file[..length], 6).unwrap_err(), &["f.ttf", "cut off"]);
    }
    assert_says(sized(&file, 0).unwrap_err(), &["f.ttf", "from 1 to 256 px, not 0"]);
    assert_says(sized(&file, 257).unwrap_err(), &["f.ttf", "not 257"]);
    assert_says(sized(b"wOF2", 8).unwrap_err(), &["f.ttf", "WOFF"]);
    assert_says(sized(b"info face=x", 8).unwrap_err(), &["f.ttf", "not a TrueType"]);

    let em = file.windows(4).position(|bytes| bytes == [0x3c, 0xf5, 0, 0]).unwrap() + 4;
    let huge = [&file[..em], &[0, 16], &file[em + 2..]].concat();
    assert_says(sized(&huge, 256).unwrap_err(), &["f.ttf", "U+002B", "limit of 16 times"]);
}

#[test]
fn too_many_characters_are_refused_before_any_is_drawn() {
    // In format 13, one glyph stands for a whole range. At this size, drawing them would pass the
    // limit of memory first.
    let mut file = blocks(0);
    let cmap = 12 + 7 * 16;
    (file[cmap + 13], file[cmap + 81]) = (13, 0x10);
    assert_says(sized(&file, 256).unwrap_err(), &["f.ttf", "limit of 100,000 characters"]);
}

#[test]
fn a_truetype_font_with_any_one_byte_changed_is_drawn_or_named_in_an_error() {
    assert_survives_damage("f.ttf", &blocks(0), |file| sized(&file, 9));
}
