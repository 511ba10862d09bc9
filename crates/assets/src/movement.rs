//! The three ways to get about on a map.

use jostle_collide::{Body, Groups, Hitbox, Response};

/// How something gets about, which decides what on a map blocks it.
///
/// Each is one of the top three collision groups. A map's solids are in the groups of those that
/// they block: a wall in all three, water only in [`Walk`](Self::Walk)'s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Movement {
    /// Blocked by walls and by water.
    #[default]
    Walk,
    /// Crosses water.
    Swim,
    /// Crosses water, and whatever else the side file leaves open to it.
    Fly,
}

impl Movement {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Walk, Self::Swim, Self::Fly];

    /// The groups of a wall, which blocks all three.
    pub const WALL: Groups = Self::Walk.group().union(Self::Swim.group()).union(Self::Fly.group());

    /// The group of the solids that block this movement.
    pub const fn group(self) -> Groups {
        Groups::bit(29 + self as u32)
    }

    /// The groups of the other two movements, which this one ignores.
    pub fn others(self) -> Groups {
        Self::WALL & !self.group()
    }

    /// A body that gets about in this way.
    pub fn body(self, hitbox: impl Into<Hitbox>) -> Body {
        Body::new(hitbox).against(self.others(), Response::Ignore)
    }

    /// `walk`, `swim` or `fly`, as files and flags spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Swim => "swim",
            Self::Fly => "fly",
        }
    }

    /// The movement of that [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|movement| movement.name() == name)
    }
}
