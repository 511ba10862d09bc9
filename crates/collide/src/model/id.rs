use alloc::vec::Vec;
use core::fmt;

/// A place in a [`Slab`], and which of the place's occupants is meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Key {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.slot, self.generation)
    }
}

macro_rules! id {
    ($(#[$doc:meta])* $Id:ident, $Variant:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $Id(pub(crate) Key);

        impl From<$Id> for Id {
            fn from(id: $Id) -> Self {
                Self::$Variant(id)
            }
        }

        impl PartialEq<$Id> for Id {
            fn eq(&self, id: &$Id) -> bool {
                *self == Self::$Variant(*id)
            }
        }
    };
}

id!(
    /// Names a body. Once the body is removed, it names nothing.
    BodyId, Body
);
id!(
    /// Names a wall. Once the wall is removed, it names nothing.
    WallId, Wall
);
id!(
    /// Names a grid. Once the grid is removed, it names nothing.
    GridId, Grid
);

/// Names anything in a world. It compares with the id of each kind: `event.other == hero`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Id {
    /// A body.
    Body(BodyId),
    /// A wall.
    Wall(WallId),
    /// A grid of tiles.
    Grid(GridId),
}

impl Id {
    /// The body, if this is one.
    pub fn body(self) -> Option<BodyId> {
        if let Self::Body(body) = self { Some(body) } else { None }
    }
}

/// Values in slots that are used again, under keys that are not.
#[derive(Clone, Debug)]
pub(crate) struct Slab<V> {
    /// Each slot's generation, and its occupant.
    pub(crate) slots: Vec<(u32, Option<V>)>,
    /// The empty slots. The last is filled first.
    pub(crate) free: Vec<u32>,
}

impl<V> Default for Slab<V> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }
}

impl<V> Slab<V> {
    pub(crate) fn insert(&mut self, value: V) -> Key {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize].1 = Some(value);
        self.key(slot)
    }

    pub(crate) fn remove(&mut self, key: Key) -> Option<V> {
        self.get(key)?;
        let (generation, value) = &mut self.slots[key.slot as usize];
        // A slot that has run out of generations is retired, so no key ever comes back.
        if let Some(next) = generation.checked_add(1) {
            *generation = next;
            self.free.push(key.slot);
        }
        value.take()
    }

    #[inline]
    pub(crate) fn get(&self, key: Key) -> Option<&V> {
        self.slots.get(key.slot as usize).filter(|slot| slot.0 == key.generation)?.1.as_ref()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, key: Key) -> Option<&mut V> {
        self.slots.get_mut(key.slot as usize).filter(|slot| slot.0 == key.generation)?.1.as_mut()
    }

    /// Whatever is in the slot now.
    #[inline]
    pub(crate) fn at(&self, slot: u32) -> Option<&V> {
        self.slots[slot as usize].1.as_ref()
    }

    #[inline]
    pub(crate) fn key(&self, slot: u32) -> Key {
        Key { slot, generation: self.slots[slot as usize].0 }
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Key, &V)> + Clone {
        self.slots.iter().zip(0..).filter_map(|((generation, value), slot)| {
            Some((Key { slot, generation: *generation }, value.as_ref()?))
        })
    }

    /// The occupant of the only slot.
    #[inline]
    pub(crate) fn sole(&self) -> Option<(Key, &V)> {
        let [(generation, Some(value))] = self.slots.as_slice() else { return None };
        Some((Key { slot: 0, generation: *generation }, value))
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.slots.len() == self.free.len()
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
        self.slots[slot as usize].1.as_mut().expect("the slot is in use")
    }
}
