//! The ranges that the solver's integer widths are sized for.

use crate::{Error, Fx, Vec2};

pub(crate) const MAX_COORDINATE: Fx = Fx::px(2_000_000);
pub(crate) const MAX_LENGTH: Fx = Fx::px(32_768);
const MAX_CELLS: u64 = 1 << 28;

#[inline]
fn within(what: &'static str, value: Fx, min: Fx, max: Fx) -> Result<(), Error> {
    if value.raw().wrapping_sub(min.raw()) as u32 <= (max.raw() - min.raw()) as u32 {
        Ok(())
    } else {
        Err(Error::OutOfRange { what, value, min, max })
    }
}

#[inline]
pub(crate) fn point(point: Vec2) -> Result<(), Error> {
    within("x", point.x, -MAX_COORDINATE, MAX_COORDINATE)?;
    within("y", point.y, -MAX_COORDINATE, MAX_COORDINATE)
}

#[inline]
pub(crate) fn movement(delta: Vec2) -> Result<(), Error> {
    offset("the move along x", delta.x)?;
    offset("the move along y", delta.y)
}

#[inline]
pub(crate) fn offset(what: &'static str, value: Fx) -> Result<(), Error> {
    within(what, value, -MAX_LENGTH, MAX_LENGTH)
}

pub(crate) fn size(what: &'static str, value: Fx) -> Result<(), Error> {
    within(what, value, Fx::STEP, MAX_LENGTH)
}

pub(crate) fn distance(what: &'static str, value: Fx) -> Result<(), Error> {
    within(what, value, Fx::ZERO, MAX_LENGTH)
}

/// How many cells of size `cell` there are, if the world can hold them.
pub(crate) fn cells(columns: u32, rows: u32, cell: Vec2) -> Result<usize, Error> {
    let count = u64::from(columns) * u64::from(rows);
    let fits = |cells: u32, size: Fx| i64::from(cells) * size.wide() <= 2 * MAX_COORDINATE.wide();
    if (1..=MAX_CELLS).contains(&count) && fits(columns, cell.x) && fits(rows, cell.y) {
        Ok(count as usize)
    } else {
        Err(Error::BadGridSize { columns, rows })
    }
}

/// How many pairs that block or cross each other a step of so many bodies may have. A packed crowd
/// has about four for each body.
pub(crate) fn pairs(bodies: usize) -> usize {
    5_000_000 + 32 * bodies
}
