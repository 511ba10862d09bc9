//! One body or ray among things that stand still, without the solver.
//!
//! A move that misses its tile cache makes a [`Survey`] of what is near. The slide kernel takes the
//! body through that, and the same survey gives the next cache. Each gives up wherever it is unsure.

mod range;
mod slide;
mod survey;
mod traverse;

pub(crate) use range::cached_cells;
pub(crate) use survey::Survey;
pub(crate) use traverse::{TileHit, Unsure, traverse};
