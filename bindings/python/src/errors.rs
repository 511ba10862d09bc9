//! The crate's errors as Python's own.

use jostle_collide::{Error, Id};
use jostle_collide_common::ids;
use pyo3::exceptions::{PyIndexError, PyKeyError, PyValueError};
use pyo3::prelude::*;

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let of =
                |body, cause| PyValueError::new_err(format!("{} {cause}", thing(Id::Body(body))));
            match error {
                Error::Stale(id) => stale(id),
                Error::NoSuchCell { .. } => PyIndexError::new_err(error.to_string()),
                Error::LeftTheWorld(body) => of(body, "would move past ±2000000 px"),
                Error::Attached(body) => of(body, "is attached to another body"),
                Error::NoRoom(body) => of(body, "fits nowhere within 32768 px"),
                _ => PyValueError::new_err(error.to_string()),
            }
        })
    }
}

pub(crate) fn stale(id: impl Into<Id>) -> PyErr {
    PyKeyError::new_err(format!("{} is not in this world: has it been removed?", thing(id.into())))
}

fn thing(id: Id) -> String {
    format!("{} {}", ids::type_name(id), ids::number(id))
}
