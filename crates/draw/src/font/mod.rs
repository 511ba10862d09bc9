//! Fonts: which picture each character has, and where it goes.

mod builtin;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::{Color, DrawError, Image, Sprite};

/// A pixel font. Glyphs are tinted as they are drawn, so paint them white.
///
/// Clones share their glyphs and a hash leaves out the pixels, so a game's state can hold a font.
#[derive(Clone, Debug)]
pub struct Font {
    /// The font's own glyphs, and then those that it falls back on. Each is sorted by character.
    glyphs: [Arc<[Glyph]>; 2],
    /// How much further apart two characters stand than their advances say. Sorted.
    kerning: Arc<[([char; 2], i32)]>,
    height: i32,
    /// The pixels between two lines, which also end the advance of a line's last glyph.
    pub(crate) gap: i32,
    /// The width of a character that has no glyph to show.
    blank: i32,
    /// How far below the top of a line the letters stand. A lone grid font does not say.
    baseline: Option<i32>,
}

/// One character of a font. The readers of font files need it. It is no part of the API.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Glyph {
    /// The character that it shows.
    pub character: char,
    /// Its picture.
    pub sprite: Sprite,
    /// The picture's top left, from the pen's place at the top of the line.
    pub offset: [i32; 2],
    /// How far it moves the pen.
    pub advance: i32,
}

impl Glyph {
    /// A glyph that is as wide as its picture, and `gap` more.
    fn new(character: char, image: Image, top: i32, gap: i32) -> Self {
        let advance = image.size()[0] + gap;
        Self { character, sprite: Sprite::new(image), offset: [0, top], advance }
    }
}

/// A font hashes as it did in 0.1.0, since replays rest on that. So the glyphs that it falls back
/// on are left out, and the built-in font keeps its newer ones among those.
impl Hash for Font {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.glyphs[0].len().hash(hasher);
        self.glyphs[0].iter().for_each(|glyph| (glyph.character, &glyph.sprite).hash(hasher));
        (self.height, self.gap, self.blank).hash(hasher);
    }
}

