//! Copies a sprite onto an image.
//!
//! A plain draw takes one of two paths. A small sprite is masked in whole rows, with no branch
//! that depends on its pixels, in loops that the compiler turns into vector code. A large one goes
//! run by run: clear runs are skipped and opaque runs are copied.
//!
//! A browser build is compiled for size, and keeps nearly every call, even an iterator's. So the
//! loops over pixels, here and in other modules, are plain `while` loops.

use crate::area::{Area, Pixel};
use crate::runs::{BLOCK, Cover};
use crate::sprite::Picture;
use crate::style::Style;
use crate::{Blend, Color, Flip, Image};

/// Up to this width, masking a whole row is faster than looking up its runs.
const SMALL: usize = 2 * BLOCK;
/// How many pixels the general path gathers at a time.
pub(crate) const STRIP: usize = 2 * BLOCK;

/// Draws `picture` with its top left at `at`. `clip` must lie inside `target`.
///
/// Inlined, a plain draw skips the tests of its style. A browser build would pay for that in size.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn blit(target: &mut Image, clip: Area, picture: &Picture, at: Pixel, style: Style) {
    let area = Area::new(at, style.stretch(picture.image.size())).within(clip);
    if area.is_empty() || picture.cover == Cover::Clear {
        return;
    }
    let skip = skipped(area, at);
    if style != Style::PLAIN {
        styled(target, area, picture, skip, style);
    } else if picture.image.width() as usize <= SMALL && picture.cover != Cover::Translucent {
        masked(target, area, &picture.image, skip);
    } else {
        by_runs(target, area, picture, skip);
    }
}

/// How many columns and rows of a picture at `at` lie before `area`, the part that shows.
#[inline]
fn skipped(area: Area, at: Pixel) -> [usize; 2] {
    [area.left.abs_diff(at[0]) as usize, area.top.abs_diff(at[1]) as usize]
}

fn masked(target: &mut Image, area: Area, source: &Image, [skip_x, skip_y]: [usize; 2]) {
    let stride = source.width() as usize;
    let source = &source.pixels()[skip_y * stride + skip_x..];
    // With the width as a constant, a row is a few vector instructions and no loop.
    match area.columns().len() {
        8 => masked_rows(target, area, source, stride, 8),
        16 => masked_rows(target, area, source, stride, 16),
        24 => masked_rows(target, area, source, stride, 24),
        32 => masked_rows(target, area, source, stride, 32),
        width => masked_rows(target, area, source, stride, width),
    }
}

#[inline(always)]
fn masked_rows(target: &mut Image, area: Area, source: &[Color], stride: usize, width: usize) {
    let target_stride = target.width() as usize;
    let target =
        &mut target.pixels_mut()[area.rows().start * target_stride + area.columns().start..];
    for y in 0..area.rows().len() {
        mask(&mut target[y * target_stride..][..width], &source[y * stride..][..width]);
    }
}

/// Copies the pixels that are not clear. Clear pixels are all zeros, and the rest are opaque.
#[inline(always)]
fn mask(target: &mut [Color], source: &[Color]) {
    let (target_fours, target_rest) = bytemuck::cast_slice_mut::<_, u32>(target).as_chunks_mut();
    let (source_fours, source_rest) = bytemuck::cast_slice::<_, u32>(source).as_chunks::<4>();
    let (mut i, source_fours) = (0, &source_fours[..target_fours.len()]);
    while i < target_fours.len() {
        let ([a, b, c, d], [e, f, g, h]) = (target_fours[i], source_fours[i]);
        target_fours[i] = [pick(a, e), pick(b, f), pick(c, g), pick(d, h)];
        i += 1;
    }
    let (mut i, source_rest) = (0, &source_rest[..target_rest.len()]);
    while i < target_rest.len() {
        target_rest[i] = pick(target_rest[i], source_rest[i]);
        i += 1;
    }
}

/// The bits of `above`, or those of `below` if `above` is clear.
#[inline(always)]
fn pick(below: u32, above: u32) -> u32 {
    below & ((above == 0) as u32).wrapping_neg() | above
}

