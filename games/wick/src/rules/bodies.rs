//! What the collision world knows of the things in it: their groups and their tags.

use jostle::Groups;

/// Masonry, rocks, trees and the edge of the map. They block everyone.
pub(crate) const WALLS: Groups = Groups::bit(1);
pub(crate) const WATER: Groups = Groups::bit(2);
pub(super) const LANTERN: Groups = Groups::bit(3);
pub(super) const CRATES: Groups = Groups::bit(4);
pub(super) const HEROES: Groups = Groups::bit(5);
/// The creatures on the ground or in the water, which jostle each other and the heroes.
pub(super) const CROWD: Groups = Groups::bit(6);
/// The creatures in the air, which jostle only each other.
pub(super) const FLOCK: Groups = Groups::bit(7);
pub(super) const GIANT: Groups = Groups::bit(8);
pub(super) const SHOTS: Groups = Groups::bit(9);
pub(super) const BOULDERS: Groups = Groups::bit(10);
/// What a stream carries besides the crowd: the axolotl, and creatures that are adrift.
pub(super) const AFLOAT: Groups = Groups::bit(11);

/// All that a weapon can hit.
pub(crate) const FOES: Groups = CROWD.union(FLOCK).union(GIANT);

/// A body's tag, which leads from an event or a query back to the game's own lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Thing {
    #[default]
    Other,
    /// Its index in `Night::creatures`.
    Creature(u16),
}

impl Thing {
    pub(crate) fn creature(self) -> Option<usize> {
        match self {
            Self::Creature(index) => Some(index.into()),
            Self::Other => None,
        }
    }
}
