//! Moving one body, or all of them.

use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::bodies::body_id;
use crate::check::{Any, argument};
use crate::errors::OrRaise;
use crate::results::{Point, Results, point};
use crate::world::World;

#[pymethods]
impl World {
    /// Moves one body while the others stand, and tests all of the way. It pushes what it can push.
    fn move_body<'py>(
        mut world: PyRefMut<'py, Self>,
        body: &Any,
        delta: &Any,
    ) -> PyResult<Any<'py>> {
        let (py, Self { inner, labels, .. }) = (world.py(), &mut *world);
        let moved =
            inner.move_body(body_id(body)?, argument("delta", delta).vector()?).or_raise()?;
        let moved = Results { py, labels }.moved(moved);
        let _released = labels.after_move();
        drop(world);
        moved
    }

    /// Says how `move_body` would go, and changes nothing.
    fn test_move<'py>(&mut self, body: &Any<'py>, delta: &Any) -> PyResult<Any<'py>> {
        let moved = self.inner.test_move(body_id(body)?, argument("delta", delta).vector()?);
        Results { py: body.py(), labels: &self.labels }.moved(moved.or_raise()?)
    }

    /// Moves every body by its velocity, all at once. `events` then says what happened.
    fn step(mut world: PyRefMut<Self>) -> PyResult<()> {
        let Self { inner, labels, events } = &mut *world;
        events.step(inner).or_raise()?;
        let _released = labels.after_step();
        drop(world);
        Ok(())
    }

    /// What happened in the last step, in order of time: to one body, or to all. A new clone has no events.
    #[pyo3(signature = (body = None))]
    fn events<'py>(&mut self, py: Python<'py>, body: Option<&Any>) -> PyResult<Bound<'py, PyList>> {
        let body = body.map(|body| self.present(body_id(body)?)).transpose()?;
        let results = Results { py, labels: &self.labels };
        match body {
            Some(body) => results.events(self.events.of(body)),
            None => results.events(self.events.all()),
        }
    }

    /// Moves a body to the nearest place where nothing blocks it, and gives that place.
    fn unstick(&mut self, body: &Any) -> PyResult<Point> {
        self.inner.unstick(body_id(body)?).map(point).or_raise()
    }
}
