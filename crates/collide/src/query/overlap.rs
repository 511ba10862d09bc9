//! What is where.

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::geometry::{Bounds, Hull};
use crate::math::xy;
use crate::sort::sort;
use crate::space::{Entry, Index};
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
        let point = point.try_into().map_err(Into::into)?;
        limits::point(point)?;
        Ok(self.overlapping_hull(Hull::dot(point), filter.into()))
    }

    /// What overlaps a box or a circle, sorted by id and cell. Touching is not overlapping.
    pub fn overlapping(
        &self,
        hitbox: impl Into<Hitbox>,
        filter: impl Into<Filter>,
    ) -> Result<Vec<Found<T>>, Error> {
        Ok(self.overlapping_hull(hitbox.into().check()?.into(), filter.into()))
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
        let (hull, mut under) = (self.actor(body)?.hull, Vec::new());
        for (key, grid) in self.space.grids.iter() {
            grid.touching(hull.bounds, |cell| {
                let (own, square) = (grid.tile(cell.kind).surface, grid.square(cell));
                if own.groups.intersects(groups) && hull.overlaps(Hull::sharp(square)) {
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
        sort(&mut under);
        Ok(under.into_iter().map(|(_, find)| self.found(find)).collect())
    }

    /// Every two bodies that overlap and both pass the filter, whatever their responses. Sorted.
    pub fn overlapping_pairs(&self, filter: impl Into<Filter>) -> Vec<[BodyId; 2]> {
        let (space, filter) = (&self.space, filter.into());
        let taken = space
            .bodies
            .iter()
            .filter(|(key, actor)| space.is_active(actor) && filter.takes_body(space, key.slot));
        let mut index = Index::default();
        index.sort(taken.map(|(key, actor)| Entry::new(key.slot, actor.hull.bounds)));
        let mut pairs = Vec::new();
        index.pairs(|&Entry { slot: a, .. }, &Entry { slot: b, .. }| {
            if space.bodies[a].hull.overlaps(space.bodies[b].hull) {
                pairs.push([a.min(b), a.max(b)].map(|slot| space.body_id(slot)));
            }
        });
        pairs.sort_unstable();
        pairs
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
            visit(self.found(part.find()), part.shape, Vec2::from_raw(part.offset));
        });
    }

    fn overlapping_hull(&self, hull: Hull, filter: Filter) -> Vec<Found<T>> {
        let mut finds = Vec::new();
        filter.search(&self.space, hull.bounds, |part| {
            finds.extend(part.overlaps(hull).then(|| part.find()))
        });
        self.all_found(finds)
    }
}
