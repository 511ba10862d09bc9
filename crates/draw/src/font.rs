use std::sync::{Arc, LazyLock};

use crate::{Color, DrawError, Image, Sprite};

/// A pixel font. Glyphs are tinted as they are drawn, so paint them white.
#[derive(Clone, Debug, Hash)]
pub struct Font {
    /// Sorted by character.
    glyphs: Arc<[(char, Sprite)]>,
    height: i32,
    /// The pixels between two glyphs, and between two lines.
    pub(crate) gap: i32,
    /// The width of a character that has no glyph to show.
    blank: i32,
}

impl Font {
    /// The built-in font: printable ASCII, `×…·♥←↑→↓` and common accented letters. Capitals are
    /// 7 px high, and lines are 10 px apart.
    pub fn builtin() -> &'static Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| Font::parse(include_str!("font.txt")));
        &FONT
    }

    /// A font of fixed width, from an image whose cells show `characters`, row by row. The cells
    /// hold their own spacing. A character that is not listed is drawn as `?`.
    pub fn grid(
        image: &Image,
        cell_width: u32,
        cell_height: u32,
        characters: &str,
    ) -> Result<Self, DrawError> {
        let cells = image.cells(cell_width, cell_height)?;
        let count = characters.chars().count();
        if count > cells.len() {
            return Err(DrawError::TooFewGlyphs { characters: count, cells: cells.len() });
        }
        let [blank, height] = cells[0].size();
        Ok(Self::new(characters.chars().zip(cells), height, 0, blank))
    }

    /// Trims each glyph to its own width, and sets glyphs and lines 1 px apart.
    pub fn proportional(self) -> Self {
        let trim = |(character, glyph): &(char, Sprite)| {
            let image = glyph.image();
            let inked =
                |x: &u32| (0..image.height()).any(|y| image.get(*x, y) != Some(Color::CLEAR));
            let (left, right) = ((0..image.width()).find(inked)?, (0..image.width()).rfind(inked)?);
            Some((*character, image.crop(left, 0, right + 1 - left, image.height())))
        };
        Self::new(self.glyphs.iter().filter_map(trim), self.height, 1, self.blank / 3)
    }

    fn new(glyphs: impl Iterator<Item = (char, Image)>, height: i32, gap: i32, blank: i32) -> Self {
        let mut sorted: Vec<_> = glyphs.map(|(sign, image)| (sign, Sprite::new(image))).collect();
        sorted.sort_by_key(|&(sign, _)| sign);
        Self { glyphs: sorted.into(), height, gap, blank }
    }

    /// Reads blocks of one line of characters over nine rows of their glyphs, set apart by spaces.
    fn parse(art: &str) -> Self {
        const HEIGHT: usize = 9;
        let lines: Vec<Vec<&str>> =
            art.lines().map(|line| line.split_whitespace().collect()).collect();
        let glyphs = lines.split(Vec::is_empty).flat_map(|block| {
            block[0].iter().flat_map(|word| word.chars()).enumerate().map(|(column, character)| {
                let ink = |x, y| match block[1 + y as usize][column].as_bytes()[x as usize] {
                    b'#' => Color::WHITE,
                    _ => Color::CLEAR,
                };
                (character, Image::from_fn(block[1][column].len() as u32, HEIGHT as u32, ink))
            })
        });
        Self::new(glyphs, HEIGHT as i32, 1, 2)
    }

    pub(crate) fn line_height(&self) -> i32 {
        self.height + self.gap
    }

    pub(crate) fn glyph(&self, character: char) -> Option<&Sprite> {
        let find = |wanted| self.glyphs.binary_search_by_key(&wanted, |(key, _)| *key).ok();
        let stand_in = || match character.is_whitespace() {
            true => None,
            false => find(character.to_ascii_uppercase()).or_else(|| find('?')),
        };
        find(character).or_else(stand_in).map(|index| &self.glyphs[index].1)
    }

    /// How far a character moves the pen.
    pub(crate) fn advance(&self, character: char) -> i32 {
        self.glyph(character).map_or(self.blank, |glyph| glyph.image().size()[0]) + self.gap
    }
}
