#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod error;
mod geometry;
mod hash;
mod limits;
mod math;
mod model;
mod query;
mod reuse;
#[cfg(feature = "serde")]
mod saved;
mod sensors;
mod shapes;
mod short_cuts;
mod single;
mod solver;
mod sort;
mod step;
mod store;
mod tiles;
mod world;

pub use error::Error;
pub use hash::state_hash;
pub use math::{Angle, Fx, Vec2};
pub use model::{
    Body, BodyId, Cell, CellIter, CellList, Event, EventIter, EventKind, Events, Grid, GridId,
    Groups, Id, Normal, Response, Tile, Time, Wall, WallId,
};
pub use query::{Filter, Found, Impact};
#[cfg(feature = "serde")]
#[doc(hidden)]
pub use saved::WorldChanges;
pub use shapes::{Circle, Hitbox, Mask, Rect, Shape};
pub use world::{Moved, World};
