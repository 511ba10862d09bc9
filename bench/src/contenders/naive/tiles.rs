use super::{PX, Steps};
use crate::data::{Map, TILE};

/// The side of a tile, in steps.
pub const SIDE: i32 = TILE * PX;
const SHIFT: u32 = SIDE.ilog2();

/// A byte for each tile. The map's border keeps every index in range.
pub struct Tiles(Map);

impl Tiles {
    pub fn new(map: &Map) -> Self {
        Self(map.clone())
    }

    /// Whether a point lies on a solid tile.
    #[inline]
    pub fn covers(&self, [x, y]: Steps) -> bool {
        self.0.solid[(y >> SHIFT) as usize * self.0.side + (x >> SHIFT) as usize]
    }

    /// Moves a box no larger than a tile along one axis. If its leading edge lands on a tile,
    /// puts it back flush, and says so.
    #[inline]
    pub fn slide<const AXIS: usize>(&self, at: &mut Steps, side: i32, by: i32) -> bool {
        let lead = if by > 0 { side - 1 } else { 0 };
        at[AXIS] += by;
        let mut corner = *at;
        corner[AXIS] += lead;
        let mut other_corner = corner;
        other_corner[1 - AXIS] += side - 1;
        let is_hit = self.covers(corner) | self.covers(other_corner);
        let flush = (corner[AXIS] & -SIDE) + if by > 0 { -side } else { SIDE };
        at[AXIS] = if is_hit { flush } else { at[AXIS] };
        is_hit
    }

    /// The share of its way that a box gets, in hops of its own size.
    #[inline]
    pub fn shot(&self, from: Steps, side: i32, way: Steps) -> f32 {
        let hops = way[0].abs().max(way[1].abs()) / side + 1;
        let (hop, [mut x, mut y]) = (way.map(|part| part / hops), from);
        for done in 0..hops {
            (x, y) = (x + hop[0], y + hop[1]);
            let (right, bottom) = (x + side - 1, y + side - 1);
            let corners = [[x, y], [right, y], [x, bottom], [right, bottom]];
            if corners.iter().any(|&corner| self.covers(corner)) {
                return done as f32 / hops as f32;
            }
        }
        1.0
    }

    /// The share of its way that a ray gets, from tile to tile.
    #[inline]
    pub fn ray(&self, from: Steps, way: Steps) -> f32 {
        let per_step = way.map(|part| 1.0 / part.abs() as f32);
        let [mut next_x, mut next_y] = [0, 1].map(|axis| {
            let inside = from[axis] & (SIDE - 1);
            (if way[axis] < 0 { inside } else { SIDE - inside }) as f32 * per_step[axis]
        });
        let [per_column, per_row] = per_step.map(|share| share * SIDE as f32);
        let side = self.0.side as i32;
        let (across, down) = (way[0].signum(), way[1].signum() * side);
        let mut tile = (from[1] >> SHIFT) * side + (from[0] >> SHIFT);
        loop {
            let share;
            if next_x < next_y {
                (share, next_x, tile) = (next_x, next_x + per_column, tile + across);
            } else {
                (share, next_y, tile) = (next_y, next_y + per_row, tile + down);
            }
            if share >= 1.0 || self.0.solid[tile as usize] {
                return share.min(1.0);
            }
        }
    }
}
