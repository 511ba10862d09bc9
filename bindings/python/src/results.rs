//! The crate's results as the classes of `_results.py`, whose fields stand in the same order.

use jostle_collide::{Cell, Event, EventKind, Found, Impact, Moved, Rect, Response, Shape, Vec2};
use jostle_collide_common::ids;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyType};

use crate::check::Any;
use crate::labels::Labels;
use crate::shapes;

/// One of the classes, which is imported at its first use.
macro_rules! class {
    ($py:expr, $name:literal) => {{
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        CLASS.import($py, "jostle_collide._results", $name)?
    }};
}

pub(crate) type Point = (f64, f64);
pub(crate) type Area = (f64, f64, f64, f64);

pub(crate) fn point(Vec2 { x, y }: Vec2) -> Point {
    (x.to_f64(), y.to_f64())
}

pub(crate) fn rect(Rect { x, y, w, h }: Rect) -> Area {
    (x.to_f64(), y.to_f64(), w.to_f64(), h.to_f64())
}

pub(crate) fn cell(py: Python, cell: Cell) -> PyResult<Any> {
    class!(py, "Cell").call1((cell.column, cell.row, cell.kind))
}

/// Makes results that carry the names and the values of one world.
#[derive(Clone, Copy)]
pub(crate) struct Results<'a, 'py> {
    pub(crate) py: Python<'py>,
    pub(crate) labels: &'a Labels,
}

type FoundFields<'a, 'py> = (u64, Option<&'a Py<PyAny>>, Option<Any<'py>>, Vec<&'a str>, bool);

impl<'a, 'py> Results<'a, 'py> {
    pub(crate) fn moved(self, moved: Moved) -> PyResult<Any<'py>> {
        let fields = (point(moved.position), point(moved.velocity), self.events(moved.events())?);
        class!(self.py, "Moved").call1(fields)
    }

    pub(crate) fn events<'e>(
        self,
        events: impl Iterator<Item = Event<'e>>,
    ) -> PyResult<Bound<'py, PyList>> {
        self.list(events.map(|event| self.event(event)))
    }

    fn event(self, event: Event) -> PyResult<Any<'py>> {
        let Self { py, labels } = self;
        class!(py, "Event").call1((
            kind(py, event.kind),
            event.time.to_f64(),
            ids::number(event.body),
            labels.data(event.body),
            ids::number(event.other),
            labels.data(event.other),
            point(event.position),
            Point::from(event.normal.to_f64()),
            response(py, event.response),
            self.list(event.cells.into_iter().map(|it| cell(py, it)))?,
        ))
    }

    pub(crate) fn found(self, found: Found) -> PyResult<Any<'py>> {
        class!(self.py, "Found").call1(self.fields(found)?)
    }

    pub(crate) fn all_found(self, found: Vec<Found>) -> PyResult<Vec<Any<'py>>> {
        found.into_iter().map(|found| self.found(found)).collect()
    }

    pub(crate) fn impact(self, impact: Option<Impact>) -> PyResult<Option<Any<'py>>> {
        let Some(Impact { time, position, normal, found, .. }) = impact else { return Ok(None) };
        let (id, data, cell, groups, sensor) = self.fields(found)?;
        let (time, position, normal) =
            (time.to_f64(), point(position), Point::from(normal.to_f64()));
        let fields = (id, data, cell, groups, sensor, time, position, normal);
        class!(self.py, "Impact").call1(fields).map(Some)
    }

    pub(crate) fn outline(self, found: Found, shape: &Shape, offset: Vec2) -> PyResult<Any<'py>> {
        let (id, data, cell, groups, sensor) = self.fields(found)?;
        let shape = shapes::to_dict(self.py, shape, offset)?;
        class!(self.py, "Outline").call1((id, data, cell, groups, sensor, shape))
    }

    fn fields(self, found: Found) -> PyResult<FoundFields<'a, 'py>> {
        let Self { py, labels } = self;
        let (cell, groups) = (found.cell.map(|it| cell(py, it)), labels.groups.of(found.groups));
        Ok((ids::number(found.id), labels.data(found.id), cell.transpose()?, groups, found.sensor))
    }

    fn list(self, items: impl Iterator<Item = PyResult<Any<'py>>>) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(self.py);
        for item in items {
            list.append(item?)?;
        }
        Ok(list)
    }
}

fn kind<'py>(py: Python<'py>, kind: EventKind) -> &'py Bound<'py, PyString> {
    match kind {
        EventKind::Hit => intern!(py, "hit"),
        EventKind::Crush => intern!(py, "crush"),
        EventKind::Enter => intern!(py, "enter"),
        EventKind::Exit => intern!(py, "exit"),
        _ => unreachable!("the module is built with its own version of the crate"),
    }
}

fn response<'py>(py: Python<'py>, response: Response) -> &'py Bound<'py, PyString> {
    match response {
        Response::Ignore => intern!(py, "ignore"),
        Response::Cross => intern!(py, "cross"),
        Response::Slide => intern!(py, "slide"),
        Response::Bounce => intern!(py, "bounce"),
        Response::Stop => intern!(py, "stop"),
        Response::Vanish => intern!(py, "vanish"),
        _ => unreachable!("the module is built with its own version of the crate"),
    }
}
