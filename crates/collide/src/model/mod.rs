//! What users put into a world, and what they get out of it.

mod body;
mod cell;
mod event;
mod grid;
mod groups;
mod id;
mod lean;
mod sides;
mod solid;

pub(crate) use body::Actor;
pub use body::Body;
#[cfg(feature = "serde")]
pub(crate) use body::Manner;
pub use cell::{Cell, CellIter, CellList};
pub use event::{Event, EventIter, EventKind, Events, Normal, Time};
pub(crate) use event::{Log, Record};
pub(crate) use grid::Cells;
pub use grid::Grid;
pub(crate) use groups::Responses;
pub use groups::{Groups, Response};
pub use id::{BodyId, GridId, Id, WallId};
pub(crate) use id::{Key, Slab};
pub(crate) use lean::Leeway;
pub(crate) use sides::Sides;
pub(crate) use solid::Surface;
pub use solid::{Tile, Wall};
