use core::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// A set of up to 32 groups, which the game names.
///
/// ```
/// use jostle_collide::Groups;
///
/// const WATER: Groups = Groups::bit(1);
/// const LAVA: Groups = Groups::bit(2);
/// const LIQUID: Groups = WATER.union(LAVA);
/// assert!(LIQUID.intersects(WATER | Groups::DEFAULT));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Groups(u32);

impl Groups {
    /// No group. Nothing meets a thing that is in none.
    pub const NONE: Self = Self(0);
    /// Group 0, which everything is in until it is given other groups.
    pub const DEFAULT: Self = Self(1);
    /// Every group.
    pub const ALL: Self = Self(u32::MAX);

    /// The group with this number.
    ///
    /// # Panics
    ///
    /// If the number is 32 or more. In a constant, that is a compile error.
    pub const fn bit(number: u32) -> Self {
        assert!(number < 32, "groups are numbered from 0 to 31");
        Self(1 << number)
    }

    /// The set that has group `n` where bit `n` of the integer is 1.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The set as an integer, with bit `n` for group `n`.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The union of the two sets. Unlike `|`, it can be used in a constant.
    #[inline]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the sets share a group.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether every group of `other` is in this set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Groups {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Groups {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}

impl BitAnd for Groups {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Groups {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// What a body does when it meets something. Where several apply, the one listed last wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Response {
    /// Goes through, with no event.
    Ignore,
    /// Goes through, with an event on the way in and one on the way out. Neither blocks the other.
    Cross,
    /// Loses the part of its move that points into the surface, and keeps the rest.
    #[default]
    Slide,
    /// Is mirrored in the surface, and so is its velocity.
    Bounce,
    /// Stays where it hit.
    Stop,
    /// Stays where it hit, and nothing meets it for the rest of the step: a spent shot.
    Vanish,
}

/// A body's response to each group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Responses {
    /// Entry `n` holds the groups that get the `n`th response, counted from `Cross`, or a stronger one.
    at_least: [Groups; 5],
}

impl Responses {
    const EACH: [Response; 6] = [
        Response::Ignore,
        Response::Cross,
        Response::Slide,
        Response::Bounce,
        Response::Stop,
        Response::Vanish,
    ];

    pub(crate) fn all(response: Response) -> Self {
        let mut responses = Self { at_least: [Groups::NONE; 5] };
        responses.set(Groups::ALL, response);
        responses
    }

    pub(crate) fn set(&mut self, groups: Groups, response: Response) {
        for (set, level) in self.at_least.iter_mut().zip(&Self::EACH[1..]) {
            *set = if response >= *level { *set | groups } else { *set & !groups };
        }
    }

    /// Gives, for each response from `Cross` on, the groups that get it or a stronger one.
    pub(crate) fn by_level(&self) -> [Groups; 5] {
        self.at_least
    }

    /// The strongest response to any of these groups.
    #[inline]
    pub(crate) fn to(&self, groups: Groups) -> Response {
        Self::EACH[self.at_least.iter().filter(|set| set.intersects(groups)).count()]
    }

    /// The groups that get `response`, or a stronger one.
    #[inline]
    pub(crate) fn at_least(&self, response: Response) -> Groups {
        (response as usize).checked_sub(1).map_or(Groups::ALL, |level| self.at_least[level])
    }

    /// The groups that are not ignored.
    #[inline]
    pub(crate) fn noticed(&self) -> Groups {
        self.at_least(Response::Cross)
    }

    /// The groups that block.
    #[inline]
    pub(crate) fn blocking(&self) -> Groups {
        self.at_least(Response::Slide)
    }
}
