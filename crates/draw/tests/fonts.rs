//! The built-in font's range, fonts that fall back on each other, and text that is revealed.

use std::collections::BTreeSet;

use jostle_collide::{Vec2, state_hash};
use jostle_draw::{Canvas, Color, Font, Image, Pen};

const PEN: Pen = Pen::new(Color::WHITE);

/// The pixels that text inks, as (y, x).
fn ink(text: &str, pen: Pen) -> BTreeSet<(i32, i32)> {
    let mut canvas = Canvas::new(100, 60);
    canvas.set_origin(Vec2::px(-40, -5));
    canvas.text(text, Vec2::ZERO, pen);
    let inked = canvas.image().pixels().iter().zip(0..).filter(|(pixel, _)| pixel.a != 0);
    inked.map(|(_, index)| (index / 100 - 5, index % 100 - 40)).collect()
}

/// A font whose glyphs are full cells.
fn blocks(width: u32, height: u32, characters: &str) -> Font {
    Font::grid(&Image::filled(width * 40, height, Color::WHITE), width, height, characters).unwrap()
}

#[test]
fn the_built_in_font_has_a_distinct_glyph_for_all_of_latin_1_and_extended_a() {
    let mut seen = BTreeSet::new();
    // The Icelandic Ð and the Croatian Đ look alike in any font.
    let latin = ('!'..='~').chain('¡'..='ſ').filter(|&character| character != 'Đ');
    for character in latin.chain("ȘșȚț‘’‚“”„‹›–—•…€™".chars()) {
        let pixels = ink(&character.to_string(), PEN);
        assert!(pixels.iter().all(|(y, _)| (-2..9).contains(y)), "{character} is too high");
        assert!(seen.insert(pixels), "{character} looks like another character");
    }
    assert_eq!(ink("Đa\u{ad}\u{a0}b", PEN), ink("Ða b", PEN));
}

#[test]
fn fonts_hash_as_they_did_in_the_release() {
    let builtin = Font::builtin().clone();
    let fonts = [
        builtin.clone(),
        builtin.proportional(),
        blocks(3, 4, "ba"),
        blocks(3, 4, "ba").proportional(),
    ];
    assert_eq!(
        fonts.map(|font| state_hash(&font)),
        [
            0xa4e6_26e2_dce1_75c4,
            0xfeaa_d9d8_b60d_6928,
            0x4135_3cb6_e55b_2413,
            0x8d44_489b_4b0e_7abf
        ]
    );
}

#[test]
fn a_fallback_fills_in_on_the_same_baseline_and_leaves_the_rest_alone() {
    let font = Font::builtin().fallback(&blocks(10, 10, "猫A ")).fallback(&blocks(2, 2, "犬猫"));
    let pen = PEN.font(&font);
    let lowered = |pixels: BTreeSet<_>| pixels.into_iter().map(|(y, x)| (y + 3, x)).collect();
    assert_eq!(ink("Ça va, A鳥", pen), lowered(ink("Ça va, A?", PEN)));
    assert_eq!(ink("猫", pen).last(), Some(&(9, 9)));
    assert_eq!(ink("犬", pen), [(8, 0), (8, 1), (9, 0), (9, 1)].into());
    assert_eq!(pen.measure("猫\n猫").y, Vec2::px(0, 25).y);
}

#[test]
fn a_font_of_capitals_keeps_showing_them_for_small_letters() {
    let font = blocks(2, 7, "A").fallback(Font::builtin());
    assert_eq!(ink("a", PEN.font(&font)), ink("A", PEN.font(&font)));
    assert_eq!(ink("b", PEN.font(&font)), ink("b", PEN));
}

#[test]
fn japanese_wraps_between_characters_but_not_at_its_punctuation() {
    let grid = blocks(8, 8, "?");
    let font = grid.fallback(&grid);
    let lines = |font, text| PEN.font(font).wrap(40).lines(text).collect::<Vec<_>>();
    assert_eq!(lines(&font, "Go 北の洞窟へ行け"), ["Go 北の", "洞窟へ行け"]);
    assert_eq!(lines(&font, "ここは洞窟。暗いよ"), ["ここは洞", "窟。暗いよ"]);
    assert_eq!(lines(&font, "彼は言う「だめ」"), ["彼は言う", "「だめ」"]);
    assert_eq!(lines(&font, "これはSword"), ["これは", "Sword"]);
    assert_eq!(lines(&font, "안녕 하세요오"), ["안녕", "하세요오"]);
    assert_eq!(
        lines(&grid, "ここは どうくつ"),
        ["ここは", "どうくつ"],
        "a lone grid breaks at spaces"
    );
}

#[test]
fn revealed_letters_stand_where_they_will_stay() {
    let text = "Ça va très\r\nbien, merci";
    for pen in [PEN, PEN.centered(), PEN.right().outline(Color::BLACK)] {
        let pen = pen.wrap(30);
        let mut before = ink(text, pen.reveal(0));
        assert!(before.is_empty());
        for (character, count) in text.chars().zip(1..) {
            let now = ink(text, pen.reveal(count));
            assert!(now.is_superset(&before));
            assert_eq!(now == before, character.is_whitespace(), "at {count}");
            before = now;
        }
        assert_eq!(before, ink(text, pen));
    }
}