fn by_runs(target: &mut Image, area: Area, picture: &Picture, [skip_x, skip_y]: [usize; 2]) {
    let stride = picture.image.width() as usize;
    for (row, y) in target.rows_mut(area).zip(skip_y..) {
        for run in picture.runs.row(y) {
            let start = run.columns.start.max(skip_x);
            let end = run.columns.end.min(skip_x + row.len());
            if start >= end {
                continue;
            }
            let below = &mut row[start - skip_x..end - skip_x];
            let above = &picture.image.pixels()[y * stride..][start..end];
            match run.cover {
                Cover::Clear => {}
                Cover::Opaque => below.copy_from_slice(above),
                Cover::Cutout => mask(below, above),
                Cover::Translucent => Blend::Normal.row(below, above),
            }
        }
    }
}

/// Draws an image that was never prepared, so its runs are found on the way.
pub(crate) fn blit_image(target: &mut Image, clip: Area, source: &Image, at: Pixel, blend: Blend) {
    let area = Area::new(at, source.size()).within(clip);
    if area.is_empty() {
        return;
    }
    let [skip_x, skip_y] = skipped(area, at);
    for (row, y) in target.rows_mut(area).zip(skip_y..) {
        let above = &source.pixels()[y * source.width() as usize + skip_x..][..row.len()];
        for (below, above) in row.chunks_mut(BLOCK).zip(above.chunks(BLOCK)) {
            let bits = bytemuck::cast_slice::<_, u32>(above).iter();
            let (all, any) = bits.fold((!0, 0), |(all, any), bits| (all & bits, any | bits));
            match [all, any].map(|bits: u32| bytemuck::cast::<_, Color>(bits).a) {
                [255, _] if blend == Blend::Normal => below.copy_from_slice(above),
                [_, 0] => {}
                _ => blend.row(below, above),
            }
        }
    }
}

fn styled(
    target: &mut Image,
    area: Area,
    picture: &Picture,
    [left, top]: [usize; 2],
    style: Style,
) {
    match usize::from(style.scale) {
        1 => sampled(target, area, picture, style, |x| left + x, |y| top + y),
        scale => {
            sampled(target, area, picture, style, |x| (left + x) / scale, |y| (top + y) / scale)
        }
    }
}

/// The general path: gathers a strip of a row at a time, and paints it. `column` and `row` say which
/// of the flipped picture's own shows in each of `area`'s.
#[inline]
pub(crate) fn sampled(
    target: &mut Image,
    area: Area,
    picture: &Picture,
    style: Style,
    column: impl Fn(usize) -> usize,
    row: impl Fn(usize) -> usize,
) {
    let (corner, [step_x, step_y]) = walk(&picture.image, style.flip);
    let mut strip = [Color::CLEAR; STRIP];
    for (line, y) in target.rows_mut(area).zip(0..) {
        let start = corner + row(y) as isize * step_y;
        for (below, left) in line.chunks_mut(STRIP).zip((0..).step_by(STRIP)) {
            let above = &mut strip[..below.len()];
            for (to, x) in above.iter_mut().zip(left..) {
                *to = picture.image.pixels()[(start + column(x) as isize * step_x) as usize];
            }
            paint(below, above, picture.cover, style);
        }
    }
}

/// Shades pixels of a picture that has this `cover`, and lays them down.
#[inline]
pub(crate) fn paint(below: &mut [Color], above: &mut [Color], cover: Cover, style: Style) {
    let Style { tint, flash, blend, .. } = style;
    if flash.a != 0 {
        let shown = above.iter_mut().filter(|color| color.a != 0);
        shown.for_each(|color| *color = color.toward(flash));
    }
    if tint != Color::WHITE {
        let mut x = 0;
        while x < above.len() {
            above[x] = above[x].multiply(tint);
            x += 1;
        }
    }
    match cover == Cover::Translucent || tint.a != 255 || blend != Blend::Normal {
        true => blend.row(below, above),
        false => mask(below, above),
    }
}

/// The index of the pixel that a flip puts top left, and the steps to its right and below it.
fn walk(source: &Image, flip: Flip) -> (isize, [isize; 2]) {
    let [width, height] = source.size().map(|side| side as isize);
    let mut axes = [(1, width), (width, height)];
    if flip.diagonal {
        axes.reverse();
    }
    let mirror = |(step, count): (isize, isize), on| match on {
        true => (step * (count - 1), -step),
        false => (0, step),
    };
    let ((left, step_x), (top, step_y)) = (mirror(axes[0], flip.x), mirror(axes[1], flip.y));
    (left + top, [step_x, step_y])
}
