//! Each row of a sprite, cut into runs that are all drawn the same way.

use std::ops::Range;

use crate::{Color, Image};

/// Runs start and end at multiples of this many pixels. Shorter ones would cost more in branches
/// than they save in work.
pub(crate) const BLOCK: usize = 16;

/// What drawing some pixels takes, cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cover {
    /// Nothing.
    Clear,
    /// A copy.
    Opaque,
    /// A masked copy: each pixel is opaque or clear.
    Cutout,
    /// Blending.
    Translucent,
}

impl Cover {
    pub(crate) fn of(pixels: &[Color]) -> Self {
        let count = |alpha| pixels.iter().filter(|pixel| pixel.a == alpha).count();
        match (count(0), count(255)) {
            (clear, _) if clear == pixels.len() => Self::Clear,
            (_, opaque) if opaque == pixels.len() => Self::Opaque,
            (clear, opaque) if clear + opaque == pixels.len() => Self::Cutout,
            _ => Self::Translucent,
        }
    }
}

pub(crate) struct Run {
    pub(crate) columns: Range<usize>,
    pub(crate) cover: Cover,
}

/// The runs of an image that are not clear.
pub(crate) struct Runs {
    runs: Vec<Run>,
    /// Where each row's runs start, and where the last one's end.
    starts: Vec<usize>,
}

impl Runs {
    pub(crate) fn of(image: &Image) -> Self {
        let (mut runs, mut starts) = (Vec::<Run>::new(), vec![0]);
        for row in image.pixels().chunks(image.width().max(1) as usize) {
            for (start, block) in (0..).step_by(BLOCK).zip(row.chunks(BLOCK)) {
                let (end, cover) = (start + block.len(), Cover::of(block));
                let in_this_row = runs.len() > starts[starts.len() - 1];
                match runs.last_mut() {
                    _ if cover == Cover::Clear => {}
                    Some(run) if in_this_row && run.cover == cover && run.columns.end == start => {
                        run.columns.end = end;
                    }
                    _ => runs.push(Run { columns: start..end, cover }),
                }
            }
            starts.push(runs.len());
        }
        Self { runs, starts }
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[Run] {
        &self.runs[self.starts[y]..self.starts[y + 1]]
    }
}
