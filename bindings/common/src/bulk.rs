//! Changing many bodies or cells at once.

use alloc::vec::Vec;

use jostle_collide::{BodyId, Error, Grid, Vec2, World};

/// Reads a vector of a body, such as its position.
pub type Getter = fn(&World, BodyId) -> Option<Vec2>;
/// Changes a vector of a body.
pub type Setter = fn(&mut World, BodyId, Vec2) -> Result<(), Error>;

/// Gives each body its vector. If one is refused, the others are set back.
pub fn set_each(
    world: &mut World,
    changes: impl ExactSizeIterator<Item = (BodyId, Vec2)>,
    get: Getter,
    set: Setter,
) -> Result<(), Error> {
    let mut done = Vec::with_capacity(changes.len());
    for (body, vector) in changes {
        let old = get(world, body).unwrap_or_default();
        if let Err(error) = set(world, body, vector) {
            done.into_iter().rev().try_for_each(|(body, old)| set(world, body, old))?;
            return Err(error);
        }
        done.push((body, old));
    }
    Ok(())
}

/// Gives each cell of a grid with so many columns its kind, row after row.
pub fn fill(grid: &mut Grid, columns: u32, kinds: impl Iterator<Item = u16>) -> Result<(), Error> {
    kinds.zip(0..).try_for_each(|(kind, place)| {
        grid.set_cell((place % columns) as i32, (place / columns) as i32, kind)
    })
}
