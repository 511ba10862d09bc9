//! A world as a value: clones, its hash, saving and `pickle`.

use std::mem;

use jostle_collide::state_hash;
use jostle_collide_common::ids;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};

use crate::check::{Any, argument};
use crate::groups::{GroupNames, MOST_GROUPS};
use crate::labels::Labels;
use crate::world::World;

const SAVED: &str = "jostle_collide._saved";

/// The crate's saved world, the names of the groups, and each id with its value.
type State<'py> = (Bound<'py, PyBytes>, Vec<String>, Vec<(u64, Any<'py>)>);

#[pymethods]
impl World {
    /// A world that goes on exactly as this one does. It has the same ids, and they hold the same values.
    fn clone(&self, py: Python) -> Self {
        Self { inner: self.inner.clone(), labels: self.labels.clone_ref(py), ..Self::default() }
    }

    fn __copy__(&self, py: Python) -> Self {
        self.clone(py)
    }

    /// Makes this world a clone of another, in the memory that it has: for rollback.
    fn copy_from(world: &Bound<Self>, source: &Any) -> PyResult<()> {
        if source.is(world) {
            return Ok(());
        }
        let other =
            source.cast::<Self>().map_err(|_| argument("source", source).wrong_type("a World"))?;
        // The old values are declared first, so that they are dropped after the borrows end.
        let _old;
        let (mut copy, other) = (world.try_borrow_mut()?, other.try_borrow()?);
        copy.inner.clone_from(&other.inner);
        copy.events.clear();
        _old = mem::replace(&mut copy.labels, other.labels.clone_ref(world.py()));
        Ok(())
    }

    /// The hash of all but the values that things hold. It is what `state_hash` gives in Rust.
    fn hash(&self) -> u64 {
        state_hash(&self.inner)
    }

    /// The whole world as bytes. The values that things hold are saved as JSON, after `convert` if it is given.
    #[pyo3(signature = (convert = None))]
    fn save<'py>(world: &Bound<'py, Self>, convert: Option<&Any<'py>>) -> PyResult<Any<'py>> {
        let state = world.try_borrow()?.state(world.py())?;
        world.py().import(SAVED)?.call_method1("pack", converted(state, convert)?)
    }

    /// The world that `save` gave these bytes for, with the same ids. `convert` gets each saved value.
    #[staticmethod]
    #[pyo3(signature = (saved, convert = None))]
    fn load<'py>(saved: &Any<'py>, convert: Option<&Any<'py>>) -> PyResult<Self> {
        let state = saved.py().import(SAVED)?.call_method1("unpack", (saved,))?;
        Self::from_state(converted(state.extract().map_err(|_| damaged(saved.py()))?, convert)?)
    }

    /// The state is set after the world is made, so a value may hold its own world.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (), State<'py>)> {
        Ok((py.get_type::<Self>(), (), self.state(py)?))
    }

    fn __setstate__(&mut self, state: State) -> PyResult<()> {
        Self::from_state(state).map(|world| *self = world)
    }
}

impl World {
    fn state<'py>(&self, py: Python<'py>) -> PyResult<State<'py>> {
        let bytes = postcard::to_allocvec(&self.inner);
        let bytes = bytes.map_err(|error| PyValueError::new_err(error.to_string()))?;
        let data =
            self.labels.entries().map(|(id, value)| (ids::number(id), value.bind(py).clone()));
        Ok((PyBytes::new(py, &bytes), self.labels.groups.0.clone(), data.collect()))
    }

    fn from_state((bytes, groups, data): State) -> PyResult<Self> {
        let py = bytes.py();
        let (Ok((inner, [])), ..=MOST_GROUPS) =
            (postcard::take_from_bytes(bytes.as_bytes()), groups.len())
        else {
            return Err(damaged(py));
        };
        let mut world = Self { inner, labels: Labels::new(GroupNames(groups)), ..Self::default() };
        for (number, value) in data {
            let id = ids::from_number(number).ok_or_else(|| damaged(py))?;
            world.labels.add(id, Some(value.unbind()));
            if !world.inner.contains(id) {
                world.labels.retire(id);
            }
        }
        Ok(world)
    }
}

fn converted<'py>(mut state: State<'py>, convert: Option<&Any<'py>>) -> PyResult<State<'py>> {
    let Some(convert) = convert else { return Ok(state) };
    if !convert.is_callable() {
        return Err(argument("convert", convert).wrong_type("a function"));
    }
    for (_, value) in &mut state.2 {
        *value = convert.call1((&*value,))?;
    }
    state.2.retain(|(_, value)| !value.is_none());
    Ok(state)
}

fn damaged(py: Python) -> PyErr {
    let message = py.import(SAVED).and_then(|saved| saved.getattr("DAMAGED"));
    message.map_or_else(|error| error, |message| PyValueError::new_err(message.unbind()))
}
