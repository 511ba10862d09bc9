//! Overlap queries: what lies at a point, in a shape or under a body.

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::geometry::{Bounds, Hull};
use crate::math::xy;
use crate::store::{Flags, Ground};
use crate::{
    BodyId, Error, Filter, Found, GridId, Groups, Hitbox, Rect, Shape, Vec2, World, limits,
};

impl<T: Copy> World<T> {
    /// What covers a point, sorted by id and cell. The left and top edges of a box count.
    pub fn at_point(
        &self,
        point: impl TryInto<Vec2, Error: Into<Error>>,
        filter: impl Into<Filter>,
    ) -> Result<Vec<Found<T>>, Error> {
        let mut found = Vec::new();
        self.at_point_into(point, filter, &mut found).map(|()| found)
    }

    /// Replaces `found` with what [`Self::at_point`] gives. A list that has room saves an allocation.
    pub fn at_point_into(
        &self,
        point: impl TryInto<Vec2, Error: Into<Error>>,
        filter: impl Into<Filter>,
        found: &mut Vec<Found<T>>,
    ) -> Result<(), Error> {
        let point = point.try_into().map_err(Into::into)?;
        limits::point(point)?;
        self.overlapping_into(Hitbox::from(Hull::dot(point)), filter, found)
    }

    /// What overlaps a box or a circle, sorted by id and cell. Touching is not overlapping.
    pub fn overlapping(
        &self,
        hitbox: impl Into<Hitbox>,
        filter: impl Into<Filter>,
    ) -> Result<Vec<Found<T>>, Error> {
        let mut found = Vec::new();
        self.overlapping_into(hitbox, filter, &mut found).map(|()| found)
    }

    /// Replaces `found` with what [`Self::overlapping`] gives. A list that has room saves an allocation.
    pub fn overlapping_into(
        &self,
        hitbox: impl Into<Hitbox>,
        filter: impl Into<Filter>,
        found: &mut Vec<Found<T>>,
    ) -> Result<(), Error> {
        let hull = Hull::from(hitbox.into().check()?);
        found.clear();
        filter.into().search(&self.space, hull.bounds, |part| {
            found.extend(part.overlaps(hull).then(|| self.found(part.find())))
        });
        found.sort_unstable_by_key(|found| (found.id, found.cell));
        found.dedup_by_key(|found| (found.id, found.cell));
        Ok(())
    }

    /// Whether nothing overlaps a box or a circle. It allocates nothing.
    pub fn is_free(
        &self,
        hitbox: impl Into<Hitbox>,
        filter: impl Into<Filter>,
    ) -> Result<bool, Error> {
        let (hull, mut free) = (Hull::from(hitbox.into().check()?), true);
        filter.into().search(&self.space, hull.bounds, |part| free = free && !part.overlaps(hull));
        Ok(free)
    }

    /// The cells under a body whose tiles are in any of `groups`, whether they have a hitbox or not.
    /// The cell that has most of the body's box on it comes first.
    pub fn terrain(&self, body: BodyId, groups: Groups) -> Result<Vec<Found<T>>, Error> {
        let (hull, mut under) = (self.state(body)?.hull, Vec::new());
        for (key, grid) in self.space.grids.iter() {
            let wanted = |kind| grid.tile(kind).surface.groups.intersects(groups);
            grid.touching(hull.bounds, wanted, |cell| {
                let (own, square) = (grid.tile(cell.kind).surface, grid.square(cell));
                if hull.overlaps(Hull::sharp(square)) {
                    let [w, h] = xy(|k| {
                        square.max[k].min(hull.bounds.max[k])
                            - square.min[k].max(hull.bounds.min[k])
                    });
                    under.push((
                        Reverse(i64::from(w) * i64::from(h)),
                        (GridId(key).into(), Some(cell), own.groups, own.sensor),
                    ));
                }
            });
        }
        under.sort_unstable();
        Ok(under.into_iter().map(|(_, find)| self.found(find)).collect())
    }

    /// The floor that a body stands on and that would carry it: a body, or a cell that has a drift.
    ///
    /// Of several, that is the smallest body, and a cell only if there is no body.
    pub fn floor(&self, body: BodyId) -> Result<Option<Found<T>>, Error> {
        self.state(body)?;
        let space = &self.space;
        Ok(space.ground(body.0.slot).map(|ground| match ground {
            Ground::Body(slot) => {
                self.found((space.body_id(slot).into(), None, space.config(slot).groups, true))
            }
            Ground::Cell(grid, cell) => {
                let surface = space.grids[grid.0.slot].tile(cell.kind).surface;
                self.found((grid.into(), Some(cell), surface.groups, surface.sensor))
            }
        }))
    }

    /// Every two bodies that overlap and both pass the filter, whatever their responses. Sorted.
    pub fn overlapping_pairs(&self, filter: impl Into<Filter>) -> Vec<[BodyId; 2]> {
        let mut pairs = Vec::new();
        self.overlapping_pairs_into(filter, &mut pairs);
        pairs
    }

    /// Replaces `pairs` with what [`Self::overlapping_pairs`] gives. A list that has room saves an
    /// allocation.
    pub fn overlapping_pairs_into(&self, filter: impl Into<Filter>, pairs: &mut Vec<[BodyId; 2]>) {
        let (space, filter) = (&self.space, filter.into());
        pairs.clear();
        for (state, slot) in space.states.iter().zip(0..) {
            if !state.flags.has(Flags::ACTIVE) || !filter.takes_body(space, slot) {
                continue;
            }
            let first = pairs.len();
            space.bodies_near(state.hull.bounds, filter.interest(), |other| {
                if other > slot
                    && state.hull.overlaps(space.state(other).hull)
                    && filter.takes_body(space, other)
                {
                    pairs.push([state.id(slot), space.body_id(other)]);
                }
            });
            pairs[first..].sort_unstable();
        }
    }

    /// Visits every shape in or near `area`, to draw it: whose it is, the shape, and how far to move
    /// it. The order may differ between two equal worlds, so keep it out of a game's rules.
    pub fn visit_shapes(
        &self,
        area: Rect,
        filter: impl Into<Filter>,
        mut visit: impl FnMut(Found<T>, &Shape, Vec2),
    ) {
        let far = (limits::MAX_COORDINATE + limits::MAX_LENGTH).raw();
        let Bounds { min, max } = area.into();
        let [min, max] = [min, max].map(|corner| corner.map(|edge| edge.clamp(-far, far)));
        filter.into().search(&self.space, Bounds::around(min, max), |part| {
            visit(self.found(part.find()), part.placed.shape, Vec2::from_raw(part.placed.offset));
        });
    }
}
