//! What a world holds, without the user's tags, and how to find it by place.

mod bodies;
mod cache;
mod classes;
mod floors;
mod index;
mod links;
mod relation;
mod sides;
mod slab;
mod solids;
mod state;

use alloc::vec::Vec;

pub(crate) use cache::TileCache;
pub(crate) use classes::{CLASSES, Classes, Interest};
pub(crate) use floors::{Ground, plus};
pub(crate) use index::Index;
pub(crate) use links::Links;
pub(crate) use relation::Relation;
pub(crate) use sides::Sides;
#[cfg(feature = "serde")]
pub(crate) use slab::Slot;
pub(crate) use slab::{ById, Slab};
pub(crate) use solids::{Fixture, Part};
pub(crate) use state::{BodyState, Flags};

use crate::model::{BodyConfig, Cells};
use crate::reuse::clone_fields;
use crate::short_cuts::ShortCuts;

#[derive(Default)]
pub(crate) struct Space {
    pub(crate) configs: Slab<BodyConfig>,
    /// The state of each slot of `configs`.
    pub(crate) states: Vec<BodyState>,
    pub(crate) walls: Slab<Fixture>,
    pub(crate) grids: Slab<Cells>,
    /// Each two bodies that ignore each other, the lower id first.
    pub(crate) ignored: Links,
    /// Each carrier, and a body that is attached to it.
    pub(crate) attached: Links,
    /// Each body, and something that it has entered and not yet left.
    pub(crate) inside: Links,

    /// Copies of the first configs that were seen. Most bodies have one of a few, and reading it here
    /// saves a trip to memory.
    shared: Vec<BodyConfig>,
    pub(crate) classes: Classes,
    /// The bodies that are active, by class.
    pub(crate) body_index: Index,
    pub(crate) wall_index: Index,
    /// Whether any body may have [`Flags::ALONE`]. Only single moves set it, and a step clears it.
    pub(crate) may_be_alone: bool,
    pub(crate) short_cuts: ShortCuts,
}

clone_fields!(Space {
    configs,
    states,
    walls,
    grids,
    ignored,
    attached,
    inside,
    shared,
    classes,
    body_index,
    wall_index,
    may_be_alone,
    short_cuts,
});
