//! Takes each body that has missed its tile cache through the solids near it, as if it were alone.

use alloc::vec::Vec;
use core::hint::select_unpredictable as select;
use core::ops::Range;

use super::rows::{Course, Row};
use super::{BLOCK, threads};
use crate::math::xy;
use crate::model::Log;
use crate::short_cuts::ShortCut;
use crate::store::{Flags, Sides, Space, TileCache};
use crate::tiles::{Quad, Survey};

/// What the slide kernel has found for one part of the rows.
#[derive(Default)]
pub(super) struct Slides {
    /// There is one for each row that moves by itself, and is neither cached nor renewed.
    pub(super) list: Vec<Slide>,
    pub(super) log: Log,
    /// The rows whose course is [`Course::Renewed`], and their quads.
    pub(super) renewed: Vec<(u32, Quad)>,
    survey: Survey,
}

pub(super) struct Slide {
    pub(super) row: u32,
    /// The range of the body's hits in the log.
    pub(super) hits: Range<u32>,
    /// The move that the kernel went on with after time 0.
    pub(super) kept: [i32; 2],
    /// The tile cache for a body that ends with its top left corner at `corner`.
    pub(super) cache: TileCache,
    pub(super) corner: [i32; 2],
    /// The body may enter or leave a wall or a tile, even within the box of its move.
    pub(super) may_cross: bool,
}

#[inline(never)]
pub(super) fn against_solids(
    space: &Space,
    missed: &[Vec<u32>],
    rows: &mut [Row],
    parts: &mut [Slides],
) {
    let split = threads::split(rows, parts.len());
    threads::each(parts.iter_mut().zip(missed).zip(split), &|((slides, missed), (first, rows))| {
        slides.list.clear();
        slides.log.clear();
        slides.renewed.clear();
        for block in missed.chunks(BLOCK) {
            space.prefetch(block.iter().map(|&row| rows[row as usize - first].slot));
            block.iter().for_each(|&row| slides.clip(space, row, &mut rows[row as usize - first]));
        }
    });
}

impl Slides {
    #[inline(always)]
    fn clip(&mut self, space: &Space, number: u32, row: &mut Row) {
        let (state, config, first) =
            (space.state(row.slot), space.config(row.slot), self.log.records.len());
        let (corner, is_short) = (
            row.bounds.min,
            space.short_cuts.are_on() && !row.is_long() && !Survey::is_long(row.delta),
        );
        if is_short && row.flags.has(Flags::SOFT) && state.cache.covers(corner, row.delta) {
            (row.course, row.sides, row.kept) =
                (Course::Cached, state.cache.sides, state.cache.sides.clip(row.delta));
            return;
        }
        (row.sides, row.kept) = (Sides::NONE, row.delta);
        let quad = is_short.then(|| Quad::new(space, state, config, row.delta)).flatten();
        space.short_cuts.count(ShortCut::Quad, || quad.is_some().into());
        if let Some(quad) = quad.filter(Quad::is_flush) {
            (row.course, row.kept) = (Course::Renewed, quad.end);
            (row.sides, row.grid) = (quad.sides, quad.grid);
            return self.renewed.push((number, quad));
        }
        let mut slide = Slide {
            row: number,
            hits: 0..0,
            kept: row.delta,
            cache: TileCache::NONE,
            corner,
            may_cross: true,
        };
        if let Some(quad) = quad {
            quad.log_hits(space, row.slot, row.delta, &mut self.log);
            let kept = xy(|k| select(quad.end[k] == 0, 0, row.delta[k]));
            (row.course, row.kept, row.end, slide.kept) = (Course::Bent, kept, quad.end, kept);
            (slide.hits, slide.may_cross) = (first as u32..self.log.records.len() as u32, false);
            (slide.cache, slide.corner) =
                (quad.cache(row.bounds, quad.end), row.bounds.shift(quad.end).min);
        } else if is_short {
            self.survey.begin(state.hull, row.delta);
            self.survey.add_solids(space, config);
            slide.may_cross = self.survey.may_cross_sensor() | !row.flags.has(Flags::SENSED);
            if let Some(slid) =
                self.survey.slide(state.id(row.slot), config, Sides::NONE, &mut self.log)
            {
                space.short_cuts.count(ShortCut::Slide, || 1);
                (row.kept, row.end, slide.kept) = (slid.kept, slid.end, slid.kept);
                row.course = if slid.is_clear { Course::Straight } else { Course::Bent };
                slide.hits = first as u32..self.log.records.len() as u32;
                (slide.cache, slide.corner) =
                    (self.survey.cache(space, config, slid.end), row.bounds.shift(slid.end).min);
            }
        }
        self.list.push(slide);
    }
}
