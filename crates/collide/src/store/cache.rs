//! What a body remembers of the solids round it, so that most moves need not look at them.
//!
//! A body stays among the same cells for many ticks, and one that slides along a wall hits it in
//! each. The cache holds the sides that stop the body, and the range of places over which nothing
//! else happens to it.
//!
//! ```text
//!   ┌ ─ ─ ─ ┐         ┌ ─ ┐███
//!     ■ →               ■→ ███
//!   └ ─ ─ ─ ┘         └ ↓ ┘███
//!   in the open       along a wall
//! ```

use core::hint::select_unpredictable as select;

use super::Sides;
use crate::geometry::Bounds;
use crate::limits::MAX_LENGTH;
use crate::math::{Both, xy};

/// The moves of one body that all hit the same sides of full tiles at once, or hit nothing.
///
/// The body is always within the valid range. That range crosses the edge of no sensor, lies in one
/// cell of the index, and is within the limits of coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TileCache {
    /// On a free axis, `from..=from + span` is where the low edge of the body may end. On a stopped
    /// axis, it is the moves that point into the side. So one comparison serves both.
    from: [i32; 2],
    span: [u32; 2],
    pub(crate) sides: Sides,
    /// The slot of the grid that the sides belong to.
    pub(crate) grid: u16,
}

impl TileCache {
    /// The cache that covers no move. No sum of a coordinate and a move that is allowed comes to this.
    pub(crate) const NONE: Self =
        Self { from: [i32::MIN; 2], span: [0; 2], sides: Sides::NONE, grid: 0 };

    /// `corners` is where the body's top left corner may be.
    #[inline(always)]
    pub(crate) fn new(corners: Bounds, sides: Sides, grid: u16) -> Self {
        let (moves, free) = (sides.lowest_move(), sides.clip([-1; 2]));
        let from = xy(|k| corners.min[k] & free[k] | moves[k]);
        let span = xy(|k| (corners.size()[k] & free[k] | (MAX_LENGTH.raw() - 1) & !free[k]) as u32);
        Self { from, span, sides, grid }
    }

    /// Whether a move from `corner` is one of those that the cache knows.
    #[inline(always)]
    pub(crate) fn covers(&self, corner: [i32; 2], delta: [i32; 2]) -> bool {
        let start = self.sides.clip(corner);
        let [x, y] = xy(|k| {
            start[k].wrapping_add(delta[k]).wrapping_sub(self.from[k]) as u32 <= self.span[k]
        });
        x & y
    }

    /// Where the top left corner of a body that is now at `corner` may go.
    #[inline]
    pub(crate) fn range(&self, corner: [i32; 2]) -> Bounds {
        let is_free = self.sides.clip([1; 2]).both(|free| (free != 0) & (self.from[0] != i32::MIN));
        Bounds {
            min: xy(|k| if is_free[k] { self.from[k] } else { corner[k] }),
            max: xy(|k| if is_free[k] { self.from[k] + self.span[k] as i32 } else { corner[k] }),
        }
    }

    /// Whether the cache of a body at `corner` still holds once the body is at `end`.
    #[inline]
    pub(crate) fn holds(&self, corner: [i32; 2], end: [i32; 2]) -> bool {
        let is_free = self.sides.clip([1; 2]);
        let is_in_range = |k: usize| end[k].wrapping_sub(self.from[k]) as u32 <= self.span[k];
        let [x, y] = xy(|k| select(is_free[k] != 0, is_in_range(k), end[k] == corner[k]));
        x & y
    }
}
