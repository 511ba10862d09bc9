use std::fmt::{Display, Write};
use std::iter::successors;

use jostle_collide::Vec2;

use crate::area::Pixel;
use crate::blit::blit;
use crate::breaks::may_break;
use crate::style::Style;
use crate::{Canvas, Color, Font};

/// How text is drawn. Where a pen is asked for, a [`Color`] will do.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Pen<'a> {
    font: Option<&'a Font>,
    color: Color,
    /// How much of a line lies left of the position, in halves.
    halves_left: i32,
    wrap: i32,
    scale: u8,
    /// How many characters show.
    revealed: u32,
    /// A colour to draw under the text, and at which offsets.
    backing: (Color, &'static [Pixel]),
}

impl From<Color> for Pen<'_> {
    fn from(color: Color) -> Self {
        Self::new(color)
    }
}

impl<'a> Pen<'a> {
    /// The built-in font in this colour, set from the left, with no wrapping.
    pub const fn new(color: Color) -> Self {
        Self {
            font: None,
            color,
            halves_left: 0,
            wrap: i32::MAX,
            scale: 1,
            revealed: u32::MAX,
            backing: (color, &[]),
        }
    }

    /// Writes in another font.
    pub const fn font(self, font: &'a Font) -> Self {
        Self { font: Some(font), ..self }
    }

    /// Writes in another colour.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Centres each line on the position.
    pub const fn centered(self) -> Self {
        Self { halves_left: 1, ..self }
    }

    /// Ends each line at the position.
    pub const fn right(self) -> Self {
        Self { halves_left: 2, ..self }
    }

    /// Breaks lines that are wider than so many pixels: between words, or in a word that is too
    /// long for a line. Japanese and Chinese break between any two characters that their
    /// punctuation allows.
    pub const fn wrap(self, width: i32) -> Self {
        Self { wrap: width, ..self }
    }

    /// Shows only the first so many characters, each where it stands in the whole text. So a talk can
    /// appear letter by letter, and no word jumps to the next line.
    ///
    /// Spaces and line ends count, so all of it shows from `text.chars().count()` on.
    pub const fn reveal(self, characters: u32) -> Self {
        Self { revealed: characters, ..self }
    }

    /// Draws each pixel of the font as a square of this side.
    pub const fn scale(self, factor: u8) -> Self {
        Self { scale: factor, ..self }
    }

    /// Drops a shadow below the text, in place of any outline.
    pub const fn shadow(self, color: Color) -> Self {
        Self { backing: (color, &[[0, 1]]), ..self }
    }

    /// Draws a line round the text, in place of any shadow.
    pub const fn outline(self, color: Color) -> Self {
        let around = &[[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
        Self { backing: (color, around), ..self }
    }

    /// The width and height that `text` takes, without its shadow or outline.
    pub fn measure(&self, text: &str) -> Vec2 {
        let [width, height] = self.lines(text).fold([0, 0], |[width, height]: Pixel, line| {
            [width.max(self.width(line)), height.saturating_add(self.line_height())]
        });
        Vec2::px(width, (height - self.scaled(self.face().gap)).max(0))
    }

    /// The lines that `text` is drawn as, after wrapping.
    pub fn lines<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        text.lines()
            .flat_map(|text| {
                successors(Some(self.split(text)), |(_, rest)| Some(self.split((*rest)?)))
            })
            .map(|(line, _)| line)
    }

    /// The first line of a paragraph, and what is left for the next.
    fn split<'t>(&self, text: &'t str) -> (&'t str, Option<&'t str>) {
        let (mut width, mut last_break) = (-self.scaled(self.face().gap), None);
        let (breaks_ideographs, mut before) = (self.face().breaks_between_ideographs(), ' ');
        for (index, character) in text.char_indices() {
            let before = std::mem::replace(&mut before, character);
            width = width.saturating_add(self.kerning(index, before, character));
            width = width.saturating_add(self.advance(character));
            if character == ' ' || breaks_ideographs && may_break(before, character) {
                last_break = Some(index).filter(|_| !text[..index].trim_end().is_empty());
            }
            if character != ' ' && width > self.wrap && index > 0 {
                let (line, rest) = text.split_at(last_break.unwrap_or(index));
                return (line.trim_end(), Some(rest.trim_start()));
            }
        }
        (if width > self.wrap { text.trim_end() } else { text }, None)
    }

    fn width(&self, line: &str) -> i32 {
        (self.set(line, &mut |_, _, _| {}) - self.scaled(self.face().gap)).max(0)
    }

    /// Visits each character of a line with its index and its x, and gives the x at the end.
    fn set(&self, line: &str, visit: &mut dyn FnMut(usize, char, i32)) -> i32 {
        let (mut x, mut before) = (0_i32, ' ');
        for (index, character) in line.char_indices() {
            x = x.saturating_add(self.kerning(index, before, character));
            visit(index, character, x);
            (x, before) = (x.saturating_add(self.advance(character)), character);
        }
        x
    }

    /// The kerning before the character at `index` of a line.
    fn kerning(&self, index: usize, before: char, character: char) -> i32 {
        if index == 0 { 0 } else { self.scaled(self.face().kerning([before, character])) }
    }

    fn advance(&self, character: char) -> i32 {
        self.scaled(self.face().advance(character))
    }

    fn line_height(&self) -> i32 {
        self.scaled(self.face().line_height())
    }

    fn scaled(&self, length: i32) -> i32 {
        length.saturating_mul(self.scale.into())
    }

    fn face(&self) -> &'a Font {
        self.font.unwrap_or_else(|| Font::builtin())
    }
}

impl Canvas {
    /// Draws text with the top of its first line at `at`. Pass `format_args!` to show numbers
    /// without allocating.
    pub fn text<'a>(&mut self, text: impl Display, at: Vec2, pen: impl Into<Pen<'a>>) {
        let pen = pen.into();
        let mut buffer = std::mem::take(&mut self.text);
        buffer.clear();
        // Only a faulty `Display` can fail here, and what it wrote until then is still shown.
        let _ = write!(buffer, "{text}");
        let [x, y] = self.view.pixel(at);
        let (backing, offsets) = pen.backing;
        for &[dx, dy] in offsets {
            let style = Style { flash: backing.alpha(255), ..Style::PLAIN };
            let style = Style { tint: Color::WHITE.alpha(backing.a), ..style };
            self.glyphs(&buffer, [x + pen.scaled(dx), y + pen.scaled(dy)], &pen, style);
        }
        self.glyphs(&buffer, [x, y], &pen, Style { tint: pen.color, ..Style::PLAIN });
        self.text = buffer;
    }

    fn glyphs(&mut self, text: &str, [anchor, mut y]: Pixel, pen: &Pen, style: Style) {
        let style = Style { scale: pen.scale, blend: self.blend, ..style };
        let hidden =
            text.char_indices().nth(pen.revealed as usize).map_or(text.len(), |(at, _)| at);
        for line in pen.lines(text) {
            let left = anchor.saturating_sub(pen.width(line).saturating_mul(pen.halves_left) / 2);
            // Each line is a slice of the text.
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            pen.set(line, &mut |index, character, x| {
                if let Some(glyph) = pen.face().glyph(character).filter(|_| start + index < hidden)
                {
                    let [dx, dy] = glyph.offset.map(|length| pen.scaled(length));
                    let at = [left.saturating_add(x).saturating_add(dx), y.saturating_add(dy)];
                    blit(&mut self.image, self.clip, &glyph.sprite.picture, at, style);
                }
            });
            y = y.saturating_add(pen.line_height());
        }
    }
}
