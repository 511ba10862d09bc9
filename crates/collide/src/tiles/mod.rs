//! One body or ray among things that stand still, without the solver.
//!
//! A move that misses its tile cache first tries a [`Quad`] of four cells. Failing that, it makes a
//! [`Survey`] of what is near, and the slide kernel takes the body through that. Either gives the next
//! cache, and gives up wherever it is unsure.

mod lane;
mod quad;
mod range;
mod slide;
mod survey;
mod traverse;

pub(crate) use quad::Quad;
pub(crate) use range::cached_cells;
pub(crate) use survey::Survey;
pub(crate) use traverse::{TileHit, Unsure, traverse};
