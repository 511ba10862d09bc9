//! Where bodies, walls and grids are kept.

use alloc::vec::Vec;

use crate::model::Key;
use crate::reuse::clone_fields;
use crate::{BodyId, GridId, Id, WallId};

/// Values in slots that are used again, under keys that are not.
pub(crate) struct Slab<V> {
    pub(crate) slots: Vec<Slot<V>>,
    /// The empty slots. The last is filled first.
    pub(crate) free: Vec<u32>,
}

pub(crate) struct Slot<V> {
    pub(crate) generation: u32,
    pub(crate) value: Option<V>,
}

clone_fields!(Slab<V> { slots, free });
clone_fields!(Slot<V> { generation, value });

impl<V> Default for Slab<V> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }
}

impl<V> Slab<V> {
    pub(crate) fn insert(&mut self, value: V) -> Key {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, value: None });
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize].value = Some(value);
        self.key(slot)
    }

    pub(crate) fn remove(&mut self, key: Key) -> Option<V> {
        self.get(key)?;
        let Slot { generation, value } = &mut self.slots[key.slot as usize];
        // A slot that has run out of generations is retired, so no key ever comes back.
        if let Some(next) = generation.checked_add(1) {
            *generation = next;
            self.free.push(key.slot);
        }
        value.take()
    }

    #[inline]
    pub(crate) fn get(&self, key: Key) -> Option<&V> {
        self.slots
            .get(key.slot as usize)
            .filter(|slot| slot.generation == key.generation)?
            .value
            .as_ref()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, key: Key) -> Option<&mut V> {
        self.slots
            .get_mut(key.slot as usize)
            .filter(|slot| slot.generation == key.generation)?
            .value
            .as_mut()
    }

    /// Whatever is in the slot now.
    #[inline]
    pub(crate) fn at(&self, slot: u32) -> Option<&V> {
        self.slots[slot as usize].value.as_ref()
    }

    #[inline]
    pub(crate) fn key(&self, slot: u32) -> Key {
        Key { slot, generation: self.slots[slot as usize].generation }
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Key, &V)> + Clone {
        self.slots.iter().zip(0..).filter_map(|(Slot { generation, value }, slot)| {
            Some((Key { slot, generation: *generation }, value.as_ref()?))
        })
    }
}

impl<V> core::ops::Index<u32> for Slab<V> {
    type Output = V;

    #[inline]
    fn index(&self, slot: u32) -> &V {
        self.at(slot).expect("the slot is in use")
    }
}

impl<V> core::ops::IndexMut<u32> for Slab<V> {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut V {
        self.slots[slot as usize].value.as_mut().expect("the slot is in use")
    }
}

/// A value for each slot of the bodies, the walls and the grids. An empty slot keeps its last.
pub(crate) struct ById<V> {
    bodies: Vec<V>,
    walls: Vec<V>,
    grids: Vec<V>,
}

clone_fields!(ById<V> { bodies, walls, grids });

impl<V> Default for ById<V> {
    fn default() -> Self {
        Self { bodies: Vec::new(), walls: Vec::new(), grids: Vec::new() }
    }
}

impl<V: Copy> ById<V> {
    #[inline]
    pub(crate) fn get(&self, id: Id) -> Option<V> {
        let (list, key) = match id {
            Id::Body(BodyId(key)) => (&self.bodies, key),
            Id::Wall(WallId(key)) => (&self.walls, key),
            Id::Grid(GridId(key)) => (&self.grids, key),
        };
        list.get(key.slot as usize).copied()
    }

    /// The value for an id. Slots that had none, up to this one, get `fill`.
    #[inline]
    pub(crate) fn entry(&mut self, id: Id, fill: V) -> &mut V {
        let (list, key) = match id {
            Id::Body(BodyId(key)) => (&mut self.bodies, key),
            Id::Wall(WallId(key)) => (&mut self.walls, key),
            Id::Grid(GridId(key)) => (&mut self.grids, key),
        };
        let slot = key.slot as usize;
        if slot >= list.len() {
            list.resize(slot + 1, fill);
        }
        &mut list[slot]
    }
}
