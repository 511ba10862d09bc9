//! The positions and the velocities of many bodies at once.

use jostle_collide::{BodyId, Vec2};
use jostle_collide_common::bulk::{self, Getter, Setter};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PySlice};

use crate::check::{Any, Value, argument};
use crate::errors::{OrRaise, stale};
use crate::world::{Inner, World};

#[pymethods]
impl World {
    /// The positions of these bodies, as a buffer of shape (n, 2) for `numpy.asarray` or `tolist`.
    fn positions<'py>(&self, bodies: &Any<'py>) -> PyResult<Any<'py>> {
        self.get_each(bodies, Inner::position)
    }

    /// Teleports each of these bodies. It takes a buffer of shape (n, 2) or (2n,), or a sequence of pairs.
    fn set_positions(&mut self, bodies: &Any, positions: &Any) -> PyResult<()> {
        let positions = &argument("positions", positions);
        self.set_each(bodies, positions, Inner::position, |world, body, to| {
            world.teleport(body, to)
        })
    }

    /// The velocities of these bodies, as a buffer of shape (n, 2) for `numpy.asarray` or `tolist`.
    fn velocities<'py>(&self, bodies: &Any<'py>) -> PyResult<Any<'py>> {
        self.get_each(bodies, Inner::velocity)
    }

    /// Gives each of these bodies a velocity. It takes a buffer of shape (n, 2) or (2n,), or a sequence of pairs.
    fn set_velocities(&mut self, bodies: &Any, velocities: &Any) -> PyResult<()> {
        let velocities = &argument("velocities", velocities);
        self.set_each(bodies, velocities, Inner::velocity, |world, body, to| {
            world.set_velocity(body, to)
        })
    }
}

impl World {
    fn get_each<'py>(&self, bodies: &Any<'py>, get: Getter) -> PyResult<Any<'py>> {
        let (py, bodies) = (bodies.py(), body_ids(bodies)?);
        // A memoryview cannot be cast to a shape with no rows, but it can be cut to one.
        let rows = bodies.len().max(1);
        let bytes = PyByteArray::new_with(py, rows * size_of::<[f64; 2]>(), |bytes| {
            for (&body, row) in bodies.iter().zip(bytes.as_chunks_mut::<16>().0) {
                let Vec2 { x, y } = get(&self.inner, body).ok_or_else(|| stale(body))?;
                row.copy_from_slice([x, y].map(|part| part.to_f64().to_ne_bytes()).as_flattened());
            }
            Ok(())
        })?;
        let view = PyMemoryView::from(&bytes)?.call_method1("cast", ("d", (rows, 2)))?;
        view.get_item(PySlice::new(py, 0, bodies.len() as isize, 1))
    }

    fn set_each(&mut self, bodies: &Any, values: &Value, get: Getter, set: Setter) -> PyResult<()> {
        let (bodies, vectors) = (body_ids(bodies)?, vectors(values)?);
        if vectors.len() != bodies.len() {
            let (name, count, bodies) = (values.name, vectors.len(), bodies.len());
            return Err(PyValueError::new_err(format!(
                "{name} has {count} pairs, but there are {bodies} bodies"
            )));
        }
        bulk::set_each(&mut self.inner, bodies.into_iter().zip(vectors), get, set).or_raise()
    }
}

fn body_ids(bodies: &Any) -> PyResult<Vec<BodyId>> {
    argument("bodies", bodies).sequence("a sequence of ids")?.map(|body| body?.body()).collect()
}

fn vectors(value: &Value) -> PyResult<Vec<Vec2>> {
    if let Some(vectors) = from_buffer(&value.any)? {
        return Ok(vectors);
    }
    // Anything else is read item by item, which also finds and names what is wrong with a buffer.
    let pairs = match value.any.cast::<PyMemoryView>() {
        Ok(view) => Value { name: value.name, any: view.call_method0("tolist")? },
        Err(_) => Value { name: value.name, any: value.any.clone() },
    };
    let mut items = pairs.sequence("a buffer, or a sequence of pairs")?;
    let is_flat = pairs.any.get_item(0).is_ok_and(|first| first.len().is_err());
    if !is_flat {
        return items.map(|pair| pair?.vector()).collect();
    }
    let lengths = items.by_ref().map(|part| part?.pixels()).collect::<PyResult<Vec<_>>>()?;
    match lengths.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&[x, y]| Vec2 { x, y }).collect()),
        _ => Err(value.out_of_range("an even number of numbers")),
    }
}

/// Reads a buffer of floats at once, if that is what this is and all of them fit.
fn from_buffer(any: &Any) -> PyResult<Option<Vec<Vec2>>> {
    let Ok(view) = PyMemoryView::from(any) else { return Ok(None) };
    let shape: Vec<usize> = view.getattr("shape")?.extract()?;
    if !matches!(shape[..], [_, 2]) && !matches!(shape[..], [count] if count.is_multiple_of(2)) {
        return Ok(None);
    }
    let bytes = view.call_method0("tobytes")?;
    let bytes = bytes.cast::<PyBytes>()?.as_bytes();
    let numbers: Vec<f64> = match view.getattr("format")?.extract::<String>()?.as_str() {
        "d" => bytes.as_chunks().0.iter().map(|&part| f64::from_ne_bytes(part)).collect(),
        "f" => bytes.as_chunks().0.iter().map(|&part| f32::from_ne_bytes(part).into()).collect(),
        _ => return Ok(None),
    };
    Ok(numbers.as_chunks::<2>().0.iter().map(|&pair| Vec2::try_from(pair).ok()).collect())
}