impl Font {
    /// The picture of every glyph.
    pub(crate) fn glyph_sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.glyphs.iter().flat_map(|glyphs| glyphs.iter()).map(|glyph| &glyph.sprite)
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
        let glyphs = characters.chars().zip(cells).map(|(sign, cell)| Glyph::new(sign, cell, 0, 0));
        Ok(Self::new([glyphs.collect(), Vec::new()], height, 0, blank))
    }

    /// A font as a file describes it. The readers of font files need it. It is no part of the API.
    #[doc(hidden)]
    pub fn from_glyphs(
        glyphs: Vec<Glyph>,
        mut kerning: Vec<([char; 2], i32)>,
        line_height: i32,
        baseline: i32,
    ) -> Self {
        kerning.sort_unstable();
        let space = glyphs.iter().find(|glyph| glyph.character == ' ');
        let blank = space.map_or(line_height / 3, |space| space.advance);
        let font = Self::new([glyphs, Vec::new()], line_height, 0, blank);
        Self { kerning: kerning.into(), baseline: Some(baseline), ..font }
    }

    /// Trims each glyph to its own width, and sets glyphs and lines 1 px apart.
    pub fn proportional(self) -> Self {
        let trim = |glyph: &Glyph| {
            let image = glyph.sprite.image();
            let inked =
                |x: &u32| (0..image.height()).any(|y| image.get(*x, y) != Some(Color::CLEAR));
            let (left, right) = ((0..image.width()).find(inked)?, (0..image.width()).rfind(inked)?);
            let image = image.crop(left, 0, right + 1 - left, image.height());
            Some(Glyph::new(glyph.character, image, glyph.offset[1], 1))
        };
        let glyphs = self.glyphs.map(|glyphs| glyphs.iter().filter_map(trim).collect());
        Self { baseline: self.baseline, ..Self::new(glyphs, self.height, 1, self.blank / 3) }
    }

    /// This font, with the glyphs of `other` for the characters that it lacks. Make it once, when
    /// loading: `Font::builtin().fallback(&japanese)`.
    ///
    /// The two stand on one baseline, in lines that are high enough for both. The baseline of a
    /// [grid](Self::grid) is under its `H`, or with no such glyph, at the bottom of its cells.
    #[must_use]
    pub fn fallback(&self, other: &Self) -> Self {
        let baseline = self.baseline().max(other.baseline());
        let depth = |font: &Self| font.line_height() - font.baseline();
        let lowered = |font: &Self, glyph: &Glyph| {
            let [x, y] = glyph.offset;
            Glyph { offset: [x, y + baseline - font.baseline()], ..glyph.clone() }
        };
        let lacks = |character| character != ' ' && self.find(character).is_none();

        let mut glyphs: [Vec<_>; 2] =
            self.glyphs.each_ref().map(|own| own.iter().map(|own| lowered(self, own)).collect());
        let taken = other.glyphs.iter().flat_map(|all| &**all).filter(|new| lacks(new.character));
        glyphs[1].extend(taken.map(|glyph| lowered(other, glyph)));
        let pairs = other.kerning.iter().filter(|([left, right], _)| lacks(*left) && lacks(*right));
        let mut kerning: Vec<_> = self.kerning.iter().chain(pairs).copied().collect();
        kerning.sort_unstable();

        let height = baseline + depth(self).max(depth(other)) - self.gap;
        let font = Self::new(glyphs, height, self.gap, self.blank);
        Self { kerning: kerning.into(), baseline: Some(baseline), ..font }
    }

    fn new(glyphs: [Vec<Glyph>; 2], height: i32, gap: i32, blank: i32) -> Self {
        let glyphs = glyphs.map(|mut glyphs| {
            glyphs.sort_by_cached_key(|glyph| glyph.character as i32);
            glyphs.into()
        });
        Self { glyphs, kerning: Arc::default(), height, gap, blank, baseline: None }
    }

    pub(crate) fn line_height(&self) -> i32 {
        self.height + self.gap
    }

    /// Whether a line may break between two characters of Japanese or Chinese. In a lone grid font,
    /// which holds a few kana at most, such text has spaces between its words and breaks at those.
    pub(crate) fn breaks_between_ideographs(&self) -> bool {
        self.baseline.is_some()
    }

    /// What is drawn for a character, if anything is.
    pub(crate) fn glyph(&self, character: char) -> Option<&Glyph> {
        self.find(character).or_else(|| self.find('?').filter(|_| !character.is_whitespace()))
    }

    /// How far a character moves the pen.
    pub(crate) fn advance(&self, character: char) -> i32 {
        self.glyph(character).map_or(self.blank + self.gap, |glyph| glyph.advance)
    }

    /// How far the pen moves between two characters, besides the advance of the first.
    pub(crate) fn kerning(&self, pair: [char; 2]) -> i32 {
        let found = self.kerning.binary_search_by_key(&pair, |&(pair, _)| pair);
        found.map_or(0, |index| self.kerning[index].1)
    }

    /// The glyph of a character. A font of capitals shows them for small letters too.
    fn find(&self, character: char) -> Option<&Glyph> {
        self.glyphs.iter().find_map(|glyphs| {
            let search = |wanted| glyphs.binary_search_by_key(&wanted, |glyph| glyph.character);
            let index = search(character).or_else(|_| search(character.to_ascii_uppercase()));
            index.ok().map(|index| &glyphs[index])
        })
    }

    fn baseline(&self) -> i32 {
        let under_h = || {
            let image = self.find('H')?.sprite.image();
            let last = image.pixels().iter().rposition(|pixel| pixel.a != 0)?;
            Some((last / image.width() as usize) as i32 + 1)
        };
        self.baseline.or_else(under_h).unwrap_or(self.height)
    }
}
