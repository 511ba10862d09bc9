//! TrueType and OpenType, drawn once at one size, with no shades between ink and none.

use jostle_draw::{Color, Font, Image};
use skrifa::raw::FontRef;
use skrifa::{DrawMemory, GlyphId, HintOptions, PathSink, RasterTarget, ScalerFont};
use zeno::{Bounds, Command, Mask, Point};

use super::{Glyphs, check_count, is_truetype, other_kind};
use crate::error::{AssetError, Result};
use crate::source::{File, Source, limits};

/// The largest size, in pixels.
const LARGEST: u32 = 256;
/// How many times its size a glyph may reach from the pen. The longest ones in use reach 10.
const REACH: f32 = 16.0;

pub(crate) fn read(source: &mut Source, file: File, size: u32) -> Result<Font> {
    let path = &file.path;
    if !(1..=LARGEST).contains(&size) {
        let cause = format!("a font's size must be from 1 to {LARGEST} px, not {size}");
        return Err(AssetError::invalid(path, cause));
    }
    if !is_truetype(&file.bytes) {
        return Err(other_kind(&file, "a TrueType or OpenType font"));
    }
    let damaged = |cause: &str| AssetError::invalid(path, format!("the font is damaged: {cause}"));
    let font = skrifa::Font::new(file.bytes.to_vec(), 0).filter(|_| is_whole(&file.bytes));
    let font = font.ok_or_else(|| damaged("its tables are cut off"))?;
    check_count(path, font.charmap().unicodes())?;
    let size = size as f32;
    let plain = ScalerFont::unhinted(font.clone(), Some(size));
    if plain.outline_source().is_none() {
        return Err(AssetError::unsupported(
            path,
            "the font has no outlines: export it as a BMFont",
        ));
    }
    // Hints fit outlines to the pixels, and could only spoil those that are made of pixels.
    let rows = pixel_rows(&plain);
    let options = HintOptions::auto_fallback().with_target(RasterTarget::Mono);
    let hinted = rows.is_none().then(|| ScalerFont::hinted(font.clone(), size, options));

    let line = plain.metrics().h_line().ok_or_else(|| damaged("its lines have no height"))?;
    let [above, below, gap] = [line.ascender, -line.descender, line.line_gap].map(whole);
    let line_height = (above + below + gap.max(0)).max(1);
    let mut glyphs = Glyphs { baseline: above, line_height, ..Glyphs::default() };
    for (code, id) in font.charmap().unicodes() {
        let Some(character) = char::from_u32(code).filter(|own| !own.is_control()) else {
            continue;
        };
        let draw = |scaler| Outline::of(scaler, id);
        let outline = hinted.as_ref().and_then(draw).or_else(|| draw(&plain));
        let outline = outline.ok_or_else(|| damaged(&format!("U+{code:04X} cannot be drawn")))?;
        let mut lengths = outline.points.iter().flat_map(|point| [point.x, point.y]);
        if !lengths.all(|length| length.abs() <= REACH * size) {
            let cause = format!("U+{code:04X} is past the limit of {REACH} times the font's size");
            return Err(limits::too_large(path, cause));
        }
        // Some pixel fonts centre each glyph, so each has its own columns.
        let columns = outline.points.iter().map(|point| point.x);
        let shift = rows.map_or(Point::ZERO, |y| Point::new(best_shift(columns), y));
        let (image, [left, top]) = outline.fill(source, shift)?;
        glyphs.add(source, character, image, [left, above + top], whole(outline.advance))?;
    }
    glyphs.finish(path)
}

/// Whether all tables lie in the file. The library takes one that does not for one that is absent.
fn is_whole(bytes: &[u8]) -> bool {
    FontRef::from_index(bytes, 0).is_ok_and(|font| {
        let (tables, count) =
            (font.table_directory().table_records(), font.table_directory().num_tables());
        let end = |offset: u32, length: u32| u64::from(offset) + u64::from(length);
        tables.len() == usize::from(count)
            && tables.iter().all(|table| end(table.offset(), table.length()) <= bytes.len() as u64)
    })
}

/// The nearest whole number that leaves room for sums.
fn whole(length: f32) -> i32 {
    (length.round() as i16).into()
}

