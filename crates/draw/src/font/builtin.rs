//! The built-in font, which is drawn in two text files.

use std::sync::LazyLock;

use super::{Font, Glyph};
use crate::{Color, Image};

/// The rows of a line: seven for capitals, and two for what hangs below them.
const HEIGHT: i32 = 9;
const SOFT_HYPHEN: char = '\u{ad}';

impl Font {
    /// The built-in font: Latin-1, Latin Extended-A, the usual quotes and dashes, and
    /// `€™•…♥←↑→↓`. Capitals are 7 px high, and lines are 10 px apart. An accent may stand up to 2 px
    /// above the top of its line.
    pub fn builtin() -> &'static Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| {
            // The font's hash covers `basic.txt`, so new glyphs go in `extended.txt`.
            let mut glyphs = [include_str!("basic.txt"), include_str!("extended.txt")].map(parse);
            glyphs[1].push(Glyph::new(SOFT_HYPHEN, Image::default(), 0, 0));
            Font::new(glyphs, HEIGHT, 1, 2)
        });
        &FONT
    }
}

/// Reads blocks of one line of characters over the rows of their glyphs, set apart by spaces. A
/// block's last row is the last of a line.
fn parse(art: &str) -> Vec<Glyph> {
    let lines: Vec<Vec<&str>> = art.lines().map(|line| line.split_whitespace().collect()).collect();
    let mut glyphs = Vec::new();
    for block in lines.split(Vec::is_empty) {
        let rows = &block[1..];
        for (column, character) in block[0].iter().flat_map(|word| word.chars()).enumerate() {
            let ink = |x, y| match rows[y as usize][column].as_bytes()[x as usize] {
                b'#' => Color::WHITE,
                _ => Color::CLEAR,
            };
            let image = Image::from_fn(rows[0][column].len() as u32, rows.len() as u32, ink);
            glyphs.push(Glyph::new(character, image, HEIGHT - rows.len() as i32, 1));
        }
    }
    glyphs
}
