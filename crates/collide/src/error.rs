use core::convert::Infallible;
use core::fmt;

use crate::{BodyId, Fx, Id, Vec2};

/// Why a call was refused. The world is then as it was.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(target_family = "wasm"), derive(Debug))]
#[non_exhaustive]
pub enum Error {
    /// A float is NaN, or too large for an [`Fx`].
    BadFloat(f64),
    /// A coordinate, a size or a move is past its limit.
    #[non_exhaustive]
    OutOfRange {
        /// What the value stands for, such as `"width"`.
        what: &'static str,
        /// The value.
        value: Fx,
        /// The smallest value that is allowed.
        min: Fx,
        /// The largest value that is allowed.
        max: Fx,
    },
    /// A grid or a mask has no cells, more than 2²⁸, or is too long for the world.
    #[non_exhaustive]
    BadGridSize {
        /// How many columns it has.
        columns: u32,
        /// How many rows it has.
        rows: u32,
    },
    /// The grid has no such cell.
    #[non_exhaustive]
    NoSuchCell {
        /// The column that was asked for.
        column: i32,
        /// The row that was asked for.
        row: i32,
    },
    /// A polygon has fewer than three different points, or a chain fewer than two.
    TooFewPoints,
    /// A polygon crosses or touches itself, along the edge that starts at this point.
    SelfCrossing(Vec2),
    /// The id is of something that has been removed.
    Stale(Id),
    /// The body would have left the range of coordinates.
    LeftTheWorld(BodyId),
    /// The body is attached to another, so it neither moves by itself nor carries one.
    Attached(BodyId),
    /// [`World::unstick`](crate::World::unstick) found no free place within the reach of a move.
    NoRoom(BodyId),
    /// More pairs of bodies touch than a step can take, as when thousands stand on one spot.
    #[non_exhaustive]
    TooManyPairs {
        /// How many pairs this step could have taken.
        limit: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BadFloat(value) => {
                write!(f, "{} is not a number of pixels that fits", float(value))
            }
            Self::OutOfRange { what, value, min, max } => {
                // Whole pixels saturate on the way in, so the true value may have been larger.
                let beyond = if value.abs() == Fx::MAX { " or beyond" } else { "" };
                write!(f, "{what} is {value}{beyond}, but must be from {min} to {max}")
            }
            Self::BadGridSize { columns, rows } => write!(
                f,
                "{columns} by {rows} cells are too few, or too many for 2^28 cells and ±2000000 px"
            ),
            Self::NoSuchCell { column, row } => {
                write!(f, "the grid has no cell at column {column}, row {row}")
            }
            Self::TooFewPoints => f.write_str("a polygon needs 3 different points, and a chain 2"),
            Self::SelfCrossing(at) => {
                write!(f, "the polygon crosses itself, along the edge from {at:?}")
            }
            Self::Stale(id) => write!(f, "{id:?} has been removed"),
            Self::LeftTheWorld(id) => write!(f, "{id:?} would move past ±2000000 px"),
            Self::Attached(id) => write!(f, "{id:?} is attached to another body"),
            Self::NoRoom(id) => write!(f, "{id:?} fits nowhere within 32768 px"),
            Self::TooManyPairs { limit } => {
                write!(f, "more than {limit} pairs of bodies touch: are many stacked on one spot?")
            }
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn float(value: f64) -> impl fmt::Display {
    value
}

/// The standard way to print a float would add 7 kB to a browser game's download.
#[cfg(target_family = "wasm")]
fn float(value: f64) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        if value.is_nan() { f.write_str("NaN") } else { write!(f, "{} or beyond", value as i64) }
    })
}

/// A derived one would print a float.
#[cfg(target_family = "wasm")]
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}
