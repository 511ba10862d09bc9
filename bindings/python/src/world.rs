//! The class `World`, and what its bodies, walls and grids have in common.

use jostle_collide::Id;
use jostle_collide_common::{LastStep, ids};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::check::{Any, Options, argument};
use crate::errors::{OrRaise, stale};
use crate::groups::GroupNames;
use crate::labels::Labels;
use crate::options;
use crate::results::Results;

pub(crate) type Inner = jostle_collide::World;

/// Walls, grids of tiles, and the bodies that move among them.
///
/// Each is named by an id: an `int`, which also holds in a clone of the world and in a saved one.
/// Lengths are in pixels, and are rounded to 1/256 on the way in. A call that is refused raises a
/// `TypeError`, a `ValueError`, a `KeyError` for a stale id or an `IndexError`, and changes nothing.
#[pyclass(module = "jostle_collide", weakref)]
#[derive(Default)]
pub(crate) struct World {
    pub(crate) inner: Inner,
    pub(crate) labels: Labels,
    pub(crate) events: LastStep,
}

#[pymethods]
impl World {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Says what an id names, or named before that was removed.
    fn type_of(&self, id: &Any) -> PyResult<&'static str> {
        argument("id", id).id().map(ids::type_name)
    }

    /// The value that a body, a wall or a grid holds.
    fn data(&self, id: &Any) -> PyResult<Option<&Py<PyAny>>> {
        Ok(self.labels.data(self.present(argument("id", id).id()?)?))
    }

    /// Gives a body, a wall or a grid another value to hold.
    fn set_data(mut world: PyRefMut<Self>, id: &Any, data: Option<Py<PyAny>>) -> PyResult<()> {
        let id = world.present(argument("id", id).id()?)?;
        let _released = world.labels.hold(id, data);
        drop(world);
        Ok(())
    }

    /// Whether an id still names something.
    fn __contains__(&self, id: &Any) -> bool {
        argument("id", id).as_id().is_some_and(|id| self.inner.contains(id))
    }

    fn __repr__(&self) -> String {
        let Self { inner, .. } = self;
        let [bodies, walls, grids] =
            [inner.bodies().count(), inner.walls().count(), inner.grids().count()];
        format!("<World: bodies={bodies}, walls={walls}, grids={grids}>")
    }

    /// The garbage collector must see the values, since a sprite often holds its world.
    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.labels.values().try_for_each(|value| visit.call(value))
    }

    fn __clear__(&mut self) {
        self.labels = Labels::default();
    }
}

impl World {
    pub(crate) fn present<I: Into<Id> + Copy>(&self, id: I) -> PyResult<I> {
        if self.inner.contains(id) { Ok(id) } else { Err(stale(id)) }
    }

    pub(crate) fn results<'py>(&self, py: Python<'py>) -> Results<'_, 'py> {
        Results { py, labels: &self.labels }
    }

    /// Makes a change that may use new names of groups, and forgets them if it is refused.
    pub(crate) fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Inner, &mut GroupNames) -> PyResult<T>,
    ) -> PyResult<T> {
        let (names, inner) = (&mut self.labels.groups, &mut self.inner);
        let count = names.0.len();
        change(inner, names).inspect_err(|_| names.0.truncate(count))
    }

    /// Adds something with the value that its options give it, and gives its id.
    pub(crate) fn add<I: Into<Id>>(
        &mut self,
        options: &Options,
        add: impl FnOnce(&mut Inner, &mut GroupNames) -> PyResult<I>,
    ) -> PyResult<u64> {
        let data = options::data(options)?;
        let id = self.change(add)?.into();
        if !ids::fits(id) {
            self.remove(id)?;
            return Err(PyValueError::new_err("the world has run out of ids"));
        }
        self.labels.add(id, data);
        Ok(ids::number(id))
    }

    pub(crate) fn remove(&mut self, id: impl Into<Id>) -> PyResult<()> {
        let id = id.into();
        let removed = match id {
            Id::Body(body) => self.inner.remove_body(body),
            Id::Wall(wall) => self.inner.remove_wall(wall),
            Id::Grid(grid) => self.inner.remove_grid(grid),
            _ => unreachable!("the module is built with its own version of the crate"),
        };
        removed.or_raise().map(|()| self.labels.retire(id))
    }
}
