//! Groups by name.

use jostle_collide::Groups;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::check::Value;

pub(crate) const MOST_GROUPS: usize = 32;

/// The names of a world's groups. Each has the next free bit from when it is first used.
#[derive(Clone)]
pub(crate) struct GroupNames(pub(crate) Vec<String>);

impl Default for GroupNames {
    fn default() -> Self {
        Self(vec!["default".into()])
    }
}

impl GroupNames {
    /// The groups that a value names. New names get a bit.
    pub(crate) fn add(&mut self, value: &Value) -> PyResult<Groups> {
        each(value, |name| self.add_one(name))
    }

    pub(crate) fn add_one(&mut self, name: &str) -> PyResult<Groups> {
        if self.find_one(name) == Groups::NONE {
            if self.0.len() == MOST_GROUPS {
                let cause = format!("the group {name:?} is past the limit of {MOST_GROUPS} groups");
                return Err(PyValueError::new_err(cause));
            }
            self.0.push(name.into());
        }
        Ok(self.find_one(name))
    }

    /// The groups that a value names. A name that nothing has used stands for none.
    pub(crate) fn find(&self, value: &Value) -> PyResult<Groups> {
        each(value, |name| Ok(self.find_one(name)))
    }

    fn find_one(&self, name: &str) -> Groups {
        let bit = self.0.iter().position(|known| known == name);
        bit.map_or(Groups::NONE, |bit| Groups::bit(bit as u32))
    }

    /// The groups that a floor carries.
    pub(crate) fn riders(&mut self, carries: &Value) -> PyResult<Groups> {
        match carries.any.extract() {
            Ok(true) => Ok(Groups::ALL),
            Ok(false) => Ok(Groups::NONE),
            Err(_) => self.add(carries),
        }
    }

    pub(crate) fn of(&self, groups: Groups) -> Vec<&str> {
        let names = self.0.iter().zip(0..).filter(|&(_, bit)| groups.intersects(Groups::bit(bit)));
        names.map(|(name, _)| name.as_str()).collect()
    }
}

fn each(value: &Value, mut group: impl FnMut(&str) -> PyResult<Groups>) -> PyResult<Groups> {
    if value.any.is_instance_of::<PyString>() {
        return group(value.text()?);
    }
    let names = value.collection("the name of a group, or a list of names")?;
    let mut names = names.map(|name| Ok(name?.text()?.to_owned())).collect::<PyResult<Vec<_>>>()?;
    // The order of a set of strings differs from run to run, and the bits must not.
    if !value.any.hasattr("__getitem__")? {
        names.sort();
    }
    names.iter().try_fold(Groups::NONE, |all, name| Ok(all | group(name)?))
}
