//! What users put into a world, and what they get out of it.

mod body;
mod cell;
mod cells;
mod event;
mod floor;
mod grid;
mod groups;
mod id;
mod solid;

pub use body::Body;
pub(crate) use body::BodyConfig;
pub use cell::{Cell, CellIter, CellList};
pub(crate) use cells::Cells;
pub use event::{Event, EventIter, EventKind, Events, Normal, Time};
pub(crate) use event::{Log, Record};
pub(crate) use floor::Floor;
pub use grid::Grid;
pub(crate) use groups::Responses;
pub use groups::{Groups, Response};
pub(crate) use id::Key;
pub use id::{BodyId, GridId, Id, WallId};
pub(crate) use solid::Surface;
pub use solid::{Tile, Wall};
