//! Ids as the integers that both packages give to their users.

use jostle_collide::{BodyId, GridId, Id, WallId};

/// From the lowest bit up, an id has 2 bits for its type, these for its slot, and the rest for its
/// generation.
const SLOT_BITS: u32 = 22;
const SLOT_MASK: u64 = (1 << SLOT_BITS) - 1;

fn parts(id: Id) -> (u64, u64) {
    match id {
        Id::Body(body) => (1, body.to_bits()),
        Id::Wall(wall) => (2, wall.to_bits()),
        Id::Grid(grid) => (3, grid.to_bits()),
        _ => unreachable!("a package is built with its own version of the crate"),
    }
}

/// The integer for an id.
pub fn number(id: impl Into<Id>) -> u64 {
    let (type_number, bits) = parts(id.into());
    ((bits >> 32) << SLOT_BITS | bits & SLOT_MASK) << 2 | type_number
}

/// Whether [`number`] has room for the id's slot.
pub fn fits(id: Id) -> bool {
    from_number(number(id)) == Some(id)
}

/// The id that an integer stands for, which may be stale.
pub fn from_number(number: u64) -> Option<Id> {
    let generation = u32::try_from(number >> (2 + SLOT_BITS)).ok()?;
    let bits = u64::from(generation) << 32 | (number >> 2) & SLOT_MASK;
    match number & 3 {
        1 => Some(BodyId::from_bits(bits).into()),
        2 => Some(WallId::from_bits(bits).into()),
        3 => Some(GridId::from_bits(bits).into()),
        _ => None,
    }
}

/// The word for what an id names.
pub fn type_name(id: Id) -> &'static str {
    ["", "body", "wall", "grid"][parts(id).0 as usize]
}
