//! Sorts bodies into classes by their groups, so that a broad phase can skip a whole class at once.

use crate::Groups;
use crate::model::BodyConfig;

/// A class is the lowest group of its bodies, or none, whether they ignore that group, and whether
/// they cross anything. So a thousand shots that ignore each other never meet in a search, even on
/// one spot.
pub(crate) const CLASSES: usize = FLOORS as usize + 1;

/// All floors are in this class, after those of the groups. It is odd, because they may cross.
pub(crate) const FLOORS: u8 = 4 * 33 + 1;

/// The groups that something is in, and those that it does not ignore.
#[derive(Clone, Copy, Default)]
pub(crate) struct Interest {
    pub(crate) groups: Groups,
    pub(crate) noticed: Groups,
}

impl Interest {
    #[inline]
    pub(crate) fn of(config: &BodyConfig) -> Self {
        Self { groups: config.groups, noticed: config.responses.noticed() | config.floor.riders }
    }

    /// Whether either notices the other.
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        (self.groups & other.noticed) | (self.noticed & other.groups) != Groups::NONE
    }
}

/// For each class, how many bodies it has, and the interests of all that it had since it was empty.
#[derive(Clone)]
pub(crate) struct Classes([(u32, Interest); CLASSES]);

impl Default for Classes {
    fn default() -> Self {
        Self([Default::default(); CLASSES])
    }
}

impl Classes {
    /// Counts a body, and gives its class.
    pub(super) fn add(&mut self, config: &BodyConfig) -> u8 {
        let Interest { groups, noticed } = Interest::of(config);
        let lowest = groups.to_bits().trailing_zeros();
        let class = 4 * lowest
            + 2 * (noticed.to_bits().unbounded_shr(lowest) % 2)
            + u32::from(config.may_cross());
        let class = if config.is_floor() { FLOORS.into() } else { class };
        let (count, all) = &mut self.0[class as usize];
        *count += 1;
        *all = Interest { groups: all.groups | groups, noticed: all.noticed | noticed };
        class as u8
    }

    pub(super) fn remove(&mut self, class: u8) {
        let (count, all) = &mut self.0[usize::from(class)];
        *count -= 1;
        if *count == 0 {
            *all = Interest::default();
        }
    }

    /// Whether the bodies of a class may cross others. Of two that cross, at least one is in such a class.
    #[inline]
    pub(crate) fn may_cross(class: u8) -> bool {
        class % 2 == 1
    }

    #[inline]
    pub(crate) fn interest(&self, class: u8) -> Interest {
        self.0[usize::from(class)].1
    }

    #[inline]
    pub(crate) fn has_floors(&self) -> bool {
        self.0[usize::from(FLOORS)].0 > 0
    }
}
