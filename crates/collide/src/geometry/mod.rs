//! Exact tests between two shapes, at rest and in motion.
//!
//! Stored lengths are in *steps* of 1/256 px. Within a tick, how far a body has come is in *fine*
//! units, [`FINE`] to the step, as a [`Line`] over time on each axis.

mod bounds;
mod contact;
mod line;
mod moment;
mod obstacle;
mod piece;
mod span;

pub(crate) use bounds::{Bounds, Hull};
pub(crate) use contact::{Contact, Rank, Side};
pub(crate) use line::{FINE, Line, Motion};
pub(crate) use moment::Moment;
pub(crate) use obstacle::{Form, GRAZE, Obstacle};
pub(crate) use piece::Piece;
pub(crate) use span::Span;
