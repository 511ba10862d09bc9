use core::fmt;

/// A slot, and which of its occupants over time is meant.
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

        impl $Id {
            /// The id as an integer, to keep in another engine or language.
            pub const fn to_bits(self) -> u64 {
                (self.0.generation as u64) << 32 | self.0.slot as u64
            }

            /// The id that [`Self::to_bits`] gave this integer for. A made-up one is no danger: it
            /// names something in the world or, like a stale id, nothing.
            pub const fn from_bits(bits: u64) -> Self {
                Self(Key { slot: bits as u32, generation: (bits >> 32) as u32 })
            }
        }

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
    #[inline]
    pub(crate) fn key(self) -> Key {
        let (Self::Body(BodyId(key)) | Self::Wall(WallId(key)) | Self::Grid(GridId(key))) = self;
        key
    }

    /// The slots of two bodies, if both are bodies.
    #[inline]
    pub(crate) fn slots([a, b]: [Self; 2]) -> Option<[u32; 2]> {
        Some([a.body()?.0.slot, b.body()?.0.slot])
    }

    /// The body, if this is one.
    pub fn body(self) -> Option<BodyId> {
        if let Self::Body(body) = self { Some(body) } else { None }
    }
}
