//! Asking what is where.

use jostle_collide::{Filter, Groups, Hitbox};
use jostle_collide_common::ids;
use pyo3::prelude::*;

use crate::bodies::body_id;
use crate::check::{Any, Keywords, Options, argument};
use crate::errors::OrRaise;
use crate::options::{self, FILTER};
use crate::shapes;
use crate::world::World;

#[pymethods]
impl World {
    /// What covers a point. The left and top edges of a box count.
    #[pyo3(signature = (point, **filter))]
    fn at_point<'py>(
        &self,
        point: &Any<'py>,
        filter: Option<&Keywords>,
    ) -> PyResult<Vec<Any<'py>>> {
        let found = self.inner.at_point(argument("point", point).vector()?, self.filter(filter)?);
        self.results(point.py()).all_found(found.or_raise()?)
    }

    /// What overlaps a box or a circle. Touching is not overlapping.
    #[pyo3(signature = (**search))]
    fn overlapping<'py>(
        &self,
        py: Python<'py>,
        search: Option<&Keywords>,
    ) -> PyResult<Vec<Any<'py>>> {
        let (hitbox, filter) = self.search(search)?;
        self.results(py).all_found(self.inner.overlapping(hitbox, filter).or_raise()?)
    }

    /// Whether nothing overlaps a box or a circle.
    #[pyo3(signature = (**search))]
    fn is_free(&self, search: Option<&Keywords>) -> PyResult<bool> {
        let (hitbox, filter) = self.search(search)?;
        self.inner.is_free(hitbox, filter).or_raise()
    }

    /// The first thing that the line between two points hits, or `None`.
    #[pyo3(signature = (start, end, **filter))]
    fn ray<'py>(
        &self,
        start: &Any<'py>,
        end: &Any,
        filter: Option<&Keywords>,
    ) -> PyResult<Option<Any<'py>>> {
        let (from, to) = (argument("start", start).vector()?, argument("end", end).vector()?);
        self.results(start.py()).impact(self.inner.ray(from, to, self.filter(filter)?).or_raise()?)
    }

    /// The first thing that a box or a circle would hit on a move, or `None`.
    #[pyo3(signature = (delta, **search))]
    fn cast<'py>(&self, delta: &Any<'py>, search: Option<&Keywords>) -> PyResult<Option<Any<'py>>> {
        let (hitbox, filter) = self.search(search)?;
        let impact = self.inner.cast(hitbox, argument("delta", delta).vector()?, filter);
        self.results(delta.py()).impact(impact.or_raise()?)
    }

    /// Every two bodies that overlap and both pass the filter, whatever their responses.
    #[pyo3(signature = (**filter))]
    fn overlapping_pairs(&self, filter: Option<&Keywords>) -> PyResult<Vec<(u64, u64)>> {
        let pairs = self.inner.overlapping_pairs(self.filter(filter)?);
        Ok(pairs.into_iter().map(|pair| pair.map(ids::number).into()).collect())
    }

    /// The cells under a body that are in these groups, or in any. The one that it is most on comes first.
    #[pyo3(signature = (body, groups = None))]
    fn terrain<'py>(&self, body: &Any<'py>, groups: Option<&Any>) -> PyResult<Vec<Any<'py>>> {
        let names = &self.labels.groups;
        let groups = groups.map_or(Ok(Groups::ALL), |it| names.find(&argument("groups", it)))?;
        self.results(body.py()).all_found(self.inner.terrain(body_id(body)?, groups).or_raise()?)
    }

    /// The floor that carries a body, or `None`.
    fn floor<'py>(&self, body: &Any<'py>) -> PyResult<Option<Any<'py>>> {
        let floor = self.inner.floor(body_id(body)?).or_raise()?;
        floor.map(|floor| self.results(body.py()).found(floor)).transpose()
    }

    /// Every shape in or near (x, y, width, height), in no fixed order, to draw it.
    #[pyo3(signature = (area, **filter))]
    fn shapes<'py>(&self, area: &Any<'py>, filter: Option<&Keywords>) -> PyResult<Vec<Any<'py>>> {
        let (results, mut outlines) = (self.results(area.py()), Vec::new());
        let (area, filter) = (argument("area", area).rect()?, self.filter(filter)?);
        self.inner.visit_shapes(area, filter, |found, shape, offset| {
            outlines.push(results.outline(found, shape, offset));
        });
        outlines.into_iter().collect()
    }
}

impl World {
    fn filter(&self, keywords: Option<&Keywords>) -> PyResult<Filter> {
        options::filter(&Options::keywords(keywords, &[FILTER])?, &self.labels.groups)
    }

    fn search(&self, keywords: Option<&Keywords>) -> PyResult<(Hitbox, Filter)> {
        let options = Options::keywords(keywords, &[shapes::HITBOX, FILTER])?;
        Ok((shapes::hitbox(&options)?, options::filter(&options, &self.labels.groups)?))
    }
}
