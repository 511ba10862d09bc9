//! A world as its differences from another, so that a level's save does not repeat its map.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::mem;

use serde::{Deserialize, Serialize};

use super::{Damage, SavedGrid, SavedSlab, SavedWorld, any_version};
use crate::model::Surface;
use crate::{GridId, Shape, World};

/// A world, less the walls and cells that a base world has too. It is no part of the API: a level
/// needs it.
#[doc(hidden)]
#[derive(Serialize, Deserialize)]
pub struct WorldChanges<T> {
    /// It has no walls, and no kinds in the grids that `cells` stands for.
    #[serde(deserialize_with = "any_version", bound(deserialize = "T: Deserialize<'de>"))]
    rest: SavedWorld<T>,
    /// A wall is `None` if the base has the same one in its slot.
    walls: SavedSlab<Option<(Shape, Surface)>, T>,
    /// For each pair of grids, the places that differ, and their kinds.
    cells: Vec<Vec<(u32, u16)>>,
}

impl<T: Copy> WorldChanges<T> {
    /// What `world` does not share with `base`. Each pair is a grid of `world`, and the grid of `base`
    /// that it is compared with.
    pub fn new(world: &World<T>, base: &World, pairs: &[[GridId; 2]]) -> Self {
        let mut rest = world.save();
        let walls =
            mem::replace(&mut rest.walls, SavedSlab { slots: Vec::new(), free: Vec::new() });
        let slots = walls.slots.into_iter().zip(0..).map(|((generation, occupant), slot)| {
            let if_new = |wall| Some(wall).filter(|wall| base.wall_at(slot).as_ref() != Some(wall));
            (generation, occupant.map(|(wall, tag)| (if_new(wall), tag)))
        });
        let walls = SavedSlab { slots: slots.collect(), free: walls.free };
        let cells = pairs.iter().map(|&pair| {
            let Some((grid, before)) = rest.pair(base, pair) else { return Vec::new() };
            let kinds = (0..).zip(mem::take(&mut grid.kinds));
            kinds.filter(|&(place, kind)| before.get(place as usize) != Some(&kind)).collect()
        });
        Self { cells: cells.collect(), walls, rest }
    }

    /// The world again, from the same base and pairs, or why these changes are damaged.
    pub fn apply(self, base: &World, pairs: &[[GridId; 2]]) -> Result<World<T>, String> {
        self.fill_in(base, pairs).and_then(World::load).map_err(|damage| damage.to_string())
    }

    fn fill_in(self, base: &World, pairs: &[[GridId; 2]]) -> Result<SavedWorld<T>, Damage> {
        let Self { mut rest, walls, cells } = self;
        rest.walls = SavedSlab { slots: Vec::new(), free: walls.free };
        for ((generation, occupant), slot) in walls.slots.into_iter().zip(0..) {
            let whole = |(wall, tag): (Option<_>, T)| {
                let wall = wall.or_else(|| base.wall_at(slot));
                Ok::<_, Damage>((wall.ok_or(Damage::Inconsistent("a wall has no shape"))?, tag))
            };
            rest.walls.slots.push((generation, occupant.map(whole).transpose()?));
        }
        for (&pair, changes) in pairs.iter().zip(cells) {
            let Some((grid, before)) = rest.pair(base, pair) else { continue };
            grid.kinds = before;
            for (place, kind) in changes {
                let cell = grid.kinds.get_mut(place as usize);
                *cell.ok_or(Damage::Inconsistent("a cell is outside its grid"))? = kind;
            }
        }
        Ok(rest)
    }
}

impl<T> SavedWorld<T> {
    /// The first grid of a pair, unless it has been removed, and the kinds of the second.
    fn pair(
        &mut self,
        base: &World,
        [own, other]: [GridId; 2],
    ) -> Option<(&mut SavedGrid, Vec<u16>)> {
        let (generation, occupant) = self.grids.slots.get_mut(own.0.slot as usize)?;
        let (grid, _) = occupant.as_mut().filter(|_| *generation == own.0.generation)?;
        Some((grid, SavedGrid::save(base.space.grids.get(other.0)?).kinds))
    }
}

impl World {
    fn wall_at(&self, slot: u32) -> Option<(Shape, Surface)> {
        let wall = self.space.walls.slots.get(slot as usize)?.value.as_ref()?;
        Some((wall.shape().clone(), wall.surface))
    }
}