/// For a pixel font, the shift that lays its rows on whole pixels. A font is taken for one if most
/// of its first glyphs have only level and upright edges.
fn pixel_rows(plain: &ScalerFont) -> Option<f32> {
    let first = plain.font().charmap().unicodes().take(128);
    let mut outlines: Vec<_> = first.filter_map(|(_, id)| Outline::of(plain, id)).collect();
    outlines.retain(|outline| !outline.points.is_empty());
    let count = outlines.len();
    outlines.retain(Outline::is_rectilinear);
    let rows = outlines.iter().flat_map(|outline| &outline.points).map(|point| point.y);
    (2 * outlines.len() > count).then(|| best_shift(rows))
}

/// The shift that brings `places` nearest to whole numbers. Most pixel fonts need none.
fn best_shift(places: impl Iterator<Item = f32> + Clone) -> f32 {
    let miss = |shift: f32| -> f32 {
        places.clone().map(|place| (place + shift - (place + shift).round()).abs()).sum()
    };
    let shifts = [0.0, 0.25, -0.25, -0.5].map(|shift| (miss(shift), shift));
    shifts.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, shift)| shift)
}

/// A glyph's contours, in pixels from the pen's place on the baseline. y grows down.
#[derive(Default)]
struct Outline {
    commands: Vec<Command>,
    points: Vec<Point>,
    advance: f32,
}

impl Outline {
    fn of(scaler: &ScalerFont, id: GlyphId) -> Option<Self> {
        let mut outline = Self::default();
        let metrics = scaler.outline(id)?.draw(DrawMemory::Scratch, &mut outline).ok()?;
        let advance = metrics.h_advance.unwrap_or(scaler.linear_glyph_metrics().h_advance(id));
        Some(Self { advance, ..outline })
    }

    fn point(&mut self, x: f32, y: f32) -> Point {
        let point = Point::new(x, -y);
        self.points.push(point);
        point
    }

    fn is_rectilinear(&self) -> bool {
        let mut pen = Point::ZERO;
        self.commands.iter().all(|command| match *command {
            Command::MoveTo(to) => {
                pen = to;
                true
            }
            Command::LineTo(to) => {
                let from = std::mem::replace(&mut pen, to);
                from.x == to.x || from.y == to.y
            }
            other => other == Command::Close,
        })
    }

    /// The glyph's picture once it is moved by `shift`, and where its top left is.
    fn fill(&self, source: &mut Source, shift: Point) -> Result<(Image, [i32; 2])> {
        if self.points.is_empty() {
            return Ok(Default::default());
        }
        let bounds = Bounds::from_points(&self.points);
        let (min, max) = ((bounds.min + shift).floor(), (bounds.max + shift).ceil());
        let [width, height] = [max.x - min.x, max.y - min.y].map(|side| side as u32);
        source.spend(4 * u64::from(width) * u64::from(height))?;
        let (cover, _) = Mask::new(&self.commands).size(width, height).offset(shift - min).render();
        let cover = |x: u32, y: u32| match x < width && y < height {
            true => cover[(y * width + x) as usize],
            false => 0,
        };
        let ink = |x: u32, y: u32| {
            let own = cover(x, y);
            // A stroke that is too thin to half cover a pixel keeps the one that it covers most.
            let is_ridge = |before: u8, after: u8| own >= 64 && own >= before && own > after;
            let is_inked = own >= 128
                || is_ridge(cover(x.wrapping_sub(1), y), cover(x + 1, y))
                || is_ridge(cover(x, y.wrapping_sub(1)), cover(x, y + 1));
            if is_inked { Color::WHITE } else { Color::CLEAR }
        };
        Ok((Image::from_fn(width, height, ink), [min.x as i32, min.y as i32]))
    }
}

impl PathSink for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        let command = Command::MoveTo(self.point(x, y));
        self.commands.push(command);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let command = Command::LineTo(self.point(x, y));
        self.commands.push(command);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        let command = Command::QuadTo(self.point(x0, y0), self.point(x, y));
        self.commands.push(command);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let command = Command::CurveTo(self.point(x0, y0), self.point(x1, y1), self.point(x, y));
        self.commands.push(command);
    }

    fn close(&mut self) {
        self.commands.push(Command::Close);
    }
}
