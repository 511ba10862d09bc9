//! Exact tests between two shapes, at rest and in motion.
//!
//! Stored lengths are in *subpixels* of 1/256 px. Within a tick, how far a body has come is in *fine*
//! units, [`FINE`] to the subpixel, as a [`Line`] over time on each axis.

mod bounds;
mod contact;
mod edges;
mod line;
mod moment;
mod obstacle;
mod path;
mod piece;
mod span;

pub(crate) use bounds::{Bounds, Hull};
pub(crate) use contact::{Contact, Rank, Side};
pub(crate) use edges::EdgeTree;
pub(crate) use line::{FINE, Line, Motion, fine, lattice_near};
pub(crate) use moment::Moment;
pub(crate) use obstacle::{Exit, Form, GRAZE, Obstacle};
pub(crate) use path::{Leg, Path};
pub(crate) use piece::{Piece, Placed};
pub(crate) use span::Span;
